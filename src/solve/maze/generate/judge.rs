use super::Request;
use super::draft::Draft;
use crate::meter::{Budget, Meter, Progress, Stopped, Task};
use crate::rules::{Cell, Maze, Slide, Tile};
use crate::solve::maze::solutions::Wanted;
use crate::solve::maze::{Objective, gate};

/// The steps of work that a request for a maze of the usual size gets: about ten seconds' worth.
const ALLOWANCE: u64 = 900_000_000;
/// Smaller mazes have far fewer arrangements to try, and get less.
const USUAL_INSIDE: u64 = 180;
/// A draft that takes more than this to solve, beyond reading it, is not worth knowing about.
const MOST_FOR_A_DRAFT: u64 = 2_000_000;
/// The steps that it takes to set up any search.
const OVERHEAD: u64 = 200;
/// The copies of a maze's cells that may exist at once outside a search.
const COPIES: usize = 4;
/// A player who cannot reach the goal counts as this many traps. Counting its real ones would
/// reward walling it in.
const STUCK: usize = 1 << 20;

/// Measures drafts against a request, for as long as its allowance of work lasts.
pub struct Judge<'a> {
    request: &'a Request,
    budget: Budget<'a>,
    allowance: u64,
    work: u64,
    nearest: Option<Nearest>,
}

#[derive(Default)]
pub struct Verdict {
    /// How far the draft is from the request; 0 if it meets it.
    pub miss: usize,
    /// A shortest solution, if one was found.
    pub way: Vec<Slide>,
    /// Where a change is most likely to help: at a trap, or else on the way.
    pub sore_spots: Vec<Cell>,
    pub has_stuck_player: bool,
}

struct Nearest {
    miss: usize,
    slides: usize,
    traps: usize,
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a Request, budget: Budget<'a>) -> Result<Self, Stopped> {
        let inside = request.inside() as u64;
        let share = inside.min(USUAL_INSIDE).pow(2);
        let allowance = ALLOWANCE * share / USUAL_INSIDE.pow(2) + 100 * inside;
        let mut judge = Self { request, budget, allowance, work: 0, nearest: None };
        let drafts = COPIES * request.rows * request.cols * size_of::<Tile>();
        budget.afford(drafts, judge.progress())?;
        judge.budget.memory -= drafts;
        Ok(judge)
    }

    pub fn has_work_left(&self) -> bool {
        self.work < self.allowance
    }

    pub fn report(&self) -> Result<(), Stopped> {
        self.budget.check(self.progress())
    }

    pub fn assess(&mut self, draft: &Draft) -> Result<Verdict, Stopped> {
        self.report()?;
        let cells = (self.request.rows * self.request.cols) as u64;
        let (progress, outer) = (self.progress(), self.budget);
        let watch = |_| (outer.watch)(progress);
        let mut meter = Meter::new(Budget { watch: &watch, ..outer }, Task::Maze);
        let searches = if self.request.traps { 2 } else { 8 * self.request.players as u64 };
        let verdict = meter
            .within(MOST_FOR_A_DRAFT + searches * cells, |meter| self.examine(draft.maze(), meter));
        self.work += meter.work() + OVERHEAD + cells / 2;
        match verdict {
            Ok(verdict) => Ok(verdict.unwrap_or_else(Verdict::unsolved)),
            Err(Stopped::Cancelled(_)) => Err(Stopped::Cancelled(progress)),
            Err(Stopped::OutOfMemory(_)) => Err(Stopped::OutOfMemory(progress)),
        }
    }

    /// A phrase for the draft that came nearest.
    pub fn nearest(&self) -> String {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match self.nearest {
            None => "a maze with no solution".into(),
            Some(Nearest { slides, traps: 0, .. }) => {
                format!("a maze of {}", counted(slides, "slide"))
            }
            Some(Nearest { slides, traps, .. }) => {
                format!("a maze of {} with {}", counted(slides, "slide"), counted(traps, "trap"))
            }
        }
    }

    fn examine(&mut self, mut maze: Maze, meter: &mut Meter) -> Result<Verdict, Stopped> {
        let solved = gate::shortest(&maze, Objective::of(&maze), Wanted::Any, meter);
        let Some(way) = solved?.ways.pop() else { return Ok(Verdict::unsolved()) };
        let slides = way.len();
        let wanted = &self.request.slides;
        let miss =
            slides.abs_diff(slides.clamp(*wanted.start(), *wanted.end())).min(usize::MAX / 2);
        let mut verdict = Verdict { miss, way, ..Verdict::default() };
        let mut traps = 0;
        for player in maze.players().filter(|_| !self.request.traps) {
            let found = gate::traps(&maze, player, meter)?;
            traps += found.len();
            if maze.position(player).is_some_and(|own| found.contains(&own)) {
                verdict.has_stuck_player = true;
                verdict.miss += STUCK;
            } else {
                verdict.miss += found.len();
                for trap in found {
                    meter.push(&mut verdict.sore_spots, trap)?;
                }
            }
        }
        if verdict.sore_spots.is_empty() {
            let slid = verdict.way.iter().filter_map(|&slide| maze.slide(slide));
            verdict.sore_spots = slid.filter_map(|slid| Some(slid.glide()?.to)).collect();
        }
        if self.nearest.as_ref().is_none_or(|nearest| verdict.miss < nearest.miss) {
            self.nearest = Some(Nearest { miss: verdict.miss, slides, traps });
        }
        Ok(verdict)
    }

    fn progress(&self) -> Progress {
        Progress::Generating { percent: (100 * self.work / self.allowance).min(100) as u8 }
    }
}

impl Verdict {
    fn unsolved() -> Self {
        Self { miss: usize::MAX, has_stuck_player: true, ..Self::default() }
    }
}
