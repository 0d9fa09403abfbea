//! What the solver finds for each board in a script, worked out on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::documents::Subject;
use super::positions::{Position, Range};
use super::transport::{Answer, Failure, Outbox, Request};
use crate::assist::{self, BoardLiteral};
use crate::diagnostic::Source;

/// How many verdicts are remembered. Each keystroke inside a board makes a new one.
const MOST_KEPT: usize = 4096;
/// How long a shutdown waits for the answers that are still owed.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct InlayWorker {
    jobs: Sender<(Request, InlayQuery)>,
    must_give_up: Arc<AtomicBool>,
    /// Nothing is sent on it: it closes when the thread ends.
    ended: Receiver<()>,
}

/// The boards that a request asks about, each with the place for its inlay.
pub(super) struct InlayQuery {
    script: Arc<Source>,
    literals: Vec<(Position, BoardLiteral)>,
}

/// By game and text; `None` for a text that holds no board.
type Verdicts = FxHashMap<(&'static str, String), Option<String>>;

impl InlayQuery {
    pub(super) fn asked_for(subject: &Subject<'_>) -> Answer<Self> {
        let asked = subject.lines.span(Range::deserialize(&subject.params["range"])?);
        let resolution = subject.resolve();
        let literals = assist::board_literals(resolution.script())
            .into_iter()
            .filter(|literal| (asked.start()..=asked.end()).contains(&literal.end))
            .map(|literal| (subject.lines.position(literal.end), literal));
        Ok(Self { script: Arc::clone(&resolution.script().source), literals: literals.collect() })
    }

    fn inlays(self, known: &mut Verdicts, is_cancelled: &dyn Fn() -> bool) -> Answer {
        let mut inlays = Vec::new();
        for (position, literal) in self.literals {
            let key = (literal.kind.name(), literal.text.clone());
            let verdict = known.get(&key).cloned().unwrap_or_else(|| {
                let (board, _) = literal.read(&self.script.text).ok()?;
                Some(assist::verdict(&board, is_cancelled))
            });
            if is_cancelled() {
                return Err(Failure::cancelled());
            }
            let inlay =
                |label| json!({ "position": position, "label": label, "paddingLeft": true });
            inlays.extend(verdict.as_ref().map(inlay));
            known.insert(key, verdict);
        }
        Ok(Value::Array(inlays))
    }
}

impl InlayWorker {
    pub(super) fn start(outbox: Outbox) -> Self {
        let ((jobs, queue), (running, ended)) =
            (mpsc::channel::<(Request, InlayQuery)>(), mpsc::channel());
        let must_give_up = Arc::new(AtomicBool::new(false));
        let gives_up = Arc::clone(&must_give_up);
        std::thread::spawn(move || {
            let mut known = Verdicts::default();
            for (request, query) in queue {
                if known.len() > MOST_KEPT {
                    known.clear();
                }
                let is_cancelled = || request.is_cancelled() || gives_up.load(Relaxed);
                let answer = Failure::unless_panicking(|| query.inlays(&mut known, &is_cancelled));
                outbox.respond(&request.id, answer);
            }
            drop(running);
        });
        Self { jobs, must_give_up, ended }
    }

    pub(super) fn ask(&self, request: Request, query: InlayQuery) {
        self.jobs.send((request, query)).ok();
    }

    /// Returns once every request has had its answer, or has been told that it will get none.
    pub(super) fn finish(self) {
        drop(self.jobs);
        self.ended.recv_timeout(GRACE).ok();
        self.must_give_up.store(true, Relaxed);
        self.ended.recv().ok();
    }
}
