//! The WebAssembly module in every page: the rules, the solvers and the play session, without the
//! language. It imports nothing. One JSON request goes in, and one JSON reply comes out.
//!
//! That takes three exports and ten lines of JavaScript, which is less than wasm-bindgen would add:
//! a tool that must match its crate's version, and generated glue to commit and to inline.

#[path = "../../src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "../../src/page/engine/mod.rs"]
mod engine;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/meter/mod.rs"]
mod meter;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/session/mod.rs"]
mod session;
#[path = "../../src/solve/mod.rs"]
mod solve;

use std::cell::RefCell;

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PACK: RefCell<engine::Pack> = RefCell::default();
}

// No other symbol starts with `pz_`, so these names can't clash.

/// Room to write a request into.
#[unsafe(no_mangle)]
extern "C" fn pz_reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Answers the request, and returns the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn pz_answer() -> usize {
    let reply = PACK.with_borrow_mut(|pack| pack.answer(&MESSAGE.take()));
    MESSAGE.set(reply.into_bytes());
    MESSAGE.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn pz_reply() -> *const u8 {
    MESSAGE.with_borrow(|message| message.as_ptr())
}
