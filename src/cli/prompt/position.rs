//! Where in a statement the cursor stands, for completion and hints.

use crate::library::LIBRARY;
use crate::runtime::{Builtin, Parameter, Role};
use crate::syntax::{self, Kind, Token};

pub struct Position<'a> {
    /// The word or the open string that is being typed; empty after a space.
    pub word: &'a str,
    pub is_in_string: bool,
    pub starts_statement: bool,
    /// The command or the call that the cursor is in.
    pub builtin: Option<&'static Builtin>,
    /// The parameters that the word may be for, and all after them.
    pub ahead: &'static [Parameter],
    /// The word follows `as`, `at`, `apply` or an option's name.
    pub is_labelled: bool,
    line: &'a str,
}

impl<'a> Position<'a> {
    pub fn at_end_of(line: &'a str) -> Self {
        let mut tokens = syntax::tokens(line);
        let is_unfinished = |token: &mut Token| {
            token.span.end() == line.len()
                && (token.kind.is_word()
                    || matches!(token.kind, Kind::Word | Kind::Command | Kind::UnclosedString))
        };
        let typing = tokens.pop_if(is_unfinished);
        let is_in_string = typing.is_some_and(|token| token.kind == Kind::UnclosedString);
        let word = typing.map_or("", |token| token.text(line));
        let word = &word[word.chars().next().filter(|_| is_in_string).map_or(0, char::len_utf8)..];

        let is_start = |token: &Token| token.kind.ends_statement() || token.text(line) == "{";
        let statement = &tokens[tokens.iter().rposition(is_start).map_or(0, |end| end + 1)..];
        let call =
            statement.windows(2).rposition(|pair| pair[1].is_unclosed && pair[1].text(line) == "(");
        let (builtin, arguments) = match (call, statement) {
            (Some(at), _) => (LIBRARY.function(statement[at].text(line)), &statement[at + 2..]),
            (None, [name, arguments @ ..]) => (LIBRARY.command(name.text(line)), arguments),
            (None, []) => (None, statement),
        };
        let (ahead, is_labelled) =
            builtin.map_or((&[][..], false), |builtin| parameters_ahead(builtin, arguments, line));
        Self {
            word,
            is_in_string,
            starts_statement: statement.is_empty() && !is_in_string,
            builtin,
            ahead,
            is_labelled,
            line,
        }
    }

    /// The part of the form that is still to be typed.
    pub fn rest_of_form(&self) -> Option<String> {
        if self.starts_statement {
            return LIBRARY
                .command(self.word)
                .map(|command| command.form()[self.word.len()..].to_owned());
        }
        let builtin = self.builtin.filter(|_| {
            self.word.is_empty() && !self.is_in_string && self.line.ends_with([' ', '('])
        })?;
        let forms = self.ahead.iter().enumerate().map(|(index, parameter)| match builtin.role {
            Role::Command(_) if index == 0 && self.is_labelled => parameter.name.into(),
            _ => builtin.form_of(parameter),
        });
        Some(match builtin.role {
            Role::Command(_) => forms.collect::<Vec<_>>().join(" "),
            _ if self.is_labelled => return None,
            _ => forms.collect::<Vec<_>>().join(", ") + ")",
        })
    }
}

fn parameters_ahead(
    builtin: &'static Builtin,
    arguments: &[Token],
    line: &str,
) -> (&'static [Parameter], bool) {
    let parameters = builtin.parameters();
    let (mut index, mut depth, mut is_labelled, mut needs_operand) = (0, 0_usize, false, false);
    for (at, token) in arguments.iter().enumerate() {
        let is_label = token.kind.is_keyword()
            || token.kind == Kind::Command
            || arguments.get(at + 1).is_some_and(|next| next.kind == Kind::Colon);
        if let Some(labelled) = parameters
            .iter()
            .position(|parameter| is_label && parameter.label == Some(token.text(line)))
        {
            (index, is_labelled) = (labelled, true);
            continue;
        }
        let starts_argument = depth == 0
            && !needs_operand
            && (token.kind.starts_operand() || token.kind == Kind::Word);
        if starts_argument {
            // `slide up` leaves its player out.
            index += 1 + usize::from(
                token.kind == Kind::Direction
                    && parameters.get(index).is_some_and(|parameter| parameter.is_optional),
            );
            is_labelled = false;
        }
        depth = (depth + usize::from(token.has_closer() || token.kind == Kind::StringOpen))
            .saturating_sub(usize::from(token.kind.closes() || token.kind == Kind::StringClose));
        needs_operand = token.kind.needs_more() && token.kind != Kind::Comma;
    }
    (&parameters[index.min(parameters.len())..], is_labelled)
}
