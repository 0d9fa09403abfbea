//! The words around the board.

use super::layout::Page;
use super::par::Par;
use super::{Key, Result, Session};
use crate::diagnostic::{count, joined, one_of};
use crate::game::Game;
use crate::picture::{self, Colour, Line, Look, Scene, player_look};
use crate::rules::{Board, Clue, Direction, Ending, Maze, Mode, Sudoku};

const GOOD: Look = Look::BOLD.coloured(Colour::Green);
const BAD: Look = Look::BOLD.coloured(Colour::Red);
/// In milliseconds.
const TIME_TO_SEE_A_WIN: u64 = 900;

impl Session<'_> {
    pub(super) fn show(&mut self, game: &Game) -> Result {
        let mut scene = Scene::new(game.board(), game.steps().last().filter(|_| self.shows_step));
        scene.overlay = self.overlay.clone();
        if self.hint.is_none() {
            scene.overlay.lit = self.clues_at_cursor().flat_map(Clue::cells).copied().collect();
        }
        scene.overlay.marks.clone_from(&game.marks);
        scene.overlay.cursor = match game.board() {
            Board::Maze(maze) => maze.position(self.mover(maze)).filter(|_| !maze.is_over()),
            Board::Sudoku(_) => Some(self.cursor),
        };
        self.show_scene(game, &scene)
    }

    pub(super) fn show_scene(&mut self, game: &Game, scene: &Scene<'_>) -> Result {
        let lines;
        (lines, self.view) = self.page(game).around(scene, self.screen.size());
        self.screen.show(&lines)
    }

    /// Shows for a moment that the script's own win has come.
    pub(crate) fn celebrate(&mut self, game: &Game) -> Result {
        self.news = GOOD.on("Done! ") + self.news.clone();
        self.show(game)?;
        self.screen.wait(TIME_TO_SEE_A_WIN);
        Ok(())
    }

    /// The story, the key and the controls on a page of their own, until a key is pressed.
    pub(super) fn explain(&self, game: &Game) -> Result {
        let mut top: usize = 0;
        loop {
            let (width, height) = self.screen.size();
            let (all, room) = (self.page(game).in_full(width), height.saturating_sub(1));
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

    fn page(&self, game: &Game) -> Page {
        let (board, caption) = (game.board(), game.board().caption());
        let title = self.options.heading.as_deref().or(caption.title()).or(game.origin.as_deref());
        let news = match self.verdict(game) {
            Some(verdict) => verdict + "  " + self.news.clone(),
            None if self.news.width() == 0 => joined(
                self.clues_at_cursor().map(|clue| format!("{} {}", clue.name(), clue.demand())),
                "; ",
            )
            .into(),
            None => self.news.clone(),
        };
        Page {
            title: Look::BOLD.on(title.unwrap_or(board.kind().name())),
            score: self.score(game),
            story: caption.story().unwrap_or_default().into(),
            key: self.key(),
            news,
            controls: self.controls(board),
        }
    }

    /// Those that characters can't draw, and that therefore light up under the cursor.
    fn clues_at_cursor(&self) -> impl Iterator<Item = &Clue> {
        let clues = match &self.puzzle {
            Board::Sudoku(grid) => picture::undrawn_clues(grid),
            Board::Maze(_) => Vec::new(),
        };
        clues.into_iter().filter(|clue| clue.cells().contains(&self.cursor))
    }

    /// The rules, and what the tiles or clues mean.
    fn key(&self) -> Vec<Line> {
        let key = picture::key(&self.puzzle).into_iter();
        let maze = match &self.puzzle {
            Board::Maze(maze) => maze,
            Board::Sudoku(grid) => {
                // These tell of the units and the signs; the rest are for a drawing with every clue.
                let rules =
                    grid.rules_in_words().into_iter().take(1 + usize::from(grid.has_signs()));
                return rules.map(Line::from).chain(key).collect();
            }
        };
        // The aim comes first, and last the moves that are left, of which the score tells.
        let mut rules = maze.key().rules;
        rules.truncate(rules.len() - usize::from(maze.rules().within.is_some()));
        if !self.options.against.is_empty() {
            rules.push(format!("The computer moves {}.", one_of(&self.options.against, "and")));
        }
        let rules = rules.into_iter().skip(self.options.has_own_win.into());
        rules.map(Line::from).chain(key).collect()
    }

    fn score(&self, game: &Game) -> Line {
        let mut score = Line::from(format!("moves {}", self.moves(game)));
        match self.par {
            Par::Known(par) => score += format!(", par {par}"),
            Par::Unsolvable => score += ", no solution",
            Par::Sought { .. } | Par::Unknown => {}
        }
        if let Some(left) = game.board().maze().and_then(|maze| maze.rules().within) {
            score += format!(", {left} left");
        }
        // The cursor's brackets may leave no room for all of a cell's marks.
        if let Some(marks) = game.marks.get(&self.cursor).filter(|marks| marks.len() > 1) {
            score += format!("   {} marked {}", self.cursor, joined(marks, " "));
        }
        score
    }

    fn verdict(&self, game: &Game) -> Option<Line> {
        let ending = game.board().maze().and_then(Maze::ending);
        let moves = self.moves(game);
        Some(match ending {
            _ if !game.board().is_over() => return None,
            Some(Ending::Won(winner)) if self.options.against.contains(&winner) => {
                BAD.on("The computer wins.")
            }
            Some(Ending::Fell(player)) if self.options.against.contains(&player) => {
                GOOD.on("The computer fell.")
            }
            Some(Ending::Fell(_) | Ending::OutOfMoves) => BAD.on("Lost."),
            Some(Ending::NoGoal) => "This maze has no goal.".into(),
            _ if self.options.has_own_win => "The game is over.".into(),
            _ if !self.options.against.is_empty() => GOOD.on("You win!"),
            Some(Ending::Won(_)) | None => match self.par() {
                Some(par) if moves <= par => GOOD.on("★ Solved at par!"),
                Some(par) => GOOD.on(format!("Solved, {} over par.", count(moves - par, "move"))),
                None => GOOD.on("Solved!"),
            },
        })
    }

    fn controls(&self, board: &Board) -> Vec<Line> {
        let mut controls = match board {
            _ if board.is_over() => {
                vec![Line::from("The game is over."), control("Enter", "goes on")]
            }
            Board::Maze(maze) => self.maze_controls(maze),
            Board::Sudoku(sudoku) => self.grid_controls(sudoku),
        };
        controls.push(control("Esc", "leaves"));
        if !board.is_over() {
            controls.extend([control("?", "hint"), control("!", "check")]);
        }
        controls.extend([
            control("u", "undo"),
            control("r", "redo"),
            control("R", "restart"),
            control("F1", "help"),
        ]);
        controls
    }

    fn maze_controls(&self, maze: &Maze) -> Vec<Line> {
        let mover = self.mover(maze);
        let lead = if self.options.against.contains(&mover) {
            "The computer moves ".into()
        } else {
            control("Arrows", "slide ")
        };
        let can_pick = maze.rules().mode == Mode::Team && maze.players().nth(1).is_some();
        let pick = can_pick.then(|| control("Tab", "picks who moves"));
        [lead + player_look(mover).on(mover.to_string())].into_iter().chain(pick).collect()
    }

    fn grid_controls(&self, sudoku: &Sudoku) -> Vec<Line> {
        let values = match sudoku.size() as u32 {
            size @ ..=9 => format!("1-{size}"),
            size => format!("1-9 a-{}", char::from_digit(size, 36).unwrap_or('z')),
        };
        let (entry, switch) = if self.is_pencilling {
            (Look::BOLD.on(values) + " " + Look::BOLD.inverted().on("PENCIL"), "values")
        } else {
            (control(&values, "place"), "pencil")
        };
        vec![
            control("Arrows", "move"),
            entry,
            control("Space", switch),
            control("Del", "clear"),
            control("*", "all marks"),
        ]
    }
}

pub(crate) fn control(key: &str, effect: &str) -> Line {
    Look::BOLD.on(key) + format!(" {effect}")
}
