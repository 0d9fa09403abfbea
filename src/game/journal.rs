use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::memo::Memo;
use crate::rules::{Board, Caption, Cell, Edit, EditError, Edited, Move, Played};

/// The values that a player has noted in each cell of a grid.
pub(crate) type PencilMarks = BTreeMap<Cell, BTreeSet<u8>>;

/// One thing that can be undone, whether or not it changed the board.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Move(Played),
    Edit(Box<Edited>),
}

impl Step {
    /// Takes this step again, on a board that is as it was the first time.
    pub(crate) fn repeat(&self, board: &mut Board) {
        let came_out_the_same = match self {
            Self::Move(played) => board.play(played.as_move()) == Some(*played),
            Self::Edit(edited) => board.edit(edited.edit.clone()).is_ok(),
        };
        debug_assert!(came_out_the_same);
    }
}

/// A board, and the steps that led to it. Steps hold differences, so a long game stays small.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    board: Board,
    /// The file that the board came from.
    pub origin: Option<Rc<str>>,
    /// Only `play` makes and reads these. They are no steps.
    pub marks: PencilMarks,
    /// Shared, so that a test's copy of a long game costs nothing until it moves.
    steps: Rc<Vec<Step>>,
    /// How many of the steps stand; the rest can be redone.
    done: usize,
    /// How often a step has been taken, undone or redone.
    changes: u64,
    /// What a script has read of the steps that stand.
    pub steps_memo: Memo,
    /// Likewise, of the board's `moves`.
    pub moves_memo: Memo,
}

impl Game {
    /// Keeps the journal within 2 GiB.
    pub(crate) const MAX_STEPS: usize = 50_000_000;

    pub(crate) fn new(board: Board, origin: Option<Rc<str>>) -> Self {
        Self {
            board,
            origin,
            marks: PencilMarks::new(),
            steps: Rc::default(),
            done: 0,
            changes: 0,
            steps_memo: Memo::default(),
            moves_memo: Memo::default(),
        }
    }

    pub(crate) const fn board(&self) -> &Board {
        &self.board
    }

    /// Gives the board the `moves` of another of the same game. That is no step.
    pub(crate) fn adopt_moves(&mut self, other: &Board) {
        self.moves_memo.keep(0);
        match (&mut self.board, other) {
            (Board::Maze(ours), Board::Maze(theirs)) => ours.moves = theirs.moves.clone(),
            (Board::Sudoku(ours), Board::Sudoku(theirs)) => ours.moves = theirs.moves.clone(),
            _ => {}
        }
    }

    /// Adds those of the other's `moves` that come after the first `skipped`.
    pub(crate) fn add_moves(&mut self, other: &Board, skipped: usize) {
        match (&mut self.board, other) {
            (Board::Maze(ours), Board::Maze(theirs)) => ours.moves.extend(&theirs.moves[skipped..]),
            (Board::Sudoku(ours), Board::Sudoku(theirs)) => {
                ours.moves.extend(&theirs.moves[skipped..]);
            }
            _ => {}
        }
    }

    /// That is no step either.
    pub(crate) fn set_caption(&mut self, caption: Caption) {
        self.board.set_caption(caption);
    }

    /// The steps that stand, oldest first.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps[..self.done]
    }

    /// The moves among them.
    pub(crate) fn history(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.steps().iter().filter_map(|step| match step {
            Step::Move(played) => Some(played),
            Step::Edit(_) => None,
        })
    }

    pub(super) const fn changes(&self) -> u64 {
        self.changes
    }

    pub(crate) fn redoable(&self) -> usize {
        self.steps.len() - self.done
    }

    /// The game as it was `count` steps ago.
    pub(crate) fn undone(&self, count: usize) -> Self {
        let mut game = self.clone();
        game.undo(count);
        game
    }

    pub(crate) fn into_board(self) -> Board {
        self.board
    }

    /// Tries a move. `None` if it belongs to the other game or to a player who may not move.
    #[inline]
    pub(crate) fn play(&mut self, attempt: Move) -> Option<Played> {
        let played = self.board.play(attempt)?;
        self.record(Step::Move(played));
        Some(played)
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        let edited = self.board.edit(edit)?;
        self.record(Step::Edit(Box::new(edited)));
        Ok(())
    }

    /// Takes back up to `count` steps.
    pub(crate) fn undo(&mut self, count: usize) {
        for step in self.steps[..self.done].iter().rev().take(count) {
            match step {
                Step::Move(played) => self.board.take_back(played),
                Step::Edit(edited) => self.board.restore(edited),
            }
            self.done -= 1;
            self.changes += 1;
        }
        self.steps_memo.keep(self.done);
    }

    /// Takes up to `count` undone steps again.
    pub(crate) fn redo(&mut self, count: usize) {
        for step in self.steps[self.done..].iter().take(count) {
            step.repeat(&mut self.board);
            self.done += 1;
            self.changes += 1;
        }
    }

    pub(super) fn without_redo(mut self) -> Self {
        Rc::make_mut(&mut self.steps).truncate(self.done);
        self
    }

    #[inline]
    fn record(&mut self, step: Step) {
        let steps = Rc::make_mut(&mut self.steps);
        if steps.len() > self.done {
            steps.truncate(self.done);
        }
        steps.push(step);
        self.done += 1;
        self.changes += 1;
    }
}
