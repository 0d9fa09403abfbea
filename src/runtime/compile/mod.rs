//! A single-pass compiler from the resolved tree to register bytecode. Registers are allocated as a
//! stack. It runs only on scripts with no errors, so nothing here can fail.

mod assignment;
mod call;
mod control;
mod emit;
mod expect;
mod expression;
mod function;
mod linker;
mod statement;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use linker::link;

use super::Builtin;
use super::bytecode::{Bytecode, CodeAddress, FunctionProto, Op, Register};
use super::debug_info::{LocalInfo, LocalRole, Witness};
use crate::diagnostic::Span;
use crate::resolve::{File, Resolution, RunMode, Symbol};
use crate::syntax::tree::Statement;

/// Compiles one file.
struct Compiler<'a> {
    resolution: &'a Resolution,
    file: &'a File,
    mode: RunMode,
    program: &'a mut Bytecode,
    /// The top level of each file before this one, as a function.
    earlier_files: &'a [u32],
    /// The variables that the file assigns to.
    assigned: FxHashSet<Symbol>,
    frame: FunctionState,
}

/// The function being compiled.
#[derive(Default)]
struct FunctionState {
    /// How many blocks deep the walk is.
    depth: usize,
    locals: FxHashMap<Symbol, Register>,
    /// Registers are used as a stack; this is the lowest free one.
    next: usize,
    size: usize,
    /// The loops and regions around the present statement, the innermost last.
    around: Vec<Enclosing>,
    /// The innermost link of the scope chain.
    scope: Option<u32>,
    is_in_test: bool,
    /// The expressions whose value an `expect` keeps, until they are compiled.
    probes: FxHashMap<Span, Register>,
    /// The same for comprehensions, each with the value that is decisive.
    witnesses: FxHashMap<Span, (bool, Witness)>,
}

/// What becomes of the value of a block or a statement.
#[derive(Clone, Copy)]
enum Destination {
    Register(Register),
    Discard,
    /// It ends a test, which fails if it is `false`.
    Check,
}

enum Enclosing {
    Loop { first_inner: usize, breaks: Vec<CodeAddress>, continues: Vec<CodeAddress> },
    Region(Register),
}

impl Compiler<'_> {
    fn top_level(&mut self, statements: &[Statement]) -> FunctionProto {
        self.proto(0, |this| {
            statements.iter().for_each(|it| this.statement(it, Destination::Discard));
            let nothing = this.constant_operand(().into(), Span::default());
            this.emit_return(nothing, Span::default());
        })
    }

    /// Compiles `body` in a frame of its own.
    fn proto(&mut self, arity: u32, body: impl FnOnce(&mut Self)) -> FunctionProto {
        let (outer, entry) = (std::mem::take(&mut self.frame), self.here());
        body(self);
        let frame_size = std::mem::replace(&mut self.frame, outer).size as u32;
        FunctionProto { entry, frame_size, arity }
    }

    fn emit_return(&mut self, from: Register, span: Span) {
        let is_last = from.is_temporary() && from.index() + 1 == self.frame.next;
        let in_use = (self.frame.next - usize::from(is_last)).max(1) as u32;
        self.emit(Op::Return { from, in_use }, span);
    }

    /// What a name stands for.
    fn symbol(&self, name: Span) -> Symbol {
        self.file.use_at(name.end()).expect("every name has been resolved").symbol
    }

    /// The register of a name that is a local.
    fn local(&self, name: Span) -> Option<Register> {
        self.frame.locals.get(&self.symbol(name)).copied()
    }

    fn builtin(&self, builtin: u32) -> &'static Builtin {
        self.program.builtins[builtin as usize]
    }

    /// Gives a variable the value in a temporary, which a local keeps as its own register.
    fn bind(&mut self, name: Span, from: Register, role: LocalRole) {
        match self.symbol(name) {
            Symbol::Global(global) => drop(self.emit(Op::DefineGlobal { global, from }, name)),
            local => self.add_local(local, name, from, role),
        }
    }

    fn add_local(&mut self, local: Symbol, name: Span, register: Register, role: LocalRole) {
        let register = Register::variable(register.index());
        self.frame.locals.insert(local, register);
        self.extend_scope(name, register, role);
    }

    fn extend_scope(&mut self, name: Span, register: Register, role: LocalRole) {
        let locals = &mut self.program.debug.locals;
        let outer = self.frame.scope.replace(locals.len() as u32);
        locals.push(LocalInfo { name, register, role, outer });
    }
}
