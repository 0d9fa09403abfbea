use std::time::Duration;

use super::{Run, Termination};

/// The least time for a program that has never answered.
const LEAST: Duration = Duration::from_millis(100);

/// How long to wait for one person's programs. Each hang halves the time-out, so that hanging on
/// every case costs seconds, but never to less than is ample for what they have been seen to need.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    timeout: Duration,
    hangs: u32,
    /// Of the runs that ended by themselves.
    slowest: Option<Duration>,
}

impl Patience {
    pub(crate) const fn new(timeout: Duration) -> Self {
        Self { timeout, hangs: 0, slowest: None }
    }

    /// The first case of a program gets at least half the time-out, whatever the others did.
    pub(super) fn limit(&self, is_first: bool) -> Duration {
        let halvings = self.hangs.min(if is_first { 1 } else { 31 });
        let least = self.ample().unwrap_or(LEAST);
        (self.timeout / (1 << halvings)).max(least).min(self.timeout)
    }

    /// The time after which a run is surely hung, if any has ended to judge by.
    pub(super) fn ample(&self) -> Option<Duration> {
        self.slowest.map(|slowest| (slowest * 10 + Duration::from_millis(300)).min(self.timeout))
    }

    pub(super) fn note(&mut self, run: &Run) {
        match run.termination {
            Termination::Hung(_) => self.hangs += 1,
            Termination::Exited(_) => self.slowest = self.slowest.max(Some(run.time)),
            Termination::Flooded | Termination::NotStarted(_) => {}
        }
    }

    /// Whether a run was stopped sooner than later runs have shown to be fair.
    pub(super) fn was_hasty(&self, run: &Run) -> bool {
        let needed = self.slowest.map(|slowest| (slowest * 3).min(self.timeout));
        matches!(run.termination, Termination::Hung(limit) if Some(limit) < needed)
    }
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;

    use super::*;

    fn run(termination: Termination, milliseconds: u64) -> Run {
        let time = Duration::from_millis(milliseconds);
        Run { termination, output: String::new(), errors: String::new(), time }
    }

    #[test]
    fn a_hundred_hangs_cost_less_than_half_a_minute() {
        let (mut patience, mut total) = (Patience::new(Duration::from_secs(5)), Duration::ZERO);
        for case in 0..100 {
            let limit = patience.limit(case % 25 == 0);
            patience.note(&run(Termination::Hung(limit), 0));
            total += limit;
        }
        assert!(total < Duration::from_secs(30), "{total:?}");
    }

    #[test]
    fn a_slow_answer_wins_its_time_back() {
        let mut patience = Patience::new(Duration::from_secs(5));
        (0..9).for_each(|_| patience.note(&run(Termination::Hung(LEAST), 0)));
        let cut_short = run(Termination::Hung(patience.limit(false)), 0);
        assert!(!patience.was_hasty(&cut_short));
        patience.note(&run(Termination::Exited(ExitStatus::default()), 400));
        assert!(patience.was_hasty(&cut_short));
        assert_eq!(patience.limit(false), Duration::from_millis(4300));
    }
}
