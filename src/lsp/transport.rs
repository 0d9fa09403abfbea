//! JSON-RPC on standard input and output.
//!
//! `lsp-server` defines the messages and writes them. They are read here, because its `Message::read`
//! (0.10) frames and parses in one step, and discards a message that has half of a surrogate pair.
//! Editors do send such changes, and the server's copy of the text would be wrong from then on.

use std::io::{self, BufRead, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{Cancel, Notification as _};
use serde_json::{Value, json};

/// Room for the largest script, escapes and all.
const LONGEST_MESSAGE: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 1 << 16;

pub(super) enum Incoming {
    /// With a flag that is set if the client cancels it.
    Request(Request, Arc<AtomicBool>),
    Notification(Notification),
}

/// Why a request gets no result.
pub(super) struct RequestError(pub(super) ErrorCode, pub(super) String);

pub(super) type Reply<T> = Result<T, RequestError>;

impl RequestError {
    pub(super) fn cancelled() -> Self {
        Self(ErrorCode::RequestCanceled, "the request was cancelled".into())
    }

    pub(super) const fn failed(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
}

impl From<serde_json::Error> for RequestError {
    fn from(cause: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, cause.to_string())
    }
}

/// A bug in the server costs one reply, and not the session.
pub(super) fn catching_panics<T>(work: impl FnOnce() -> Reply<T>) -> Reply<T> {
    let bug =
        |_| RequestError(ErrorCode::InternalError, "pz has a bug: its log tells where".into());
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(bug)?
}

/// Any thread may send. A client that no longer listens is about to close its own end too.
pub(super) fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

pub(super) fn respond(id: RequestId, reply: Reply<Value>) {
    send(match reply {
        Ok(result) => Response::new_ok(id, result),
        Err(RequestError(code, message)) => Response::new_err(id, code as i32, message),
    });
}

/// Reads on a thread of its own, so that a cancellation overtakes the request that it is for.
pub(super) fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut pending: Vec<(RequestId, Weak<AtomicBool>)> = Vec::new();
        while let Some(body) = next_body(&mut io::stdin().lock()) {
            pending.retain(|(_, flag)| flag.strong_count() > 0);
            let incoming = match parse(&body) {
                Some(Message::Request(request)) => {
                    let flag = Arc::default();
                    pending.push((request.id.clone(), Arc::downgrade(&flag)));
                    Incoming::Request(request, flag)
                }
                Some(Message::Notification(note)) if note.method == Cancel::METHOD => {
                    let meant = pending.iter().filter(|(id, _)| json!(id) == note.params["id"]);
                    meant.filter_map(|(_, it)| it.upgrade()).for_each(|it| it.store(true, Relaxed));
                    continue;
                }
                Some(Message::Notification(note)) => Incoming::Notification(note),
                _ => continue,
            };
            sender.send(incoming).ok();
        }
    });
    receiver
}

/// Skips whatever stands before a header. A body that is too long ends the session.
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
    let mut body = Vec::new();
    input.take(length.min(LONGEST_MESSAGE)).read_to_end(&mut body).ok()?;
    (body.len() as u64 == length).then_some(body)
}

/// Answers a malformed message itself, as JSON-RPC asks.
fn parse(body: &[u8]) -> Option<Message> {
    let text = without_lone_surrogates(String::from_utf8_lossy(body).into_owned());
    let cause = match serde_json::from_str(&text) {
        Ok(message) => return Some(message),
        Err(cause) => cause,
    };
    let (id, code) = match text.parse::<Value>() {
        Ok(json) => (json["id"].clone(), ErrorCode::InvalidRequest),
        Err(_) => (Value::Null, ErrorCode::ParseError),
    };
    // The id may be null, which a `Response` can't hold.
    let error = json!({ "code": code as i32, "message": cause.to_string() });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and(output.flush()).ok();
    None
}

/// Turns each lone `\uD83D` and its like into `\uFFFD`, which counts as one character too.
fn without_lone_surrogates(mut json: String) -> String {
    let unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(found) = json.get(at..).and_then(|rest| rest.find('\\')) {
        at += found;
        match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => json.replace_range(at..at + 6, "\\uFFFD"),
            _ => {}
        }
        at += 2;
    }
    json
}
