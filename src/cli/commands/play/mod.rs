//! `pz play`: the list of levels, and the loop that plays one and keeps its progress.

mod progress;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use progress::ProgressFile;

use crate::cli::arguments::ReadArguments;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::formats::Wanted;
use crate::game::Game;
use crate::meter::Budget;
use crate::play::menu::{self, MenuEntry};
use crate::play::{Exit, Screen, TerminalPlayer};
use crate::rules::Board;
use crate::runtime::{Host, Result};
use crate::session::{Achievement, Action, PlayOptions, Session, identity};

const CAMPAIGN: &str = include_str!("../../../campaign.txt");

struct Level {
    board: Board,
    title: String,
    /// What its progress is kept under.
    key: String,
}

pub(crate) fn run(files: &[PathBuf], reading: &ReadArguments, console: &mut Console) -> Result<u8> {
    let levels = levels(files, reading, console)?;
    let screen = console.screen().ok_or_else(|| {
        Diagnostic::new(Code::Usage, "`pz play` needs a terminal that can redraw")
            .help("`pz solve` prints the answers instead")
    })??;
    let budget = console.settings.budget();
    let title = match files {
        [] => "The pz campaign".into(),
        [file] => file.display().to_string(),
        _ => format!("{} files", files.len()),
    };
    let mut progress = ProgressFile::open();
    progress.catch_up();
    let is_open = |level: &Level| progress.get(level).achievement().0 < Achievement::Solved;
    let (mut at, mut news) = (levels.iter().position(is_open).unwrap_or(0), "");
    loop {
        progress.catch_up();
        let entries: Vec<MenuEntry<'_>> = levels
            .iter()
            .map(|level| MenuEntry {
                title: &level.title,
                achievement: progress.get(level).achievement(),
            })
            .collect();
        let Some(chosen) = menu::choose(
            &*screen,
            &title,
            &entries,
            progress.warning().as_deref().unwrap_or(news),
            at,
        )?
        else {
            return Ok(status::SUCCESS);
        };
        (at, news) = (chosen, "");
        loop {
            let heading = format!("{}/{} {}", at + 1, levels.len(), levels[at].title);
            if !play(&levels[at], heading, &mut progress, &*screen, budget)? {
                break;
            }
            if at + 1 == levels.len() {
                news = "That was the last one. Well played!";
                break;
            }
            at += 1;
        }
    }
}

fn levels(files: &[PathBuf], reading: &ReadArguments, console: &mut Console) -> Result<Vec<Level>> {
    let (hint, mut levels) = (reading.hint()?, Vec::new());
    if files.is_empty() {
        let (name, source) = (Path::new("campaign"), Source::new("campaign", CAMPAIGN));
        let games = console.load(|loader| loader.games_in(&source, name, Default::default()))?;
        levels.extend(levels_of(games.into_iter().map(Game::into_board).collect(), name));
    }
    for file in files {
        levels.extend(levels_of(
            console.load(|loader| loader.boards(file, hint, Wanted::Puzzles))?,
            file,
        ));
    }
    Ok(levels)
}

fn levels_of(boards: Vec<Board>, file: &Path) -> impl Iterator<Item = Level> {
    let (name, is_alone) = (file.file_name().unwrap_or_default().display(), boards.len() == 1);
    boards.into_iter().zip(1..).map(move |(board, number)| {
        let untitled =
            || if is_alone { name.to_string() } else { format!("{name}, puzzle {number}") };
        let title = board.caption().title().map_or_else(untitled, str::to_owned);
        Level { key: identity(&board), title, board }
    })
}

/// Plays one level, and tells whether the player won it and wants the next.
fn play(
    level: &Level,
    heading: String,
    progress: &mut ProgressFile,
    screen: &dyn Screen,
    budget: Budget<'_>,
) -> Result<bool> {
    let mut game = Game::new(level.board.clone(), None);
    let mut session = Session::new(&game, PlayOptions::default());
    progress.update(level, |stored| {
        session.resume(stored, &mut game);
        if session.is_won(&game) {
            session.act(Action::Restart, &mut game);
        }
        session.progress(&game)
    });
    let mut player = TerminalPlayer::new(session, screen, budget);
    player.heading = Some(heading);
    loop {
        player.warning = progress.trouble();
        let stimulus = match player.wait(&game)? {
            ControlFlow::Continue(stimulus) => stimulus,
            ControlFlow::Break(exit) => {
                return Ok(exit == Exit::WentOn && player.session.is_won(&game));
            }
        };
        // Every key acts on the game as it is stored, which another window may have played on.
        progress.update(level, |stored| {
            player.session.resume(stored, &mut game);
            player.take(stimulus, &mut game);
            player.session.progress(&game)
        });
    }
}
