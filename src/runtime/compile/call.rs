//! Commands and calls. The arguments go to a run of registers, whose first then gets the result.

use super::Compiler;
use super::emit::UNPATCHED;
use crate::diagnostic::Span;
use crate::resolve::{ArgumentSpans, Symbol, VariableCall};
use crate::runtime::bytecode::{BuiltinSite, Op, Register, ValueSite};
use crate::runtime::{ParamType, Parameter};
use crate::syntax::tree::{Call, CallArgument, Comparison, Expr, ExprKind, Suffix};

/// How a function or a command is reached, once its arguments stand ready.
enum Dispatch {
    Builtin(u32, Vec<&'static Parameter>),
    Direct(u32),
    /// Through a function value, which pairs named arguments at run time and reports any misfit.
    Value(Symbol),
}

impl Dispatch {
    fn takes(&self, index: usize) -> ParamType {
        if let Self::Builtin(_, parameters) = self {
            parameters[index].takes
        } else {
            ParamType::Anything
        }
    }
}

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        name: Span,
        arguments: &[CallArgument],
        to: Register,
        span: Span,
    ) {
        if let Some(&callee) = self.file.callees.get(&name) {
            return self.call_variable(callee, name, arguments, to, span);
        }
        let dispatch = self.dispatch(self.symbol(name), arguments);
        self.in_new_run(to, span, |this, first| {
            this.arguments(arguments, |index| dispatch.takes(index));
            this.emit_call(&dispatch, name, arguments, first, span);
        });
    }

    fn call_variable(
        &mut self,
        VariableCall { variable, fallback }: VariableCall,
        name: Span,
        arguments: &[CallArgument],
        to: Register,
        span: Span,
    ) {
        let may_be_assigned = arguments.iter().any(|argument| argument.value.holds_block());
        let callee = match (self.frame.locals.get(&variable).copied(), variable) {
            (Some(local), _) if !may_be_assigned => local,
            (_, Symbol::Global(global)) if fallback.is_some() => {
                let to = self.temporary();
                self.emit(Op::GetGlobalFunction { to, global }, name);
                to
            }
            _ => {
                let copy = self.temporary();
                self.read(variable, name, copy);
                copy
            }
        };
        let dispatch = fallback.map(|fallback| self.dispatch(fallback, arguments));
        let takes =
            |index| dispatch.as_ref().map_or(ParamType::Anything, |dispatch| dispatch.takes(index));
        let inequality = (0..arguments.len()).find(|&index| takes(index) == ParamType::Inequality);
        self.in_new_run(to, span, |this, first| {
            this.arguments(arguments, takes);
            let Some(dispatch) = &dispatch else {
                return this.call_value(callee, Some(name), arguments, first, span);
            };
            let other =
                this.emit(Op::JumpUnlessFunction { value: callee, target: UNPATCHED }, name);
            if let Some(index) = inequality {
                this.evaluate_inequality(first.after(index), arguments[index].value.span);
            }
            this.call_value(callee, Some(name), arguments, first, span);
            let end = this.emit(Op::Jump { target: UNPATCHED }, span);
            this.patch_to_here([other]);
            this.emit_call(dispatch, name, arguments, first, span);
            this.patch_to_here([end]);
        });
    }

    /// `adder(1)(2)[3]`.
    pub(super) fn invoke(&mut self, callee: &Expr, suffixes: &[Suffix], to: Register) {
        self.in_new_run(to, callee.span, |this, _| {
            let so_far = this.fresh(callee);
            for suffix in suffixes {
                this.with_temporaries(|this| match suffix {
                    Suffix::Index(key) => this.index(so_far, so_far, key),
                    Suffix::Call(arguments, parentheses) => {
                        let (result, span) = (this.temporary(), callee.span.to(*parentheses));
                        this.in_new_run(result, span, |this, first| {
                            this.arguments(arguments, |_| ParamType::Anything);
                            this.call_value(so_far, None, arguments, first, span);
                        });
                        this.emit(Op::Move { to: so_far, from: result }, span);
                    }
                });
            }
        });
    }

    /// Whether a call may run a script's code, and so assign to a top-level variable.
    pub(super) fn runs_code(&self, call: Option<&Call>) -> bool {
        let Some(call) = call.filter(|call| !self.file.callees.contains_key(&call.name)) else {
            return true;
        };
        match self.dispatch(self.symbol(call.name), &call.arguments) {
            Dispatch::Builtin(_, parameters) => {
                parameters.iter().any(|it| it.takes == ParamType::Function)
            }
            Dispatch::Direct(_) | Dispatch::Value(_) => true,
        }
    }

    fn dispatch(&self, callee: Symbol, arguments: &[CallArgument]) -> Dispatch {
        let (written, source) = (ArgumentSpans::all(arguments), &self.file.source.text);
        match callee {
            Symbol::Builtin(id)
                if let Ok(parameters) =
                    self.builtin(id).signature().pair(&written, source, Span::default())
                    && parameters
                        .iter()
                        .zip(arguments)
                        .all(|(it, given)| fits(it, &given.value)) =>
            {
                Dispatch::Builtin(id, parameters)
            }
            Symbol::Function(id) if written.iter().all(|argument| argument.label.is_none()) => {
                Dispatch::Direct(self.program.named_protos[id as usize])
            }
            _ => Dispatch::Value(callee),
        }
    }

    fn emit_call(
        &mut self,
        dispatch: &Dispatch,
        name: Span,
        arguments: &[CallArgument],
        first: Register,
        span: Span,
    ) {
        match *dispatch {
            Dispatch::Builtin(id, ref parameters) => {
                let mut site =
                    BuiltinSite::new(self.builtin(id), parameters, &ArgumentSpans::all(arguments));
                for (own, argument) in site.arguments.iter_mut().zip(arguments) {
                    own.is_literal_text = argument.value.as_text().is_some();
                }
                self.emit_builtin(site, first, span);
            }
            Dispatch::Direct(proto) => {
                self.emit(Op::Call { proto, first, count: arguments.len() as u32 }, span);
            }
            Dispatch::Value(function) => {
                let callee = self.constant_operand(self.function_value(function, name), name);
                self.call_value(callee, None, arguments, first, span);
            }
        }
    }

    fn call_value(
        &mut self,
        callee: Register,
        variable: Option<Span>,
        arguments: &[CallArgument],
        first: Register,
        span: Span,
    ) {
        let is_plain =
            callee.index() < first.index() && arguments.iter().all(|it| it.label.is_none());
        let in_order = arguments.len().try_into().ok().filter(|_| is_plain);
        self.program
            .value_sites
            .push(ValueSite { variable, arguments: ArgumentSpans::all(arguments) });
        let site = self.program.value_sites.len() as u32 - 1;
        self.emit(Op::CallValue { callee, first, site, in_order }, span);
    }

    pub(super) fn emit_builtin(&mut self, site: BuiltinSite, first: Register, span: Span) {
        self.program.builtin_sites.push(site);
        let site = self.program.builtin_sites.len() as u32 - 1;
        self.emit(Op::CallBuiltin { site, first }, span);
    }

    fn arguments(&mut self, arguments: &[CallArgument], takes: impl Fn(usize) -> ParamType) {
        for (index, CallArgument { value, .. }) in arguments.iter().enumerate() {
            let to = self.temporary();
            let (ExprKind::Compare(order, sides), ParamType::Inequality) =
                (&value.kind, takes(index))
            else {
                self.expression(value, to);
                continue;
            };
            let (lesser, greater) = if *order == Comparison::Less {
                (&sides.0, &sides.1)
            } else {
                (&sides.1, &sides.0)
            };
            self.expression(lesser, to);
            self.with_temporaries(|this| this.fresh(greater));
            self.emit(Op::MakeList { first: to, count: 2 }, value.span);
        }
    }

    /// Works out an inequality that was kept as `[lesser, greater]` for a command.
    fn evaluate_inequality(&mut self, pair: Register, span: Span) {
        self.with_temporaries(|this| {
            let (left, right) = (this.temporary(), this.temporary());
            this.emit(Op::Unpack { first: left, count: 2, from: pair }, span);
            let (comparison, right) = (Comparison::Less, right.into());
            let jump =
                Op::JumpIfCompared { comparison, when: false, left, right, target: UNPATCHED };
            let if_false = this.emit(jump, span);
            this.load_outcome(vec![if_false], pair, span);
        });
    }
}

fn fits(parameter: &Parameter, argument: &Expr) -> bool {
    parameter.takes != ParamType::Inequality
        || matches!(argument.kind, ExprKind::Compare(Comparison::Less | Comparison::Greater, _))
}
