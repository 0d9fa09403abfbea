//! Errors and warnings as data: a lasting code, words for the user, and places in files.

mod code;
mod errors;
mod source;
mod wording;

use std::sync::Arc;

pub(crate) use code::Code;
pub(crate) use errors::Errors;
pub(crate) use source::{Source, Span};
pub(crate) use wording::{capitalised, count, joined, nearest, one_of, wrapped};

pub(crate) type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// Something to tell the user. It is one pointer wide, so that results stay small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    /// What is wrong, in lower case with no full stop.
    pub message: String,
    /// The first is where it went wrong; the rest are related places.
    pub labels: Vec<Label>,
    /// Lines shown as they are, below the places.
    pub detail: Option<String>,
    /// How to put it right.
    pub help: Option<String>,
    /// How many more errors of its file were counted and dropped.
    pub unkept_errors: usize,
}

#[derive(Clone, Debug)]
pub struct Label {
    /// `None` until someone who knows the file calls [`Diagnostic::in_source`].
    pub source: Option<Arc<Source>>,
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            code,
            message,
            labels: Vec::new(),
            detail: None,
            help: None,
            unkept_errors: 0,
        }))
    }

    /// For a message that needs no more words at its place.
    pub fn at(code: Code, span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self::new(code, message).label(span, "here")
    }

    pub fn label(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        self.labels.push(Label { source: None, span: span.into(), text: text.into() });
        self
    }

    /// A label in a file that may be another than the one at hand.
    pub fn label_in(mut self, source: &Arc<Source>, span: Span, text: &str) -> Self {
        self.labels.push(Label { source: Some(Arc::clone(source)), span, text: text.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to a mistyped word, if one is near.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(near) => self.help(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    /// The name that its help offers, if that is a "did you mean".
    pub fn suggestion(&self) -> Option<&str> {
        self.help.as_deref()?.strip_prefix("did you mean `")?.strip_suffix("`?")
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    /// Names the file of every label that has none yet.
    pub fn in_source(mut self, source: &Arc<Source>) -> Self {
        for label in &mut self.labels {
            label.source.get_or_insert_with(|| Arc::clone(source));
        }
        self
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
