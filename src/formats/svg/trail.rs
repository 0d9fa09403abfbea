//! Slides as numbered arrows. Those that share a stretch of floor run side by side in lanes.

use std::ops::RangeInclusive;

use super::{CELL, centre, label};
use crate::rules::{Cell, Slid};

/// More than anyone could follow on a page.
const MAX_SLIDES: usize = 1000;
/// How far each lane lies from the middle of its row or column.
const LANES: [i32; 5] = [0, 18, -18, 9, -9];
/// The most slides along one arrow whose numbers are listed.
const MAX_NUMBERS: usize = 3;
const BADGE_HEIGHT: i32 = 24;

pub struct Trail {
    arrows: Vec<Arrow>,
    slides: usize,
}

/// The way of a slide, which later ones may have gone again.
struct Arrow {
    first: Slid,
    numbers: Vec<usize>,
    lane: i32,
}

impl Trail {
    /// A slide that went nowhere has no arrow, but keeps its number.
    pub fn new(slides: &[Slid]) -> Self {
        let mut arrows: Vec<Arrow> = Vec::new();
        for (&slid, number) in
            slides.iter().zip(1..=MAX_SLIDES).filter(|(slid, _)| slid.from != slid.to)
        {
            let way = |slid: Slid| (slid.slide, slid.from, slid.to);
            if let Some(same) = arrows.iter_mut().find(|arrow| way(arrow.first) == way(slid)) {
                same.numbers.push(number);
                continue;
            }
            let beside: Vec<i32> = arrows
                .iter()
                .filter(|arrow| share_floor(arrow.first, slid))
                .map(|arrow| arrow.lane)
                .collect();
            let traffic = |lane: &i32| beside.iter().filter(|&taken| taken == lane).count();
            let lane = LANES.into_iter().min_by_key(traffic).unwrap_or(0);
            arrows.push(Arrow { first: slid, numbers: vec![number], lane });
        }
        Self { arrows, slides: slides.len() }
    }

    pub fn arrows(&self) -> String {
        self.arrows.iter().map(Arrow::draw).collect()
    }

    /// Each arrow's numbers, on it, wherever they cover the least.
    pub fn numbers(&self) -> String {
        let mut taken: Vec<Area> = self.arrows.iter().map(Arrow::head).collect();
        let mut shortest_first: Vec<&Arrow> = self.arrows.iter().collect();
        shortest_first.sort_by_key(|arrow| arrow.length());
        let mut badges = String::new();
        for arrow in shortest_first {
            let text = arrow.caption();
            let width = BADGE_HEIGHT.max(10 * text.chars().count() as i32 + 8);
            let spots = arrow.spots().map(|centre| Area { centre, width, height: BADGE_HEIGHT });
            let covered = |spot: &Area| {
                let crossed =
                    self.arrows.iter().filter(|other| spot.overlap(&other.shaft()) > 0).count();
                taken.iter().map(|other| spot.overlap(other)).sum::<i32>() + 20 * crossed as i32
            };
            if let Some(spot) = spots.min_by_key(covered) {
                badges += &spot.badge(&text);
                taken.push(spot);
            }
        }
        badges
    }

    pub fn note(&self) -> Option<String> {
        (self.slides > MAX_SLIDES)
            .then(|| format!("The first {MAX_SLIDES} of {} slides", self.slides))
    }
}

impl Arrow {
    /// How far short of the middle of its last cell an arrow stops, clear of the next one's start.
    const CLEARANCE: i32 = 8;
    const HEAD: i32 = 15;

    fn length(&self) -> i32 {
        let (from, to) = (self.first.from, self.first.to);
        CELL * i32::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col))
    }

    /// The point so far along the arrow, and so far to one side of it.
    fn at(&self, along: i32, aside: i32) -> (i32, i32) {
        let (down, right) = self.first.slide.direction.offset();
        let (dx, dy, (x, y)) = (i32::from(right), i32::from(down), centre(self.first.from));
        let aside = self.lane + aside;
        (x + dx * along + dy.abs() * aside, y + dy * along + dx.abs() * aside)
    }

    fn tip(&self) -> i32 {
        let on_the_goal = self.first.outcome == crate::rules::SlideOutcome::Won;
        self.length() - if on_the_goal { 2 * Self::CLEARANCE } else { Self::CLEARANCE }
    }

    /// A white edge makes a later arrow pass over an earlier one, and dashes tell players apart.
    fn draw(&self) -> String {
        const DASHES: [&str; 4] = ["none", "12 5", "3 5", "14 4 3 4"];
        let point = |along, aside| {
            let (x, y) = self.at(along, aside);
            format!("{x} {y}")
        };
        let (tip, neck) = (self.tip(), self.tip() - Self::HEAD);
        let (shaft, edge) = (
            format!("M{} {}", point(0, 0), point(neck, 0)),
            format!("M{} {}", point(20, 0), point(neck, 0)),
        );
        let head = format!("M{} {} {}z", point(tip, 0), point(neck, 7), point(neck, -7));
        let dashes = DASHES[self.first.slide.player.index() % DASHES.len()];
        let (x, y) = self.at(0, 0);
        format!(
            r##"<path d="{edge}" stroke="#fff" stroke-width="9"/><path d="{shaft}" stroke="#000" stroke-width="3" stroke-dasharray="{dashes}"/><path d="{head}"/><circle cx="{x}" cy="{y}" r="4"/>
"##
        )
    }

    fn caption(&self) -> String {
        let listed: Vec<String> =
            self.numbers.iter().take(MAX_NUMBERS).map(usize::to_string).collect();
        listed.join(",") + if self.numbers.len() > MAX_NUMBERS { "…" } else { "" }
    }

    /// Places for its numbers, best first: on it near its start, or else just beside it.
    fn spots(&self) -> impl Iterator<Item = (i32, i32)> {
        const TRIES: usize = 12;
        let last = (self.tip() - Self::HEAD - BADGE_HEIGHT / 2).max(BADGE_HEIGHT / 2);
        let along = move || (last.min(CELL * 3 / 4)..=last).step_by(CELL as usize / 4).take(TRIES);
        [0, -20, 20]
            .into_iter()
            .flat_map(move |aside| along().map(move |along| self.at(along, aside)))
    }

    fn head(&self) -> Area {
        Area {
            centre: self.at(self.tip() - Self::HEAD / 2, 0),
            width: Self::HEAD,
            height: Self::HEAD,
        }
    }

    fn shaft(&self) -> Area {
        let ((x0, y0), (x1, y1)) = (self.at(0, 0), self.at(self.tip(), 0));
        Area {
            centre: (x0.midpoint(x1), y0.midpoint(y1)),
            width: (x1 - x0).abs() + 4,
            height: (y1 - y0).abs() + 4,
        }
    }
}

/// Whether two slides run along the same line, for more than the cell where one ends.
fn share_floor(a: Slid, b: Slid) -> bool {
    let overlap = |of: fn(Cell) -> i16| {
        let covered = |slid: Slid| -> RangeInclusive<i16> {
            of(slid.from).min(of(slid.to))..=of(slid.from).max(of(slid.to))
        };
        let (a, b) = (covered(a), covered(b));
        a.end().min(b.end()) - a.start().max(b.start())
    };
    let (rows, cols) = (overlap(|cell| cell.row), overlap(|cell| cell.col));
    rows.min(cols) == 0 && rows.max(cols) > 0
}

struct Area {
    centre: (i32, i32),
    width: i32,
    height: i32,
}

impl Area {
    fn overlap(&self, other: &Self) -> i32 {
        let shared = |a: i32, b: i32, apart: i32| ((a + b) / 2 - apart.abs()).clamp(0, a.min(b));
        shared(self.width, other.width, self.centre.0 - other.centre.0)
            * shared(self.height, other.height, self.centre.1 - other.centre.1)
    }

    fn badge(&self, text: &str) -> String {
        let Self { centre: (x, y), width, height } = *self;
        let (left, top, round) = (x - width / 2, y - height / 2, height / 2);
        format!(
            r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{round}" fill="#fff" stroke="#000"/>"##
        ) + &label(self.centre, 17, r#" font-weight="bold""#, text)
    }
}
