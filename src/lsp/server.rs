//! A session from `initialize` to `exit`, and which handler takes each message.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;

use lsp_server::{ErrorCode, Notification, Request};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Initialized, Notification as _,
};
use lsp_types::request::{self as lsp, Request as _};
use lsp_types::{Registration, RegistrationParams};
use serde_json::{Value, json};

use super::client::Client;
use super::diagnostics::Diagnostics;
use super::documents::{DocumentRequest, Documents};
use super::inlays::{InlayQuery, InlayWorker};
use super::transport::{Incoming, Reply, RequestError, catching_panics, listen, respond, send};
use super::{edits, queries};

type RequestHandler<T> = fn(&DocumentRequest<'_>) -> Reply<T>;

struct Server {
    documents: Documents,
    diagnostics: Diagnostics,
    inlays: InlayWorker,
}

/// Serves a client until it leaves. True if it asked for a shutdown first, as the protocol wants.
pub(crate) fn serve() -> bool {
    let messages = listen();
    let early = (ErrorCode::ServerNotInitialized, "`initialize` must come first");
    let Some(start) = reject_until(Some(lsp::Initialize::METHOD), early, &messages) else {
        return false;
    };
    let client = Client::new(&start.params);
    respond(start.id, Ok(json!(client.initialize_result())));
    let mut server = Server {
        documents: Documents::new(client),
        diagnostics: Diagnostics::default(),
        inlays: InlayWorker::start(),
    };
    let shutdown = server.work(&messages);
    server.inlays.finish();
    let Some(shutdown) = shutdown else { return false };
    respond(shutdown.id, Ok(Value::Null));
    reject_until(None, (ErrorCode::InvalidRequest, "the server is shut down"), &messages);
    true
}

impl Server {
    /// Returns the request to shut down, unless the client leaves without one.
    fn work(&mut self, messages: &Receiver<Incoming>) -> Option<Request> {
        loop {
            // Of a run of edits that are already waiting, only the last is checked.
            let waiting = messages.try_recv().ok();
            let is_edit = |it: &Notification| it.method == DidChangeTextDocument::METHOD;
            if !matches!(&waiting, Some(Incoming::Notification(it)) if is_edit(it)) {
                let publish = || {
                    self.diagnostics.publish(&self.documents);
                    Ok(())
                };
                catching_panics(publish).ok();
            }
            match waiting.or_else(|| messages.recv().ok())? {
                Incoming::Request(it, _) if it.method == lsp::Shutdown::METHOD => return Some(it),
                Incoming::Request(request, cancelled) => self.answer(request, cancelled),
                Incoming::Notification(it) if it.method == Exit::METHOD => return None,
                Incoming::Notification(it) => self.handle_notification(&it.method, &it.params),
            }
        }
    }

    fn handle_notification(&mut self, method: &str, params: &Value) {
        let documents = &mut self.documents;
        let changed = match method {
            DidOpenTextDocument::METHOD => documents.add(params).map(|it| it.identity.clone()),
            DidChangeTextDocument::METHOD => documents.change(params).map(|it| it.identity.clone()),
            DidCloseTextDocument::METHOD => documents.remove(params).map(|closed| {
                self.diagnostics.close(closed.uri);
                closed.identity
            }),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                return self.diagnostics.invalidate_all();
            }
            Initialized::METHOD => return self.watch_scripts(),
            _ => None,
        };
        if let Some(identity) = changed {
            self.diagnostics.invalidate(&identity);
        }
    }

    /// Asks to be notified of scripts that change on disk, since an open one may import them.
    fn watch_scripts(&self) {
        if self.documents.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let registrations = vec![Registration {
                id: "scripts".into(),
                method: DidChangeWatchedFiles::METHOD.into(),
                register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.pz" }] })),
            }];
            let method = lsp::RegisterCapability::METHOD.into();
            send(Request::new(0.into(), method, RegistrationParams { registrations }));
        }
    }

    fn answer(&self, Request { id, method, params }: Request, cancelled: Arc<AtomicBool>) {
        macro_rules! dispatch {
            ($($request:ident => $handler:path,)*) => {
                match method.as_str() {
                    $(lsp::$request::METHOD => self
                        .run::<<lsp::$request as lsp::Request>::Result>(&params, $handler)
                        .map(|result| json!(result)),)*
                    _ => Err(RequestError(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
                }
            };
        }
        let reply = match method.as_str() {
            _ if cancelled.load(Relaxed) => Err(RequestError::cancelled()),
            lsp::Initialize::METHOD => {
                Err(RequestError(ErrorCode::InvalidRequest, "`initialize` came twice".into()))
            }
            lsp::InlayHintRequest::METHOD => match self.run(&params, InlayQuery::new) {
                Ok(Some(query)) => return self.inlays.ask((id, cancelled, query)),
                other => other.map(|_| Value::Null),
            },
            _ => dispatch! {
                Completion => edits::completion,
                CodeActionRequest => edits::code_actions,
                PrepareRenameRequest => edits::prepare_rename,
                Rename => edits::rename,
                Formatting => edits::formatting,
                HoverRequest => queries::hover,
                SignatureHelpRequest => queries::signature_help,
                GotoDefinition => queries::definition,
                References => queries::references,
                DocumentHighlightRequest => queries::highlights,
                DocumentSymbolRequest => queries::symbols,
                SemanticTokensFullRequest => queries::semantic_tokens,
            },
        };
        respond(id, reply);
    }

    /// `None` if the request is about a document that is not open.
    fn run<T>(&self, params: &Value, handler: RequestHandler<T>) -> Reply<Option<T>> {
        let request = self.documents.request(params)?;
        catching_panics(|| request.as_ref().map(handler).transpose())
    }
}

/// Rejects every request up to the one for `wanted`. `None` if the client leaves first.
fn reject_until(
    wanted: Option<&str>,
    (code, reason): (ErrorCode, &str),
    messages: &Receiver<Incoming>,
) -> Option<Request> {
    loop {
        match messages.recv().ok()? {
            Incoming::Request(request, _) if Some(&*request.method) == wanted => {
                return Some(request);
            }
            Incoming::Request(request, _) => {
                respond(request.id, Err(RequestError(code, reason.into())));
            }
            Incoming::Notification(it) if it.method == Exit::METHOD => return None,
            Incoming::Notification(_) => {}
        }
    }
}
