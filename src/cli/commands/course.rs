//! `pz course` and `pz cases`.

use std::path::Path;

use crate::cli::arguments::Cases;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::formats::{self, Format, Hint};
use crate::game::{Game, narrate};
use crate::rules::CourseFunction;
use crate::runtime::{Host, Result};
use crate::tools::course::Plan;

pub fn play(
    function: CourseFunction,
    path: &Path,
    hint: Hint,
    console: &mut Console,
) -> Result<u8> {
    let start = console.load(|loader| loader.first(path, hint))?;
    let mut traced = console.settings.trace.then(|| Game::new(start.clone(), None));
    let result = function.play(&start, |played| {
        if let Some(game) = &mut traced {
            game.play(played.as_move());
            console.trace(&narrate(game));
        }
    });
    let result = result.ok_or_else(|| {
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
        .help(format!(
            "its functions are {}",
            crate::diagnostic::one_of(fitting.map(CourseFunction::name), "and")
        ))
    })?;
    console.print(&formats::write(&result, Format::Result)?).map(|()| status::SUCCESS)
}

pub fn write_cases(plan: Plan, number: usize, folder: &Path, console: &mut Console) -> Result<u8> {
    for index in 0..number {
        console.settings.stop.check()?;
        console.progress.update(format_args!("case {} of {number}", index + 1));
        let (case, path) = (plan.case(&plan.board(index))?, folder.join(plan.file_name(index)));
        console.files().write_bytes(&path, case.input.as_bytes())?;
        console.files().write_bytes(&path.with_extension("solution"), case.answer.as_bytes())?;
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
