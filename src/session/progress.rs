//! What is kept of a puzzle between sittings: the best result, and the whole journal, so that undo
//! and redo go on where they were. The terminal and pages store the same record.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::grid::placement;
use super::{Par, Session};
use crate::diagnostic::{count, joined};
use crate::game::{Game, Mark, Step};
use crate::rules::{Board, Cell, Direction, Edit, Move, Player, Slide};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedProgress {
    pub(super) best: Option<BestResult>,
    pub(super) par: Option<usize>,
    /// Each is its steps, with spaces between: `1u` slides p1 up, `r1c2=3` places and `r1c2=0`
    /// erases, `r1c2~3` and `r1c2^3` switch a centre and a corner mark, and `restart` starts again.
    pub(super) actions: Vec<String>,
    /// How many of the last actions are undone.
    undone: usize,
    hinted: BTreeSet<usize>,
    against: Vec<u8>,
}

/// A win. Any without hints is better than any with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct BestResult {
    pub helped: bool,
    pub moves: usize,
}

/// How far a player has come with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Achievement {
    Untouched,
    Begun,
    Solved,
    AtPar,
}

impl SavedProgress {
    /// With a phrase that says so, such as "solved in 9 moves, par 7".
    pub(crate) fn achievement(&self) -> (Achievement, String) {
        match self.best {
            None if self.actions.len() > self.undone => (Achievement::Begun, "begun".into()),
            None => (Achievement::Untouched, String::new()),
            Some(BestResult { helped: false, moves })
                if self.par.is_some_and(|par| moves <= par) =>
            {
                (Achievement::AtPar, "solved at par".into())
            }
            Some(BestResult { helped, moves }) => {
                let par = self.par.map(|par| format!(", par {par}")).unwrap_or_default();
                let help = if helped { ", helped by hints" } else { "" };
                (Achievement::Solved, format!("solved in {}{par}{help}", count(moves, "move")))
            }
        }
    }
}

impl Session {
    pub(super) fn note_result(&mut self, game: &Game) {
        let helped = self.hinted.contains(&self.attempt(game));
        let result = self.is_won(game).then(|| BestResult { helped, moves: self.moves(game) });
        self.best = self.best.into_iter().chain(result).min();
    }

    pub(crate) fn progress(&self, game: &Game) -> SavedProgress {
        let (done, mut actions, mut undone) = (game.steps().len(), Vec::<String>::new(), 0);
        for index in self.start..done + game.redoable() {
            let words = spell(&game.steps()[index], game.board());
            match actions.last_mut().filter(|_| game.is_joined(index)) {
                Some(action) => *action += &format!(" {words}"),
                None => {
                    actions.push(words);
                    undone += usize::from(index >= done);
                }
            }
        }
        SavedProgress {
            best: self.best,
            par: self.par.and_then(Par::moves),
            actions,
            undone,
            hinted: self.hinted.clone(),
            against: self.options.against.iter().map(|player| player.number()).collect(),
        }
    }

    /// Goes on from stored progress, which an earlier sitting or another window has left.
    pub(crate) fn resume(&mut self, stored: &SavedProgress, game: &mut Game) {
        self.best = self.best.into_iter().chain(stored.best).min();
        self.par = self.par.or(stored.par.map(Par::Known));
        self.hinted.clone_from(&stored.hinted);
        let against = stored.against.iter().filter_map(|&number| Player::new(number.into()));
        self.options.against = against.filter(|_| self.offers_opponent()).collect();
        let own = self.progress(game);
        if (&own.actions, own.undone) == (&stored.actions, stored.undone) {
            return;
        }
        game.undo(game.steps().len() - self.start);
        game.forget_undone();
        let mut done = None;
        for (index, action) in stored.actions.iter().enumerate() {
            if stored.actions.len() - index == stored.undone {
                done = Some(game.steps().len());
            }
            replay(action, self.start, game);
        }
        game.undo(done.map_or(0, |done| game.steps().len() - done));
        self.changed(game, String::new());
    }
}

fn spell(step: &Step, board: &Board) -> String {
    let mark =
        |it: &Mark| format!("{}{}{}", it.cell, if it.is_corner { '^' } else { '~' }, it.value);
    match (step, board) {
        (Step::Move(played), _) => match (played.as_move(), board) {
            (Move::Slide(Slide { player, direction }), _) => {
                format!("{}{}", player.number(), direction.letter())
            }
            (Move::Place(it), Board::Sudoku(grid))
                if let Some(cell) = it.address.cell_in(grid.shape()) =>
            {
                format!("{cell}={}", it.value)
            }
            _ => String::new(),
        },
        (Step::Edit(edited), _) if let Edit::Erase(cell) = edited.edit => format!("{cell}=0"),
        (Step::Edit(_), _) => String::new(),
        (Step::Marks(marks), _) => joined(marks.iter().map(mark), " "),
        (Step::Restart { .. }, _) => "restart".into(),
    }
}

/// Takes an action's steps again. A word that does not fit the board is passed over.
pub(super) fn replay(action: &str, start: usize, game: &mut Game) {
    let (first, mut marks) = (game.steps().len(), Vec::new());
    for word in action.split(' ') {
        if word == "restart" {
            game.restart(start);
        } else if let &[number @ b'1'..=b'9', letter] = word.as_bytes() {
            let slide =
                Player::new((number - b'0').into()).zip(Direction::from_letter(letter.into()));
            if let Some((player, direction)) = slide {
                game.play(Move::Slide(Slide { player, direction }));
            }
        } else if let Some((cell, value)) = word.split_once(['=', '~', '^'])
            && let (Some(cell), Ok(value)) = (Cell::named(cell), value.parse::<u8>())
            && let Board::Sudoku(grid) = game.board()
            && game.board().contains(cell)
        {
            match word.contains('=') {
                true if value == 0 => drop(game.edit(Edit::Erase(cell))),
                true => game.play(placement(cell, value)),
                false if grid.is_value(value) => {
                    marks.push(Mark { cell, is_corner: word.contains('^'), value });
                }
                false => {}
            }
        }
    }
    if !marks.is_empty() {
        game.toggle_marks(&marks);
    }
    game.join_from(first);
}
