//! Pairs a call's arguments with the parameters that they fill.

use super::signature::{Kind, Parameter, Signature};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::tree::Argument;

/// How an argument is written.
#[derive(Clone, Copy)]
pub struct Written {
    pub label: Option<Span>,
    pub value: Span,
}

impl Written {
    pub fn all(arguments: &[Argument]) -> Vec<Self> {
        arguments.iter().map(|it| Self { label: it.label, value: it.value.span }).collect()
    }
}

impl Signature {
    /// For each argument of the call at `span` in `source`, the parameter that it fills.
    pub fn pair(
        &self,
        arguments: &[Written],
        source: &str,
        span: Span,
    ) -> Result<Vec<&'static Parameter>, Diagnostic> {
        self.fill(arguments, source, span).map_err(|mut error| {
            error.help.get_or_insert_with(|| format!("write it as `{}`", self.form()));
            error
        })
    }

    fn fill(
        &self,
        arguments: &[Written],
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
                let labels = parameters.iter().map(|parameter| parameter.label);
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
            Some((missing, _)) if self.kind == Kind::Command => {
                Err(unfit(format!("`{name}` lacks its {}", missing.name), span))
            }
            Some((missing, _)) => {
                Err(unfit(format!("`{name}` lacks its argument `{}`", missing.name), span))
            }
            None => Ok(paired),
        }
    }
}

fn unfit(message: String, place: Span) -> Diagnostic {
    Diagnostic::new(Code::BadArguments, message).label(place, "here")
}
