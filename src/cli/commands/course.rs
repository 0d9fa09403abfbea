//! `pz course`.

use std::path::Path;

use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::formats::{self, Format, Hint};
use crate::game::{Game, narrate};
use crate::library::check_course;
use crate::rules::{Board, CourseFunction};
use crate::runtime::{Host, Result};

pub(crate) fn play(
    function: CourseFunction,
    path: &Path,
    hint: Hint,
    console: &mut Console,
) -> Result<u8> {
    let start = console.load(|loader| loader.first(path, hint))?;
    check_course(&start)?;
    if console.settings.trace {
        tell_moves(function, &start, |line| console.trace(&line));
    }
    let result = function.result(&start).ok_or_else(|| {
        let fits = |other: &CourseFunction| other.is_for_mazes() != function.is_for_mazes();
        let fitting = CourseFunction::ALL.into_iter().filter(fits).map(CourseFunction::name);
        let (path, game, name) = (path.display(), start.kind().name(), function.name());
        Diagnostic::new(
            Code::WrongGame,
            format!("{path} holds a {game}, which {name} does not play"),
        )
        .help(format!("the functions for a {game} are {}", one_of(fitting, "and")))
    })?;
    console.print(&formats::write(&result, Format::Result)?).map(|()| status::SUCCESS)
}

/// Hands `hear` a line on each move that the function plays.
pub(crate) fn tell_moves(function: CourseFunction, start: &Board, mut hear: impl FnMut(String)) {
    let mut game = Game::new(start.clone(), None);
    function.play(start, |played| {
        game.play(played.as_move());
        hear(narrate(&game));
    });
}
