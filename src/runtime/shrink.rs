//! Test-case reduction in the manner of Hypothesis: it edits a failing run's random choices, not its
//! values, and keeps each edit after which the test still fails and the choices are fewer or lower.

use super::Result;
use super::choices::RecordedChoice;
use crate::solve::course::{self, CasePlan};

const MAX_REPLAYS: usize = 5000;
/// These lowest values are each tried, since a failure need not hold for all values above some bound.
const SMALL_VALUES: u64 = 8;
/// How far apart two choices may be for one to pass its value to the other.
const NEIGHBOURHOOD: usize = 8;

/// What came of running the test on some choices.
pub(super) struct Replay {
    pub fails: bool,
    /// The choices that the run really made.
    pub made: Vec<RecordedChoice>,
}

/// Runs the test, or gives `None` if there is no time left.
type Replayer<'a> = &'a mut dyn FnMut(Vec<RecordedChoice>) -> Result<Option<Replay>>;

pub(super) fn shrink(
    failing: Vec<RecordedChoice>,
    replay: Replayer<'_>,
) -> Result<Vec<RecordedChoice>> {
    let mut shrinker = Shrinker {
        best: failing,
        replay,
        replays_left: MAX_REPLAYS,
        last_len: 0,
        has_improved: true,
    };
    while std::mem::take(&mut shrinker.has_improved) {
        let passes = [
            Shrinker::simplify_case,
            Shrinker::lower,
            Shrinker::delete_counted,
            Shrinker::delete_run,
            Shrinker::move_value_later,
        ];
        for pass in passes {
            let mut at = 0;
            while at < shrinker.best.len() && shrinker.replays_left > 0 {
                pass(&mut shrinker, at)?;
                at += 1;
            }
        }
    }
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    best: Vec<RecordedChoice>,
    replay: Replayer<'a>,
    replays_left: usize,
    /// How many choices the latest replay made.
    last_len: usize,
    has_improved: bool,
}

impl Shrinker<'_> {
    /// The value at an index, and its highest.
    fn number(&self, at: usize) -> Option<(u64, u64)> {
        if let Some(&RecordedChoice::Number { value, last }) = self.best.get(at) {
            Some((value, last))
        } else {
            None
        }
    }

    /// Replays the best choices with an edit, and keeps the result if it is a smaller failure.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<RecordedChoice>)) -> Result<bool> {
        self.attempt_if(edit, |made, best| (made.len(), values(made)) < (best.len(), values(best)))
    }

    fn attempt_if(
        &mut self,
        edit: impl FnOnce(&mut Vec<RecordedChoice>),
        is_better: fn(&[RecordedChoice], &[RecordedChoice]) -> bool,
    ) -> Result<bool> {
        if self.replays_left == 0 {
            return Ok(false);
        }
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        let Some(Replay { fails, made }) = (self.replay)(candidate)? else {
            self.replays_left = 0;
            return Ok(false);
        };
        (self.replays_left, self.last_len) = (self.replays_left - 1, made.len());
        let is_kept = fails && is_better(&made, &self.best);
        if is_kept {
            (self.best, self.has_improved) = (made, true);
        }
        Ok(is_kept)
    }

    /// Takes moves, players, rows and barriers away from a `random_case`, as `pz verify` does.
    fn simplify_case(&mut self, at: usize) -> Result {
        'simpler: while let Some(&RecordedChoice::Case(function, ref board)) = self.best.get(at) {
            for simpler in course::simpler(board, &CasePlan::new(function, 0)).unwrap_or_default() {
                let edit =
                    |choices: &mut Vec<_>| choices[at] = RecordedChoice::Case(function, simpler);
                if self.attempt_if(edit, |made, best| made.len() <= best.len())? {
                    continue 'simpler;
                }
            }
            break;
        }
        Ok(())
    }

    /// Lowers a number: alone, and then with the later ones that equal it, as in `a == b`.
    fn lower(&mut self, at: usize) -> Result {
        self.lower_together(&[at])?;
        let is_twin = |&other: &usize| self.number(other) == self.number(at);
        let twins: Vec<usize> = (at..self.best.len()).filter(is_twin).collect();
        if twins.len() > 1 { self.lower_together(&twins) } else { Ok(()) }
    }

    fn lower_together(&mut self, places: &[usize]) -> Result {
        let Some((mut failing, last)) = self.number(places[0]) else { return Ok(()) };
        let mut try_value =
            |value| self.attempt(|choices| places.iter().for_each(|&at| set(choices, at, value)));
        for small in 0..failing.min(SMALL_VALUES) {
            if try_value(small)? {
                return Ok(());
            }
        }
        // Binary search, except for a generator's seed, where no large one is simpler than another.
        let mut passing = SMALL_VALUES - 1;
        while last < u64::MAX && passing + 1 < failing {
            let middle = passing + (failing - passing) / 2;
            *(if try_value(middle)? { &mut failing } else { &mut passing }) = middle;
        }
        Ok(())
    }

    /// If a number counts rounds of a loop, takes it down by one and deletes each round in turn.
    fn delete_counted(&mut self, at: usize) -> Result {
        let Some((count @ 1.., _)) = self.number(at).filter(|&(_, last)| last < u64::MAX) else {
            return Ok(());
        };
        if self.attempt(|choices| set(choices, at, count - 1))? {
            return Ok(());
        }
        let (round, mut start) = (self.best.len().saturating_sub(self.last_len), at + 1);
        while round > 0
            && start + round <= self.best.len()
            && let Some((count @ 1.., _)) = self.number(at)
        {
            let is_deleted = self.attempt(|choices| {
                set(choices, at, count - 1);
                choices.drain(start..start + round);
            })?;
            start += usize::from(!is_deleted);
        }
        Ok(())
    }

    /// Deletes the choices of one round of a loop that has no count, such as a `while`.
    fn delete_run(&mut self, at: usize) -> Result {
        for len in [4, 3, 2, 1] {
            while at + len <= self.best.len()
                && self.attempt(|choices| drop(choices.drain(at..at + len)))?
            {}
        }
        Ok(())
    }

    /// Swaps a number with a lower one after it, or adds it to a later one, which keeps their sum.
    fn move_value_later(&mut self, at: usize) -> Result {
        for other in at + 1..=at + NEIGHBOURHOOD {
            if let (Some((first @ 1.., last)), Some((second, other_last))) =
                (self.number(at), self.number(other))
                && last == other_last
                && last < u64::MAX
            {
                for moved in [first.min(last - second), first.saturating_sub(second)] {
                    let edit = |choices: &mut Vec<_>| {
                        set(choices, at, first - moved);
                        set(choices, other, second + moved);
                    };
                    if moved > 0 && self.attempt(edit)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

fn set(choices: &mut [RecordedChoice], at: usize, new: u64) {
    if let Some(RecordedChoice::Number { value, .. }) = choices.get_mut(at) {
        *value = new;
    }
}

fn values(choices: &[RecordedChoice]) -> Vec<u64> {
    let value = |choice: &RecordedChoice| {
        if let RecordedChoice::Number { value, .. } = *choice { value } else { 0 }
    };
    choices.iter().map(value).collect()
}
