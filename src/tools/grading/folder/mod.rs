//! A teacher's folder of cases. Its files are grouped by case here, for reading and for writing.

mod reading;
mod writing;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

pub(crate) use reading::read_cases;
pub(crate) use writing::{keep_case, write_cases};

use super::Case;

/// For each case's name, the rest of the name of each of its files.
type Listing = BTreeMap<String, Vec<String>>;

/// Whether it is a `.scm` or `.gts` file. Any other file is an input only if it has an answer.
fn is_course_input(ending: &str) -> bool {
    ending.ends_with(".scm") || ending.ends_with(".gts")
}

fn files_by_case(folder: &Path) -> io::Result<Listing> {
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
