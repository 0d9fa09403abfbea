//! The bytecode: three-address instructions over a frame's registers, and the tables that they index.

use std::sync::Arc;

use super::debug_info::{DebugInfo, ExprProbe};
use super::quickening::{QuickOp, WINDOW};
use super::value::{Function, Mutation};
use super::{Builtin, Handler, Value};
use crate::diagnostic::{Source, Span};
use crate::resolve::{ArgumentSpans, Definition, Parameter, ParameterId};
use crate::syntax::tree::{Arithmetic, Comparison};

/// A slot of the running function's frame: a variable, or a temporary.
///
/// Whoever reads a temporary empties it. A forgotten copy of a list would make the next write to
/// that list copy all of it, and a loop of such writes quadratic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Register(u32);

impl Register {
    pub(crate) const fn variable(index: usize) -> Self {
        Self((index as u32) << 1)
    }

    pub(crate) const fn temporary(index: usize) -> Self {
        Self((index as u32) << 1 | 1)
    }

    /// The temporary so many places above this register.
    pub(crate) const fn after(self, places: usize) -> Self {
        Self::temporary(self.index() + places)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub(crate) const fn is_temporary(self) -> bool {
        self.0 & 1 == 1
    }
}

/// One side of a sum or a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Register),
    Constant(u32),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Variable {
    Local(Register),
    Global(u32),
}

/// An index into `Bytecode::ops`.
pub(crate) type CodeAddress = u32;

/// One instruction. Those with a `first` take a run of temporaries, and leave their result there.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Op {
    Load { to: Register, constant: u32 },
    Move { to: Register, from: Register },
    /// Lets go of variables that have gone out of scope.
    Clear { first: Register, count: u32 },
    /// Copies an argument, for a failure to show. A large one would then have to be copied whole when
    /// the function changes it, so the constant `stand_in` takes its place.
    KeepArgument { to: Register, from: Register, stand_in: u32 },
    GetGlobal { to: Register, global: u32 },
    /// The same if it is set and holds a function; else `none`.
    GetGlobalFunction { to: Register, global: u32 },
    DefineGlobal { global: u32, from: Register },

    Arithmetic { operator: Arithmetic, to: Register, left: Operand, right: Operand },
    Negate { to: Register, from: Register },
    MakeRange { to: Register, left: Register, right: Register },
    MakeList { first: Register, count: u32 },
    MakeText { first: Register, count: u32 },
    MakeClosure { to: Register, site: u32 },

    Index { to: Register, holder: Register, key: Register },
    /// `holder[key] = from`, for a holder in the frame.
    SetItem { holder: Register, key: Register, from: Register },
    /// `holder += [from]`, likewise.
    Push { holder: Register, from: Register },
    /// Any other assignment. The value is at `first`, with `keys` keys after it.
    Assign { change: Mutation, variable: Variable, keys: u16, first: Register },
    /// Spreads the list at `from` over `count` variables.
    Unpack { first: Register, count: u32, from: Register },

    Jump { target: CodeAddress },
    /// A jump backwards, which heeds a request to stop.
    Loop { target: CodeAddress },
    JumpIf { when: bool, value: Register, target: CodeAddress },
    JumpIfCompared { comparison: Comparison, when: bool, left: Register, right: Operand, target: CodeAddress },
    JumpUnlessFunction { value: Register, target: CodeAddress },
    /// A `for` loop keeps its items, its position and its present item in three registers.
    ForStart { first: Register, target: CodeAddress },
    ForNext { first: Register, target: CodeAddress },

    Call { proto: u32, first: Register, count: u32 },
    /// `in_order` counts the arguments, if none has a name and they stand above `callee`.
    CallValue { callee: Register, first: Register, site: u32, in_order: Option<u16> },
    /// Clears the `in_use` lowest registers on its way out.
    Return { from: Register, in_use: u32 },
    CallBuiltin { site: u32, first: Register },
    /// Prints a bare expression's value.
    Echo { from: Register, shows_none: bool },

    /// Starts a block that must be unwound however it ends. One that catches an error goes on at
    /// `target`.
    Enter { region: RegionKind, first: Register, target: CodeAddress },
    Leave { first: Register },
    /// Runs the test whose body follows, and goes on at `target`. Its name, `runs` and `skip` are in
    /// the registers from `first`.
    Test { first: Register, target: CodeAddress },
    EndTest { last: Register },
    /// Jumps if the site's condition held. Otherwise its note is worked out, and `FailExpect` follows.
    /// With `ends_test`, a value that is no boolean passes.
    Expect { site: u32, ends_test: bool, target: CodeAddress },
    FailExpect { site: u32, note: Register },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionKind {
    With,
    Capture,
    ExpectError,
    Try,
}

/// The code of a function, or of the top level of a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FunctionProto {
    pub entry: CodeAddress,
    pub frame_size: u32,
    /// How many arguments it takes.
    pub arity: u32,
}

impl FunctionProto {
    /// The arity of a function with defaults.
    pub(crate) const VARIES: u32 = u32::MAX;

    /// Whether the fast path can call it with so many arguments.
    #[inline(always)]
    pub(crate) const fn is_quick(self, count: u8) -> bool {
        self.arity == count as u32 && self.frame_size as usize <= WINDOW
    }
}

/// A call of a value.
#[derive(Clone)]
pub(crate) struct ValueSite {
    /// The name of the variable that holds it, if one does.
    pub variable: Option<Span>,
    pub arguments: Vec<ArgumentSpans>,
}

#[derive(Clone)]
pub(crate) struct BuiltinSite {
    pub handler: Handler,
    pub parameters: &'static [Parameter],
    pub arguments: Box<[ArgumentSite]>,
}

impl BuiltinSite {
    /// `paired` has the parameter of each argument.
    pub(crate) fn new(
        builtin: &Builtin,
        paired: &[&Parameter],
        arguments: &[ArgumentSpans],
    ) -> Self {
        let arguments = paired.iter().zip(arguments).map(|(parameter, argument)| ArgumentSite {
            parameter: parameter.id,
            span: argument.value,
            is_literal_text: false,
        });
        Self {
            handler: builtin.run,
            parameters: builtin.parameters(),
            arguments: arguments.collect(),
        }
    }

    /// The call of a query's setter, with the value at `span`.
    pub(crate) fn assigning(handler: Handler, span: Span) -> Self {
        let value =
            ArgumentSite { parameter: Parameter::ASSIGNED.id, span, is_literal_text: false };
        Self { handler, parameters: &[Parameter::ASSIGNED], arguments: Box::new([value]) }
    }
}

#[derive(Clone)]
pub(crate) struct ArgumentSite {
    /// Which of the row's parameters it fills.
    pub parameter: ParameterId,
    pub span: Span,
    pub is_literal_text: bool,
}

/// All the code so far. At the prompt, each input adds to it.
#[derive(Clone, Default)]
pub(crate) struct Bytecode {
    pub ops: Vec<Op>,
    /// For each op, what the fast path makes of it.
    pub quick_ops: Vec<QuickOp>,
    /// Leaves every op to `step`.
    #[cfg(test)]
    pub is_slow: bool,
    /// For each op, what to point at if it fails.
    pub spans: Vec<Span>,
    /// Each file, with the address at which its code starts.
    pub sources: Vec<(CodeAddress, Arc<Source>)>,
    pub constants: Vec<Value>,
    pub protos: Vec<FunctionProto>,
    /// For each prototype, the function that it is the code of.
    pub definitions: Vec<Option<Definition>>,
    /// The prototype of each of the resolver's functions.
    pub named_protos: Vec<u32>,
    /// The table, in the order of the resolver's ids.
    pub builtins: Vec<&'static Builtin>,
    pub global_names: Vec<String>,
    pub builtin_sites: Vec<BuiltinSite>,
    pub value_sites: Vec<ValueSite>,
    /// A function without its captures, and the registers that they are copied from.
    pub closure_sites: Vec<(Function, Box<[Register]>)>,
    pub expect_sites: Vec<ExprProbe>,
    pub debug: DebugInfo,
}

impl Bytecode {
    /// Makes room for a function that is yet to be compiled.
    pub(crate) fn add_proto(&mut self) -> u32 {
        self.protos.push(FunctionProto::default());
        self.definitions.push(None);
        self.protos.len() as u32 - 1
    }

    pub(crate) fn source_at(&self, address: usize) -> &Arc<Source> {
        let later = self.sources.partition_point(|&(start, _)| start as usize <= address);
        &self.sources[later - 1].1
    }
}
