//! The syntax tree. A name is just its span: its text stays in the source.

use crate::diagnostic::Span;

#[derive(Debug)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// It has a syntax error, outside its blocks, that has been reported. Its kind holds as much as
    /// could be read: good for an editor, but not to be checked or run.
    pub is_broken: bool,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Let(Box<(Pattern, Expr)>),
    Assign(Box<Assignment>),
    For(Box<(Pattern, Expr, Block)>),
    While(Box<(Expr, Block)>),
    Break,
    Continue,
    Return(Option<Box<Expr>>),
    Function(Box<FunctionDecl>),
    Import {
        path: Box<Expr>,
        alias: Option<Span>,
    },
    Test(Box<TestDecl>),
    Expect {
        condition: Box<Expr>,
        note: Option<Box<Expr>>,
    },
    ExpectError {
        text: Option<Box<Expr>>,
        body: Box<Block>,
    },
    Command(Call),
    Expression(Expr),
    /// One of which nothing could be read.
    Broken,
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub statements: Box<[Statement]>,
    /// With its braces. One that is never closed ends where its indent does.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct TestDecl {
    pub name: Expr,
    /// Each `runs: 200`, as its name and its value.
    pub options: Vec<(Span, Expr)>,
    pub body: Block,
}

impl TestDecl {
    pub(crate) const OPTIONS: [&str; 2] = ["runs", "skip"];
}

#[derive(Debug)]
pub(crate) struct Try {
    pub body: Block,
    /// The variable after `catch`.
    pub error: Option<Span>,
    pub handler: Block,
}

#[derive(Debug)]
pub(crate) struct Assignment {
    pub target: Expr,
    /// The `+` of `+=`, or the `-` of `-=`.
    pub operator: Option<Arithmetic>,
    pub value: Expr,
}

impl Assignment {
    /// What is assigned to, and the keys that lead into it.
    pub(crate) fn place(&self) -> (&Expr, &[Expr]) {
        match &self.target.kind {
            ExprKind::Index(root, keys) => (root, keys),
            _ => (&self.target, &[]),
        }
    }
}

#[derive(Debug)]
pub(crate) struct FunctionDecl {
    /// For one that is written as a value, its `fn`.
    pub name: Span,
    pub parameters: Vec<ParameterDecl>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct ParameterDecl {
    pub name: Span,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub(crate) enum Pattern {
    Name(Span),
    List(Vec<Pattern>, Span),
}

impl Pattern {
    pub(crate) fn names(&self) -> Vec<Span> {
        match self {
            Self::Name(name) => vec![*name],
            Self::List(items, _) => items.iter().flat_map(Self::names).collect(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Chains are flat lists, so that a long one makes no deep tree.
#[derive(Debug)]
pub(crate) enum ExprKind {
    Literal(Literal),
    /// A string with holes: its texts and its holes, in order.
    Template(Box<[Expr]>),
    Name(Span),
    List(Box<[Expr]>),
    Map(Box<[(Expr, Expr)]>),
    Comprehension(Box<Comprehension>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Box<[(Arithmetic, Expr)]>),
    Range(Box<(Expr, Expr)>),
    Compare(Comparison, Box<(Expr, Expr)>),
    And(Box<[Expr]>),
    Or(Box<[Expr]>),
    Function(Box<FunctionDecl>),
    /// A call of a name.
    Call(Call),
    /// A call of anything else, and all that follows it: `adder(1)(2)`, `steps[1](x)[2]`.
    Invoke(Box<Expr>, Box<[Suffix]>),
    /// `xs[1][2]`. The field in `m.name` is a key that is a string literal.
    Index(Box<Expr>, Box<[Expr]>),
    If {
        branches: Box<[(Expr, Block)]>,
        otherwise: Option<Box<Block>>,
    },
    With(Box<(Expr, Block)>),
    Capture(Box<Block>),
    Try(Box<Try>),
    /// One that is wrong or missing, and has been reported.
    Broken,
}

#[derive(Debug)]
pub(crate) enum Suffix {
    /// With the span of the parentheses.
    Call(Box<[CallArgument]>, Span),
    Index(Expr),
}

#[derive(Debug)]
pub(crate) enum Literal {
    None,
    Bool(bool),
    Integer(i64),
    Decimal(f64),
    Text(Box<str>),
    Player(u8),
    /// Its first letter.
    Direction(char),
    Cell {
        row: i16,
        col: i16,
    },
}

#[derive(Debug)]
pub(crate) struct Comprehension {
    /// The item of a list, or the key of a map.
    pub item: Expr,
    /// The value of a map.
    pub value: Option<Expr>,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

/// A command or a function, with its arguments.
#[derive(Debug)]
pub(crate) struct Call {
    pub name: Span,
    pub arguments: Box<[CallArgument]>,
}

#[derive(Debug)]
pub(crate) struct CallArgument {
    /// The word before it: the `size` of `size: 9`, or a command's `as`, `at` or `apply`.
    pub label: Option<Span>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Expr {
    /// Whether it is a comparison or a logical operation, and so gives a boolean.
    pub(crate) const fn is_condition(&self) -> bool {
        use ExprKind::{And, Compare, Not, Or};
        matches!(self.kind, Compare(..) | And(_) | Or(_) | Not(_))
    }

    /// Whether working this out can run a block, and so assign to a variable in scope.
    pub(crate) fn holds_block(&self) -> bool {
        self.may_run(&|_| false)
    }

    /// Whether working this out can run a block, or make a call that `runs_code`. `None` stands for
    /// the call of a value.
    pub(crate) fn may_run(&self, runs_code: &dyn Fn(Option<&Call>) -> bool) -> bool {
        let mut runs = match &self.kind {
            // A comprehension is rare enough as an operand that a look inside would not pay.
            ExprKind::If { .. }
            | ExprKind::With(_)
            | ExprKind::Capture(_)
            | ExprKind::Try(_)
            | ExprKind::Comprehension(_) => return true,
            ExprKind::Call(call) => runs_code(Some(call)),
            ExprKind::Invoke(..) => runs_code(None),
            _ => false,
        };
        self.for_each_operand(&mut |operand| runs = runs || operand.may_run(runs_code));
        runs
    }

    /// Visits the parts of an expression that has no scope inside it, from left to right.
    pub(crate) fn for_each_operand<'e>(&'e self, visit: &mut dyn FnMut(&'e Self)) {
        match &self.kind {
            ExprKind::Template(items)
            | ExprKind::List(items)
            | ExprKind::And(items)
            | ExprKind::Or(items) => items.iter().for_each(visit),
            ExprKind::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [key, value]).for_each(visit);
            }
            ExprKind::Negate(operand) | ExprKind::Not(operand) => visit(operand),
            ExprKind::Arithmetic(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
            }
            ExprKind::Range(pair) | ExprKind::Compare(_, pair) => {
                [&pair.0, &pair.1].into_iter().for_each(visit);
            }
            ExprKind::Call(call) => call.arguments.iter().for_each(|it| visit(&it.value)),
            ExprKind::Invoke(callee, suffixes) => {
                visit(callee);
                for suffix in suffixes {
                    match suffix {
                        Suffix::Call(arguments, _) => {
                            arguments.iter().for_each(|it| visit(&it.value));
                        }
                        Suffix::Index(key) => visit(key),
                    }
                }
            }
            ExprKind::Index(base, keys) => [&**base].into_iter().chain(keys).for_each(visit),
            ExprKind::Literal(_)
            | ExprKind::Name(_)
            | ExprKind::Function(_)
            | ExprKind::Comprehension(_)
            | ExprKind::If { .. }
            | ExprKind::With(_)
            | ExprKind::Capture(_)
            | ExprKind::Try(_)
            | ExprKind::Broken => {}
        }
    }

    /// The text of a string literal with no holes.
    pub(crate) fn as_text(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(Literal::Text(text)) => Some(text),
            _ => None,
        }
    }
}
