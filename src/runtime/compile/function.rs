//! Functions. A frame starts with the parameters; then, for each that has a default, whether it is
//! given; then the captures; then a copy of each argument that the function assigns to.

use std::rc::Rc;

use super::emit::UNPATCHED;
use super::{Compiler, Destination};
use crate::diagnostic::Span;
use crate::resolve::{Definition, Symbol};
use crate::runtime::Value;
use crate::runtime::bytecode::{FunctionProto, Op, Register};
use crate::runtime::debug_info::LocalRole;
use crate::runtime::value::{Body, Function};
use crate::syntax::tree;

impl Compiler<'_> {
    /// Compiles a function into the program's prototype `id`.
    pub(super) fn function(&mut self, function: &tree::FunctionDecl, captures: &[Symbol], id: u32) {
        let parameters = &function.parameters;
        let has_defaults = parameters.iter().any(|parameter| parameter.default.is_some());
        let arity = if has_defaults { FunctionProto::VARIES } else { parameters.len() as u32 };
        self.program.protos[id as usize] = self.proto(arity, |this| {
            this.extend_scope(function.name, Register::variable(0), LocalRole::Function);
            let registers: Vec<Register> = parameters.iter().map(|_| this.variable()).collect();
            let given: Vec<Option<Register>> = parameters
                .iter()
                .map(|it| it.default.is_some().then(|| this.temporary()))
                .collect();
            for &captured in captures {
                let (definition, register) =
                    (this.resolution.definition(captured), this.temporary());
                let name = definition.map(|it| it.span).unwrap_or_default();
                this.add_local(captured, name, register, LocalRole::Other);
            }
            let mut defaults = Vec::new();
            for ((parameter, register), is_given) in parameters.iter().zip(registers).zip(given) {
                let is_assigned = this.assigned.contains(&this.symbol(parameter.name));
                let passed = if is_assigned { this.variable() } else { register };
                this.bind(parameter.name, register, LocalRole::Parameter { passed });
                this.keep_argument(register, passed);
                defaults
                    .extend(parameter.default.as_ref().zip(is_given).zip(Some((register, passed))));
            }
            for ((default, is_given), (register, passed)) in defaults {
                let jump = Op::JumpIf { when: true, value: is_given, target: UNPATCHED };
                let given = this.emit(jump, default.span);
                this.expression(default, register);
                this.keep_argument(register, passed);
                this.patch_to_here([given]);
            }
            let result = this.temporary();
            this.block(&function.body, Destination::Register(result));
            this.emit_return(result, function.name);
        });
        self.program.definitions[id as usize] =
            Some(Definition::of_function(function, &self.file.source));
    }

    fn keep_argument(&mut self, from: Register, to: Register) {
        if from != to {
            // Only a function prints as a bare word.
            let stand_in = self.constant(Function::new("…".into(), Body::Builtin(0)).into());
            self.emit(Op::KeepArgument { to, from, stand_in }, Span::default());
        }
    }

    /// A function that is written as a value. Its code stands where it does, and is jumped over.
    pub(super) fn closure(&mut self, function: &tree::FunctionDecl, to: Register, span: Span) {
        let (captures, id) = (&self.file.captures[&function.name], self.program.add_proto());
        let over = self.emit(Op::Jump { target: UNPATCHED }, span);
        self.function(function, captures, id);
        self.patch_to_here([over]);
        let bare = Function::new(self.place_of(span), Body::Script(id));
        if captures.is_empty() {
            return self.load(to, bare.into(), span);
        }
        let registers = captures.iter().map(|captured| self.frame.locals[captured]).collect();
        self.program.closure_sites.push((bare, registers));
        self.emit(Op::MakeClosure { to, site: self.program.closure_sites.len() as u32 - 1 }, span);
    }

    /// A script's function or a built-in one, as a value.
    pub(super) fn function_value(&self, symbol: Symbol, name: Span) -> Value {
        let body = match symbol {
            Symbol::Builtin(id) => Body::Builtin(id),
            Symbol::Function(id) => Body::Script(self.program.named_protos[id as usize]),
            Symbol::Local(_) | Symbol::Global(_) => {
                unreachable!("a variable is no function's name")
            }
        };
        Function::new(self.file.source.text[name.range()].into(), body).into()
    }

    /// What a function with no name prints as. A path is left out, as it differs between machines.
    fn place_of(&self, span: Span) -> Rc<str> {
        let source = &self.file.source;
        let line = source.line_at(span.start()).0 + 1;
        let file = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("fn at {file}:{line}").into()
    }
}
