//! The geometry of one arrow of a route.

use super::area::Area;
use super::palette::Palette;
use super::shapes::{CELL, centre};
use crate::diagnostic::joined;
use crate::rules::{Cell, Direction, Piece};

const HEAD: i32 = 15;
/// How far the last leg reaches at least, as when a piece comes out of a portal and stops there.
const SHORTEST: i32 = HEAD + 8;

/// An unbroken stretch of the way that a piece went.
pub(crate) struct Arrow {
    pub piece: Piece,
    pub number: usize,
    /// Never empty. Each starts in the cell where the one before ends.
    pub legs: Vec<Leg>,
    /// Whether it ends in a goal, a hole or a portal, and so stops short of that.
    pub ends_in_a_tile: bool,
}

/// A straight part of an arrow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leg {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    /// How far it runs from the middle of its row or column.
    pub lane: i32,
}

impl Leg {
    /// Whether another runs along the same line, for more than the cell where one of them ends.
    pub(crate) fn shares_floor_with(&self, other: &Self) -> bool {
        let overlap = |of: fn(Cell) -> i16| {
            let [a, b] = [self, other].map(|leg| (of(leg.from), of(leg.to)));
            a.0.max(a.1).min(b.0.max(b.1)) - a.0.min(a.1).max(b.0.min(b.1))
        };
        let (rows, cols) = (overlap(|cell| cell.row), overlap(|cell| cell.col));
        rows.min(cols) == 0 && rows.max(cols) > 0
    }

    fn length(&self) -> i32 {
        CELL * i32::from(self.from.row.abs_diff(self.to.row) + self.from.col.abs_diff(self.to.col))
    }

    /// How far along this leg's way the lane of one that crosses it lies from the cell's centre.
    fn shift_to(&self, other: Option<&Self>) -> i32 {
        let (down, right) = self.direction.offset();
        let crosses = |other: &&Self| (other.direction.offset().0 == 0) != (down == 0);
        other.filter(crosses).map_or(0, |other| other.lane * i32::from(down + right))
    }

    /// The point so far along it, and so far to one side.
    fn at(&self, along: i32, aside: i32) -> (i32, i32) {
        let (down, right) = self.direction.offset();
        let (dx, dy, (x, y)) = (i32::from(right), i32::from(down), centre(self.from));
        let aside = self.lane + aside;
        (x + dx * along + dy.abs() * aside, y + dy * along + dx.abs() * aside)
    }
}

impl Arrow {
    pub(crate) fn length(&self) -> i32 {
        self.spans(0).map(|(_, start, end)| end - start).sum()
    }

    /// A white edge makes a later shaft pass over an earlier one, and dashes tell players apart.
    pub(crate) fn draw_shaft(&self, palette: &Palette) -> String {
        const DASHES: [&str; 4] = ["none", "12 5", "3 4", "14 4 3 4"];
        let [edge, shaft] = [20, 0].map(|skipped| {
            let ends =
                self.spans(HEAD).flat_map(|(leg, start, end)| [leg.at(start, 0), leg.at(end, 0)]);
            let mut corners: Vec<_> = ends.collect();
            corners[0] = self.legs[0].at(skipped, 0);
            corners.dedup();
            spelled(corners)
        });
        let (dashes, weight) = match self.piece {
            Piece::Player(player) => (DASHES[player.index() % DASHES.len()], 3),
            Piece::Entity(_) => ("none", 6),
        };
        let (ink, fill) =
            (palette.ink(self.piece), if self.legs.len() > 1 { " fill=\"none\"" } else { "" });
        format!(
            r##"<path d="M{edge}"{fill} stroke="#fff" stroke-width="9"/>
<path d="M{shaft}"{fill} stroke="{ink}" stroke-width="{weight}" stroke-dasharray="{dashes}"/>
"##
        )
    }

    /// A dot where it starts, and its head.
    pub(crate) fn draw_ends(&self, palette: &Palette) -> String {
        let ((x, y), fill) = (self.legs[0].at(0, 0), palette.filled(self.piece));
        let head = spelled(
            [(0, 0), (HEAD, -7), (HEAD, 7)].map(|(back, aside)| self.near_tip(back, aside)),
        );
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\"{fill}/><path d=\"M{head}z\"{fill}/>\n")
    }

    /// Places on it for its number, those a little past its start first.
    pub(crate) fn spots(&self) -> impl Iterator<Item = (i32, i32)> {
        const STEP: usize = 6;
        self.spans(HEAD).take(2).flat_map(|(leg, _, last)| {
            let along = (24..3 * CELL).step_by(STEP).chain([18, 12]);
            along.filter(move |&along| along <= last).map(|along| leg.at(along, 0))
        })
    }

    pub(crate) fn head(&self) -> Area {
        Area::square(self.near_tip(HEAD / 2, 0), HEAD)
    }

    pub(crate) fn shafts(&self) -> impl Iterator<Item = Area> {
        self.spans(0).map(|(leg, start, end)| {
            let ((x0, y0), (x1, y1)) = (leg.at(start, 0), leg.at(end, 0));
            let centre = (x0.midpoint(x1), y0.midpoint(y1));
            Area { centre, width: (x1 - x0).abs() + 4, height: (y1 - y0).abs() + 4 }
        })
    }

    /// Each leg, and how far along it the line starts and ends. The last ends `back` from the tip.
    fn spans(&self, back: i32) -> impl Iterator<Item = (&Leg, i32, i32)> {
        self.legs.iter().enumerate().map(move |(index, leg)| {
            let start = leg.shift_to(index.checked_sub(1).map(|before| &self.legs[before]));
            match self.legs.get(index + 1) {
                next @ Some(_) => (leg, start, leg.length() + leg.shift_to(next)),
                None => (leg, start, self.reach() - back),
            }
        })
    }

    /// How far the last leg reaches. It stops clear of the next arrow's start, or at a tile's rim.
    fn reach(&self) -> i32 {
        (self.last_leg().length() - if self.ends_in_a_tile { 18 } else { 6 }).max(SHORTEST)
    }

    fn near_tip(&self, back: i32, aside: i32) -> (i32, i32) {
        self.last_leg().at(self.reach() - back, aside)
    }

    fn last_leg(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }
}

fn spelled(points: impl IntoIterator<Item = (i32, i32)>) -> String {
    joined(points.into_iter().map(|(x, y)| format!("{x} {y}")), " ")
}
