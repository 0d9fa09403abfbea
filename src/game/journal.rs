//! A game's journal: the one record behind undo, redo and history. Each step holds what it takes to
//! reverse it and to repeat it (the command pattern).

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Steps;
use super::memo::Memo;
use crate::diagnostic;
use crate::rules::{Board, Caption, Cell, Charge, Edit, EditError, Edited, Move, Played};

/// The values that are pencilled in each cell of a grid, for a picture.
pub(crate) type PencilMarks = BTreeMap<Cell, BTreeSet<u8>>;

/// A value that a player has pencilled in a cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub cell: Cell,
    /// Whether it is written in a corner of the cell, and not in its centre.
    pub is_corner: bool,
    pub value: u8,
}

/// One thing that can be undone, whether or not it changed the board.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Move(Played),
    Edit(Box<Edited>),
    /// Adds each of these marks that is absent, and removes each that is present.
    Marks(Box<[Mark]>),
    /// Takes back every step but the first `kept`.
    Restart {
        kept: usize,
    },
}

impl Step {
    /// Takes a move or an edit again, on a board that is as it was the first time.
    pub(crate) fn repeat(&self, board: &mut Board) {
        let came_out_the_same = match self {
            Self::Move(played) => board.play(played.as_move()).as_ref() == Some(played),
            Self::Edit(edited) => board.edit(edited.edit.clone()).is_ok(),
            Self::Marks(_) | Self::Restart { .. } => true,
        };
        debug_assert!(came_out_the_same);
    }
}

/// What the steps change.
#[derive(Clone, Debug)]
struct GameState {
    board: Board,
    marks: BTreeSet<Mark>,
}

impl GameState {
    /// Reverses the step at `index`. The result is the index of the first step that this affects.
    #[inline(always)]
    fn take_back(&mut self, steps: &Steps, index: usize) -> usize {
        match &steps[index] {
            Step::Move(played) => self.board.take_back(played),
            Step::Edit(edited) => self.board.restore(edited),
            Step::Marks(marks) => self.toggle(marks),
            &Step::Restart { kept } => {
                let cancelled: Vec<usize> = steps.in_effect(kept..index).collect();
                cancelled.into_iter().rev().for_each(|index| _ = self.repeat(steps, index));
                return kept;
            }
        }
        index
    }

    /// Takes the step at `index` again, with the same result as [`Self::take_back`].
    fn repeat(&mut self, steps: &Steps, index: usize) -> usize {
        match &steps[index] {
            Step::Marks(marks) => self.toggle(marks),
            &Step::Restart { kept } => {
                steps.in_effect(kept..index).for_each(|index| _ = self.take_back(steps, index));
                return kept;
            }
            step => step.repeat(&mut self.board),
        }
        index
    }

    fn toggle(&mut self, marks: &[Mark]) {
        for mark in marks {
            if !self.marks.remove(mark) {
                self.marks.insert(*mark);
            }
        }
    }
}

type Answers = BTreeMap<&'static str, (u64, Rc<dyn Any>)>;

/// A board, and the steps that led to it. Steps hold differences, so a long game stays small.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    state: GameState,
    /// The file that the board came from.
    pub origin: Option<Rc<str>>,
    steps: Steps,
    /// The indexes of the steps that belong to the same action of a player as the step before.
    joined: BTreeSet<usize>,
    changes: u64,
    /// What a script has read of the steps that stand.
    pub steps_memo: Memo,
    /// Likewise, of the board's `moves`.
    pub moves_memo: Memo,
    /// Answers about the board by their name, each with the `changes` that it is for.
    answers: RefCell<Answers>,
}

impl Game {
    /// Keeps the journal within 2 GiB.
    pub(crate) const MAX_STEPS: usize = 50_000_000;

    pub(crate) fn new(board: Board, origin: Option<Rc<str>>) -> Self {
        Self {
            state: GameState { board, marks: BTreeSet::new() },
            origin,
            steps: Steps::default(),
            joined: BTreeSet::new(),
            changes: 0,
            steps_memo: Memo::default(),
            moves_memo: Memo::default(),
            answers: RefCell::default(),
        }
    }

    pub(crate) const fn board(&self) -> &Board {
        &self.state.board
    }

    pub(crate) const fn marks(&self) -> &BTreeSet<Mark> {
        &self.state.marks
    }

    /// Copies the `moves` of another board of the same game. This is not a step, so it can't be undone.
    pub(crate) fn adopt_moves(&mut self, other: &Board) {
        self.moves_memo.keep(0);
        match (&mut self.state.board, other) {
            (Board::Maze(ours), Board::Maze(theirs)) => ours.moves = theirs.moves.clone(),
            (Board::Sudoku(ours), Board::Sudoku(theirs)) => ours.moves = theirs.moves.clone(),
            _ => {}
        }
    }

    /// Adds those of the other's `moves` that come after the first `skipped`.
    pub(crate) fn add_moves(&mut self, other: &Board, skipped: usize) {
        self.moves_memo.keep(self.board().listed_moves());
        match (&mut self.state.board, other) {
            (Board::Maze(ours), Board::Maze(theirs)) => ours.moves.extend(&theirs.moves[skipped..]),
            (Board::Sudoku(ours), Board::Sudoku(theirs)) => {
                ours.moves.extend(&theirs.moves[skipped..]);
            }
            _ => {}
        }
    }

    /// This is not a step either.
    pub(crate) fn set_caption(&mut self, caption: Caption) {
        self.state.board.set_caption(caption);
    }

    pub(crate) const fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The moves that are in effect after the first `skipped` steps, the latest first.
    pub(crate) fn moves_since(&self, skipped: usize) -> impl Iterator<Item = &Played> {
        self.steps.in_effect(skipped..self.steps.len()).filter_map(|index| {
            if let Step::Move(played) = &self.steps[index] { Some(played) } else { None }
        })
    }

    /// Differs after every step that is taken, undone or redone.
    pub(crate) const fn changes(&self) -> u64 {
        self.changes
    }

    /// Caches the result of `work` until the game changes, since a loop may read `gems[i]` on every round.
    pub(crate) fn cached<T: Any + Clone, E>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some((changes, answer)) = self.answers.borrow().get(name)
            && let Some(answer) = answer.downcast_ref::<T>().filter(|_| *changes == self.changes)
        {
            return Ok(answer.clone());
        }
        let answer = work()?;
        self.answers.borrow_mut().insert(name, (self.changes, Rc::new(answer.clone())));
        Ok(answer)
    }

    pub(crate) const fn redoable(&self) -> usize {
        self.steps.stored - self.steps.done
    }

    /// The game as it was `count` steps ago.
    pub(crate) fn undone(&self, count: usize) -> Self {
        let mut game = self.clone();
        game.undo(count);
        game
    }

    pub(crate) fn into_board(self) -> Board {
        self.state.board
    }

    /// Tries a move. It is no step if it belongs to the other game or to a player who may not move.
    pub(crate) fn play(&mut self, attempt: Move) {
        _ = self.play_charged(attempt, &mut |_| Ok(()));
    }

    /// The same, but a long move is charged for its work. If that fails, the game is unchanged.
    #[inline]
    pub(crate) fn play_charged(
        &mut self,
        attempt: Move,
        mut charge: Charge<'_>,
    ) -> diagnostic::Result {
        let played = match (&mut self.state.board, attempt) {
            (Board::Maze(maze), Move::Slide(slide)) => {
                maze.slide_observed(slide, &mut charge)?.map(Played::Slid)
            }
            (board, _) => board.play(attempt),
        };
        if let Some(played) = played {
            self.record(Step::Move(played));
        }
        Ok(())
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        let edited = self.state.board.edit(edit)?;
        self.record(Step::Edit(Box::new(edited)));
        Ok(())
    }

    /// Adds each of the marks that is absent, and removes each that is present.
    pub(crate) fn toggle_marks(&mut self, marks: &[Mark]) {
        self.state.toggle(marks);
        self.record(Step::Marks(marks.into()));
    }

    /// Goes back to how the game stood after its first `kept` steps, as a step that can be undone.
    pub(crate) fn restart(&mut self, kept: usize) {
        self.record(Step::Restart { kept });
        self.steps_memo.keep(self.state.repeat(&self.steps, self.steps.len() - 1));
    }

    /// Makes one action of the steps from this index on, so that a player undoes them together.
    pub(crate) fn join_from(&mut self, first: usize) {
        self.joined.extend(first + 1..self.steps.len());
    }

    /// Whether the step at this index, which may be an undone one, goes with the step before.
    pub(crate) fn is_joined(&self, index: usize) -> bool {
        self.joined.contains(&index)
    }

    /// Takes back up to `count` steps.
    pub(crate) fn undo(&mut self, count: usize) {
        for index in (0..self.steps.done).rev().take(count) {
            self.steps_memo.keep(self.state.take_back(&self.steps, index));
            self.steps.done = index;
            self.changes += 1;
        }
    }

    /// Takes up to `count` undone steps again.
    pub(crate) fn redo(&mut self, count: usize) {
        for index in (self.steps.done..self.steps.stored).take(count) {
            self.steps_memo.keep(self.state.repeat(&self.steps, index));
            self.steps.done += 1;
            self.changes += 1;
        }
    }

    pub(crate) fn forget_undone(&mut self) {
        self.joined.split_off(&self.steps.done);
        self.steps.forget_undone();
    }

    #[inline(always)]
    fn record(&mut self, step: Step) {
        if self.redoable() > 0 {
            self.forget_undone();
        }
        self.steps_memo.keep(self.steps.len());
        self.steps.push(step);
        self.changes += 1;
    }
}
