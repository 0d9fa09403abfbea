//! Reads the cases that `--cases` names.

use std::path::Path;

use super::{files_by_case, is_course_input};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Board;
use crate::runtime::{FileKind, Files, Result};
use crate::tools::grading::{Case, Oracle};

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
        let has_course_input = endings.iter().any(|ending| is_course_input(ending));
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
        if let Some(board) = board.as_ref().filter(|_| oracle.reference.is_none())
            && matches!(board, Board::Maze(_)) != oracle.plan.function.is_for_mazes()
        {
            let (path, kind) = (path(first), board.kind().name());
            let message =
                format!("{} is a {kind}, so it is no case for {function}", path.display());
            return Err(Diagnostic::new(Code::WrongGame, message).help(
                "name the function that these cases are for, or give --cases another folder",
            ));
        }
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
