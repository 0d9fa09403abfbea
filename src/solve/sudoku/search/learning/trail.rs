use super::super::puzzle::Values;
use super::clauses::ClauseId;
use super::reason::Reason;

/// The claim that a cell holds one of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    cell: u32,
    pub values: Values,
}

impl Claim {
    pub fn new(cell: usize, values: Values) -> Self {
        Self { cell: cell as u32, values }
    }

    pub fn cell(self) -> usize {
        self.cell as usize
    }

    pub fn opposite(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// The loss of some of a cell's candidates.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub lost: Claim,
    pub reason: Reason,
}

/// A reason that would take a cell's last candidates.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub cell: usize,
    pub reason: Reason,
}

/// The candidates of every cell, and the steps that led to them.
///
/// The level of a step is the number of guesses in force, its own included.
pub struct Trail {
    candidates: Vec<Values>,
    /// The candidates as they were before the first guess.
    unguessed: Vec<Values>,
    steps: Vec<Step>,
    /// The index of the step that is each guess.
    guesses: Vec<usize>,
    /// How many steps have had their consequences drawn.
    followed: usize,
}

impl Trail {
    pub fn new(cell_count: usize, all_values: Values) -> Self {
        Self {
            candidates: vec![all_values; cell_count],
            unguessed: Vec::new(),
            steps: Vec::with_capacity(4 * cell_count),
            guesses: Vec::new(),
            followed: 0,
        }
    }

    pub fn candidates(&self) -> &[Values] {
        &self.candidates
    }

    pub fn unguessed(&self) -> &[Values] {
        &self.unguessed
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    /// The guess that began a level above 0, and the steps that followed from it.
    pub fn steps_at(&self, level: usize) -> &[Step] {
        let end = self.guesses.get(level).map_or(self.steps.len(), |&next| next);
        &self.steps[self.guesses[level - 1]..end]
    }

    /// How many steps rest on guesses.
    pub fn guessed_steps(&self) -> usize {
        self.guesses.first().map_or(0, |first| self.steps.len() - first)
    }

    /// The oldest step whose consequences are still to be drawn.
    pub fn next_to_follow(&mut self) -> Option<Claim> {
        let step = self.steps.get(self.followed)?;
        self.followed += 1;
        Some(step.lost)
    }

    pub fn followed(&self) -> usize {
        self.followed
    }

    pub fn allows(&self, claim: Claim) -> bool {
        self.candidates[claim.cell()] & claim.values != 0
    }

    pub fn implies(&self, claim: Claim) -> bool {
        !self.allows(claim.opposite())
    }

    /// Takes from a cell every candidate that is not among the claim's values.
    #[inline]
    pub fn enforce(&mut self, claim: Claim, reason: Reason) -> Result<(), Conflict> {
        if !self.allows(claim) {
            return Err(Conflict { cell: claim.cell(), reason });
        }
        if !self.implies(claim) {
            self.narrow(claim, reason);
        }
        Ok(())
    }

    /// Assumes a claim that is allowed, but not implied.
    pub fn guess(&mut self, claim: Claim) {
        if self.guesses.is_empty() {
            self.unguessed.clone_from(&self.candidates);
        }
        self.guesses.push(self.steps.len());
        self.narrow(claim, Reason::Assumed);
    }

    /// The clauses that are the reasons of steps.
    pub fn clauses_mut(&mut self) -> impl Iterator<Item = &mut ClauseId> {
        self.steps.iter_mut().filter_map(|step| match &mut step.reason {
            Reason::Clause(id) => Some(id),
            _ => None,
        })
    }

    /// Takes back all but the first `level` guesses.
    pub fn return_to(&mut self, level: usize) {
        let Some(&start) = self.guesses.get(level) else { return };
        for Step { lost, .. } in self.steps.drain(start..).rev() {
            self.candidates[lost.cell()] |= lost.values;
        }
        self.guesses.truncate(level);
        self.followed = start;
    }

    /// Enforces a claim that is allowed, but not implied.
    #[inline]
    pub fn narrow(&mut self, claim: Claim, reason: Reason) {
        let cell = claim.cell();
        let lost = Claim::new(cell, self.candidates[cell] & !claim.values);
        self.candidates[cell] &= claim.values;
        self.steps.push(Step { lost, reason });
    }
}
