use super::area::Area;
use super::{CELL, centre};
use crate::rules::{Cell, Slid, SlideOutcome};

const HEAD: i32 = 15;

/// The way that a slide went.
pub struct Arrow {
    pub slid: Slid,
    pub number: usize,
    /// The numbers of later slides that went the same way.
    pub repeats: Vec<usize>,
    /// How far it runs from the middle of its row or column.
    pub lane: i32,
}

impl Arrow {
    /// How far it reaches. It stops clear of the next arrow's start, or at the goal's frame.
    pub fn length(&self) -> i32 {
        let Slid { from, to, outcome, .. } = self.slid;
        let clearance = if outcome == SlideOutcome::Won { 22 } else { 6 };
        CELL * i32::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) - clearance
    }

    pub fn is_retraced_by(&self, slid: Slid) -> bool {
        (self.slid.slide, self.slid.from, self.slid.to) == (slid.slide, slid.from, slid.to)
    }

    /// Whether a slide runs along the same line, for more than the cell where one of them ends.
    pub fn shares_floor_with(&self, other: Slid) -> bool {
        let overlap = |of: fn(Cell) -> i16| {
            let [a, b] = [self.slid, other].map(|slid| (of(slid.from), of(slid.to)));
            a.0.max(a.1).min(b.0.max(b.1)) - a.0.min(a.1).max(b.0.min(b.1))
        };
        let (rows, cols) = (overlap(|cell| cell.row), overlap(|cell| cell.col));
        rows.min(cols) == 0 && rows.max(cols) > 0
    }

    /// A white edge makes a later arrow pass over an earlier one, and dashes tell players apart.
    pub fn draw(&self) -> String {
        const DASHES: [&str; 4] = ["none", "12 5", "3 4", "14 4 3 4"];
        let point = |along, aside| {
            let (x, y) = self.at(along, aside);
            format!("{x} {y}")
        };
        let neck = self.length() - HEAD;
        let [edge, shaft] = [20, 0].map(|start| format!("M{} {}", point(start, 0), point(neck, 0)));
        let head = format!("M{} {} {}z", point(self.length(), 0), point(neck, 7), point(neck, -7));
        let dashes = DASHES[self.slid.slide.player.index() % DASHES.len()];
        let (x, y) = self.at(0, 0);
        format!(
            r##"<path d="{edge}" stroke="#fff" stroke-width="9"/>
<path d="{shaft}" stroke="#000" stroke-width="3" stroke-dasharray="{dashes}"/>
<path d="{head}"/><circle cx="{x}" cy="{y}" r="4"/>
"##
        )
    }

    /// Places for its number, best first: on it near its start, or else touching it.
    pub fn spots(&self) -> impl Iterator<Item = (i32, i32)> {
        const STEP: i32 = 6;
        let last = self.length() - HEAD;
        let steps =
            (4..24).chain((2..4).rev()).map(|step| step * STEP).filter(move |&along| along <= last);
        [0, -13, 13]
            .into_iter()
            .flat_map(move |aside| steps.clone().map(move |along| self.at(along, aside)))
    }

    pub fn head(&self) -> Area {
        Area::square(self.at(self.length() - HEAD / 2, 0), HEAD)
    }

    pub fn shaft(&self) -> Area {
        let ((x0, y0), (x1, y1)) = (self.at(0, 0), self.at(self.length(), 0));
        let centre = (x0.midpoint(x1), y0.midpoint(y1));
        Area { centre, width: (x1 - x0).abs() + 4, height: (y1 - y0).abs() + 4 }
    }

    /// The point so far along it, and so far to one side.
    fn at(&self, along: i32, aside: i32) -> (i32, i32) {
        let (down, right) = self.slid.slide.direction.offset();
        let (dx, dy, (x, y)) = (i32::from(right), i32::from(down), centre(self.slid.from));
        let aside = self.lane + aside;
        (x + dx * along + dy.abs() * aside, y + dy * along + dx.abs() * aside)
    }
}
