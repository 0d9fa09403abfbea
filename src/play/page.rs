//! The view model as a page of the terminal: the board, and the words around it.

use super::layout::Page;
use super::{Key, Result, TerminalPlayer};
use crate::diagnostic::joined;
use crate::game::Game;
use crate::picture::{self, Colour, Line, Look, Scene, player_look};
use crate::rules::{Board, Clue, Direction};
use crate::session::{Mood, PencilMode, ViewModel};

const GOOD: Look = Look::BOLD.coloured(Colour::Green);
const BAD: Look = Look::BOLD.coloured(Colour::Red);
/// In milliseconds.
const TIME_TO_SEE_A_WIN: u64 = 900;

impl TerminalPlayer<'_> {
    pub(super) fn show_board(&mut self, game: &Game, model: &ViewModel) -> Result {
        let mut scene = Scene::new(game.board(), game.steps().last().filter(|_| self.shows_step));
        let overlay = &mut scene.overlay;
        overlay.cursor = model.selection.last().copied();
        overlay.focus = self.focus.or(model
            .lit
            .first()
            .copied()
            .filter(|_| !overlay.cursor.is_some_and(|cursor| model.lit.contains(&cursor))));
        overlay.wrong.clone_from(&model.wrong);
        overlay.lit.clone_from(&model.lit);
        if model.lit.is_empty() {
            overlay.lit.extend(clues_at_cursor(game.board(), model).flat_map(Clue::cells));
        }
        for mark in &model.marks {
            overlay.marks.entry(mark.cell).or_default().insert(mark.value);
        }
        self.show_scene(game, model, &scene)
    }

    pub(super) fn show_scene(
        &mut self,
        game: &Game,
        model: &ViewModel,
        scene: &Scene<'_>,
    ) -> Result {
        let lines;
        (lines, self.view) = self.page(game, model).around(scene, self.screen.size());
        self.screen.show(&lines)
    }

    /// Shows for a moment that the script's own win has come.
    pub(crate) fn celebrate(&mut self, game: &Game) -> Result {
        self.show(game)?;
        let verdict = Some((Mood::Good, "Done!".into()));
        self.show_board(game, &ViewModel { verdict, ..self.session.view(game) })?;
        self.screen.wait(TIME_TO_SEE_A_WIN);
        Ok(())
    }

    /// The story, the key and the controls on a page of their own, until a key is pressed.
    pub(super) fn explain(&self, game: &Game) -> Result {
        let (mut top, mut model) = (0_usize, self.session.view(game));
        model.rules.extend(model.par_in_words.take());
        loop {
            let (width, height) = self.screen.size();
            let (all, room) = (self.page(game, &model).in_full(width), height.saturating_sub(1));
            top = top.min(all.len().saturating_sub(room));
            let mut lines: Vec<Line> = all.into_iter().skip(top).take(room).collect();
            lines.resize(room, Line::default());
            lines.push(control("Any key", "goes back") + "  " + control("↑↓", "scroll"));
            self.screen.show(&lines)?;
            match self.screen.read()? {
                Some(Key::Arrow(Direction::Up) | Key::Scroll(Direction::Up)) => {
                    top = top.saturating_sub(1);
                }
                Some(Key::Arrow(Direction::Down) | Key::Scroll(Direction::Down)) => top += 1,
                Some(_) => return Ok(()),
                None => {}
            }
        }
    }

    fn page(&self, game: &Game, model: &ViewModel) -> Page {
        let (board, caption) = (game.board(), game.board().caption());
        let title = self.heading.as_deref().or(caption.title()).or(game.origin.as_deref());
        let mut news = Line::from(&*model.news);
        match &model.verdict {
            _ if model.is_thinking => news += " any key stops that.",
            Some((Mood::Good, words)) => news = GOOD.on(words) + "  " + news,
            Some((Mood::Bad, words)) => news = BAD.on(words) + "  " + news,
            Some((Mood::Neutral, words)) => news = Line::from(&**words) + "  " + news,
            None if model.news.is_empty() => {
                let told = |clue: &Clue| format!("{} {}", clue.name(), clue.demand());
                news = joined(clues_at_cursor(board, model).map(told), "; ").into();
            }
            None => {}
        }
        if let Some(warning) = &self.warning {
            news += Line::from("  ") + BAD.on(warning);
        }
        // The cursor's brackets may leave no room for all of a cell's marks.
        let here = model.marks.iter().filter(|mark| Some(&mark.cell) == model.selection.last());
        let score = match &here.collect::<Vec<_>>()[..] {
            marks @ [first, _, ..] => {
                let values = joined(marks.iter().map(|mark| mark.value), " ");
                format!("{}   {} marked {values}", model.score, first.cell)
            }
            _ => model.score.clone(),
        };
        // A grid's rules for its clues speak of a picture, and the terminal has its own key to them.
        let told = match board {
            Board::Sudoku(grid) if grid.has_clues() => 1 + usize::from(grid.has_signs()),
            _ => usize::MAX,
        };
        let mut key = Vec::from_iter(model.rules.iter().take(told).map(|it| Line::from(&**it)));
        // A maze's tiles come right after its aim, so that a small window cuts the reactions instead.
        let at = key.len().min(if board.maze().is_some() { 1 } else { usize::MAX });
        key.splice(at..at, picture::key(self.session.puzzle()));
        Page {
            title: Look::BOLD.on(title.unwrap_or(board.kind().name())),
            score: score.into(),
            story: caption.story().unwrap_or_default().into(),
            key,
            news,
            controls: controls(board, model),
        }
    }
}

/// Those that characters can't draw, and that therefore light up under the cursor.
fn clues_at_cursor<'a>(board: &'a Board, model: &ViewModel) -> impl Iterator<Item = &'a Clue> {
    let clues = match board {
        Board::Sudoku(grid) => picture::undrawn_clues(grid),
        Board::Maze(_) => Vec::new(),
    };
    clues.into_iter().filter(|clue| model.selection.iter().any(|at| clue.cells().contains(at)))
}

fn controls(board: &Board, model: &ViewModel) -> Vec<Line> {
    let mut controls = match model.mover {
        _ if board.is_over() => vec![Line::from("The game is over."), control("Enter", "goes on")],
        Some(mover) => {
            let lead = match model.is_computers_turn {
                true => "The computer moves ".into(),
                false => control("Arrows", "slide "),
            };
            let pick = model.can_pick.then(|| control("Tab", "picks who moves"));
            [lead + player_look(mover).on(mover.to_string())].into_iter().chain(pick).collect()
        }
        None => grid_controls(board.rows(), model.pencil),
    };
    controls.push(control("Esc", "leaves"));
    if !board.is_over() {
        controls.extend([control("?", "hint"), control("!", "check")]);
    }
    controls.extend([control("u", "undo"), control("r", "redo"), control("R", "restart")]);
    controls.extend(model.opponent.map(|_| control("c", "computer")));
    controls.push(control("F1", "help"));
    controls
}

fn grid_controls(size: usize, pencil: PencilMode) -> Vec<Line> {
    let values = match size as u32 {
        size @ ..=9 => format!("1-{size}"),
        size => format!("1-9 a-{}", char::from_digit(size, 36).unwrap_or('z')),
    };
    let (entry, switch) = match pencil {
        PencilMode::Off => (control(&values, "place"), "pencil"),
        _ => (Look::BOLD.on(values) + " " + Look::BOLD.inverted().on("PENCIL"), "values"),
    };
    vec![
        control("Arrows", "move"),
        entry,
        control("Space", switch),
        control("Del", "clear"),
        control("*", "all marks"),
    ]
}

pub(crate) fn control(key: &str, effect: &str) -> Line {
    Look::BOLD.on(key) + format!(" {effect}")
}
