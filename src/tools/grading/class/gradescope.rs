//! The file in a Gradescope export that says whose each `submission_123` folder is.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use chrono::{DateTime, FixedOffset};
use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Event, YamlLoader};

use super::{Submission, unreadable};
use crate::runtime::Result;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// The students of each submission in `folder`, by the name of its folder. The file says when each
/// was handed in, but not when it was `due`.
pub(super) fn read_metadata(
    folder: &Path,
    due: Option<DateTime<FixedOffset>>,
) -> Result<BTreeMap<String, Vec<Submission>>> {
    let path = folder.join(METADATA);
    if !path.is_file() {
        return Ok(BTreeMap::new());
    }
    let text = fs::read_to_string(&path).map_err(|cause| unreadable(&path, &cause))?;
    let mut loader = DigitsAsText::default();
    Parser::new_from_str(text.trim_start_matches('\u{feff}'))
        .load(&mut loader, true)
        .map_err(|cause| unreadable(&path, &cause))?;
    // The loader keeps its own errors, such as a repeated key, to itself, and then has no document.
    let document = loader.0.documents().first();
    if document.is_none() && text.contains(":submitters") {
        return Err(unreadable(&path, &"it repeats a key, or is damaged"));
    }
    let mut submissions = BTreeMap::new();
    for (folder, about) in document.and_then(|it| it.as_hash()).into_iter().flatten() {
        let folder = folder.as_str().unwrap_or_default();
        let created: Option<DateTime<FixedOffset>> =
            about[":created_at"].as_str().and_then(|time| time.parse().ok());
        let students = about[":submitters"].as_vec().into_iter().flatten();
        let students = students.map(|student| Submission {
            name: student[":name"].as_str().filter(|it| !it.is_empty()).unwrap_or(folder).into(),
            id: student[":sid"].as_str().unwrap_or_default().into(),
            is_late: created.zip(due).map(|(created, due)| created > due),
            ..Submission::default()
        });
        submissions.insert(folder.into(), students.collect());
    }
    Ok(submissions)
}

/// Loads YAML as if its numbers were in quotes, so that the ID `007` keeps its zeros.
#[derive(Default)]
struct DigitsAsText(YamlLoader);

impl MarkedEventReceiver for DigitsAsText {
    fn on_event(&mut self, mut event: Event, place: Marker) {
        if let Event::Scalar(text, style, ..) = &mut event
            && text.starts_with(|c: char| c.is_ascii_digit())
        {
            *style = TScalarStyle::SingleQuoted;
        }
        self.0.on_event(event, place);
    }
}
