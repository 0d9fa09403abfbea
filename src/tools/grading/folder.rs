//! A teacher's folder of cases. Nothing in it is replaced or removed that could not be made again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Case, Oracle};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::rules::Board;
use crate::runtime::{FileKind, Files, Result};

/// The extensions of the course's inputs. Any other file is an input only if it has an answer.
const EXTENSIONS: [&str; 2] = [".scm", ".gts"];

/// The files of a folder by the case that they belong to: what their names start with.
fn files_by_case(folder: &Path) -> std::io::Result<BTreeMap<String, Vec<String>>> {
    let mut cases = BTreeMap::<String, Vec<String>>::new();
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

/// The cases of a folder that are for the oracle's function: those named for its part, as in
/// `part03test01`, and, if it is the only function, those named for none.
pub(crate) fn read_cases(
    folder: &Path,
    oracle: &Oracle<'_>,
    is_only_function: bool,
    files: &dyn Files,
    scratch: &Path,
    mut read_board: impl FnMut(&Path) -> Result<Board>,
) -> Result<Vec<Case>> {
    let listing = files_by_case(folder).map_err(|cause| {
        let message = format!("can't read the folder {}: {}", folder.display(), cause.kind());
        Diagnostic::new(Code::CannotRead, message)
    })?;
    let (prefix, function) = (oracle.plan.case_prefix(), oracle.plan.function.name());
    let mut cases = Vec::new();
    for (name, mut endings) in listing {
        let path = |ending: &str| folder.join(format!("{name}{ending}"));
        let has_answer = endings.iter().any(|ending| ending == Case::ANSWER_ENDING);
        let is_course_input = |ending: &String| EXTENSIONS.iter().any(|end| ending.ends_with(end));
        let has_course_input = endings.iter().any(is_course_input);
        endings.retain(|ending| {
            ending != Case::ANSWER_ENDING && (is_course_input(ending) || !has_course_input)
        });
        endings.sort_by_key(|ending| (Case::rank(ending), ending.clone()));
        let part = name.get(..prefix.len()).filter(|start| {
            start.strip_prefix("part").is_some_and(|digits| digits.parse::<u8>().is_ok())
        });
        if !(has_answer || has_course_input) || part.is_some_and(|part| part != prefix) {
            continue;
        }
        let Some(first) = endings.first() else {
            let message = format!("{} has no input beside it", path(Case::ANSWER_ENDING).display());
            return Err(Diagnostic::new(Code::Usage, message));
        };
        if part.is_none() && !is_only_function {
            let message = format!("{} could be a case for any part", path(first).display());
            return Err(Diagnostic::new(Code::Usage, message).help(format!(
                "start its name with its part's, such as `{prefix}` for {function}"
            )));
        }
        // A program may be meant to refuse an input, so one with an answer need not be a puzzle.
        let board = match read_board(&path(first)) {
            Err(error) if !has_answer && oracle.reference.is_none() => return Err(error),
            board => board.ok(),
        };
        let inputs = endings
            .iter()
            .map(|ending| Ok((ending.clone(), files.read_bytes(&path(ending), FileKind::Data)?)))
            .collect::<Result<_>>()?;
        let mut case = Case { name: name.clone(), inputs, answer: String::new(), board };
        case.answer = if has_answer && oracle.reference.is_none() {
            let answer = files.read_source(&path(Case::ANSWER_ENDING), FileKind::Data)?;
            answer.text.replace("\r\n", "\n")
        } else {
            oracle.answer(&case, scratch)?
        };
        cases.push(case);
    }
    if cases.is_empty() {
        let message = format!("{} has no case for {function}", folder.display());
        return Err(Diagnostic::new(Code::Usage, message).help(format!(
            "a case is an input and its answer, such as {0}.{1} and {0}.solution",
            oracle.plan.case_name(0),
            oracle.plan.extension()
        )));
    }
    Ok(cases)
}

/// How what a folder has under a case's name compares with that case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Absent,
    /// Each file there is one of the case's own, byte for byte.
    Same,
    Different,
}

struct Folder<'a> {
    path: &'a Path,
    listing: BTreeMap<String, Vec<String>>,
    files: &'a dyn Files,
}

impl<'a> Folder<'a> {
    fn open(path: &'a Path, files: &'a dyn Files) -> Self {
        // What is wrong with the folder is told when it is written to.
        Self { path, listing: files_by_case(path).unwrap_or_default(), files }
    }

    /// The inputs and the answer that stand under a name. A teacher's notes beside them don't count.
    fn case_files(&self, name: &str) -> impl Iterator<Item = String> {
        let is_of_a_case = |ending: &&String| {
            *ending == Case::ANSWER_ENDING || EXTENSIONS.iter().any(|end| ending.ends_with(end))
        };
        let endings = self.listing.get(name).into_iter().flatten().filter(is_of_a_case);
        endings.map(move |ending| format!("{name}{ending}"))
    }

    fn standing(&self, case: &Case) -> Standing {
        let mut standing = Standing::Absent;
        for name in self.case_files(&case.name) {
            let found = fs::read(self.path.join(&name)).ok();
            if !case.files().any(|(own, bytes)| own == name && found.as_deref() == Some(bytes)) {
                return Standing::Different;
            }
            standing = Standing::Same;
        }
        standing
    }

    fn write(&self, case: &Case) -> Result {
        case.files()
            .try_for_each(|(name, bytes)| self.files.write_bytes(&self.path.join(name), bytes))
    }

    /// Removes the files under a name, but for those that `kept` has too.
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
    let (folder, mut renamed) = (Folder::open(folder, files), case.clone());
    for number in 2.. {
        if folder.standing(&renamed) != Standing::Different {
            break;
        }
        renamed.name = format!("{}-{number}", case.name);
    }
    folder.write(&renamed)?;
    Ok(folder.path.join(renamed.file_name()))
}

/// What writing a set of cases did to a folder.
#[derive(Default)]
pub(crate) struct Written {
    pub cases: usize,
    /// How many cases of a longer run were removed.
    pub removed: usize,
    /// The cases that were left as they are, since they are not what this set has under their names.
    pub kept: Vec<String>,
}

/// Makes the folder's cases for a function the first `number` that `make` gives.
///
/// Unless `may_replace`, a case that differs is kept, and a folder where all of them do is refused:
/// it holds another set, and two would be mixed.
pub(crate) fn write_cases(
    oracle: &Oracle<'_>,
    number: usize,
    folder: &Path,
    may_replace: bool,
    files: &dyn Files,
    make: impl Fn(usize) -> Result<Case>,
) -> Result<Written> {
    let folder = Folder::open(folder, files);
    let present = folder.listing.keys().filter_map(|name| oracle.plan.case_index(name));
    let mut standings = BTreeMap::new();
    for index in present {
        standings.insert(index, folder.standing(&make(index)?));
    }
    let taken = standings.range(..number).filter(|(_, standing)| **standing == Standing::Different);
    if let (Some((&first, _)), others) = (taken.clone().next(), taken.count())
        && !may_replace
        && !standings.values().any(|&standing| standing == Standing::Same)
    {
        let message = format!(
            "{} has {} of another set under the same names, from {} on",
            folder.path.display(),
            count(others, "case"),
            oracle.plan.case_name(first)
        );
        return Err(Diagnostic::new(Code::CannotWrite, message)
            .help("nothing was written: name another folder, or add --force to replace them"));
    }
    let mut written = Written::default();
    for index in (0..number).chain(standings.range(number..).map(|(&index, _)| index)) {
        let name = oracle.plan.case_name(index);
        match standings.get(&index) {
            Some(Standing::Different) if !may_replace => written.kept.push(name),
            _ if index < number => {
                let case = make(index)?;
                folder.write(&case)?;
                folder.remove(&name, Some(&case))?;
                written.cases += 1;
            }
            Some(Standing::Absent) | None => {}
            Some(_) => {
                folder.remove(&name, None)?;
                written.removed += 1;
            }
        }
    }
    Ok(written)
}
