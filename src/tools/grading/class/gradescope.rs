//! The file in a Gradescope export that says whose each `submission_123` folder is.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use chrono::{DateTime, FixedOffset};
use yaml_rust2::{Yaml, YamlLoader};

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
    let documents = YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| unreadable(&path, &cause))?;
    let submissions =
        documents.iter().filter_map(Yaml::as_hash).flatten().map(|(folder, about)| {
            let created = scalar(&about[":created_at"]).parse::<DateTime<FixedOffset>>().ok();
            let students =
                about[":submitters"].as_vec().into_iter().flatten().map(|student| Submission {
                    name: Some(scalar(&student[":name"]))
                        .filter(|name| !name.is_empty())
                        .unwrap_or_else(|| scalar(folder)),
                    id: scalar(&student[":sid"]),
                    is_late: created.zip(due).map(|(created, due)| created > due),
                    ..Submission::default()
                });
            (scalar(folder), students.collect())
        });
    Ok(submissions.collect())
}

fn scalar(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
