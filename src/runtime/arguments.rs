//! A handler's view of its arguments. Every conversion fails with a report that points at one.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::bytecode::BuiltinSite;
use super::value::Function;
use super::{Map, ParamType, Parameter, Result, Sequence, Value};
use crate::diagnostic::{Code, Diagnostic, Span, one_of};
use crate::rules::{Board, Cell, Direction, Player};

#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a> {
    pub(super) site: &'a BuiltinSite,
    pub(super) values: &'a [Value],
    /// The script that the call stands in.
    pub script: &'a str,
}

#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    pub value: &'a Value,
    pub span: Span,
}

/// An argument that is a function, for [`Context::call`](super::Context::call).
#[derive(Clone, Copy)]
pub(crate) struct Callback<'a> {
    pub(super) function: &'a Function,
    pub span: Span,
}

impl<'a> Arguments<'a> {
    /// The argument for one of the row's parameters; `none` if that is optional and left out.
    #[inline]
    pub(crate) fn get(self, parameter: Parameter) -> Argument<'a> {
        self.given(parameter).unwrap_or(Argument { value: &Value::None, span: Span::default() })
    }

    /// The same, unless it is left out.
    #[inline]
    pub(crate) fn given(self, parameter: Parameter) -> Option<Argument<'a>> {
        self.position(parameter).map(|at| self.written(at))
    }

    /// The same, unless it is left out or `none`.
    #[inline]
    pub(crate) fn optional(self, parameter: Parameter) -> Option<Argument<'a>> {
        self.given(parameter).filter(|argument| !argument.value.is_none())
    }

    /// All of them, as they were written.
    pub(crate) fn all(self) -> impl ExactSizeIterator<Item = Argument<'a>> {
        (0..self.values.len()).map(move |at| self.written(at))
    }

    /// Those that fill a parameter that repeats.
    pub(crate) fn each(self, parameter: Parameter) -> impl Iterator<Item = Argument<'a>> + Clone {
        let fills = move |&at: &usize| self.site.arguments[at].parameter == parameter.id;
        (0..self.values.len()).filter(fills).map(move |at| self.written(at))
    }

    /// Whether the argument for the parameter is a string literal with no holes.
    pub(crate) fn is_literal(self, parameter: Parameter) -> bool {
        self.position(parameter).is_some_and(|at| self.site.arguments[at].is_literal_text)
    }

    /// Rewords the error of a call such as `solution(b)`, which has a board where a player goes.
    #[cold]
    pub(super) fn explain(self, error: Diagnostic) -> Diagnostic {
        let for_players = self.site.parameters.iter().filter(|it| it.takes == ParamType::Player);
        let mut given = for_players.filter_map(|&parameter| self.given(parameter));
        match given.find(|argument| matches!(argument.value, Value::Board(_))) {
            Some(board) if matches!(error.code, Code::WrongKind | Code::WrongGame | Code::NoBoard) => board
                .error(error.code, "this must be a player, but it is a board: pz asks about the current one")
                .help("for another board `b`, put the call inside `with b { … }`, or `load b` first"),
            _ => error,
        }
    }

    #[inline]
    fn position(self, parameter: Parameter) -> Option<usize> {
        debug_assert!(
            self.site.parameters.iter().any(|own| own.id == parameter.id),
            "the handler asks for `{}`, which its row lacks",
            parameter.name
        );
        self.site.arguments.iter().position(|argument| argument.parameter == parameter.id)
    }

    fn written(self, at: usize) -> Argument<'a> {
        Argument { value: &self.values[at], span: self.site.arguments[at].span }
    }
}

impl<'a> Argument<'a> {
    /// One of this argument's parts, to convert in its name.
    pub(crate) const fn part(self, value: &Value) -> Argument<'_> {
        Argument { value, span: self.span }
    }

    pub(crate) fn error(self, code: Code, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::new(code, message))
    }

    pub(crate) fn blame(self, error: Diagnostic) -> Diagnostic {
        error.label(self.span, "here")
    }

    pub(crate) fn is_not(self, wanted: &str) -> Diagnostic {
        self.blame(self.value.is_not(wanted))
    }

    pub(crate) fn integer(self) -> Result<i64> {
        if let &Value::Integer(n) = self.value { Ok(n) } else { Err(self.is_not("an integer")) }
    }

    /// An integer or a decimal.
    pub(crate) fn number(self) -> Result<f64> {
        self.value.number().ok_or_else(|| self.is_not("a number"))
    }

    pub(crate) fn function(self) -> Result<Callback<'a>> {
        let Value::Function(function) = self.value else {
            let error = self.is_not("a function");
            return Err(error.help("write `fn(…) { … }`, or a function's name without parentheses"));
        };
        Ok(Callback { function, span: self.span })
    }

    /// An integer within `allowed`; `what` names it in the report.
    pub(crate) fn within(self, allowed: RangeInclusive<usize>, what: &str) -> Result<usize> {
        let number = self.integer()?;
        // Where a `usize` has 32 bits, a larger number is as good as the largest.
        let size = (number >= 0).then(|| usize::try_from(number).unwrap_or(usize::MAX));
        size.filter(|number| allowed.contains(number)).ok_or_else(|| {
            let allowed = match allowed.into_inner() {
                (least, usize::MAX) => format!("{least} or more"),
                (least, most) => format!("from {least} to {most}"),
            };
            self.error(Code::BadValue, format!("{what} must be {allowed}, not {number}"))
        })
    }

    pub(crate) fn boolean(self) -> Result<bool> {
        if let &Value::Bool(it) = self.value {
            Ok(it)
        } else {
            Err(self.is_not("`true` or `false`"))
        }
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        if let Value::Text(text) = self.value { Ok(text) } else { Err(self.is_not("a string")) }
    }

    /// The choice that a string names.
    pub(crate) fn choice<T: Copy>(
        self,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        let word = self.text()?;
        choices.iter().copied().find(|&choice| name(choice) == word).ok_or_else(|| {
            let names = || choices.iter().map(|&choice| name(choice));
            let allowed = one_of(names().map(|name| format!("\"{name}\"")), "or");
            self.error(
                Code::BadValue,
                format!("this must be {allowed}, not {}", self.value.preview(40)),
            )
            .suggest(word, names())
        })
    }

    pub(crate) fn sequence(self) -> Result<Sequence<'a>> {
        self.value.sequence().ok_or_else(|| self.is_not("a list"))
    }

    /// What a loop over it would see.
    pub(crate) fn items(self) -> Result<Box<dyn Iterator<Item = Value> + 'a>> {
        self.value.items().ok_or_else(|| self.is_not("a list, a string or a map"))
    }

    /// Converts one item of this list; `wanted` says what each must be.
    pub(crate) fn item<'b, T>(
        self,
        item: &'b Value,
        wanted: &str,
        convert: fn(Argument<'b>) -> Result<T>,
    ) -> Result<T> {
        convert(self.part(item)).map_err(|_| {
            self.error(
                Code::WrongKind,
                format!("each item must be {wanted}, but one is {}", item.described()),
            )
        })
    }

    pub(crate) fn map(self) -> Result<&'a Rc<Map>> {
        if let Value::Map(map) = self.value { Ok(map) } else { Err(self.is_not("a map")) }
    }

    pub(crate) fn board(self) -> Result<&'a Board> {
        if let Value::Board(board) = self.value { Ok(board) } else { Err(self.is_not("a board")) }
    }

    pub(crate) fn cell(self) -> Result<Cell> {
        if let &Value::Cell(cell) = self.value {
            Ok(cell)
        } else {
            Err(self.is_not("a cell, such as r2c3"))
        }
    }

    pub(crate) fn player(self) -> Result<Player> {
        match *self.value {
            Value::Player(player) => Ok(player),
            Value::Integer(number) => Player::new(number).ok_or_else(|| {
                self.error(
                    Code::AbsentPlayer,
                    format!("there is no player {number}: players run from 1 to 9"),
                )
            }),
            _ => Err(self.is_not("a player, such as p1")),
        }
    }

    pub(crate) fn direction(self) -> Result<Direction> {
        const WANTED: &str = "`up`, `down`, `left` or `right`";
        match self.value {
            &Value::Direction(direction) => Ok(direction),
            Value::Text(word) => Direction::ALL
                .into_iter()
                .find(|way| {
                    word.eq_ignore_ascii_case(way.name())
                        || word.eq_ignore_ascii_case(&way.name()[..1])
                })
                .ok_or_else(|| {
                    self.error(
                        Code::BadMove,
                        format!("a direction is {WANTED}, not {}", self.value.preview(40)),
                    )
                }),
            _ => Err(self.is_not(WANTED)),
        }
    }
}
