//! The playground's side of the interpreter, built for WebAssembly by `web/build.sh`.
//!
//! A worker passes requests in as JSON, and gets the answer and all output through `worker`.
//! `web/playground/protocol.d.ts` describes both. Nothing here is part of the library's interface.

mod board;
mod editing;
mod exports;
mod files;
mod host;
mod workbench;
mod worker;
