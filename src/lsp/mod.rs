//! `pz lsp`: the Language Server Protocol, as a thin layer on `assist`.
//!
//! One thread reads messages and marks the requests that are cancelled, one answers them in order,
//! and one runs the solver for inlay hints, so that typing never waits for it.

#![expect(
    clippy::mutable_key_type,
    reason = "a `Uri` is compared by its text, which never changes"
)]

mod client;
mod diagnostics;
mod documents;
mod edits;
mod inlays;
mod positions;
mod queries;
mod server;
mod transport;
mod uri;

pub(crate) use server::serve;
