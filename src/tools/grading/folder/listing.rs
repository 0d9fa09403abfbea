//! Groups the files of a folder by the case that they belong to.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use crate::tools::grading::Case;

/// For each case's name, the rest of the name of each of its files.
pub(super) type Listing = BTreeMap<String, Vec<String>>;

/// Any other file is an input only if it has an answer.
pub(super) fn is_course_input(ending: &str) -> bool {
    ending.ends_with(".scm") || ending.ends_with(".gts")
}

pub(super) fn files_by_case(folder: &Path) -> io::Result<Listing> {
    let mut cases = Listing::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        let is_backup = file.starts_with('.') || file.ends_with('~');
        if !is_backup && entry.path().is_file() {
            let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
            let name =
                Case::CSV_PARTS.iter().find_map(|part| stem.strip_suffix(part)).unwrap_or(stem);
            let ending = &file[name.len()..];
            cases.entry(name.into()).or_default().push(ending.into());
        }
    }
    Ok(cases)
}
