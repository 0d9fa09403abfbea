//! A session's course, from `initialize` to `exit`, and which message goes where.

use std::sync::mpsc::Receiver;

use serde_json::{Value, json};

use super::client::Client;
use super::diagnostics::Diagnostics;
use super::documents::{Documents, Subject};
use super::inlays::{InlayQuery, InlayWorker};
use super::transport::{Answer, ErrorCode, Failure, Message, Outbox, Request};
use super::{editing, looking};

const CHANGE: &str = "textDocument/didChange";

pub(super) struct Server {
    outbox: Outbox,
    documents: Documents,
    diagnostics: Diagnostics,
    inlays: InlayWorker,
}

impl Server {
    /// True if the client asked for a shutdown before it left.
    pub(super) fn serve(messages: &Receiver<Message>, outbox: &Outbox) -> bool {
        let early = (ErrorCode::NotInitialized, "`initialize` must come first");
        let Some(start) = refuse_until(Some("initialize"), early, messages, outbox) else {
            return false;
        };
        let client = Client::new(&start.params);
        outbox.respond(&start.id, Ok(client.greeting()));
        let mut server = Self {
            outbox: outbox.clone(),
            documents: Documents::new(client),
            diagnostics: Diagnostics::default(),
            inlays: InlayWorker::start(outbox.clone()),
        };
        let shutdown = server.work(messages);
        server.inlays.finish();
        let Some(shutdown) = shutdown else { return false };
        outbox.respond(&shutdown.id, Ok(Value::Null));
        refuse_until(
            None,
            (ErrorCode::InvalidRequest, "the server is shut down"),
            messages,
            outbox,
        );
        true
    }

    /// Returns the request to shut down, unless the client leaves without one.
    fn work(&mut self, messages: &Receiver<Message>) -> Option<Request> {
        loop {
            // Of a run of edits that are already waiting, only the last is checked.
            let waiting = messages.try_recv().ok();
            if !matches!(&waiting, Some(Message::Notification { method, .. }) if method == CHANGE) {
                self.publish();
            }
            match waiting.or_else(|| messages.recv().ok())? {
                Message::Request(request) if request.method == "shutdown" => return Some(request),
                Message::Request(request) => self.answer(request),
                Message::Notification { method, .. } if method == "exit" => return None,
                Message::Notification { method, params } => self.note(&method, &params),
                Message::Invalid { id, failure } => self.outbox.respond(&id, Err(failure)),
            }
        }
    }

    fn publish(&mut self) {
        let publish = || {
            self.diagnostics.publish(&self.documents, &self.outbox);
            Ok(())
        };
        Failure::unless_panicking(publish).ok();
    }

    fn note(&mut self, method: &str, params: &Value) {
        let changed = match method {
            "textDocument/didOpen" => self.documents.add(params).map(|it| it.identity.clone()),
            CHANGE => self.documents.change(params).map(|it| it.identity.clone()),
            "textDocument/didClose" => self.documents.remove(params).map(|closed| {
                self.diagnostics.close(closed.uri);
                closed.identity
            }),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                return self.diagnostics.outdate_all();
            }
            "initialized" => return self.watch_scripts(),
            _ => None,
        };
        if let Some(identity) = changed {
            self.diagnostics.outdate(&identity);
        }
    }

    /// Asks to hear of scripts that change on disk, since an open one may import them.
    fn watch_scripts(&self) {
        if self.documents.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let registration = json!({
                "id": "scripts",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.pz" }] },
            });
            self.outbox
                .request("client/registerCapability", json!({ "registrations": [registration] }));
        }
    }

    fn answer(&self, request: Request) {
        let answer = match request.method.as_str() {
            _ if request.is_cancelled() => Err(Failure::cancelled()),
            "initialize" => {
                Err(Failure(ErrorCode::InvalidRequest, "`initialize` came twice".into()))
            }
            "textDocument/inlayHint" => match self.with_subject(&request, InlayQuery::asked_for) {
                Ok(Some(query)) => return self.inlays.ask(request, query),
                other => other.map(|_| Value::Null),
            },
            method => match handler(method) {
                Some(handler) => {
                    self.with_subject(&request, handler).map(Option::unwrap_or_default)
                }
                None => Err(Failure(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
            },
        };
        self.outbox.respond(&request.id, answer);
    }

    /// `None` if the request is about a document that is not open.
    fn with_subject<T>(
        &self,
        request: &Request,
        handler: fn(&Subject<'_>) -> Answer<T>,
    ) -> Answer<Option<T>> {
        let subject = self.documents.subject(&request.params)?;
        Failure::unless_panicking(|| subject.as_ref().map(handler).transpose())
    }
}

fn handler(method: &str) -> Option<fn(&Subject<'_>) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "completion" => editing::completion,
        "codeAction" => editing::code_actions,
        "prepareRename" => editing::prepare_rename,
        "rename" => editing::rename,
        "formatting" => |subject| Ok(editing::formatting(subject)),
        "hover" => looking::hover,
        "signatureHelp" => looking::signature_help,
        "definition" => looking::definition,
        "references" => looking::references,
        "documentHighlight" => looking::highlights,
        "documentSymbol" => |subject| Ok(looking::symbols(subject)),
        "semanticTokens/full" => |subject| Ok(looking::semantic_tokens(subject)),
        _ => return None,
    })
}

/// Refuses every request up to the one for `wanted`. `None` if the client leaves first.
fn refuse_until(
    wanted: Option<&str>,
    (code, reason): (ErrorCode, &str),
    messages: &Receiver<Message>,
    outbox: &Outbox,
) -> Option<Request> {
    loop {
        match messages.recv().ok()? {
            Message::Request(request) if Some(&*request.method) == wanted => return Some(request),
            Message::Request(request) => {
                outbox.respond(&request.id, Err(Failure(code, reason.into())));
            }
            Message::Notification { method, .. } if method == "exit" => return None,
            Message::Notification { .. } => {}
            Message::Invalid { id, failure } => outbox.respond(&id, Err(failure)),
        }
    }
}
