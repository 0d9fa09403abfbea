//! What the worker calls. The names start with `pz_`, so no other symbol can have them.

use std::cell::RefCell;

use serde_json::json;

use super::session::Session;
use super::worker::{self, Channel};

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> = RefCell::default();
}

/// Room for the worker to write a request into.
#[unsafe(no_mangle)]
extern "C" fn pz_reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn pz_answer() {
    let answer = match serde_json::from_slice(&REQUEST.take()) {
        Ok(request) => json!({ "value": SESSION.with_borrow_mut(|it| it.answer(request)) }),
        Err(cause) => json!({ "fault": cause.to_string() }),
    };
    worker::send(Channel::Answer, &answer.to_string());
}
