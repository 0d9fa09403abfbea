//! Calls, of a script's functions and of built-ins.

use super::step::StepOutcome;
use super::{MAX_CALL_DEPTH, Machine};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::resolve::{ArgumentSpans, not_a_function};
use crate::runtime::bytecode::{BuiltinSite, Bytecode, FunctionProto, Register};
use crate::runtime::stack::Caller;
use crate::runtime::value::Body;
use crate::runtime::{Arguments, List, ParamType, Result, Value};

/// A call of a script's function whose arguments stand ready, in the order of its parameters.
pub(super) struct PendingCall<'e> {
    pub(super) proto: u32,
    pub(super) captures: &'e [Value],
    /// Where on the stack they start.
    pub(super) base: usize,
}

impl Machine<'_, '_> {
    pub(super) fn call(
        &mut self,
        proto: u32,
        first: Register,
        count: usize,
    ) -> Result<StepOutcome> {
        self.program.check_count(proto, count, self.program.spans[self.pc - 1])?;
        let entry = PendingCall { proto, captures: &[], base: self.base + first.index() };
        self.push_frame(&entry, |parameter| parameter < count)
    }

    pub(super) fn call_value(
        &mut self,
        callee: Register,
        first: Register,
        site: u32,
    ) -> Result<StepOutcome> {
        let (program, at) = (self.program, self.pc - 1);
        let (site, span) = (&program.value_sites[site as usize], program.spans[at]);
        let (written, script) = (&site.arguments, &program.source_at(at).text);
        let function = match (self.take(callee), site.variable) {
            (Value::Function(function), _) => function,
            (other, Some(name)) => {
                let text = format!("this is {}", other.described());
                return Err(not_a_function(&script[name.range()]).label(name, text));
            }
            (other, None) => {
                let message =
                    format!("only a function can be called, but this is {}", other.described());
                return Err(Diagnostic::new(Code::WrongKind, message));
            }
        };
        let proto = match function.body {
            Body::Script(proto) => proto,
            Body::Builtin(id) => {
                let site = program.site_for(id, written, script, span)?;
                return self.call_builtin(&site, first).map(|()| StepOutcome::Next);
            }
        };
        let entry =
            PendingCall { proto, captures: &function.captures, base: self.base + first.index() };
        let has_labels = written.iter().any(|argument| argument.label.is_some());
        let Some(definition) = program.definitions[proto as usize].as_ref().filter(|_| has_labels)
        else {
            program.check_count(proto, written.len(), span)?;
            return self.push_frame(&entry, |parameter| parameter < written.len());
        };
        let paired = definition.pair(written, script, span)?;
        let values: Vec<_> =
            self.run_of(first, paired.len()).iter_mut().map(std::mem::take).collect();
        self.stack.make_room(entry.base, definition.parameters().len());
        for (value, parameter) in values.into_iter().zip(&paired) {
            self.stack.values[entry.base + parameter] = value;
        }
        self.push_frame(&entry, |parameter| paired.contains(&parameter))
    }

    fn push_frame(
        &mut self,
        entry: &PendingCall<'_>,
        is_given: impl Fn(usize) -> bool,
    ) -> Result<StepOutcome> {
        let caller = Caller { pc: self.pc as u32, base: self.base as u32 };
        self.start(entry, is_given)?;
        self.stack.callers.push(caller);
        Ok(StepOutcome::Jumped)
    }

    /// Fills in the rest of a function's frame, and goes to its first op.
    #[inline]
    pub(super) fn start(
        &mut self,
        entry: &PendingCall<'_>,
        is_given: impl Fn(usize) -> bool,
    ) -> Result {
        self.take_steps(1)?;
        let callee = self.program.protos[entry.proto as usize];
        let needed = entry.base + callee.frame_size as usize;
        if self.call_depth() >= MAX_CALL_DEPTH {
            return Err(too_deep("10,000 levels"));
        } else if needed > List::MAX_LEN {
            return Err(too_deep("20 million values on the stack"));
        }
        self.stack.make_room(entry.base, callee.frame_size as usize);
        let frame = &mut self.stack.values[entry.base..];
        let mut next = callee.arity as usize;
        if let (FunctionProto::VARIES, Some(definition)) =
            (callee.arity, &self.program.definitions[entry.proto as usize])
        {
            next = definition.parameters().len();
            for (index, _) in
                definition.parameters().iter().enumerate().filter(|(_, it)| it.default.is_some())
            {
                frame[next].set(is_given(index).into());
                next += 1;
            }
        }
        frame[next..][..entry.captures.len()].clone_from_slice(entry.captures);
        (self.pc, self.base) = (callee.entry as usize, entry.base);
        Ok(())
    }

    /// Goes back to the caller, if this machine has one.
    pub(super) fn return_from(&mut self, from: Register, in_use: u32) -> StepOutcome {
        let Some(caller) = self.stack.callers.pop() else { return StepOutcome::Finished(from) };
        let (result, frame) = (self.take(from), Register::variable(0));
        self.run_of(frame, in_use as usize).fill(Value::None);
        *self.slot(frame) = result;
        (self.pc, self.base) = (caller.pc as usize, caller.base as usize);
        StepOutcome::Jumped
    }

    pub(super) fn call_builtin(&mut self, site: &BuiltinSite, first: Register) -> Result {
        // Straight-line code has no other place to stop in; a finished command must not fail.
        self.take_steps(0)?;
        self.cx.call_depth = self.call_depth();
        let values = &mut self.stack.values[self.base + first.index()..][..site.arguments.len()];
        let script = &self.program.source_at(self.pc - 1).text;
        let arguments = Arguments { site, values, script };
        let result = (site.handler)(self.cx, arguments).map_err(|error| arguments.explain(error));
        values.iter_mut().for_each(|value| value.set(Value::None));
        if !self.cx.warnings.is_empty() {
            for warning in std::mem::take(&mut self.cx.warnings) {
                let warning = self.placed(warning);
                self.cx.host.warn(warning);
            }
        }
        self.slot(first).set(result?);
        Ok(())
    }
}

impl Bytecode {
    /// Checks that a function takes this many arguments, all given in order by the call at `span`.
    #[inline]
    pub(super) fn check_count(&self, proto: u32, count: usize, span: Span) -> Result {
        if self.protos[proto as usize].arity as usize == count {
            return Ok(());
        }
        match &self.definitions[proto as usize] {
            Some(it) if !(it.fewest_arguments()..=it.parameters().len()).contains(&count) => {
                it.pair(&ArgumentSpans::in_order(count, span), "", span).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The site for calling a built-in that is known only now.
    pub(super) fn site_for(
        &self,
        builtin: u32,
        arguments: &[ArgumentSpans],
        script: &str,
        span: Span,
    ) -> Result<BuiltinSite> {
        let row = self.builtins[builtin as usize];
        let paired = row.signature().pair(arguments, script, span)?;
        if paired.iter().any(|parameter| parameter.takes == ParamType::Inequality) {
            return Err(row.signature().lacks_comparison(span));
        }
        Ok(BuiltinSite::new(row, &paired, arguments))
    }
}

#[cold]
pub(super) fn too_deep(limit: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("the call depth has passed the limit of {limit}"))
        .help("does the recursion have a case that ends it?")
}
