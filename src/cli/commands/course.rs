//! `pz course` and `pz cases`.

use std::path::Path;

use crate::cli::arguments::Cases;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, count, one_of};
use crate::formats::{self, Format, Hint};
use crate::game::{Game, narrate};
use crate::library::check_course;
use crate::rules::{Board, CourseFunction};
use crate::runtime::{Host, Result};
use crate::tools::course::Plan;

pub fn play(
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
        let fitting = CourseFunction::ALL
            .into_iter()
            .filter(|other| other.is_for_mazes() != function.is_for_mazes());
        Diagnostic::new(
            Code::WrongGame,
            format!(
                "{} holds a {}, which {} does not play",
                path.display(),
                start.kind().name(),
                function.name()
            ),
        )
        .help(format!("its functions are {}", one_of(fitting.map(CourseFunction::name), "and")))
    })?;
    console.print(&formats::write(&result, Format::Result)?).map(|()| status::SUCCESS)
}

/// Hands `hear` a line on each move that the function plays.
pub fn tell_moves(function: CourseFunction, start: &Board, mut hear: impl FnMut(String)) {
    let mut game = Game::new(start.clone(), None);
    function.play(start, |played| {
        game.play(played.as_move());
        hear(narrate(&game));
    });
}

pub fn write_cases(plan: Plan, number: usize, folder: &Path, console: &mut Console) -> Result<u8> {
    for index in 0..number {
        console.settings.stop.check()?;
        console.progress.update(format_args!("case {} of {number}", index + 1));
        plan.case(&plan.board(index))?
            .save(&folder.join(plan.file_name(index)), console.files())?;
    }
    console.tell(&format!(
        "wrote {} with answers to {}\n",
        count(number, "case"),
        folder.display()
    ));
    Ok(status::SUCCESS)
}

impl Cases {
    pub(super) fn plan(&self) -> Result<Plan> {
        Plan { function: self.function, seed: self.seed, size: self.size, players: self.players }
            .check()
    }
}
