//! A scripting language for two puzzles: Slippery Crossings mazes and Greater Than Sudoku.
//!
//! This library runs pz scripts inside another program. The language is its interface: see the
//! manual in `docs/`.
//!
//! ```
//! let mut pz = pz::Interpreter::new();
//! pz.add_file("maze.txt", "1--x\nxxg-\n");
//! assert_eq!(pz.run(r#"load "maze.txt"; letters(solution())"#)?, "rd\n");
//! assert_eq!(pz.run("slide p2 up").unwrap_err().code(), "absent-player");
//! # Ok::<(), pz::Error>(())
//! ```

#![warn(missing_docs)]
// Parts of the core serve only the front ends.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each layer imports only from those in the groups above it.
mod diagnostic;
mod rules;

mod meter;

mod formats;
mod solve;
mod syntax;

mod game;

mod picture;
mod session;

mod page;
mod play;

mod resolve;
mod runtime;

mod library;
mod report;

mod assist;

#[cfg(feature = "cli")]
mod tools;

#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
mod cli;
mod embed;

#[cfg(all(feature = "browser", target_family = "wasm"))]
mod browser;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use embed::{Error, Interpreter};
pub use meter::CountingAllocator;
