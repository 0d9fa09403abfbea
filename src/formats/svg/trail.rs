use super::area::Area;
use super::arrow::Arrow;
use super::{BOLD, label};
use crate::diagnostic::one_of;
use crate::rules::{Glide, Slid};

/// More than anyone could follow on a page.
const MAX_SLIDES: usize = 1000;
/// Arrows that share a stretch of floor run side by side, this far from its middle.
const LANES: [i32; 5] = [0, 19, -19, 10, -10];
const BADGE: i32 = 22;

/// Slides as numbered arrows, with notes for those that have no arrow of their own.
pub struct Trail {
    arrows: Vec<Arrow>,
    /// The numbers of the slides that went nowhere.
    blocked: Vec<usize>,
    slides: usize,
}

impl Trail {
    pub fn new(slides: &[Slid]) -> Self {
        let mut trail = Self { arrows: Vec::new(), blocked: Vec::new(), slides: slides.len() };
        for (slid, number) in slides.iter().zip(1..=MAX_SLIDES) {
            let (slide, glide) = (slid.slide, slid.glide().filter(Glide::changed_anything));
            let Some(glide) = glide else {
                trail.blocked.push(number);
                continue;
            };
            if let Some(same) =
                trail.arrows.iter_mut().find(|arrow| arrow.is_retraced_by(slide, glide))
            {
                same.repeats.push(number);
            } else {
                let lane = trail.emptiest_lane(glide);
                trail.arrows.push(Arrow { slide, glide, number, repeats: Vec::new(), lane });
            }
        }
        trail
    }

    pub fn arrows(&self) -> String {
        let shafts = self.arrows.iter().map(Arrow::draw_shaft);
        shafts.chain(self.arrows.iter().map(Arrow::draw_ends)).collect()
    }

    /// Each arrow's number, wherever it hides the least of the `pieces` and of other arrows.
    pub fn numbers(&self, pieces: impl Iterator<Item = Area>) -> String {
        let mut taken: Vec<Area> = pieces.chain(self.arrows.iter().map(Arrow::head)).collect();
        let shafts: Vec<Area> = self.arrows.iter().map(Arrow::shaft).collect();
        let mut shortest_first: Vec<usize> = (0..self.arrows.len()).collect();
        shortest_first.sort_by_key(|&index| self.arrows[index].length());
        let mut badges = String::new();
        for index in shortest_first {
            let arrow = &self.arrows[index];
            let width = BADGE.max(9 * arrow.number.to_string().len() as i32 + 6);
            let hidden = |spot: &Area| {
                let cover =
                    |areas: &[Area]| areas.iter().map(|area| spot.overlap(area)).sum::<i32>();
                2 * cover(&taken) + cover(&shafts) - spot.overlap(&shafts[index])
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
    pub fn notes(&self) -> String {
        let repeated = self.arrows.iter().filter(|arrow| !arrow.repeats.is_empty());
        let mut notes: Vec<String> = repeated
            .map(|arrow| {
                format!("Arrow {} is also {}.", arrow.number, one_of(&arrow.repeats, "and"))
            })
            .collect();
        if !self.blocked.is_empty() {
            notes.push(format!("Went nowhere: {}.", one_of(&self.blocked, "and")));
        }
        if self.slides > MAX_SLIDES {
            notes.push(format!("These are the first {MAX_SLIDES} of {} slides.", self.slides));
        }
        notes.join(" ")
    }

    fn emptiest_lane(&self, glide: Glide) -> i32 {
        let beside = || self.arrows.iter().filter(|arrow| arrow.shares_floor_with(glide));
        let traffic = |&lane: &i32| beside().filter(|arrow| arrow.lane == lane).count();
        LANES.into_iter().min_by_key(traffic).unwrap_or(0)
    }
}
