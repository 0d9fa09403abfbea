//! Turns f-puzzles' constraints into clues and signs.

use std::cmp::Ordering;

use super::entry::{ConstraintEntry, bad, cells, items, parse, value_of};
use super::import::Importer;
use super::omission::LOAD_ANYWAY;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::text::Slice;
use crate::rules::{Cell, ClueKind, Direction, Fpuzzles, Numbers, Shape};

impl<'a> Importer<'a> {
    /// Adds what one key of a puzzle asks for, or refuses it by its name.
    pub(super) fn constraint(&mut self, key: &'a str) -> Result {
        let place = self.keys.value(key);
        let is_list = place.text.starts_with('[');
        if matches!(place.text, "false" | "null") || is_list && items(place)?.is_empty() {
            return Ok(());
        }
        let read = match (key, kind_under(key)) {
            (_, Some(kind)) if let Fpuzzles::Flags(all) = kind.fpuzzles => {
                self.flag(key, kind, all)
            }
            (_, Some(kind)) => self.entries(key, &|this, it, at| this.plain_clues(kind, it, at)),
            ("negative", _) => self.negatives(),
            ("disjointgroups", _) => self.disjoint_groups(place),
            ("minimum", _) => self.extremes(place, Ordering::Less),
            ("maximum", _) => self.extremes(place, Ordering::Greater),
            ("arrow", _) => self.entries(key, &|_, entry, _| Ok(arrows(entry))),
            ("clone", _) => self.entries(key, &|_, entry, at| clones(entry, at)),
            ("xv", _) => self.entries(key, &|_, entry, at| xv(entry, at)),
            ("littlekillersum", _) => self.entries(key, &|this, it, at| this.little_killer(it, at)),
            ("rowindexer" | "columnindexer" | "boxindexer", _) => {
                self.entries(key, &|this, it, at| {
                    let clues = it.cells.iter().map(|name| this.indexer(key, name.0));
                    let clues: Option<Vec<ClueParts>> = clues.collect();
                    clues.ok_or_else(|| bad(at, "an indexer is off its grid, or in no region"))
                })
            }
            _ if is_list || place.text == "true" => return self.lack(key, place),
            // A text, a number or an object is a setting or a remark.
            _ => Ok(()),
        };
        self.stop.check()?;
        read.map_err(|mut error| {
            error.message += &format!(", under the key `{key}`");
            error
        })
    }

    pub(super) fn add(
        &mut self,
        kind: &str,
        numbers: &[i64],
        cells: Vec<Cell>,
        place: Slice<'_>,
    ) -> Result {
        let Some(kind) = ClueKind::named(kind) else { return self.lack(kind, place) };
        let clue = self.sudoku.new_clue(kind, numbers, cells).map_err(|error| error.at(place))?;
        self.sudoku.add_clue(clue);
        Ok(())
    }

    /// Regions that each lie in one row or column add no rule.
    pub(super) fn add_regions(&mut self, mut regions: Vec<Vec<Cell>>, place: Slice<'_>) -> Result {
        let is_in_a_line = |cells: &Vec<Cell>| {
            cells.iter().all(|cell| cell.row == cells[0].row)
                || cells.iter().all(|cell| cell.col == cells[0].col)
        };
        if regions.iter().all(is_in_a_line) {
            return Ok(());
        }
        regions.retain(|cells| cells.len() > 1);
        regions.into_iter().try_for_each(|cells| self.add("region", &[], cells, place))
    }

    /// A constraint that pz does not have is an error, unless the user asked to go without.
    fn lack(&mut self, name: &str, place: Slice<'_>) -> Result {
        let name: String = name.chars().take(40).flat_map(char::escape_debug).collect();
        self.leave_out(format!("`{name}`"));
        let error = Diagnostic::new(Code::BadClue, format!("pz lacks the constraint `{name}`"));
        if self.is_partial { Ok(()) } else { Err(error.label(place, "here").help(LOAD_ANYWAY)) }
    }

    fn flag(&mut self, key: &str, kind: &ClueKind, flags: &[&str]) -> Result {
        let (place, shape) = (self.keys.value(key), self.sudoku.shape());
        parse::<bool>(place)?;
        if flags.iter().all(|flag| self.keys.value(flag).text == "true") {
            return self.add(kind.name, &[], Vec::new(), place);
        }
        let (start, way) = if key == "diagonal-" { (0, 1) } else { (shape.size() as i16 + 1, -1) };
        self.add("region", &[], ray(Cell::new(0, start), (1, way), shape), place)
    }

    /// Adds the clues that `read` finds in each entry of the list under a key.
    fn entries(&mut self, key: &'a str, read: EntryReader<'_, Self>) -> Result {
        for place in items(self.keys.value(key))? {
            self.stop.check()?;
            let entry: ConstraintEntry = parse(place)?;
            let clues = read(self, &entry, place)?;
            // A clue with no number, or a line of one cell, is only a drawing.
            if clues.is_empty() {
                self.leave_out(format!("unfinished `{key}`"));
            }
            for (kind, numbers, cells) in clues {
                if !(entry.sign && self.add_sign(&cells)) {
                    self.add(kind, &numbers, cells, place)?;
                }
            }
            self.stated.push((key, entry));
        }
        Ok(())
    }

    /// The clues of an entry in one of the forms that the table of clues names.
    fn plain_clues(
        &mut self,
        kind: &ClueKind,
        entry: &ConstraintEntry,
        place: Slice<'_>,
    ) -> Result<Vec<ClueParts>> {
        let usual = kind.usual_number(self.sudoku.size());
        let numbers = match (kind.numbers, number(entry, place)) {
            (_, Err(_)) if kind.name == "cage" => {
                self.leave_out("`killercage` labels that are no sums");
                Vec::new()
            }
            (Numbers::One, number) => Vec::from_iter(number?.or(usual)),
            (Numbers::Values, _) => entry.values.clone(),
            _ => Vec::new(),
        };
        let groups = match kind.fpuzzles {
            Fpuzzles::Lines(_) if entry.lines.is_empty() => {
                Err(bad(place, "a line has no `lines`"))?
            }
            Fpuzzles::Lines(_) => {
                let mut lines: Vec<Vec<Cell>> = entry.lines.iter().map(|it| cells(it)).collect();
                lines.iter_mut().for_each(Vec::dedup);
                lines.retain(|line| line.len() >= kind.fewest_cells());
                lines
            }
            Fpuzzles::EachCell(_) => vec![vec![own_cell(entry, place)?]],
            Fpuzzles::Outside(_) => {
                let (outside, shape) = (own_cell(entry, place)?, self.sudoku.shape());
                let mut line = line_from(outside, shape);
                // A sandwich reads the same from both ends.
                if kind.name != "sandwich" && outside.row.max(outside.col) > shape.size() as i16 {
                    line.reverse();
                }
                vec![line]
            }
            _ => vec![cells(&entry.cells)],
        };
        let clue = |cells: Vec<Cell>| match (kind.name, &numbers[..]) {
            ("cage", [] | [0]) | ("region", _) => {
                (cells.len() != 1).then(|| ("region", Vec::new(), cells))
            }
            (_, []) if kind.numbers != Numbers::None => None,
            _ => Some((kind.name, numbers.clone(), cells)),
        };
        Ok(groups.into_iter().filter_map(clue).collect())
    }

    fn little_killer(&self, entry: &ConstraintEntry, place: Slice<'_>) -> Result<Vec<ClueParts>> {
        let Some(total) = number(entry, place)? else { return Ok(Vec::new()) };
        let along = |way| own_cell(entry, place).map(|start| ray(start, way, self.sudoku.shape()));
        let cells = match entry.direction.as_deref() {
            _ if !entry.cells.is_empty() => cells(&entry.cells),
            Some("UL") => along((-1, -1))?,
            Some("UR") => along((-1, 1))?,
            Some("DL") => along((1, -1))?,
            Some("DR") => along((1, 1))?,
            _ => return Err(bad(place, "a little killer has no `cells` and no `direction`")),
        };
        Ok(vec![("sum", vec![total], cells)])
    }

    /// A row indexer's value names a row, so it reads down its own column.
    fn indexer(&self, key: &str, cell: Cell) -> Option<ClueParts> {
        let shape = Some(self.sudoku.shape()).filter(|shape| shape.contains(cell))?;
        let cells: Vec<Cell> = match key {
            "rowindexer" => shape.column_of(cell).collect(),
            "columnindexer" => shape.row_of(cell).collect(),
            _ => self.regions.iter().find(|region| region.contains(&cell))?.clone(),
        };
        let place = cells.iter().position(|&own| own == cell)?;
        Some(("index", vec![place as i64 + 1], cells))
    }

    fn negatives(&mut self) -> Result {
        for place in items(self.keys.value("negative"))? {
            let word: String = parse(place)?;
            let kind = ClueKind::all()
                .find(|kind| matches!(kind.fpuzzles, Fpuzzles::Negative(own) if own == word));
            // In f-puzzles, a negative ratio forbids every ratio that some dot shows.
            let dots: Vec<ConstraintEntry> =
                if word == "ratio" { value_of(self.keys, "ratio")? } else { Vec::new() };
            match (kind, dots.iter().filter_map(ConstraintEntry::label).find(|ratio| ratio != "2"))
            {
                _ if word == "foglight" => self.leave_out("`foglight` drawings"),
                (Some(kind), None) => self.add(kind.name, &[], Vec::new(), place)?,
                (_, Some(ratio)) => self.lack(&format!("negative ratio {ratio}"), place)?,
                (None, _) => self.lack(&format!("negative {word}"), place)?,
            }
        }
        Ok(())
    }

    /// The first cells of the regions all differ, and so do their second cells, and so on.
    fn disjoint_groups(&mut self, place: Slice<'_>) -> Result {
        parse::<bool>(place)?;
        let group = |at| self.regions.iter().filter_map(|cells| cells.get(at).copied()).collect();
        self.add_regions((0..self.sudoku.size()).map(group).collect(), place)
    }

    /// Each of these cells is less, or greater, than its neighbours that are not among them.
    fn extremes(&mut self, list: Slice<'_>, order: Ordering) -> Result {
        let (mut marked, shape) = (Vec::new(), self.sudoku.shape());
        for place in items(list)? {
            let cell = own_cell(&parse(place)?, place)?;
            if !shape.contains(cell) {
                return Err(bad(place, &format!("{cell} is off its grid")));
            }
            marked.extend((!marked.contains(&cell)).then_some(cell));
        }
        let pairs =
            marked.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, cell.step(way))));
        for (cell, other) in pairs.filter(|(_, it)| shape.contains(*it) && !marked.contains(it)) {
            let rising = if order.is_lt() { vec![cell, other] } else { vec![other, cell] };
            if !self.add_sign(&rising) {
                self.add("thermo", &[], rising, list)?;
            }
        }
        Ok(())
    }

    /// Makes a sign of two rising cells, if they are neighbours with no other sign between them.
    fn add_sign(&mut self, rising: &[Cell]) -> bool {
        let &[lesser, greater] = rising else { return false };
        if self.sudoku.sign(lesser, greater).is_none() {
            self.sudoku.set_sign(lesser, greater, Some(Ordering::Less));
        }
        self.sudoku.sign(lesser, greater) == Some(Ordering::Less)
    }
}

/// A clue's kind, numbers and cells, before they are checked.
type ClueParts = (&'static str, Vec<i64>, Vec<Cell>);

type EntryReader<'r, T> = &'r dyn Fn(&mut T, &ConstraintEntry, Slice<'_>) -> Result<Vec<ClueParts>>;

fn kind_under(key: &str) -> Option<&'static ClueKind> {
    ClueKind::all().find(|kind| match kind.fpuzzles {
        Fpuzzles::Cells(own) | Fpuzzles::Lines(own) => own == key,
        Fpuzzles::EachCell(own) | Fpuzzles::Outside(own) => own == key,
        Fpuzzles::Flags(own) => own.contains(&key),
        _ => false,
    })
}

fn number(entry: &ConstraintEntry, place: Slice<'_>) -> Result<Option<i64>> {
    let parsed = |text: String| {
        let shown: String = text.chars().take(20).collect();
        text.parse().map_err(|_| bad(place, &format!("the value {shown:?} is no whole number")))
    };
    entry.label().map(parsed).transpose()
}

fn own_cell(entry: &ConstraintEntry, place: Slice<'_>) -> Result<Cell> {
    entry.cell.map(|name| name.0).ok_or_else(|| bad(place, "a constraint has no `cell`"))
}

fn arrows(entry: &ConstraintEntry) -> Vec<ClueParts> {
    let head = cells(&entry.cells);
    let arrow = |line: &Vec<_>| {
        let shaft = Vec::from_iter(cells(line).into_iter().skip_while(|it| head.contains(it)));
        (!shaft.is_empty())
            .then(|| ("arrow", vec![head.len() as i64], [&head[..], &shaft].concat()))
    };
    entry.lines.iter().filter_map(arrow).collect()
}

fn clones(entry: &ConstraintEntry, place: Slice<'_>) -> Result<Vec<ClueParts>> {
    if entry.cells.len() != entry.clone_cells.len() {
        return Err(bad(place, "a clone is not the size of its original"));
    }
    let pairs = entry.cells.iter().zip(&entry.clone_cells).filter(|(a, b)| a.0 != b.0);
    Ok(pairs.map(|(a, b)| ("same", Vec::new(), vec![a.0, b.0])).collect())
}

fn xv(entry: &ConstraintEntry, place: Slice<'_>) -> Result<Vec<ClueParts>> {
    match entry.label().as_deref() {
        None => Ok(Vec::new()),
        Some("X" | "x") => Ok(vec![("sum", vec![10], cells(&entry.cells))]),
        Some("V" | "v") => Ok(vec![("sum", vec![5], cells(&entry.cells))]),
        _ => Err(bad(place, "a label is neither X nor V")),
    }
}

/// The row or column beside which a clue stands, from its top or its left.
fn line_from(outside: Cell, shape: Shape) -> Vec<Cell> {
    let (left, top) = (Cell::new(outside.row, 1), Cell::new(1, outside.col));
    match (shape.contains(left), shape.contains(top)) {
        (true, false) => shape.row_of(left).collect(),
        (false, true) => shape.column_of(top).collect(),
        _ => Vec::new(),
    }
}

/// The cells of the grid that follow `start` in one direction.
fn ray(start: Cell, (down, right): (i16, i16), shape: Shape) -> Vec<Cell> {
    let next =
        |cell: &Cell| Some(Cell::new(cell.row.checked_add(down)?, cell.col.checked_add(right)?));
    std::iter::successors(next(&start), next).take_while(|&cell| shape.contains(cell)).collect()
}
