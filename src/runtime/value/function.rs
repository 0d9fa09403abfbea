//! Functions as values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Value;
use crate::diagnostic::{Code, Diagnostic};

#[derive(Clone, Debug)]
pub struct Function {
    /// Its name, or its place.
    pub name: Rc<str>,
    pub body: Body,
    /// Its copies of the locals that it uses.
    pub captures: Box<[Value]>,
}

#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// An index into the program's prototypes.
    Script(u32),
    Builtin(u32),
}

impl Function {
    pub fn new(name: Rc<str>, body: Body) -> Self {
        Self { name, body, captures: Box::default() }
    }

    #[inline]
    pub fn capturing(&self, captures: Box<[Value]>) -> Self {
        Self { name: Rc::clone(&self.name), body: self.body, captures }
    }

    /// The error for trying what only data allows: `action` is such as "be compared".
    #[cold]
    pub fn cannot(&self, action: &str) -> Diagnostic {
        Diagnostic::new(Code::WrongKind, format!("a function ({}) can't {action}", self.name))
            .help(self.how_to_call())
    }

    pub(super) fn how_to_call(&self) -> String {
        let name = if self.name.contains(' ') { "f" } else { &self.name };
        format!("for its result, call it, as in `{name}(…)`")
    }
}

/// How many functions may be freed one inside another, on the thread's own stack.
const MAX_NESTED: usize = 4;

thread_local! {
    static NESTED: Cell<usize> = const { Cell::new(0) };
    /// The captures of functions that lay deeper than that, for the outermost one to free.
    static DEFERRED: RefCell<Vec<Box<[Value]>>> = const { RefCell::new(Vec::new()) };
}

/// Functions may hold each other in a chain of any length, so the recursion is cut short.
impl Drop for Function {
    fn drop(&mut self) {
        if !self.captures.iter().any(Value::is_shared) {
            return;
        }
        // `DEFERRED` is gone only while the thread ends, and all is then freed in the plain way.
        let (captures, nested) = (std::mem::take(&mut self.captures), NESTED.get());
        if nested == MAX_NESTED {
            return DEFERRED
                .try_with(|deferred| deferred.borrow_mut().push(captures))
                .unwrap_or(());
        }
        NESTED.set(nested + 1);
        drop(captures);
        while nested == 0
            && let Ok(Some(captures)) = DEFERRED.try_with(|deferred| deferred.borrow_mut().pop())
        {
            drop(captures);
        }
        NESTED.set(nested);
    }
}
