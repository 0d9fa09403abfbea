//! Commands and calls.

use super::Compiler;
use crate::diagnostic::Span;
use crate::resolve::{Symbol, Written};
use crate::runtime::program::{ArgumentSite, CallSite, Op, Register};
use crate::runtime::{Builtin, Handler, Parameter, Takes};
use crate::syntax::tree::{Argument, Call, Comparison, Expr, ExprKind};

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, to: Register, span: Span) {
        match self.symbol(call.name) {
            Symbol::Builtin(id) => self.builtin(self.row(id), &call.arguments, to, span),
            Symbol::Function(id) => self.in_new_run(to, span, |this, first| {
                for argument in &call.arguments {
                    this.fresh(&argument.value);
                }
                let function = this.program.named_functions[id as usize];
                this.emit(Op::Call { function, first, count: call.arguments.len() as u32 }, span);
            }),
            Symbol::Local(_) | Symbol::Global(_) => unreachable!("only functions are called"),
        }
    }

    pub(super) fn builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &[Argument],
        to: Register,
        span: Span,
    ) {
        let parameters = (builtin.signature())
            .pair(&Written::all(arguments), &self.file.source.text, span)
            .expect("the arguments have been checked");
        self.in_new_run(to, span, |this, first| {
            let mut sites = Vec::new();
            for (Argument { value, .. }, parameter) in arguments.iter().zip(parameters) {
                this.argument(value, parameter.takes);
                sites.push(ArgumentSite {
                    parameter: parameter.id,
                    span: value.span,
                    is_literal_text: value.as_text().is_some(),
                });
            }
            this.emit_builtin(builtin.run, builtin.parameters(), sites, first, span);
        });
    }

    pub(super) fn emit_builtin(
        &mut self,
        handler: Handler,
        parameters: &'static [Parameter],
        arguments: Vec<ArgumentSite>,
        first: Register,
        span: Span,
    ) {
        self.program.call_sites.push(CallSite { handler, parameters, arguments: arguments.into() });
        self.emit(Op::CallBuiltin { site: self.program.call_sites.len() as u32 - 1, first }, span);
    }

    fn argument(&mut self, value: &Expr, takes: Takes) {
        let to = self.temporary();
        let (ExprKind::Compare(order, sides), Takes::Inequality) = (&value.kind, takes) else {
            return self.expression(value, to);
        };
        let (lesser, greater) =
            if *order == Comparison::Less { (&sides.0, &sides.1) } else { (&sides.1, &sides.0) };
        self.expression(lesser, to);
        self.with_temporaries(|this| this.fresh(greater));
        self.emit(Op::MakeList { first: to, count: 2 }, value.span);
    }
}
