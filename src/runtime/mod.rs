//! Values and evaluation. A resolved script is compiled to register code, which a machine
//! runs; all I/O goes through one [`Host`].

mod arguments;
mod builtin;
mod compile;
mod context;
mod globals;
mod host;
mod interpreter;
mod machine;
mod mismatch;
mod program;
mod stack;
mod value;

pub use crate::meter::Stop;
pub use arguments::{Argument, Arguments, Callback};
pub use builtin::{Builtin, Handler, Library, Role, Topic};
pub use context::{Context, Settings};
pub use host::{Equality, Expectation, FileKind, Files, Host, cannot_read, decode_source, name_of};
pub use interpreter::{Ending, Interpreter};
pub use mismatch::{diff, explain, side_by_side};
pub use value::{List, Map, Sequence, Text, Value, as_integer, memory};

pub use crate::resolve::{Mode, Parameter, Takes};

pub type Result<T = ()> = std::result::Result<T, crate::diagnostic::Diagnostic>;
