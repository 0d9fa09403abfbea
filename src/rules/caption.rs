//! A puzzle's title and story.

use std::sync::Arc;

/// The words that go with a puzzle. They are no part of its rules, so board equality ignores them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption(Option<Arc<CaptionText>>);

#[derive(Debug, PartialEq, Eq)]
struct CaptionText {
    title: Option<String>,
    story: Option<String>,
}

impl Caption {
    /// An empty text counts as none.
    pub fn new(title: Option<String>, story: Option<String>) -> Self {
        let [title, story] = [title, story].map(|text| text.filter(|text| !text.is_empty()));
        let has_words = title.is_some() || story.is_some();
        Self(has_words.then(|| Arc::new(CaptionText { title, story })))
    }

    /// The same story under another title.
    pub fn with_title(&self, title: &str) -> Self {
        Self::new(Some(title.into()), self.story().map(String::from))
    }

    pub fn title(&self) -> Option<&str> {
        self.0.as_ref()?.title.as_deref()
    }

    pub fn story(&self) -> Option<&str> {
        self.0.as_ref()?.story.as_deref()
    }
}
