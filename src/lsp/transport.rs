//! JSON-RPC messages, each behind a header that gives its length. No bad message ends the stream.

use std::io::{BufRead, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde_json::{Value, json};

/// Room for the largest script, escapes and all.
const LONGEST_MESSAGE: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 1 << 16;

pub(super) enum Message {
    Request(Request),
    Notification { method: String, params: Value },
    Invalid { id: Value, failure: Failure },
}

pub(super) struct Request {
    pub(super) id: Value,
    pub(super) method: String,
    pub(super) params: Value,
    is_cancelled: Arc<AtomicBool>,
}

impl Request {
    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// The protocol's error codes.
#[derive(Clone, Copy)]
pub(super) enum ErrorCode {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    NotInitialized = -32002,
    Cancelled = -32800,
    RequestFailed = -32803,
}

pub(super) struct Failure(pub(super) ErrorCode, pub(super) String);

pub(super) type Answer<T = Value> = Result<T, Failure>;

impl Failure {
    pub(super) fn cancelled() -> Self {
        Self(ErrorCode::Cancelled, "the request was cancelled".into())
    }

    /// A fault of the server's own costs one answer, and not the session.
    pub(super) fn unless_panicking<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
        let fault = |_| Self(ErrorCode::Internal, "pz has a bug: its log tells where".into());
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(fault)?
    }
}

impl From<serde_json::Error> for Failure {
    fn from(cause: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, cause.to_string())
    }
}

/// Reads on a thread of its own, so that a cancellation overtakes the request that it is for.
pub(super) fn listen(input: impl Read + Send + 'static) -> Receiver<Message> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        let mut unanswered: Vec<(Value, Weak<AtomicBool>)> = Vec::new();
        while let Some(body) = next_body(&mut input) {
            let Some(message) = parse(&body) else { continue };
            unanswered.retain(|(_, is_cancelled)| is_cancelled.strong_count() > 0);
            match &message {
                Message::Request(request) => {
                    unanswered.push((request.id.clone(), Arc::downgrade(&request.is_cancelled)));
                }
                Message::Notification { method, params } if method == "$/cancelRequest" => {
                    let meant = unanswered.iter().filter(|(id, _)| *id == params["id"]);
                    meant.filter_map(|(_, it)| it.upgrade()).for_each(|it| it.store(true, Relaxed));
                }
                _ => {}
            }
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Skips whatever stands before a header. A body that is too long is dropped, and comes out empty.
fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    let length = loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        match (line.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse::<u64>().ok(),
            (None, Some(length)) if line.is_empty() => break length,
            _ => {}
        }
    };
    let (mut body, mut rest) = (Vec::new(), input.take(length));
    if length > LONGEST_MESSAGE {
        std::io::copy(&mut rest, &mut std::io::sink()).ok()?;
    }
    rest.read_to_end(&mut body).ok()?;
    (rest.limit() == 0).then_some(body)
}

/// `None` for a response, since the server waits for none.
fn parse(body: &[u8]) -> Option<Message> {
    let invalid =
        |id, code, why: String| Some(Message::Invalid { id, failure: Failure(code, why) });
    let mut fields = match serde_json::from_str(&String::from_utf8_lossy(body)) {
        Ok(Value::Object(fields)) => fields,
        Ok(_) => {
            return invalid(
                Value::Null,
                ErrorCode::InvalidRequest,
                "a message is an object".into(),
            );
        }
        Err(cause) => return invalid(Value::Null, ErrorCode::Parse, cause.to_string()),
    };
    let params = fields.remove("params").unwrap_or_default();
    let is_id = |id: &Value| id.is_number() || id.is_string();
    Some(match (fields.remove("method"), fields.remove("id")) {
        (Some(Value::String(method)), None) => Message::Notification { method, params },
        (Some(Value::String(method)), Some(id)) if is_id(&id) => {
            Message::Request(Request { id, method, params, is_cancelled: Arc::default() })
        }
        (None, _) if fields.contains_key("result") || fields.contains_key("error") => return None,
        (_, id) => {
            let why = "a request has a method's name, and a number or a string as its id";
            return invalid(
                id.filter(is_id).unwrap_or_default(),
                ErrorCode::InvalidRequest,
                why.into(),
            );
        }
    })
}

/// The way to the client, for any thread.
#[derive(Clone)]
pub(super) struct Outbox(Arc<Mutex<dyn Write + Send>>);

impl Outbox {
    pub(super) fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(output)))
    }

    pub(super) fn respond(&self, id: &Value, answer: Answer) {
        match answer {
            Ok(result) => self.send(json!({ "id": id }), "result", result),
            Err(Failure(code, message)) => {
                let error = json!({ "code": code as i32, "message": message });
                self.send(json!({ "id": id }), "error", error);
            }
        }
    }

    pub(super) fn notify(&self, method: &str, params: Value) {
        self.send(json!({ "method": method }), "params", params);
    }

    pub(super) fn request(&self, method: &str, params: Value) {
        self.send(json!({ "id": method, "method": method }), "params", params);
    }

    fn send(&self, mut message: Value, key: &str, content: Value) {
        (message["jsonrpc"], message[key]) = ("2.0".into(), content);
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A client that no longer listens is about to close its own end too.
        output.write_all(framed.as_bytes()).and_then(|()| output.flush()).ok();
    }
}
