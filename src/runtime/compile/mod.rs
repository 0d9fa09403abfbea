//! Resolves names and writes code, in one walk over the tree. Every error is collected on the way,
//! and code with errors is never run.

mod advice;
mod assignment;
mod call;
mod control;
mod declarations;
mod emit;
mod expression;
mod linker;
mod names;
mod statement;

use rustc_hash::FxHashSet;

pub use linker::Linker;
use names::Names;

use super::Library;
use super::program::{Address, Function, Op, Program, RegionKind, Register};
use crate::diagnostic::{Errors, Span};
use crate::syntax::tree::{self, Statement};

/// Where a script comes from, which decides what a bare value does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// It is an error.
    File,
    /// It is printed.
    CommandLine,
    /// It is printed, unless it looks like a move that lacks its command.
    Prompt,
}

/// Compiles one file.
struct Compiler<'a> {
    source: &'a str,
    mode: Mode,
    library: Library,
    program: &'a mut Program,
    /// The file's top-level names, imported ones included.
    names: &'a Names,
    /// Top-level variables whose `let` the walk has not reached.
    ahead: FxHashSet<&'a str>,
    /// Names that an earlier error may have left undefined; they get no error of their own.
    doubtful: FxHashSet<&'a str>,
    /// An import failed, so that is true of every name.
    all_doubtful: bool,
    /// For each `import` that must run its file, that file's top level.
    imports: &'a [(Span, u32)],
    errors: Errors,
    frame: Frame<'a>,
}

/// The function being compiled.
#[derive(Default)]
struct Frame<'a> {
    is_function: bool,
    /// How many blocks deep the walk is.
    depth: usize,
    locals: names::Locals<'a>,
    /// Registers are used as a stack; this is the lowest free one.
    next: usize,
    size: usize,
    /// The loops and regions around the present statement, the innermost last.
    around: Vec<Around>,
}

enum Around {
    Loop { first_inner: usize, breaks: Vec<Address>, continues: Vec<Address> },
    Region(RegionKind, Register),
}

impl<'a> Compiler<'a> {
    fn top_level(&mut self, statements: &[Statement]) -> Function {
        self.framed(Frame::default(), 0, |this| {
            statements.iter().for_each(|statement| this.statement(statement));
            let nothing = this.constant_operand(().into(), Span::default());
            this.emit_return(nothing, Span::default());
        })
    }

    fn function(&mut self, function: &tree::Function) -> Function {
        let frame = Frame { is_function: true, ..Frame::default() };
        self.framed(frame, function.parameters.len(), |this| {
            this.check_distinct(&function.parameters);
            for &parameter in &function.parameters {
                let register = this.temporary();
                this.bind(parameter, register);
            }
            let result = this.temporary();
            this.block(&function.body, Some(result));
            this.emit_return(result, function.name);
        })
    }

    fn framed(
        &mut self,
        frame: Frame<'a>,
        parameters: usize,
        body: impl FnOnce(&mut Self),
    ) -> Function {
        self.frame = frame;
        let entry = self.here();
        body(self);
        Function { entry, frame_size: self.frame.size as u32, parameters: parameters as u32 }
    }

    fn emit_return(&mut self, from: Register, span: Span) {
        let is_last = from.is_temporary() && from.index() + 1 == self.frame.next;
        let in_use = (self.frame.next - usize::from(is_last)).max(1) as u32;
        self.emit(Op::Return { from, in_use }, span);
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source[span.range()]
    }
}
