use super::area::Area;
use super::{CELL, centre};
use crate::rules::{Cell, Glide, Halt, Slide};

const HEAD: i32 = 15;

/// The way that a slide went.
pub struct Arrow {
    pub slide: Slide,
    pub glide: Glide,
    pub number: usize,
    /// The numbers of later slides that went the same way.
    pub repeats: Vec<usize>,
    /// How far it runs from the middle of its row or column.
    pub lane: i32,
}

impl Arrow {
    /// How far it reaches. It stops clear of the next arrow's start, or at the goal's frame.
    pub fn length(&self) -> i32 {
        let Glide { from, to, halt } = self.glide;
        let clearance = if halt == Halt::Goal { 18 } else { 6 };
        CELL * i32::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) - clearance
    }

    pub fn is_retraced_by(&self, slide: Slide, glide: Glide) -> bool {
        (self.slide, self.glide.from, self.glide.to) == (slide, glide.from, glide.to)
    }

    /// Whether a slide runs along the same line, for more than the cell where one of them ends.
    pub fn shares_floor_with(&self, other: Glide) -> bool {
        let overlap = |of: fn(Cell) -> i16| {
            let [a, b] = [self.glide, other].map(|glide| (of(glide.from), of(glide.to)));
            a.0.max(a.1).min(b.0.max(b.1)) - a.0.min(a.1).max(b.0.min(b.1))
        };
        let (rows, cols) = (overlap(|cell| cell.row), overlap(|cell| cell.col));
        rows.min(cols) == 0 && rows.max(cols) > 0
    }

    /// A white edge makes a later shaft pass over an earlier one, and dashes tell players apart.
    pub fn draw_shaft(&self) -> String {
        const DASHES: [&str; 4] = ["none", "12 5", "3 4", "14 4 3 4"];
        let neck = self.point(self.length() - HEAD, 0);
        let [edge, shaft] = [20, 0].map(|start| format!("M{} {neck}", self.point(start, 0)));
        let dashes = DASHES[self.slide.player.index() % DASHES.len()];
        format!(
            r##"<path d="{edge}" stroke="#fff" stroke-width="9"/>
<path d="{shaft}" stroke="#000" stroke-width="3" stroke-dasharray="{dashes}"/>
"##
        )
    }

    /// A dot where it starts, and its head.
    pub fn draw_ends(&self) -> String {
        let ((x, y), tip) = (self.at(0, 0), self.point(self.length(), 0));
        let [left, right] = [-7, 7].map(|aside| self.point(self.length() - HEAD, aside));
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\"/><path d=\"M{tip} {left} {right}z\"/>\n")
    }

    /// Places on it for its number, those a little past its start first.
    pub fn spots(&self) -> impl Iterator<Item = (i32, i32)> {
        const STEP: usize = 6;
        let last = self.length() - HEAD;
        let along = (24..3 * CELL).step_by(STEP).chain([18, 12]);
        along.filter(move |&along| along <= last).map(|along| self.at(along, 0))
    }

    pub fn head(&self) -> Area {
        Area::square(self.at(self.length() - HEAD / 2, 0), HEAD)
    }

    pub fn shaft(&self) -> Area {
        let ((x0, y0), (x1, y1)) = (self.at(0, 0), self.at(self.length(), 0));
        let centre = (x0.midpoint(x1), y0.midpoint(y1));
        Area { centre, width: (x1 - x0).abs() + 4, height: (y1 - y0).abs() + 4 }
    }

    fn point(&self, along: i32, aside: i32) -> String {
        let (x, y) = self.at(along, aside);
        format!("{x} {y}")
    }

    /// The point so far along it, and so far to one side.
    fn at(&self, along: i32, aside: i32) -> (i32, i32) {
        let (down, right) = self.slide.direction.offset();
        let (dx, dy, (x, y)) = (i32::from(right), i32::from(down), centre(self.glide.from));
        let aside = self.lane + aside;
        (x + dx * along + dy.abs() * aside, y + dy * along + dx.abs() * aside)
    }
}
