//! Puzzle files to games, for `load`, `boards` and the command line.

use std::path::Path;
use std::sync::Arc;

use super::confined::Confined;
use super::{LIBRARY, reading, replay};
use crate::diagnostic::{Code, Diagnostic, Source, Span, count};
use crate::formats::{Format, Hint, ReadOptions, Wanted};
use crate::game::Game;
use crate::rules::{Board, Kind};
use crate::runtime::{FileKind, Host, Result, RunMode, RunOutcome, Runtime, Settings};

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
    let message = format!("`{name}` is not a game, or a format that pz reads");
    let help = format!("write one of: {}", names.join(", "));
    Err(Diagnostic::new(Code::UnknownFormat, message).help(help).suggest(name, names))
}

/// The games, and the formats that can be read.
pub(super) fn hint_names() -> Vec<&'static str> {
    [Kind::ALL.map(Kind::name).to_vec(), Format::names(Format::is_readable)].concat()
}

/// What shows that a file is a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScriptMark {
    /// Its name ends in `.pz`.
    Extension,
    /// It starts as a saved game does.
    Header,
    /// It starts with `#!`. That is not enough to have it run when it is opened as a puzzle.
    Shebang,
}

impl ScriptMark {
    pub(crate) fn of(path: &Path, text: &str) -> Option<Self> {
        (has_script_extension(path).then_some(Self::Extension))
            .or(text.starts_with(replay::HEADER).then_some(Self::Header))
            .or(text.starts_with("#!").then_some(Self::Shebang))
    }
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
            let message = format!("{} holds {}", path.display(), count(games.len(), "puzzle"));
            return Err(Diagnostic::new(Code::ManyPuzzles, message)
                .help(format!("pick one by its number: `load boards(\"{name}\")[1]`")));
        }
        Ok(games.swap_remove(0))
    }

    pub(crate) fn boards(&mut self, path: &Path, hint: Hint, wanted: Wanted) -> Result<Vec<Board>> {
        Ok(self.games(path, hint, wanted)?.into_iter().map(Game::into_board).collect())
    }

    /// The first puzzle in a file, whatever follows it, for a course function to play its moves.
    pub(crate) fn first(&mut self, path: &Path, hint: Hint) -> Result<Board> {
        Ok(self.games(path, hint, Wanted::First)?.swap_remove(0).into_board())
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
        let mark = ScriptMark::of(path, &source.text).filter(|&it| it != ScriptMark::Shebang);
        if hint.format.map_or(mark.is_some(), |format| format == Format::Script) {
            let mut game = self.run(source, path)?;
            game.origin = origin;
            let lacks_moves = wanted == Wanted::First && game.board().listed_moves() == 0;
            return if lacks_moves { Err(no_moves(source, &[])) } else { Ok(vec![game]) };
        }
        let companions = &|name: &str| {
            let (files, path) = (self.host.files(), Path::new(name));
            files.is_file(path).then(|| files.read_source(path, FileKind::Puzzle)).transpose()
        };
        let watch = &|progress| self.host.progress(Some(progress));
        let options = ReadOptions { hint, wanted, companions, stop: &self.settings.stop, watch };
        let reading = reading::read(source, options, u64::MAX);
        self.host.progress(None);
        let reading = reading.map_err(|error| {
            let is_placed = !error.labels.is_empty() || options.stop.is_requested();
            if is_placed { error } else { error.label_in(source, Span::default(), "in this file") }
        })?;
        let has_moves = reading.has_move_list || reading.boards[0].listed_moves() > 0;
        if wanted == Wanted::First && !has_moves {
            return Err(no_moves(source, &reading.warnings));
        }
        self.warnings.extend(reading.warnings);
        Ok(reading.boards.into_iter().map(|board| Game::new(board, origin.clone())).collect())
    }

    /// Runs a script in confinement, and takes the game that it leaves.
    pub(super) fn run(&mut self, source: &Arc<Source>, path: &Path) -> Result<Game> {
        let load_depth = self.settings.load_depth + 1;
        if load_depth > MAX_LOAD_DEPTH {
            let message = format!("scripts load each other more than {MAX_LOAD_DEPTH} levels deep");
            return Err(Diagnostic::new(Code::Limit, message));
        }
        let mut interpreter =
            Runtime::new(LIBRARY, Settings { load_depth, ..self.settings.beside(path) });
        let host = &mut Confined::new(self.host, path);
        if let RunOutcome::Failed(mut errors) = interpreter.run(source, RunMode::File, host) {
            return Err(errors.swap_remove(0));
        }
        let message = format!("{} is a script that loads no board", source.name);
        interpreter.games.current().cloned().ok_or_else(|| Diagnostic::new(Code::NoPuzzle, message))
    }
}

/// The error for a course function that has no list of moves to play, not even an empty one.
fn no_moves(source: &Source, warnings: &[Diagnostic]) -> Diagnostic {
    let missing = warnings.iter().find(|warning| warning.code == Code::MissingMoves);
    let message = missing.map_or(format!("{} has no moves", source.name), |it| it.message.clone());
    Diagnostic::new(Code::BadFile, message)
        .help("a course function plays the moves in a tuple, or in the files beside a CSV grid")
}
