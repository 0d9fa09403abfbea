/// Most small puzzles are done in fewer conflicts, and never pay for what a restart works out.
const FIRST_RUN: u64 = 4;

/// The conflicts in the shortest of the later runs.
const RUN: u64 = 100;

/// Says when to drop the guesses in force, so that a bad start can't hold the search for long.
#[derive(Default)]
pub struct Restarts {
    count: u64,
    conflicts: u64,
}

impl Restarts {
    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Whether to restart now. If so, the next run begins.
    pub fn take_due(&mut self) -> bool {
        let due =
            self.conflicts >= if self.count == 0 { FIRST_RUN } else { RUN * luby(self.count) };
        if due {
            *self = Self { count: self.count + 1, conflicts: 0 };
        }
        due
    }

    pub fn is_first(&self) -> bool {
        self.count == 1
    }
}

/// Luby's sequence, counted from 1. It gives each length of run an equal share of the time.
fn luby(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { luby(index - half + 1) }
}

#[test]
fn runs_follow_the_luby_sequence() {
    let lengths: Vec<u64> = (1..=15).map(luby).collect();
    assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
