//! Finds what each name in a script stands for, and every error that shows without running it.
//!
//! `imports` follows a script's imports, `declarations` gathers each file's top-level names, and
//! `walk` goes through its statements. The [`Resolution`] is all that the compiler and an editor
//! need. A broken statement is resolved as far as it goes, and gets no further errors.

mod arguments;
mod declarations;
mod imports;
mod resolution;
mod signature;
#[cfg(test)]
mod tests;
mod top_level;
mod walk;

pub(crate) use arguments::{ArgumentSpans, not_a_function};
pub(crate) use imports::{Imports, Sources, resolve};
pub(crate) use resolution::{Access, File, Resolution, Use, VariableCall};
pub(crate) use signature::{BuiltinKind, Builtins, ParamType, Parameter, ParameterId, Signature};
pub(crate) use top_level::{Definition, DefinitionKind, Symbol, TopLevel};
pub(crate) use walk::RunMode;
