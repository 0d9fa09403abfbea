//! A scripting language for Slippery Crossings mazes and Greater Than Sudoku.

pub mod diagnostic;
pub mod formats;
pub mod game;
pub mod rules;
pub mod solve;
pub mod syntax;
