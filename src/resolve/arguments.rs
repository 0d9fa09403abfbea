//! Pairs a call's arguments with the parameters that they fill.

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
        self.fill(arguments, source, span).map_err(|mut error| {
            error.help.get_or_insert_with(|| format!("write it as `{}`", self.form()));
            error
        })
    }

    /// Any parameter of a function can be given by its name, unless their order is all that counts.
    fn label_of(&self, parameter: &Parameter) -> Option<&'static str> {
        let has_names =
            self.kind == BuiltinKind::Function && !self.parameters.iter().any(|it| it.repeats);
        parameter.label.or(has_names.then_some(parameter.name))
    }

    fn fill(
        &self,
        arguments: &[ArgumentSpans],
        source: &str,
        span: Span,
    ) -> Result<Vec<&'static Parameter>, Diagnostic> {
        let Self { name, parameters, .. } = *self;
        let is_needed =
            |parameter: &&Parameter| !parameter.is_optional && parameter.label.is_none();
        let mut paired = Vec::new();
        let mut is_filled = vec![false; parameters.len()];
        let mut unlabelled = arguments.iter().filter(|argument| argument.label.is_none()).count();
        for argument in arguments {
            let index = if let Some(label) = argument.label {
                let word = &source[label.range()];
                let labels = parameters.iter().map(|parameter| self.label_of(parameter));
                let index = labels.clone().position(|own| own == Some(word)).ok_or_else(|| {
                    unfit(format!("`{name}` takes no `{word}`"), label)
                        .suggest(word, labels.flatten())
                })?;
                if is_filled[index] {
                    return Err(unfit(format!("`{word}` is given twice"), label));
                }
                index
            } else {
                // An optional parameter before a needed one is filled only by an argument to spare.
                let is_spare = |index: usize| {
                    unlabelled > parameters[index + 1..].iter().filter(is_needed).count()
                };
                let fits = |&index: &usize| {
                    (!is_filled[index] || parameters[index].repeats)
                        && (!parameters[index].is_optional || is_spare(index))
                };
                let index = (0..parameters.len()).find(fits);
                unlabelled -= 1;
                index.ok_or_else(|| {
                    unfit(format!("`{name}` is given too many arguments"), argument.value)
                })?
            };
            is_filled[index] = true;
            paired.push(&parameters[index]);
        }
        let mut filled = parameters.iter().zip(is_filled);
        match filled.find(|(parameter, is_filled)| !parameter.is_optional && !is_filled) {
            Some((missing, _)) if self.kind == BuiltinKind::Command => {
                Err(unfit(format!("`{name}` lacks its {}", missing.name), span))
            }
            Some((missing, _)) => {
                Err(unfit(format!("`{name}` lacks its argument `{}`", missing.name), span))
            }
            None => Ok(paired),
        }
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
        self.fill(arguments, source, span)
            .map_err(|error| error.label_in(&self.source, self.span, "defined here"))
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

    fn fill(
        &self,
        arguments: &[ArgumentSpans],
        source: &str,
        span: Span,
    ) -> Result<Vec<usize>, Diagnostic> {
        let (parameters, given) = (self.parameters(), arguments.len());
        let names = parameters.iter().map(|parameter| &self.source.text[parameter.name.range()]);
        let has_labels = arguments.iter().any(|argument| argument.label.is_some());
        let miscounted = || {
            unfit(format!("{} takes {}, but is given {given}", self.title(), self.arity()), span)
        };
        let (mut is_filled, mut next) = (vec![false; parameters.len()], 0);
        let mut paired = Vec::with_capacity(given);
        for argument in arguments {
            let index = if let Some(label) = argument.label {
                let word = &source[label.range()];
                let index = names.clone().position(|name| name == word).ok_or_else(|| {
                    unfit(format!("{} takes no `{word}`", self.title()), label)
                        .suggest(word, names.clone())
                })?;
                if is_filled[index] {
                    return Err(unfit(format!("`{word}` is given twice"), label));
                }
                index
            } else {
                next =
                    (next..parameters.len()).find(|&it| !is_filled[it]).ok_or_else(miscounted)?;
                next
            };
            is_filled[index] = true;
            paired.push(index);
        }
        let mut all = names.zip(parameters).zip(is_filled);
        match all.find(|((_, parameter), is_filled)| !is_filled && parameter.default.is_none()) {
            Some(((name, _), _)) if has_labels => {
                Err(unfit(format!("{} lacks its argument `{name}`", self.title()), span))
            }
            Some(_) => Err(miscounted()),
            None => Ok(paired),
        }
    }
}

/// The error for calling a variable that holds something else.
pub(crate) fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::new(Code::UnknownFunction, format!("there is no function named `{name}`"))
        .help(format!("`{name}` is a value: write it without parentheses, and index it with `[…]`"))
}

fn unfit(message: String, place: Span) -> Diagnostic {
    Diagnostic::new(Code::BadArguments, message).label(place, "here")
}
