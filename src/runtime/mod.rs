//! Values and evaluation. `compile` turns a resolved script into bytecode, and `machine` is the
//! register-based virtual machine that runs it. All I/O goes through one [`Host`].

mod arguments;
mod builtin;
mod bytecode;
mod choices;
mod compile;
mod context;
mod debug_info;
pub(crate) mod diff;
mod globals;
mod host;
mod interpreter;
mod machine;
mod mismatch;
mod quickening;
mod shrink;
mod stack;
mod value;

pub(crate) use arguments::{Argument, Arguments, Callback};
pub(crate) use builtin::{Builtin, Handler, Library, Role, Topic};
pub(crate) use context::{Context, Settings};
pub(crate) use host::{
    Equality, Expectation, FileKind, Files, Host, Pause, ProgramCall, ProgramOutput, Resume,
    cannot_read, decode_source, name_of,
};
pub(crate) use interpreter::{RunOutcome, Runtime};
pub(crate) use mismatch::{explain, side_by_side};
pub(crate) use value::{List, Map, Sequence, Text, Value, as_integer};

pub(crate) use crate::resolve::{ParamType, Parameter, RunMode};

pub(crate) use crate::diagnostic::Result;
