//! A script's random choices. In a property test they are recorded, so that `shrink` can edit the
//! record and the test can be run again on it.

use crate::rules::{Board, CourseFunction};
use crate::solve::Random;
use crate::solve::course::{self, CasePlan};

#[derive(Clone)]
pub(crate) enum RecordedChoice {
    /// A number from 0 to `last`. The lower it is, the simpler.
    Number {
        value: u64,
        last: u64,
    },
    Case(CourseFunction, Board),
}

#[derive(Clone)]
pub(crate) struct Choices {
    stream: Random,
    is_recording: bool,
    /// The choices so far, and then those that are still to be replayed.
    record: Vec<RecordedChoice>,
    made: usize,
}

impl Choices {
    pub(super) fn new(seed: u64) -> Self {
        Self { stream: Random::new(seed), is_recording: false, record: Vec::new(), made: 0 }
    }

    /// Makes the choices of `record`, and any more from `seed`.
    pub(super) fn replaying(record: Vec<RecordedChoice>, seed: u64) -> Self {
        Self { is_recording: true, record, ..Self::new(seed) }
    }

    pub(super) fn into_record(mut self) -> Vec<RecordedChoice> {
        self.record.truncate(self.made);
        self.record
    }

    /// From here on the seed decides every choice, so none is recorded.
    pub(crate) fn reseed(&mut self, seed: u64) {
        (self.stream, self.is_recording) = (Random::new(seed), false);
    }

    /// A seed for a generator.
    pub(crate) fn next_u64(&mut self) -> u64 {
        self.up_to(u64::MAX)
    }

    pub(crate) fn up_to(&mut self, last: u64) -> u64 {
        let value = match self.upcoming() {
            Some(&RecordedChoice::Number { value, .. }) => value.min(last),
            _ => self.stream.up_to(last),
        };
        self.note(|| RecordedChoice::Number { value, last });
        value
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        if !self.is_recording {
            return self.stream.shuffle(items);
        }
        // Fisher and Yates' shuffle, turned so that choices of 0 leave the order as it is.
        for first in 0..items.len().saturating_sub(1) {
            items.swap(first, first + self.up_to((items.len() - 1 - first) as u64) as usize);
        }
    }

    /// A board with moves, such as `pz cases` writes.
    pub(crate) fn case(&mut self, function: CourseFunction) -> Board {
        /// This many cases show every rule, at every size.
        const VARIETIES: usize = 32;
        let board = match self.upcoming() {
            Some(RecordedChoice::Case(recorded, board)) if *recorded == function => board.clone(),
            _ => {
                let index = self.stream.below(VARIETIES);
                course::board_from(&CasePlan::new(function, 0), index, &mut self.stream)
            }
        };
        self.note(|| RecordedChoice::Case(function, board.clone()));
        board
    }

    fn upcoming(&self) -> Option<&RecordedChoice> {
        self.record.get(self.made).filter(|_| self.is_recording)
    }

    fn note(&mut self, choice: impl FnOnce() -> RecordedChoice) {
        if self.is_recording {
            match self.record.get_mut(self.made) {
                Some(replayed) => *replayed = choice(),
                None => self.record.push(choice()),
            }
            self.made += 1;
        }
    }
}
