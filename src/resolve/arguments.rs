//! Pairs a call's arguments with the parameters that they fill: by name, or else from left to right.

use super::signature::{BuiltinKind, Parameter, Signature};
use super::top_level::Definition;
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::syntax::tree::CallArgument;

/// Where an argument and its label are in the source.
#[derive(Clone, Copy)]
pub(crate) struct ArgumentSpans {
    pub label: Option<Span>,
    pub value: Span,
}

impl ArgumentSpans {
    pub(crate) fn all(arguments: &[CallArgument]) -> Vec<Self> {
        arguments.iter().map(|it| Self { label: it.label, value: it.value.span }).collect()
    }

    /// Stand-ins for the arguments with which a built-in calls the function at `span`.
    pub(crate) fn in_order(count: usize, span: Span) -> Vec<Self> {
        vec![Self { label: None, value: span }; count]
    }
}

/// What pairing needs to know of a parameter, whether a built-in's or a script's.
struct ParameterInfo<'a> {
    label: Option<&'a str>,
    is_optional: bool,
    repeats: bool,
    /// An optional parameter before it must leave an argument for it, as in `slide [PLAYER] DIRECTION`.
    is_reserved: bool,
}

enum Misfit {
    Label(Diagnostic),
    TooMany(Span),
    Missing(usize),
}

/// For each argument, the index of the slot that it fills. `title` names the callee in errors.
fn pair(
    slots: &[ParameterInfo<'_>],
    arguments: &[ArgumentSpans],
    source: &str,
    title: &dyn Fn() -> String,
) -> Result<Vec<usize>, Misfit> {
    let (mut is_filled, mut paired) = (vec![false; slots.len()], Vec::new());
    let mut unlabelled = arguments.iter().filter(|argument| argument.label.is_none()).count();
    let mut first_open = 0;
    for argument in arguments {
        let index = if let Some(label) = argument.label {
            let (word, labels) = (&source[label.range()], slots.iter().map(|slot| slot.label));
            let unknown = || unfit(format!("{} takes no `{word}`", title()), label);
            let index = (labels.clone().position(|own| own == Some(word)))
                .ok_or_else(|| Misfit::Label(unknown().suggest(word, labels.flatten())))?;
            if is_filled[index] {
                return Err(Misfit::Label(unfit(format!("`{word}` is given twice"), label)));
            }
            index
        } else {
            let reserved =
                |index| slots[index..].iter().filter(|it: &&ParameterInfo| it.is_reserved).count();
            let fits = |&index: &usize| {
                (!is_filled[index] || slots[index].repeats)
                    && (!slots[index].is_optional || unlabelled > reserved(index))
            };
            first_open =
                (first_open..slots.len()).find(fits).ok_or(Misfit::TooMany(argument.value))?;
            unlabelled -= 1;
            first_open
        };
        is_filled[index] = true;
        paired.push(index);
    }
    let missing = (0..slots.len()).find(|&index| !slots[index].is_optional && !is_filled[index]);
    missing.map_or(Ok(paired), |index| Err(Misfit::Missing(index)))
}

impl Signature {
    /// The error for an argument that should have been an inequality.
    pub(crate) fn lacks_comparison(&self, argument: Span) -> Diagnostic {
        let name = self.name;
        unfit(format!("`{name}` takes one comparison, with `<` or `>`"), argument)
            .help(format!("write it as `{name} r1c1 < r1c2`"))
    }

    /// For each argument of the call at `span` in `source`, the parameter that it fills.
    pub(crate) fn pair(
        &self,
        arguments: &[ArgumentSpans],
        source: &str,
        span: Span,
    ) -> Result<Vec<&'static Parameter>, Diagnostic> {
        let Self { name, parameters, kind, .. } = *self;
        // Any parameter of a function can be given by its name, unless their order is all that counts.
        let has_names = kind == BuiltinKind::Function && !parameters.iter().any(|it| it.repeats);
        let slots = Vec::from_iter(parameters.iter().map(|it| ParameterInfo {
            label: it.label.or(has_names.then_some(it.name)),
            is_optional: it.is_optional,
            repeats: it.repeats,
            is_reserved: !it.is_optional && it.label.is_none(),
        }));
        let mut error = match pair(&slots, arguments, source, &|| format!("`{name}`")) {
            Ok(paired) => return Ok(paired.into_iter().map(|index| &parameters[index]).collect()),
            Err(Misfit::Label(error)) => error,
            Err(Misfit::TooMany(at)) => unfit(format!("`{name}` is given too many arguments"), at),
            Err(Misfit::Missing(index)) if kind == BuiltinKind::Command => {
                unfit(format!("`{name}` lacks its {}", parameters[index].name), span)
            }
            Err(Misfit::Missing(index)) => {
                unfit(format!("`{name}` lacks its argument `{}`", parameters[index].name), span)
            }
        };
        error.help.get_or_insert_with(|| format!("write it as `{}`", self.form()));
        Err(error)
    }
}

impl Definition {
    /// For each argument of the call at `span` in `source`, the index of the parameter that it fills.
    pub(crate) fn pair(
        &self,
        arguments: &[ArgumentSpans],
        source: &str,
        span: Span,
    ) -> Result<Vec<usize>, Diagnostic> {
        let name = |index: usize| &self.source.text[self.parameters()[index].name.range()];
        let slots =
            Vec::from_iter(self.parameters().iter().enumerate().map(|(index, it)| ParameterInfo {
                label: Some(name(index)),
                is_optional: it.default.is_some(),
                repeats: false,
                is_reserved: false,
            }));
        let error = match pair(&slots, arguments, source, &|| self.title()) {
            Ok(paired) => return Ok(paired),
            Err(Misfit::Label(error)) => error,
            Err(Misfit::Missing(index)) if arguments.iter().any(|it| it.label.is_some()) => {
                unfit(format!("{} lacks its argument `{}`", self.title(), name(index)), span)
            }
            Err(_) => {
                let (title, arity, given) = (self.title(), self.arity(), arguments.len());
                unfit(format!("{title} takes {arity}, but is given {given}"), span)
            }
        };
        Err(error.label_in(&self.source, self.span, "defined here"))
    }

    /// The fewest arguments that will do, given in order.
    pub(crate) fn fewest_arguments(&self) -> usize {
        let last_needed = self.parameters().iter().rposition(|it| it.default.is_none());
        last_needed.map_or(0, |index| index + 1)
    }

    /// Its name, for a message.
    pub(crate) fn title(&self) -> String {
        match self.name() {
            "fn" => "this function".into(),
            name => format!("`{name}`"),
        }
    }

    /// How many arguments it takes, for a message.
    pub(crate) fn arity(&self) -> String {
        let (fewest, most) = (self.fewest_arguments(), self.parameters().len());
        let at_most = count(most, "argument");
        if fewest == most { at_most } else { format!("{fewest} to {at_most}") }
    }
}

/// The error for calling a variable that holds something else.
pub(crate) fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::new(Code::UnknownFunction, format!("there is no function named `{name}`"))
        .help(format!("`{name}` is a value: write it without parentheses, and index it with `[…]`"))
}

fn unfit(message: String, place: Span) -> Diagnostic {
    Diagnostic::at(Code::BadArguments, place, message)
}
