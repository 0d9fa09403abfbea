//! Lets a handler call a function that it was given.

use std::cell::Cell;

use super::Machine;
use super::calls::{PendingCall, too_deep};
use super::operands::clear;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::Game;
use crate::meter::memory;
use crate::resolve::ArgumentSpans;
use crate::rules::Board;
use crate::runtime::value::Body;
use crate::runtime::{Arguments, Callback, Context, Result, Value};

/// Each callback inside another takes some of the thread's own stack.
const MAX_NESTED: usize = 200;

thread_local! {
    /// The callbacks under way, those of loaded scripts included.
    static NESTED: Cell<usize> = const { Cell::new(0) };
}

impl Context<'_> {
    /// Calls a function. Every limit holds inside it, and its errors tell how it was reached.
    pub(crate) fn call(&mut self, callback: Callback<'_>, arguments: &[Value]) -> Result<Value> {
        let (nested, call_depth) = (NESTED.get(), self.call_depth);
        if nested == MAX_NESTED {
            return Err(too_deep("200 built-ins that call functions back"));
        }
        NESTED.set(nested + 1);
        self.call_depth += 1;
        let result = match callback.function.body {
            Body::Script(proto) => self.call_proto(proto, callback, arguments),
            Body::Builtin(id) => self.call_builtin(id, callback, arguments),
        };
        self.call_depth = call_depth;
        NESTED.set(nested);
        let result = result?;
        memory::settle(&mut self.meter).map(|()| result)
    }

    /// Calls a function that must answer `true` or `false`.
    pub(crate) fn holds(&mut self, callback: Callback<'_>, arguments: &[Value]) -> Result<bool> {
        match self.call(callback, arguments)? {
            Value::Bool(holds) => Ok(holds),
            other => Err(callback.gave(&other, "`true` or `false`")),
        }
    }

    /// Asks a function of no arguments about `board`, which is the current one while it runs. A change
    /// to the board is an error: the search that asks would go on as if it had not been made.
    pub(crate) fn holds_on(&mut self, callback: Callback<'_>, board: &Board) -> Result<bool> {
        let outer = self.switch_to(board, true);
        let holds = self.holds(callback, &[]);
        let games = self.switch_back(outer);
        let is_unchanged = |game: &Game| game.steps().is_empty() && game.board() == board;
        if holds.is_ok() && !games.current().is_some_and(is_unchanged) {
            return Err(Diagnostic::new(Code::BadEdit, "this function changed the board during a search")
                .label(callback.span, "it may only look at the board")
                .help("to try a move, use `with board { … }`; to change tiles during play, write a reaction: see `help on`"));
        }
        holds
    }

    /// Checks before the first call that a function takes this many arguments.
    pub(crate) fn check_arity(&self, callback: Callback<'_>, count: usize) -> Result {
        let Callback { function, span } = callback;
        match function.body {
            Body::Script(proto) => self.program.check_count(proto, count, span),
            Body::Builtin(id) => {
                self.program.site_for(id, &ArgumentSpans::in_order(count, span), "", span).map(drop)
            }
        }
    }

    fn call_builtin(&mut self, id: u32, callback: Callback<'_>, values: &[Value]) -> Result<Value> {
        let written = ArgumentSpans::in_order(values.len(), callback.span);
        let site = self.program.site_for(id, &written, "", callback.span)?;
        self.meter.charge(1)?;
        self.settings.stop.check()?;
        (site.handler)(self, Arguments { site: &site, values, script: "" })
    }

    fn call_proto(
        &mut self,
        proto: u32,
        callback: Callback<'_>,
        arguments: &[Value],
    ) -> Result<Value> {
        self.program.check_count(proto, arguments.len(), callback.span)?;
        let frame_size = self.program.protos[proto as usize].frame_size as usize;
        let mut stack = self.spare_stacks.pop().unwrap_or_default();
        stack.make_room(0, frame_size);
        stack.values[..arguments.len()].clone_from_slice(arguments);
        let mut machine = Machine::new(self, stack);
        let entry = PendingCall { proto, captures: &callback.function.captures, base: 0 };
        machine.start(&entry, |parameter| parameter < arguments.len())?;
        let result =
            machine.run().map_err(|error| error.label(callback.span, "reached from here"))?;
        let mut stack = machine.stack;
        clear(&mut stack.values[..frame_size]);
        self.spare_stacks.push(stack);
        Ok(result)
    }
}

impl Callback<'_> {
    /// The error for a result of the wrong kind.
    pub(crate) fn gave(self, result: &Value, wanted: &str) -> Diagnostic {
        let message =
            format!("this function must give {wanted}, but it gave {}", result.described());
        let error = Diagnostic::at(Code::WrongKind, self.span, message);
        if result.is_none() { error.help("a function returns its last expression") } else { error }
    }
}
