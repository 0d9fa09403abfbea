//! Signature help: the parameters of the command or the call that the cursor is in.

use super::cursor::{ArgumentPlace, Cursor, Typing};
use super::environment::{Environment, Workspace};
use crate::diagnostic::Span;
use crate::library::LIBRARY;

pub(crate) struct SignatureHint {
    pub form: String,
    /// Where each stands in the form.
    pub parameters: Vec<Span>,
    /// The one that the cursor is at.
    pub active: Option<usize>,
    pub help: String,
}

pub(crate) fn signature(
    text: &str,
    offset: usize,
    environment: &Environment,
    workspace: &dyn Workspace,
) -> Option<SignatureHint> {
    let ArgumentPlace { callee, ahead, .. } =
        Cursor::at(text, offset, environment, workspace).argument?;
    let [before, between, _] = callee.punctuation();
    let mut next = callee.name.len() + before.len();
    let parameters = callee.parameters.iter().map(|parameter| {
        let span = Span::new(next, next + parameter.form.len());
        next = span.end() + between.len();
        span
    });
    let (parameters, active) = (parameters.collect(), ahead.first().copied());
    Some(SignatureHint { form: callee.form(), parameters, active, help: callee.help })
}

/// The part of the form that is still to be typed at the end of `text`.
pub(crate) fn rest_of_form(
    text: &str,
    environment: &Environment,
    workspace: &dyn Workspace,
) -> Option<String> {
    let cursor = Cursor::at(text, text.len(), environment, workspace);
    let typed = cursor.typed();
    if cursor.starts_statement {
        return LIBRARY.command(typed).map(|command| command.form()[typed.len()..].to_owned());
    }
    let is_between = cursor.typing == Typing::Word && text.ends_with([' ', '(']);
    let place = cursor.argument.as_ref().filter(|place| is_between && place.is_whole)?;
    let mut parameters = place.ahead.iter().map(|&index| &place.callee.parameters[index]);
    let mut forms = Vec::new();
    if place.is_labelled {
        // An option's name has been typed, and its form says no more than that.
        forms.push(parameters.next().filter(|parameter| parameter.follows_keyword())?.row.name);
    }
    forms.extend(parameters.map(|parameter| parameter.form.as_str()));
    let [_, between, after] = place.callee.punctuation();
    Some(forms.join(between) + after)
}
