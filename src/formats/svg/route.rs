//! A solution drawn as numbered arrows. Lanes and numbers are placed greedily, to overlap least.

use super::area::Area;
use super::arrow::{Arrow, Leg};
use super::palette::Palette;
use super::shapes::{BOLD, label};
use crate::diagnostic::{count, one_of};
use crate::rules::{EntityKind, Halt, Maze, Piece, Slide, SlideOutcome, Stride, Track};

/// More than anyone could follow on a page.
const MAX_SLIDES: usize = 1000;
const MAX_LEGS: usize = 2 * MAX_SLIDES;
/// Legs that share a stretch of floor run side by side, this far from its middle.
const LANES: [i32; 5] = [0, 19, -19, 10, -10];
const BADGE: i32 = 22;

/// Slides as numbered arrows, with notes for those that have no arrow of their own.
#[derive(Default)]
pub(crate) struct Route {
    arrows: Vec<Arrow>,
    drawn: Vec<DrawnSlide>,
    /// The numbers of the slides that went nowhere.
    blocked: Vec<usize>,
    /// How many slides are accounted for, and how many there are.
    shown: usize,
    slides: usize,
}

/// A slide that has arrows, and the numbers of later ones that went the same way.
struct DrawnSlide {
    way: Vec<(Piece, Leg)>,
    number: usize,
    repeats: Vec<usize>,
}

impl Route {
    pub(crate) fn new(start: &Maze, slides: &[Slide]) -> Self {
        let mut route = Self { slides: slides.len(), ..Self::default() };
        let (mut maze, mut legs) = (start.clone(), 0);
        for (&slide, number) in slides.iter().zip(1..=MAX_SLIDES) {
            let mut tracks = maze.tracks(slide);
            if maze.slide(slide).is_none_or(|record| record.outcome == SlideOutcome::Blocked) {
                tracks.clear();
            }
            // These arrows would hide the players': a creature's, and a box's one step ahead.
            tracks.retain(|track| match track.glide.piece.entity().map(|entity| entity.kind) {
                Some(EntityKind::Creature) => false,
                Some(EntityKind::Box) => track.strides.len() > 1,
                _ => true,
            });
            let arrows: Vec<_> = tracks.iter().flat_map(|track| arrows(track, number)).collect();
            let way: Vec<_> =
                arrows.iter().flat_map(|it| it.legs.iter().map(|&leg| (it.piece, leg))).collect();
            if way.is_empty() {
                route.blocked.push(number);
            } else if let Some(same) = route.drawn.iter_mut().find(|drawn| drawn.way == way) {
                same.repeats.push(number);
            } else if legs + way.len() <= MAX_LEGS {
                legs += way.len();
                route.drawn.push(DrawnSlide { way, number, repeats: Vec::new() });
                arrows.into_iter().for_each(|arrow| route.add(arrow));
            } else {
                break;
            }
            route.shown = number;
        }
        route
    }

    pub(crate) fn arrows(&self, palette: &Palette) -> String {
        let shafts = self.arrows.iter().map(|arrow| arrow.draw_shaft(palette));
        shafts.chain(self.arrows.iter().map(|arrow| arrow.draw_ends(palette))).collect()
    }

    /// Each arrow's number, wherever it hides the least of the `pieces` and of other arrows.
    pub(crate) fn numbers(&self, pieces: impl Iterator<Item = Area>) -> String {
        let mut taken: Vec<Area> =
            pieces.take(MAX_LEGS).chain(self.arrows.iter().map(Arrow::head)).collect();
        let shafts: Vec<Area> = self.arrows.iter().flat_map(Arrow::shafts).collect();
        let mut shortest_first: Vec<&Arrow> = self.arrows.iter().collect();
        shortest_first.sort_by_key(|arrow| arrow.length());
        let mut badges = String::new();
        for arrow in shortest_first {
            let width = BADGE.max(9 * arrow.number.to_string().len() as i32 + 6);
            let own: Vec<Area> = arrow.shafts().collect();
            let hidden = |spot: &Area| {
                let cover =
                    |areas: &[Area]| areas.iter().map(|area| spot.overlap(area)).sum::<i32>();
                2 * cover(&taken) + cover(&shafts) - cover(&own)
            };
            let spots = arrow.spots().map(|centre| Area { centre, width, height: BADGE });
            if let Some(spot) = spots.min_by_key(hidden) {
                badges += &spot.draw(BADGE / 2, r##" fill="#fff" stroke="#000""##);
                badges += &label(spot.centre, 16, BOLD, arrow.number);
                taken.push(spot);
            }
        }
        badges
    }

    /// Sentences that account for every number that is not in the picture.
    pub(crate) fn notes(&self) -> String {
        let repeated = self.drawn.iter().filter(|drawn| !drawn.repeats.is_empty());
        let mut notes: Vec<String> = repeated
            .map(|it| format!("Arrow {} is also {}.", it.number, one_of(&it.repeats, "and")))
            .collect();
        if !self.blocked.is_empty() {
            notes.push(format!("Went nowhere: {}.", one_of(&self.blocked, "and")));
        }
        if self.shown < self.slides {
            notes.push(format!(
                "These are the first {} of {}.",
                self.shown,
                count(self.slides, "slide")
            ));
        }
        notes.join(" ")
    }

    /// Gives each of an arrow's legs the lane with the least traffic.
    fn add(&mut self, mut arrow: Arrow) {
        for index in 0..arrow.legs.len() {
            let earlier = self.arrows.iter().flat_map(|it| &it.legs).chain(&arrow.legs[..index]);
            let beside = earlier.filter(|leg| leg.shares_floor_with(&arrow.legs[index]));
            let traffic = |&lane: &i32| beside.clone().filter(|leg| leg.lane == lane).count();
            arrow.legs[index].lane = LANES.into_iter().min_by_key(traffic).unwrap_or(0);
        }
        self.arrows.push(arrow);
    }
}

/// One slide's arrows: a new one starts at each portal.
fn arrows(track: &Track, number: usize) -> Vec<Arrow> {
    let stretches = track.strides.chunk_by(|_, next| !next.is_jump);
    let mut stretches = stretches.peekable();
    let mut arrows = Vec::new();
    while let Some(stretch) = stretches.next() {
        let piece = stretch[0].piece;
        let ends_in_a_tile =
            stretches.peek().is_some() || matches!(track.glide.halt, Halt::Goal | Halt::Hole);
        let legs = stretch.chunk_by(|a, b| a.direction == b.direction).map(|run| {
            let Stride { to, direction, is_jump, .. } = run[0];
            let from = if is_jump { to } else { to.step(direction.opposite()) };
            Leg { from, to: run[run.len() - 1].to, direction, lane: 0 }
        });
        arrows.push(Arrow { piece, number, legs: legs.collect(), ends_in_a_tile });
    }
    arrows
}
