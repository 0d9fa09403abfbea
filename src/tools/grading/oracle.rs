//! The test oracle, which turns a board into a case: the input in one of the course's layouts, and
//! the right answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Case;
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::formats::{self, Format};
use crate::game::Game;
use crate::library::LIBRARY;
use crate::rules::Board;
use crate::runtime::{Files, Host, Result, RunMode, RunOutcome, Runtime, Settings, Text};
use crate::solve::course::{CasePlan, board};
use crate::tools::{self, Disk, Timer};

pub(crate) struct Oracle<'a> {
    pub plan: &'a CasePlan,
    pub layout: Format,
    /// With none, the answers are the course function's.
    pub reference: Option<ReferenceScript>,
}

/// A teacher's script that prints the answer to a case.
pub(crate) struct ReferenceScript {
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub settings: Settings,
    pub timeout: Duration,
}

impl Oracle<'_> {
    /// The plan's case at `index`, from 0. `scratch` is a temporary folder.
    pub(crate) fn planned(&self, index: usize, scratch: &Path) -> Result<Case> {
        self.case(&self.plan.case_name(index), board(self.plan, index), scratch)
    }

    pub(super) fn case(&self, name: &str, board: Board, scratch: &Path) -> Result<Case> {
        let inputs = self.inputs(&board)?;
        let mut case =
            Case { name: name.into(), inputs, answer: String::new(), board: Some(board) };
        case.answer = self.answer(&case, scratch)?;
        Ok(case)
    }

    pub(super) fn answer(&self, case: &Case, scratch: &Path) -> Result<String> {
        if let Some(reference) = &self.reference {
            return reference.answer(case, &case.lay_out(scratch)?);
        }
        let function = self.plan.function;
        let result =
            case.board.as_ref().and_then(|board| function.result(board)).ok_or_else(|| {
                let message = format!("{} is no input for {}", case.file_name(), function.name());
                Diagnostic::new(Code::WrongGame, message).help(format!(
                    "put its answer in {}{}",
                    case.name,
                    Case::ANSWER_ENDING
                ))
            })?;
        formats::write(&result, Format::Result)
    }

    /// Whether this oracle would write the same input and answer for the case's board. If not, the
    /// case is a teacher's own kind, and can't be shrunk without testing something else.
    pub(super) fn would_make(&self, case: &Case, scratch: &Path) -> bool {
        let words = |case: &Case| -> Vec<u8> {
            let bytes = case.inputs.iter().flat_map(|(_, bytes)| bytes);
            bytes.copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
        };
        let own = case.board.clone().and_then(|board| self.case(&case.name, board, scratch).ok());
        own.is_some_and(|own| own.answer == case.answer && words(&own) == words(case))
    }

    fn inputs(&self, board: &Board) -> Result<Vec<(String, Vec<u8>)>> {
        let word = match (self.layout, board) {
            (Format::Csv, Board::Maze(_)) => ".maze",
            (Format::Csv, Board::Sudoku(_)) => ".game",
            _ => "",
        };
        let files =
            formats::files(board, self.layout, &format!("{word}.{}", self.plan.extension()))?;
        let mut inputs: Vec<_> =
            files.into_iter().map(|(ending, text)| (ending, text.into())).collect();
        inputs.sort_by_key(|(ending, _)| Case::rank(ending));
        Ok(inputs)
    }
}

impl ReferenceScript {
    /// What the script prints, with the case loaded and its path in `args`.
    fn answer(&self, case: &Case, input: &Path) -> Result<String> {
        let args = vec![input.to_string_lossy().into()];
        // A time-out ends this answer alone, and not the grading that goes on beside it.
        let settings = Settings { args, stop: Arc::default(), ..self.settings.beside(&self.path) };
        let _timer = Timer::start(&settings.stop, self.timeout);
        let mut host =
            Transcript { disk: Disk::new(&settings.stop), text: String::new(), failure: None };
        let mut runtime = Runtime::new(LIBRARY, settings);
        if let Some(board) = &case.board {
            runtime.games.load(Game::new(board.clone(), None));
        }
        let failure = match runtime.run(&self.source, RunMode::File, &mut host) {
            RunOutcome::Finished | RunOutcome::Quit(0, _) => host.failure,
            RunOutcome::Quit(_, place) => {
                Some(Diagnostic::new(Code::Failed, place.message.clone()))
            }
            RunOutcome::Failed(errors) => errors.into_iter().next(),
        };
        match failure {
            None => Ok(host.text),
            Some(mut error) => {
                error.message += &format!(" (while answering {})", case.file_name());
                Err(error)
            }
        }
    }
}

/// The host of a reference script.
struct Transcript {
    disk: Disk,
    text: String,
    failure: Option<Diagnostic>,
}

impl Host for Transcript {
    fn files(&self) -> &dyn Files {
        &self.disk
    }

    fn print(&mut self, text: &str) -> Result {
        Text::check_len((self.text.len() + text.len()) as u64)?;
        self.text += text;
        Ok(())
    }

    /// The same warning would come with every case.
    fn warn(&mut self, _: Diagnostic) {}

    fn clock(&self) -> Option<Duration> {
        Some(tools::clock())
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        self.failure = self.failure.take().or(failure);
    }
}
