//! The generator's outer loop: random restarts, each followed by digging and climbing.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::cages;
use super::completion::RandomCompletion;
use super::draft::{Disclosure, GridDraft};
use super::grid::random_grid;
use super::miss::Miss;
use super::request::GridRequest;
use super::signs::Signs;
use super::symmetry::Symmetry;
use crate::meter::{Meter, Stopped};
use crate::solve::Random;
use crate::solve::sudoku::Difficulty::{self, Easy, Expert};
use crate::solve::sudoku::reasoning::UnitMap;

/// With clues, digging by search gets one part in this many of the allowance, and then stops.
const PROVING_SHARE: u64 = 25;

/// The search for one puzzle.
pub(crate) struct GridGenerator<'a, 'b> {
    pub request: &'a GridRequest,
    pub meter: &'a mut Meter<'b>,
    pub random: &'a mut Random,
    pub memory: &'a mut AttemptHistory,
}

/// What is kept from one attempt to the next.
pub(crate) struct AttemptHistory {
    pub nearest: Miss,
    /// The unit map of the request's board.
    map: Rc<UnitMap>,
    completer: RandomCompletion,
}

/// A draft with the grade and the givens that were asked.
#[derive(Clone)]
pub(crate) struct Made {
    pub draft: GridDraft,
    /// Whether it was dug as far as its grade allows, and so may have facts that only keep that.
    pub is_rough: bool,
}

/// How hard digging may make a draft.
#[derive(Clone, Copy)]
pub(crate) enum Ceiling {
    /// Easy, and with several steps open at every point.
    Flowing,
    Grade(Difficulty),
}

impl AttemptHistory {
    pub(crate) fn new(request: &GridRequest) -> Self {
        Self {
            nearest: Miss { grade: Easy, givens: request.shape().cell_count() },
            map: Rc::new(UnitMap::of(&request.board)),
            completer: RandomCompletion::new(request.board.size()),
        }
    }
}

impl GridGenerator<'_, '_> {
    /// Runs a part of the search, and gives it up with `None` after so much work.
    pub(crate) fn within<T>(
        &mut self,
        allowance: u64,
        part: impl FnOnce(&mut GridGenerator) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let Self { request, meter, random, memory } = self;
        meter.within(allowance, |meter| part(&mut GridGenerator { request, meter, random, memory }))
    }

    /// Starts from one full grid after another. `None` if none can lead to the puzzle asked for.
    pub(crate) fn find(&mut self) -> Result<Option<Made>, Stopped> {
        while let Some(draft) = self.start()? {
            if let Some(made) = self.attempt(draft)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    pub(crate) fn cage_sizes(&self) -> RangeInclusive<usize> {
        cages::sizes_for(self.request.difficulty, self.request.signs != Signs::None)
    }

    /// The board with a random solution. `None` if it has none, or is too easy already.
    fn start(&mut self) -> Result<Option<GridDraft>, Stopped> {
        let GridRequest { board, symmetry, difficulty, .. } = self.request;
        let AttemptHistory { map, completer, .. } = self.memory;
        self.meter.tick(20 * board.shape().cell_count())?;
        if self.request.is_from_scratch() {
            let grid = random_grid(board.shape(), self.random);
            return Ok(Some(GridDraft::new(board, Rc::clone(map), grid, *symmetry)));
        }
        let Some(grid) = completer.draw(board, map, self.meter, self.random)? else {
            return Ok(None);
        };
        let draft = GridDraft::new(board, Rc::clone(map), grid.clone(), *symmetry);
        let alone = GridDraft::new(board, Rc::clone(map), grid, Symmetry::None);
        let own_grade = alone.reason(Difficulty::Hard, self.meter)?.grade;
        if own_grade.is_some() && own_grade < *difficulty {
            self.consider(&draft)?;
            return Ok(None);
        }
        Ok(Some(draft))
    }

    fn attempt(&mut self, mut draft: GridDraft) -> Result<Option<Made>, Stopped> {
        let GridRequest { signs, ref givens, difficulty, cages, .. } = *self.request;
        let shape = self.request.shape();
        for (a, b) in shape.neighbour_pairs().filter(|&(a, b)| signs.allows(shape, a, b)) {
            draft.add(Disclosure::Sign(a, b));
        }
        if cages {
            if signs != Signs::Few && difficulty > Some(Easy) {
                self.roughen(&mut draft)?;
            }
            let Some(caged) = cages::cover(draft, &self.cage_sizes(), self.random) else {
                return Ok(None);
            };
            draft = caged;
        }
        // Signs that are still to be removed will make it harder, so it must start easy.
        let grade = if signs == Signs::Few { Some(Easy) } else { difficulty };
        let signs_may_do = matches!(signs, Signs::All | Signs::Boxes);
        let is_fit = match givens {
            Some(range) => self.fit_givens(&mut draft, range, grade)?,
            None if cages || signs_may_do && self.request.is_from_scratch() => {
                self.climb(&mut draft, grade)?
            }
            None => false,
        };
        match (is_fit, givens) {
            (true, _) if signs == Signs::Few => self.pare(draft),
            (true, _) => Ok(Some(Made { draft, is_rough: false })),
            (false, Some(_)) => Ok(None),
            (false, None) => {
                draft.give_all();
                self.pare(draft)
            }
        }
    }

    /// Brings a draft to one solution with a number of givens in the range.
    fn fit_givens(
        &mut self,
        draft: &mut GridDraft,
        range: &RangeInclusive<usize>,
        grade: Option<Difficulty>,
    ) -> Result<bool, Stopped> {
        let most = self.request.shape().cell_count().min(*range.end());
        let fewest = most.min(*range.start());
        let wanted = fewest + self.random.below(most - fewest + 1);
        draft.give_all();
        if self.request.difficulty == Some(Easy) {
            self.dig_to(draft, wanted, grade, Ceiling::Flowing)?;
        }
        if self.request.difficulty != Some(Easy) || draft.given_count() > most {
            self.dig_to(draft, wanted, grade, Ceiling::Grade(grade.unwrap_or(Difficulty::Hard)))?;
        }
        self.pad_to(draft, wanted, grade)?;
        let dug = self.consider(draft)?;
        if range.contains(&dug.givens) && grade.is_none_or(|grade| grade == dug.grade) {
            return Ok(true);
        }
        for fact in self.loose_givens(draft) {
            if draft.given_count() > most {
                draft.remove(fact);
            }
        }
        self.pad_to(draft, fewest, None)?;
        // Givens that come in pairs can miss the range.
        let may_fit =
            range.contains(&draft.given_count()) || range.start() > range.end().min(&most);
        Ok(may_fit && self.climb(draft, grade)? && range.contains(&self.consider(draft)?.givens))
    }

    /// Takes from a draft all that it can spare within the grade asked.
    fn pare(&mut self, mut draft: GridDraft) -> Result<Option<Made>, Stopped> {
        let grade = self.request.difficulty.unwrap_or(Expert);
        if grade == Expert {
            // Reasoning removes most facts for far less work than the search would.
            self.dig(&mut draft, Ceiling::Grade(Easy))?;
            self.consider(&draft)?;
        }
        // With clues no fact is shown to be needed anyway, so an easy puzzle keeps those that help.
        let flows =
            grade == Easy && self.request.has_clues() && draft.shortfall(Easy, self.meter)? == 0;
        let ceiling = if flows { Ceiling::Flowing } else { Ceiling::Grade(grade) };
        let is_slow = grade == Expert && self.request.has_clues();
        let allowance = if is_slow { self.request.allowance() / PROVING_SHARE } else { u64::MAX };
        self.within(allowance, |maker| maker.dig(&mut draft, ceiling))?;
        let is_rough = grade != Expert && !flows;
        Ok(self.consider(&draft)?.fits(self.request).then_some(Made { draft, is_rough }))
    }

    /// Measures a draft that has one solution, and remembers it if it is the nearest so far.
    fn consider(&mut self, draft: &GridDraft) -> Result<Miss, Stopped> {
        let miss = Miss { grade: draft.grade(self.meter)?, givens: draft.given_count() };
        if miss.distance(self.request) <= self.memory.nearest.distance(self.request) {
            self.memory.nearest = miss;
        }
        Ok(miss)
    }
}
