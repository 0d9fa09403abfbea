//! Puzzle files to games, for `load`, `boards` and the command line.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use super::confined::Confined;
use super::{LIBRARY, reading, replay};
use crate::diagnostic::{Code, Diagnostic, Source, Span, count};
use crate::formats::{Format, Hint, ReadOptions, Wanted};
use crate::game::Game;
use crate::rules::{Board, Kind};
use crate::runtime::{Ending, FileKind, Files, Host, Interpreter, Mode, Result, Settings};

/// Each level runs an interpreter on the native stack.
const MAX_LOAD_DEPTH: usize = 16;

/// What `as NAME` says about a file: its format, or its game.
pub(crate) fn hint_named(name: &str) -> Result<Hint> {
    let format =
        Format::named(name).filter(|&format| format.is_readable() || format == Format::Script);
    let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
    if format.is_some() || kind.is_some() {
        return Ok(Hint { format, kind });
    }
    let names = hint_names();
    let error = Diagnostic::new(
        Code::UnknownFormat,
        format!("`{name}` is no game, and no format that can be read"),
    );
    Err(error.help(format!("write one of: {}", names.join(", "))).suggest(name, names))
}

/// The games, and the formats that can be read.
pub(super) fn hint_names() -> Vec<&'static str> {
    let formats = Format::ALL.into_iter().filter(|format| format.is_readable()).map(Format::name);
    Kind::ALL.map(Kind::name).into_iter().chain(formats).collect()
}

pub(crate) fn has_script_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pz"))
}

pub(crate) struct Loader<'a> {
    pub host: &'a mut dyn Host,
    pub settings: &'a Settings,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    /// The one puzzle in a file. A saved script brings its history too.
    pub(crate) fn game(&mut self, path: &Path, hint: Hint) -> Result<Game> {
        let mut games = self.games(path, hint, Wanted::One)?;
        if games.len() > 1 {
            let name = path.file_name().unwrap_or_default().display();
            return Err(Diagnostic::new(
                Code::ManyPuzzles,
                format!("{} holds {}", path.display(), count(games.len(), "puzzle")),
            )
            .help(format!("pick one by its number: `load boards(\"{name}\")[1]`")));
        }
        Ok(games.swap_remove(0))
    }

    pub(crate) fn boards(&mut self, path: &Path, hint: Hint, wanted: Wanted) -> Result<Vec<Board>> {
        Ok(self.games(path, hint, wanted)?.into_iter().map(Game::into_board).collect())
    }

    /// The first puzzle in a file, whatever follows it, for a course function to play its moves.
    pub(crate) fn first(&mut self, path: &Path, hint: Hint) -> Result<Board> {
        let source = self.host.files().read_source(path, FileKind::Puzzle)?;
        let board = self.interpret(&source, path, hint, Wanted::First)?.swap_remove(0).into_board();
        let has_moves = match &board {
            Board::Maze(maze) => !maze.moves.is_empty(),
            Board::Sudoku(sudoku) => !sudoku.moves.is_empty(),
        };
        if has_moves || self.lists_its_moves(&source) {
            return Ok(board);
        }
        let warning = self.warnings.extract_if(.., |it| it.code == Code::MissingMoves).next();
        let message =
            warning.map_or(format!("{} comes with no moves", source.name), |it| it.message.clone());
        Err(Diagnostic::new(Code::BadFile, message).help(
            "a course function plays the moves in a tuple, or in the files beside a comma-separated one",
        ))
    }

    /// Whether a file has a list of moves, in it or beside it, even if that list is empty.
    fn lists_its_moves(&self, source: &Arc<Source>) -> bool {
        let has_list_beside = Cell::new(false);
        let companions = &|name: &str| {
            let file = companion(self.host.files(), Path::new(name))?;
            let is_list = [".moves", ".spaces"].iter().any(|word| name.contains(word));
            has_list_beside.update(|has| has || is_list && file.is_some());
            Ok(file)
        };
        let reads_as = |format| {
            let hint = Hint { format: Some(format), kind: None };
            let options =
                ReadOptions { hint, wanted: Wanted::First, companions, ..ReadOptions::default() };
            reading::read(source, options, 0).is_ok()
        };
        [Format::Tuple, Format::Prolog].into_iter().any(reads_as)
            || reads_as(Format::Csv) && has_list_beside.get()
    }

    /// Every game in a file that has been read.
    pub(crate) fn games_in(
        &mut self,
        source: &Arc<Source>,
        path: &Path,
        hint: Hint,
    ) -> Result<Vec<Game>> {
        self.interpret(source, path, hint, Wanted::Puzzles)
    }

    fn games(&mut self, path: &Path, hint: Hint, wanted: Wanted) -> Result<Vec<Game>> {
        let source = self.host.files().read_source(path, FileKind::Puzzle)?;
        self.interpret(&source, path, hint, wanted).map_err(|mut error| {
            // A message may quote the file, and a confined script could catch it and so read any file.
            if self.settings.load_depth > 0 && !has_script_extension(path) {
                let cause =
                    std::mem::replace(&mut error.message, format!("can't load {}", source.name));
                error.detail = Some(cause + "\n");
            }
            error
        })
    }

    /// The list is never empty.
    fn interpret(
        &mut self,
        source: &Arc<Source>,
        path: &Path,
        hint: Hint,
        wanted: Wanted,
    ) -> Result<Vec<Game>> {
        let origin = path.file_name().map(|name| name.to_string_lossy().into());
        let is_script = hint.format.map_or(
            has_script_extension(path) || source.text.starts_with(replay::HEADER),
            |format| format == Format::Script,
        );
        if is_script {
            let mut game = self.run(source, path)?;
            game.origin = origin;
            return Ok(vec![game]);
        }
        let companions = &|name: &str| companion(self.host.files(), Path::new(name));
        let watch = &|progress| self.host.progress(Some(progress));
        let options = ReadOptions { hint, wanted, companions, stop: &self.settings.stop, watch };
        let reading = reading::read(source, options, u64::MAX);
        self.host.progress(None);
        let reading = reading.map_err(|error| {
            if error.labels.is_empty() && !options.stop.is_requested() {
                error.label_in(source, Span::default(), "in this file")
            } else {
                error
            }
        })?;
        self.warnings.extend(reading.warnings);
        Ok(reading.boards.into_iter().map(|board| Game::new(board, origin.clone())).collect())
    }

    /// Runs a script in confinement, and takes the game that it leaves.
    fn run(&mut self, source: &Arc<Source>, path: &Path) -> Result<Game> {
        let load_depth = self.settings.load_depth + 1;
        if load_depth > MAX_LOAD_DEPTH {
            return Err(Diagnostic::new(
                Code::Limit,
                format!("scripts load each other more than {MAX_LOAD_DEPTH} levels deep"),
            ));
        }
        let mut interpreter =
            Interpreter::new(LIBRARY, Settings { load_depth, ..self.settings.beside(path) });
        let host = &mut Confined::new(self.host, path);
        if let Ending::Failed(mut errors) = interpreter.run(source, Mode::File, host) {
            return Err(errors.swap_remove(0));
        }
        let game = interpreter.games.current().cloned();
        game.ok_or_else(|| {
            Diagnostic::new(
                Code::NoPuzzle,
                format!("{} is a script that loads no board", source.name),
            )
        })
    }
}

fn companion(files: &dyn Files, path: &Path) -> Result<Option<Arc<Source>>> {
    files.is_file(path).then(|| files.read_source(path, FileKind::Puzzle)).transpose()
}
