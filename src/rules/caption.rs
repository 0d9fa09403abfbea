use std::sync::Arc;

/// The words that go with a puzzle. They are no part of its rules, so equality ignores them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption(Option<Arc<Words>>);

#[derive(Debug, PartialEq, Eq)]
struct Words {
    title: Option<String>,
    story: Option<String>,
    is_noted: bool,
}

impl Caption {
    /// As a note or a script sets it. An empty text is none.
    pub fn noted(title: Option<String>, story: Option<String>) -> Self {
        let [title, story] = [title, story].map(|text| text.filter(|text| !text.is_empty()));
        let has_words = title.is_some() || story.is_some();
        Self(has_words.then(|| Arc::new(Words { title, story, is_noted: true })))
    }

    /// The same, titled by a line that merely stood above the puzzle.
    pub fn under_title_line(&self, title: &str) -> Self {
        let (story, is_noted) = (self.story().map(String::from), self.is_noted());
        Self(Some(Arc::new(Words { title: Some(title.into()), story, is_noted })))
    }

    pub fn title(&self) -> Option<&str> {
        self.0.as_ref()?.title.as_deref()
    }

    pub fn story(&self) -> Option<&str> {
        self.0.as_ref()?.story.as_deref()
    }

    /// Whether a note or a script set it, so that a saved file keeps it.
    pub fn is_noted(&self) -> bool {
        self.0.as_ref().is_some_and(|words| words.is_noted)
    }
}
