//! `pz lsp`: the Language Server Protocol, as a thin layer on `assist`.
//!
//! One thread reads messages and marks the requests that are cancelled, one answers them in order,
//! and one runs the solver for the inlays, so that typing never waits for it.

mod client;
mod diagnostics;
mod documents;
mod editing;
mod inlays;
mod looking;
mod positions;
mod server;
mod transport;
mod uri;

use std::io::{Read, Write};

use server::Server;
use transport::Outbox;

/// Serves a client until it leaves. True if it asked for a shutdown first, as the protocol wants.
pub(crate) fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> bool {
    Server::serve(&transport::listen(input), &Outbox::new(output))
}
