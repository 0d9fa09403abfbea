//! Inlay hints: the solver's result for each board in a script, worked out on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lsp_server::RequestId;
use lsp_types::{InlayHint, Position};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::documents::DocumentRequest;
use super::transport::{Reply, RequestError, catching_panics, respond};
use crate::assist::{self, BoardLiteral};
use crate::diagnostic::Source;

/// How many verdicts are remembered. Each keystroke inside a board makes a new one.
const MAX_CACHED: usize = 4096;
/// How long a shutdown waits for the answers that are still owed.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct InlayWorker {
    jobs: Sender<Job>,
    must_give_up: Arc<AtomicBool>,
    /// Nothing is sent on it: it closes when the thread ends.
    ended: Receiver<()>,
}

/// The boards that a request asks about, each with the place for its inlay.
pub(super) struct InlayQuery {
    script: Arc<Source>,
    literals: Vec<(Position, BoardLiteral)>,
}

/// A request, the flag that cancels it, and what it asks.
type Job = (RequestId, Arc<AtomicBool>, InlayQuery);

/// By game and text; `None` for a text that holds no board.
type Verdicts = FxHashMap<(&'static str, String), Option<String>>;

impl InlayQuery {
    pub(super) fn new(request: &DocumentRequest<'_>) -> Reply<Self> {
        let asked = request.span()?;
        let resolution = request.resolve();
        let literals = assist::board_literals(resolution.script())
            .into_iter()
            .filter(|literal| (asked.start()..=asked.end()).contains(&literal.end))
            .map(|literal| (request.lines.position(literal.end), literal));
        Ok(Self { script: Arc::clone(&resolution.script().source), literals: literals.collect() })
    }

    fn inlays(self, known: &mut Verdicts, is_cancelled: &dyn Fn() -> bool) -> Reply<Value> {
        let mut inlays = Vec::new();
        for (position, literal) in self.literals {
            let key = (literal.kind.name(), literal.text.clone());
            let verdict = known.get(&key).cloned().unwrap_or_else(|| {
                let (board, _) = literal.read(&self.script.text).ok()?;
                Some(assist::verdict(&board, is_cancelled))
            });
            if is_cancelled() {
                return Err(RequestError::cancelled());
            }
            inlays.extend(verdict.clone().map(|label| InlayHint {
                position,
                label: label.into(),
                padding_left: Some(true),
                padding_right: None,
                kind: None,
                text_edits: None,
                tooltip: None,
                data: None,
            }));
            known.insert(key, verdict);
        }
        Ok(json!(inlays))
    }
}

impl InlayWorker {
    pub(super) fn start() -> Self {
        let ((jobs, queue), (running, ended)) = (mpsc::channel::<Job>(), mpsc::channel());
        let must_give_up = Arc::new(AtomicBool::new(false));
        let gives_up = Arc::clone(&must_give_up);
        std::thread::spawn(move || {
            let mut known = Verdicts::default();
            for (id, cancelled, query) in queue {
                if known.len() > MAX_CACHED {
                    known.clear();
                }
                let is_cancelled = || cancelled.load(Relaxed) || gives_up.load(Relaxed);
                respond(id, catching_panics(|| query.inlays(&mut known, &is_cancelled)));
            }
            drop(running);
        });
        Self { jobs, must_give_up, ended }
    }

    pub(super) fn ask(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    /// Returns once every request has had its answer, or has been told that it will get none.
    pub(super) fn finish(self) {
        drop(self.jobs);
        self.ended.recv_timeout(GRACE).ok();
        self.must_give_up.store(true, Relaxed);
        self.ended.recv().ok();
    }
}
