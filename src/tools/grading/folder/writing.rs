//! Writes cases into a teacher's folder. Only files that pz could write again are replaced or removed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Listing, files_by_case, is_course_input};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::runtime::{Files, Result};
use crate::tools::grading::{Case, Oracle};

/// How what a folder has under a case's name compares with that case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CaseStatus {
    Absent,
    /// Each file there is one of the case's own, byte for byte.
    Same,
    /// Some are, and the others have been changed.
    Edited,
    Foreign,
}

struct CaseFolder<'a> {
    path: &'a Path,
    listing: Listing,
    files: &'a dyn Files,
}

impl<'a> CaseFolder<'a> {
    fn open(path: &'a Path, files: &'a dyn Files) -> Self {
        // If the folder can't be read, the first write reports that.
        Self { path, listing: files_by_case(path).unwrap_or_default(), files }
    }

    /// The inputs and the answer that stand under a name. A teacher's notes beside them don't count.
    fn case_files(&self, name: &str) -> impl Iterator<Item = String> {
        let is_of_a_case =
            |ending: &&String| *ending == Case::ANSWER_ENDING || is_course_input(ending);
        let endings = self.listing.get(name).into_iter().flatten().filter(is_of_a_case);
        endings.map(move |ending| format!("{name}{ending}"))
    }

    fn status(&self, case: &Case) -> CaseStatus {
        let (mut has_same, mut has_changed) = (false, false);
        for name in self.case_files(&case.name) {
            let Some((_, bytes)) = case.files().find(|(own, _)| *own == name) else {
                return CaseStatus::Foreign;
            };
            let is_same = fs::read(self.path.join(name)).is_ok_and(|found| found == bytes);
            has_same |= is_same;
            has_changed |= !is_same;
        }
        match (has_same, has_changed) {
            (false, false) => CaseStatus::Absent,
            (true, false) => CaseStatus::Same,
            (true, true) => CaseStatus::Edited,
            (false, true) => CaseStatus::Foreign,
        }
    }

    fn write(&self, case: &Case) -> Result {
        case.files()
            .try_for_each(|(name, bytes)| self.files.write_bytes(&self.path.join(name), bytes))
    }

    /// Removes the files of the case `name`, except those that `kept` has too.
    fn remove(&self, name: &str, kept: Option<&Case>) -> Result {
        let is_kept =
            |file: &String| kept.is_some_and(|case| case.files().any(|(own, _)| own == *file));
        self.case_files(name).filter(|file| !is_kept(file)).try_for_each(|file| {
            let path = self.path.join(file);
            fs::remove_file(&path).map_err(|cause| {
                let message = format!("can't remove {}: {}", path.display(), cause.kind());
                Diagnostic::new(Code::CannotWrite, message)
            })
        })
    }
}

/// Saves a case under its own name, or under a new one if that is taken, and returns its input's path.
pub(crate) fn keep_case(case: &Case, folder: &Path, files: &dyn Files) -> Result<PathBuf> {
    let (folder, mut renamed) = (CaseFolder::open(folder, files), case.clone());
    for number in 2.. {
        if matches!(folder.status(&renamed), CaseStatus::Absent | CaseStatus::Same) {
            break;
        }
        renamed.name = format!("{}-{number}", case.name);
    }
    folder.write(&renamed)?;
    Ok(folder.path.join(renamed.file_name()))
}

/// What writing a set of cases did to a folder.
#[derive(Default)]
pub(crate) struct WriteSummary {
    pub cases: usize,
    /// How many cases of a longer run were removed.
    pub removed: usize,
    /// The cases that were left as they are, since they are not what this set has under their names.
    pub kept: Vec<String>,
}

/// Writes the first `number` cases that `make` gives, and removes the later ones of the same set.
///
/// Unless `may_replace`, a case that differs is kept, and a folder where all are foreign is refused:
/// it holds another set, and two would be mixed.
pub(crate) fn write_cases(
    oracle: &Oracle<'_>,
    number: usize,
    folder: &Path,
    may_replace: bool,
    files: &dyn Files,
    make: impl Fn(usize) -> Result<Case>,
) -> Result<WriteSummary> {
    let folder = CaseFolder::open(folder, files);
    let present = folder.listing.keys().filter_map(|name| oracle.plan.case_index(name));
    let mut statuses = BTreeMap::new();
    for index in present {
        statuses.insert(index, folder.status(&make(index)?));
    }
    let taken = statuses.range(..number).filter(|(_, status)| **status == CaseStatus::Foreign);
    if let Some((&first, _)) = taken.clone().next()
        && !may_replace
        && !statuses.values().any(|status| matches!(status, CaseStatus::Same | CaseStatus::Edited))
    {
        let message = format!(
            "{} already has {} with these names, from {} on, made with another seed, function or flags",
            folder.path.display(),
            count(taken.count(), "case"),
            oracle.plan.case_name(first)
        );
        return Err(Diagnostic::new(Code::CannotWrite, message)
            .help("nothing was written: name another folder, or add --force to replace them"));
    }
    let mut written = WriteSummary::default();
    for index in (0..number).chain(statuses.range(number..).map(|(&index, _)| index)) {
        let name = oracle.plan.case_name(index);
        match statuses.get(&index) {
            Some(CaseStatus::Edited | CaseStatus::Foreign) if !may_replace => {
                written.kept.push(name);
            }
            _ if index < number => {
                let case = make(index)?;
                folder.write(&case)?;
                folder.remove(&name, Some(&case))?;
                written.cases += 1;
            }
            Some(CaseStatus::Absent) | None => {}
            Some(_) => {
                folder.remove(&name, None)?;
                written.removed += 1;
            }
        }
    }
    Ok(written)
}
