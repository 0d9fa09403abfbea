//! Writes a grid as a link. A clue that would be drawn as another one is refused.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::entry::{CellName, ConstraintEntry, LabelValue, names};
use super::import::BYLINE;
use super::omission::OWN_KEY;
use super::packing::pack;
use super::presentation::{self, is_one_piece};
use crate::rules::{
    Cell, Clue, ClueStyle, Figure, Fpuzzles, LineEnds, Numbers, Patch, Set, Square, Sudoku, Unit,
};

const SITE: &str = "https://www.f-puzzles.com/?load=";
/// The lines that f-puzzles and SudokuPad draw by themselves. Any other needs a `line` too.
const DRAWN_LINES: [&str; 3] = ["thermometer", "palindrome", "betweenline"];

/// The error is the first clue that f-puzzles has no way to state.
pub(crate) fn write(sudoku: &Sudoku) -> Result<String, &Clue> {
    // The sites draw each kind in their own way, so the rules must not describe another look.
    let mut plain = sudoku.clone();
    for clue in sudoku.clues().iter().filter(|clue| *clue.style() != ClueStyle::default()) {
        plain.restore_clue(&clue.clone().styled(ClueStyle::default()), sudoku.position_of(clue));
    }
    link(&plain).map_err(|index| &sudoku.clues()[index])
}

/// The error is the index of a clue.
fn link(sudoku: &Sudoku) -> Result<String, usize> {
    let jigsaw = sudoku.jigsaw();
    let mut puzzle = Exporter { sudoku, keys: Map::new(), marks: BTreeMap::new() };
    for (lesser, greater) in sudoku.signs() {
        let lines = vec![names(&[lesser, greater])];
        puzzle.push(
            "thermometer",
            json!(ConstraintEntry { lines, sign: true, ..ConstraintEntry::default() }),
        );
    }
    for (index, clue) in sudoku.clues().iter().enumerate().filter(|(_, it)| !jigsaw.contains(it)) {
        puzzle.add(clue).ok_or(index)?;
    }
    for (cells, text) in presentation::labels(sudoku, &puzzle.marks) {
        let (cells, value) = (names(&cells), Some(LabelValue::Text(text)));
        let mut label = json!(ConstraintEntry { cells, value, ..ConstraintEntry::default() });
        label["fontC"] = "#000000".into();
        label["size"] = 0.4.into();
        label["fromConstraint"] = OWN_KEY.into();
        puzzle.push("text", label);
    }
    puzzle.add_words(&presentation::rules(sudoku, &jigsaw));
    let cells: Vec<Value> = sudoku.shape().cells().map(|cell| puzzle.cell(cell, &jigsaw)).collect();
    puzzle.keys.insert("size".into(), json!(sudoku.size()));
    puzzle.keys.insert("grid".into(), json!(cells.chunks(sudoku.size()).collect::<Vec<_>>()));
    Ok(format!("{SITE}{}\n", pack(&Value::Object(puzzle.keys).to_string())))
}

struct Exporter<'a> {
    sudoku: &'a Sudoku,
    keys: Map<String, Value>,
    marks: BTreeMap<Cell, Set>,
}

impl Exporter<'_> {
    fn push(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.keys.entry(key).or_insert_with(|| json!([])) {
            items.push(item);
        }
    }

    fn set(&mut self, flags: &[&str]) -> Option<()> {
        self.keys.extend(flags.iter().map(|&flag| (flag.into(), true.into())));
        Some(())
    }

    /// `None` if it has no place.
    fn add(&mut self, clue: &Clue) -> Option<()> {
        let (kind, cells, size) = (clue.kind(), clue.cells(), self.sudoku.size());
        let number = clue.numbers().first().filter(|_| kind.numbers == Numbers::One);
        let label = |text: &dyn ToString| Some(LabelValue::Text(text.to_string()));
        let plain = ConstraintEntry {
            value: number.and_then(|number| label(number)),
            ..ConstraintEntry::default()
        };
        let (key, entry) = match (kind.fpuzzles, clue.figure()) {
            (Fpuzzles::Flags(flags), _) => return self.set(flags),
            (_, Figure::Diagonal) if cells.iter().all(|cell| cell.row == cell.col) => {
                return self.set(&["diagonal-"]);
            }
            (_, Figure::Diagonal) => return self.set(&["diagonal+"]),
            (Fpuzzles::Negative(word), _) => return self.add_negative(word),
            (Fpuzzles::Marks, _) => return self.add_marks(clue),
            (Fpuzzles::EachCell(key), _) => {
                cells.iter().for_each(|&cell| self.push(key, json!({"cell": CellName(cell)})));
                return Some(());
            }
            (Fpuzzles::Clones, _) => {
                for &[a, b] in cells.array_windows() {
                    self.push(
                        "clone",
                        json!({"cells": [CellName(a)], "cloneCells": [CellName(b)]}),
                    );
                }
                return Some(());
            }
            // The sites would draw it through cells that it skips, or its pill the wrong way round.
            (Fpuzzles::Lines(key), Figure::Letter) if DRAWN_LINES.contains(&key) => return None,
            (Fpuzzles::Arrow | Fpuzzles::Outside(_), Figure::Letter) => return None,
            // Only whispers have a number of their own there.
            (Fpuzzles::Lines(key), _)
                if key != "whispers" && number.copied() != kind.usual_number(size) =>
            {
                return None;
            }
            (Fpuzzles::Lines(key), figure) => {
                let lines = vec![names(cells)];
                if let (false, Figure::Line { colour, ends, .. }) =
                    (DRAWN_LINES.contains(&key), figure)
                {
                    // f-puzzles' add-on replaces a line with this tag by its own.
                    let line = json!({"lines": lines, "outlineC": colour, "width": 0.3, "isNewConstraint": true});
                    self.push("line", line);
                    let (first, last) = (cells[0], cells[cells.len() - 1]);
                    let (patch, fill, at) = match ends {
                        LineEnds::Plain => (Patch::Circle, colour, vec![]),
                        LineEnds::Bulb => (Patch::Circle, colour, vec![first]),
                        LineEnds::Circles => (Patch::Circle, "#FFFFFF", vec![first, last]),
                        LineEnds::Diamonds => (Patch::Diamond, "#FFFFFF", vec![first, last]),
                    };
                    at.into_iter().for_each(|cell| self.draw(patch, cell, fill, ""));
                }
                (key, ConstraintEntry { lines, ..plain })
            }
            (Fpuzzles::Indexer, _) => {
                let pointer = cells[*number? as usize - 1];
                (
                    self.indexer_key(cells, pointer)?,
                    ConstraintEntry { cells: names(&[pointer]), ..ConstraintEntry::default() },
                )
            }
            (Fpuzzles::Outside(key), figure) => {
                if let Figure::Outside(Some(frame), _) = figure {
                    self.draw(frame, clue.outside(), "#FFFFFF", &clue.tag());
                }
                (key, ConstraintEntry { cell: Some(CellName(clue.outside())), ..plain })
            }
            (Fpuzzles::Arrow, _) => {
                let (head, line) = clue.arrow();
                (
                    "arrow",
                    ConstraintEntry { cells: names(head), lines: vec![names(&line)], ..plain },
                )
            }
            (_, Figure::Numeral) => (
                "xv",
                ConstraintEntry { cells: names(cells), value: label(&clue.numeral()?), ..plain },
            ),
            (_, Figure::Pointer) => ("littlekillersum", little_killer(clue, plain)?),
            (Fpuzzles::Cells(key), Figure::Dot { .. } | Figure::Region) => {
                (key, ConstraintEntry { cells: names(cells), ..plain })
            }
            (Fpuzzles::Cells(key), Figure::Corner) => {
                let mut cells = cells.to_vec();
                cells.sort_unstable();
                let values = clue.numbers().to_vec();
                (key, ConstraintEntry { cells: names(&cells), values, ..plain })
            }
            _ if self.is_as_good_as_a_cage(clue) => {
                ("killercage", ConstraintEntry { cells: names(cells), ..plain })
            }
            _ => return None,
        };
        self.push(key, json!(entry));
        Some(())
    }

    /// A shape that the sites would not draw by themselves.
    fn draw(&mut self, patch: Patch, cell: Cell, fill: &str, text: &str) {
        let (key, side, angle) = match patch {
            Patch::Circle => ("circle", 0.8, 0),
            Patch::Diamond => ("rectangle", 0.6, 45),
            Patch::Cell | Patch::Square => ("rectangle", 0.7, 0),
        };
        let shape = json!({
            "cells": [CellName(cell)], "baseC": fill, "outlineC": "#555555", "fontC": "#000000",
            "width": side, "height": side, "angle": angle, "value": text, "fromConstraint": OWN_KEY,
        });
        self.push(key, shape);
    }

    /// An indexer reads a whole column, row or box, from its top left.
    fn indexer_key(&self, cells: &[Cell], pointer: Cell) -> Option<&'static str> {
        let (shape, jigsaw) = (self.sudoku.shape(), self.sudoku.jigsaw());
        let is_a_piece = cells.is_sorted()
            && jigsaw.iter().any(|piece| piece.cells().iter().all(|cell| cells.contains(cell)))
            && cells.len() == shape.size();
        let own = || cells.iter().copied();
        if shape.column_of(pointer).eq(own()) {
            Some("rowindexer")
        } else if shape.row_of(pointer).eq(own()) {
            Some("columnindexer")
        } else {
            (is_a_piece || shape.box_around(pointer).eq(own())).then_some("boxindexer")
        }
    }

    /// A cage of 0 would be read as one with no sum, and one in several pieces as several cages.
    fn is_as_good_as_a_cage(&self, clue: &Clue) -> bool {
        let (sudoku, cells) = (self.sudoku, clue.cells());
        let is_in_a_unit = |unit: Unit| cells.iter().all(|&cell| unit.holds(cell));
        // A sum between two cells lifts `nonxv` there, and a cage does not.
        let lifts_a_rule =
            cells.len() == 2 && sudoku.clues().iter().any(|it| it.kind().name == "nonxv");
        let is_drawable = clue.numbers() != [0] && is_one_piece(cells, sudoku);
        match clue.kind().name {
            "region" => true,
            "cage" => is_drawable,
            "sum" => is_drawable && !lifts_a_rule && sudoku.shape().units().any(is_in_a_unit),
            _ => false,
        }
    }

    /// In f-puzzles, `negative` would forbid every ratio that some dot shows.
    fn add_negative(&mut self, word: &str) -> Option<()> {
        let is_odd_dot = |clue: &Clue| clue.kind().name == word && clue.numbers() != [2];
        (!self.sudoku.clues().iter().any(is_odd_dot)).then(|| self.push("negative", word.into()))
    }

    /// In f-puzzles, a cell with no marks may be anything.
    fn add_marks(&mut self, clue: &Clue) -> Option<()> {
        let values: Set = clue.numbers().iter().map(|&value| value as u8).collect();
        clue.cells().iter().try_for_each(|&cell| {
            let marks = self.marks.entry(cell).or_insert(values);
            *marks = *marks & values;
            (!marks.is_empty()).then_some(())
        })
    }

    /// Players read the story and then the rules. pz reads back only the story.
    fn add_words(&mut self, rules: &str) {
        let caption = &self.sudoku.caption;
        let mut lines = caption.story().unwrap_or_default().lines().peekable();
        let author =
            lines.next_if(|line| line.starts_with(BYLINE)).map(|line| &line[BYLINE.len()..]);
        let story = lines.collect::<Vec<_>>().join("\n");
        let rules = format!("{story}\n\n{rules}").trim_start().to_owned();
        self.keys.insert(OWN_KEY.into(), json!({"story": story}));
        for (key, text) in
            [("title", caption.title()), ("author", author), ("ruleset", Some(&rules))]
        {
            self.keys.extend(text.map(|text| (key.to_owned(), text.into())));
        }
    }

    fn cell(&self, cell: Cell, jigsaw: &[&Clue]) -> Value {
        let mut entry = match self.sudoku.square(cell) {
            Square::Empty => json!({}),
            Square::Given(value) => json!({"value": value, "given": true}),
            Square::Placed(value) => json!({"value": value}),
        };
        if self.sudoku.shape().boxes().is_none() {
            // A region for each row adds no rule.
            let piece = jigsaw.iter().position(|region| region.cells().contains(&cell));
            entry["region"] = json!(piece.unwrap_or(cell.row as usize - 1));
        }
        if let Some(marks) = self.marks.get(&cell) {
            entry["givenPencilMarks"] = marks.iter().collect();
        }
        entry
    }
}

fn little_killer(clue: &Clue, plain: ConstraintEntry) -> Option<ConstraintEntry> {
    let (outside, (down, right)) = clue.diagonal()?;
    let mut cells = clue.cells().to_vec();
    cells.sort_unstable_by_key(|cell| cell.row * down);
    let direction = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
    Some(ConstraintEntry {
        cell: Some(CellName(outside)),
        cells: names(&cells),
        direction: Some(direction),
        ..plain
    })
}
