//! Functions as values.

use std::cell::RefCell;
use std::rc::Rc;

use super::Value;
use super::memory::Claim;
use crate::diagnostic::{Code, Diagnostic};

#[derive(Debug)]
pub struct Function {
    /// Its name, or its place.
    pub name: Rc<str>,
    pub body: Body,
    /// Its copies of the locals that it uses.
    pub captures: Box<[Value]>,
    _claim: Claim,
}

#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// One of the program's routines.
    Script(u32),
    Builtin(u32),
}

impl Function {
    pub fn new(name: Rc<str>, body: Body) -> Self {
        Self { name, body, captures: Box::default(), _claim: Claim::default() }
    }

    #[inline]
    pub fn capturing(&self, captures: Box<[Value]>) -> Self {
        let claim = Claim::new(size_of_val(&*captures));
        Self { name: Rc::clone(&self.name), body: self.body, captures, _claim: claim }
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

thread_local! {
    /// While a function is being freed, the captures of those that it held the last copy of.
    static TO_FREE: RefCell<Option<Vec<Box<[Value]>>>> = const { RefCell::new(None) };
}

/// Functions may hold each other in a chain of any length, so they are freed without recursion.
impl Drop for Function {
    fn drop(&mut self) {
        if !self.captures.iter().any(Value::is_shared) {
            return;
        }
        let mut next = Some(std::mem::take(&mut self.captures));
        // It fails only while the thread ends, and `next` is then freed in the plain way.
        let _ = TO_FREE.try_with(|to_free| {
            if let Some(waiting) = to_free.borrow_mut().as_mut() {
                return waiting.extend(next.take());
            }
            to_free.replace(Some(Vec::new()));
            while let Some(captures) = next.take() {
                drop(captures);
                next = to_free.borrow_mut().as_mut().and_then(Vec::pop);
            }
            to_free.replace(None);
        });
    }
}
