//! The restart schedule, which follows the Luby sequence.

/// The conflicts in the shortest runs.
const RUN: u64 = 50;

/// Says when to drop the guesses in force, so that a bad start can't hold the search for long.
pub(crate) struct Restarts {
    count: u64,
    /// The number of conflicts at which the next is due.
    next: u64,
}

impl Restarts {
    /// The first restart follows the first conflict, so a puzzle without conflicts skips its set-up.
    pub(crate) fn new() -> Self {
        Self { count: 0, next: 1 }
    }

    /// Whether to restart now. If so, the next run begins.
    pub(crate) fn take_due(&mut self, conflicts: u64) -> bool {
        let due = conflicts >= self.next;
        if due {
            self.count += 1;
            self.next = conflicts + RUN * luby(self.count);
        }
        due
    }

    pub(crate) fn is_first(&self) -> bool {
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
