//! Compiled code: what the compiler writes and the machine runs.

use std::sync::Arc;

use super::value::Change;
use super::{Builtin, Handler, Value};
use crate::diagnostic::{Source, Span};
use crate::resolve::{Parameter, ParameterId};
use crate::syntax::tree::{Arithmetic, Comparison};

/// A slot of the running function's frame: a variable, or a temporary.
///
/// Whoever reads a temporary empties it. A forgotten copy of a list would make the next write to
/// that list copy all of it, and a loop of such writes quadratic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(u32);

impl Register {
    pub const fn variable(index: usize) -> Self {
        Self((index as u32) << 1)
    }

    pub const fn temporary(index: usize) -> Self {
        Self((index as u32) << 1 | 1)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub const fn is_temporary(self) -> bool {
        self.0 & 1 == 1
    }
}

/// An index into `Program::ops`.
pub type Address = u32;

/// One instruction. Those with a `first` take a run of temporaries, and leave their result there.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    Load { to: Register, constant: u32 },
    Move { to: Register, from: Register },
    /// Lets go of variables that have gone out of scope.
    Clear { first: Register, count: u32 },
    GetGlobal { to: Register, global: u32 },
    DefineGlobal { global: u32, from: Register },

    Arithmetic { operator: Arithmetic, to: Register, left: Register, right: Register },
    /// The same, with a small literal on the right.
    ArithmeticSmall { operator: Arithmetic, to: Register, left: Register, right: i32 },
    Negate { to: Register, from: Register },
    MakeRange { to: Register, left: Register, right: Register },
    MakeList { first: Register, count: u32 },
    MakeText { first: Register, count: u32 },

    Index { to: Register, holder: Register, key: Register },
    /// `holder[key] = from`, for a holder in the frame.
    SetItem { holder: Register, key: Register, from: Register },
    /// `holder += [from]`, likewise.
    Push { holder: Register, from: Register },
    /// Any other assignment. The value is at `first`, with `keys` keys after it.
    Assign { change: Change, is_global: bool, keys: u16, variable: u32, first: Register },
    /// Spreads the list at `from` over `count` variables.
    Unpack { first: Register, count: u32, from: Register },

    Jump { target: Address },
    /// A jump backwards, which heeds a request to stop.
    Loop { target: Address },
    JumpIf { when: bool, value: Register, target: Address },
    JumpIfCompared { test: Test, left: Register, right: Register, target: Address },
    JumpIfComparedSmall { test: Test, left: Register, right: i32, target: Address },
    /// A `for` loop keeps its items, its position and its present item in three registers.
    ForStart { first: Register, target: Address },
    ForNext { first: Register, target: Address },

    Call { function: u32, first: Register, count: u32 },
    /// Clears the `in_use` lowest registers on its way out.
    Return { from: Register, in_use: u32 },
    CallBuiltin { site: u32, first: Register },
    /// Prints a bare expression's value.
    Echo { from: Register },

    /// Starts a block that must be wound up however it ends. One that catches an error, or is
    /// skipped, goes on at `target`.
    Enter { region: RegionKind, first: Register, target: Address },
    Leave { first: Register },
    /// Ends a test's block, whose last statement came to this value.
    JudgeTest { last: Register },
    /// Jumps if the expectation holds. Otherwise its note is worked out, and `FailExpect` follows.
    Expect { site: u32, first: Register, target: Address },
    FailExpect { site: u32, first: Register },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    With,
    Capture,
    ExpectError,
    Test,
}

/// A comparison, and the answer on which to jump.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub comparison: Comparison,
    pub when: bool,
    /// For two integers: a bit each for whether to jump on less, equal and greater.
    jumps_on: u8,
}

impl Test {
    pub const fn new(comparison: Comparison, when: bool) -> Self {
        let holds_on = match comparison {
            Comparison::Less => 0b001,
            Comparison::Equal => 0b010,
            Comparison::AtMost => 0b011,
            Comparison::Greater => 0b100,
            Comparison::Unequal => 0b101,
            Comparison::AtLeast => 0b110,
            Comparison::In | Comparison::NotIn => return Self { comparison, when, jumps_on: 0 },
        };
        Self { comparison, when, jumps_on: if when { holds_on } else { holds_on ^ 0b111 } }
    }

    /// Whether to jump, if this comparison is one that integers have.
    #[inline(always)]
    pub const fn on_integers(self, left: i64, right: i64) -> Option<bool> {
        let order = (left >= right) as u8 + (left > right) as u8;
        if self.jumps_on == 0 { None } else { Some(self.jumps_on >> order & 1 == 1) }
    }
}

/// A function, or the top level of a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Function {
    pub entry: Address,
    pub frame_size: u32,
    pub parameters: u32,
}

pub struct CallSite {
    pub handler: Handler,
    pub parameters: &'static [Parameter],
    pub arguments: Box<[ArgumentSite]>,
}

pub struct ArgumentSite {
    /// Which of the row's parameters it fills.
    pub parameter: ParameterId,
    pub span: Span,
    pub is_literal_text: bool,
}

/// What an `expect` compares, and where its two sides are written.
pub type ExpectSite = Option<(Comparison, Span, Span)>;

/// All the code so far. At the prompt, each input adds to it.
#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// For each op, what to point at if it fails.
    pub spans: Vec<Span>,
    /// Each file, with the address at which its code starts.
    pub sources: Vec<(Address, Arc<Source>)>,
    pub constants: Vec<Value>,
    pub functions: Vec<Function>,
    /// For each of the resolver's functions, its place among those.
    pub named_functions: Vec<u32>,
    /// The table, in the order of the resolver's ids.
    pub builtins: Vec<&'static Builtin>,
    pub global_names: Vec<String>,
    pub call_sites: Vec<CallSite>,
    pub expect_sites: Vec<ExpectSite>,
}

impl Program {
    pub fn add_function(&mut self, function: Function) -> u32 {
        self.functions.push(function);
        self.functions.len() as u32 - 1
    }

    pub fn source_at(&self, address: usize) -> &Arc<Source> {
        let later = self.sources.partition_point(|&(start, _)| start as usize <= address);
        &self.sources[later - 1].1
    }
}
