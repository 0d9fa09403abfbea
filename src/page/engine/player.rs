//! The browser's view of a play session: an input goes in, and a frame to show comes out. The game is
//! the caller's, so a page and the playground share this.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::{Value, json};

use super::controls::{KeyPress, buttons, key_help};
use super::overlay::overlay;
use super::{bare, legend, picture};
use crate::formats::{self, Format, SvgOptions};
use crate::game::Game;
use crate::meter::Budget;
use crate::rules::{Board, Cell, Maze};
use crate::session::{Action, Event, Query, QueryResult, Session};

pub(super) const SLIDING: &str =
    "A player slides up, down, left or right until something stops it.";
/// For one search. A phone's tab has little more.
const MEMORY: usize = 512 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PlayerInput {
    /// Asks for a whole frame, and changes nothing.
    Show,
    Key(KeyPress),
    Act(Action),
    /// What [`solve`] made of a frame's query.
    Found(QueryResult),
}

pub(crate) struct BrowserPlayer {
    pub session: Session,
    /// A hash of the picture that the browser has. A large one is sent only when it changes.
    shown: Option<u64>,
}

impl BrowserPlayer {
    pub(crate) const fn new(session: Session) -> Self {
        Self { session, shown: None }
    }

    pub(crate) fn take(&mut self, input: PlayerInput, game: &mut Game) -> Value {
        self.session.follow(game);
        match input {
            PlayerInput::Show => self.shown = None,
            PlayerInput::Key(press) => {
                let action = press
                    .key(game.board())
                    .and_then(|key| self.session.action_for(key, game.board()));
                // A key that is held down makes one move, not many.
                let repeats = |it: &Action| {
                    matches!(it, Action::MoveCursor { .. } | Action::Undo | Action::Redo)
                };
                if let Some(action) = action.filter(|action| !press.repeat || repeats(action)) {
                    self.session.act(action, game);
                }
            }
            PlayerInput::Act(action) => self.session.act(action, game),
            PlayerInput::Found(result) => self.session.hear(result, game),
        }
        self.frame(game)
    }

    fn frame(&mut self, game: &Game) -> Value {
        let (board, events, model) =
            (game.board(), self.session.take_events(), self.session.view(game));
        let puzzle = self.session.puzzle();
        let options = SvgOptions { labels: true, colour: true, ..bare() };
        let (ground, pieces) = match board {
            Board::Maze(maze) => (formats::terrain_svg(maze, &options), pieces(maze)),
            Board::Sudoku(_) => (picture(board, options), Vec::new()),
        };
        let hash = Some(FxBuildHasher.hash_one(&ground));
        let is_new = std::mem::replace(&mut self.shown, hash) != hash;
        let mut rules = Vec::from_iter(board.maze().map(|_| SLIDING.to_owned()));
        rules.extend(model.rules.iter().chain(&model.par_in_words).cloned());
        let legend = legend(puzzle, true);
        // In the dark a picture is shown as a negative, which would spoil an emoji, or a rule's "white dot".
        let keeps_colours = legend.iter().any(|(icon, _)| !icon.is_ascii())
            || rules.iter().any(|rule| rule.contains("white") || rule.contains("black"));
        let query = self.session.query(game).and_then(|Query { board, about }| {
            let board = formats::write(&board, Format::Json).ok()?;
            Some(json!(Query { board, about }).to_string())
        });
        json!({
            "scene": {
                "rows": board.rows(),
                "cols": board.cols(),
                "side": formats::CELL,
                "ground": is_new.then_some(ground),
                "pieces": pieces,
                "overlay": overlay(board, &model, &events),
                "tracks": events.iter().flat_map(tracks).collect::<Vec<_>>(),
                "focus": model.selection.last(),
                "keepsColours": keeps_colours,
                "swipes": board.maze().is_some(),
            },
            "score": model.score,
            "mood": model.verdict.as_ref().map(|(mood, _)| mood),
            "verdict": model.verdict.as_ref().map(|(_, words)| words),
            "news": model.news,
            "about": { "story": board.caption().story(), "rules": rules, "legend": legend },
            "buttons": buttons(puzzle, &model),
            "keys": key_help(puzzle, &model),
            "takesTab": model.can_pick,
            "isThinking": model.is_thinking,
            "isWon": self.session.is_won(game),
            "query": query,
        })
    }
}

/// Answers a frame's query. It may take long, so it is for a worker that can be ended.
pub(crate) fn solve(query: &str) -> Result<Value, String> {
    let Query::<String> { board, about } =
        serde_json::from_str(query).map_err(|it| it.to_string())?;
    let board = formats::read_json(&board).map_err(|error| error.message.clone())?.pop();
    let query = Query { board: board.ok_or("the query has no board")?, about };
    let budget = Budget { memory: MEMORY, ..Budget::default() };
    let result =
        query.run(budget).map_err(|stopped| budget.stop.explain(stopped).message.clone())?;
    Ok(json!(result))
}

/// Each piece's cell, and its sprite.
fn pieces(maze: &Maze) -> Vec<(Cell, String)> {
    let players = maze.players().filter_map(|player| maze.position(player));
    let cells = maze.entities().into_iter().map(|(cell, _)| cell).chain(players);
    cells.map(|cell| (cell, formats::sprite(maze, maze.tile(cell), true))).collect()
}

/// For each piece that slid: its cells from first to last, each with whether it jumped there.
fn tracks(event: &Event) -> Vec<Vec<(Cell, bool)>> {
    let Event::Slid { before, slide } = event else { return Vec::new() };
    let moving = before.tracks(*slide).into_iter().filter(|track| !track.strides.is_empty());
    let cells = moving.map(|track| {
        let entered = track.strides.iter().map(|stride| (stride.to, stride.is_jump));
        [(track.glide.from, false)].into_iter().chain(entered).collect()
    });
    cells.collect()
}
