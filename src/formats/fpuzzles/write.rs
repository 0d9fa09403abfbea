//! A grid as a link.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::entry::{Entry, Label, Name, names};
use super::packing::pack;
use super::puzzle::BYLINE;
use crate::rules::{Cell, Clue, ClueKind, Figure, Fpuzzles, Numbers, Set, Square, Sudoku, Unit};

const SITE: &str = "https://www.f-puzzles.com/?load=";

/// The error is the first clue that f-puzzles has no way to state.
pub(crate) fn write(sudoku: &Sudoku) -> Result<String, &Clue> {
    let jigsaw = sudoku.jigsaw();
    let mut puzzle = Puzzle { sudoku, keys: Map::new(), marks: BTreeMap::new() };
    for (lesser, greater) in sudoku.signs() {
        let lines = vec![names(&[lesser, greater])];
        puzzle.push("thermometer", json!(Entry { lines, sign: true, ..Entry::default() }));
    }
    for clue in sudoku.clues().iter().filter(|clue| !jigsaw.contains(clue)) {
        puzzle.add(clue).ok_or(clue)?;
    }
    puzzle.add_words();
    let cells: Vec<Value> = sudoku.shape().cells().map(|cell| puzzle.cell(cell, &jigsaw)).collect();
    puzzle.keys.insert("size".into(), json!(sudoku.size()));
    puzzle.keys.insert("grid".into(), json!(cells.chunks(sudoku.size()).collect::<Vec<_>>()));
    Ok(format!("{SITE}{}\n", pack(&Value::Object(puzzle.keys).to_string())))
}

struct Puzzle<'a> {
    sudoku: &'a Sudoku,
    keys: Map<String, Value>,
    marks: BTreeMap<Cell, Set>,
}

impl Puzzle<'_> {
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
        let label = |text: &dyn ToString| Some(Label::Text(text.to_string()));
        let plain = Entry { value: number.and_then(|number| label(number)), ..Entry::default() };
        let (key, entry) = match (kind.fpuzzles, clue.figure(size)) {
            (Fpuzzles::Flags(flags), _) => return self.set(flags),
            (_, Figure::Diagonal) if cells.iter().all(|cell| cell.row == cell.col) => {
                return self.set(&["diagonal-"]);
            }
            (_, Figure::Diagonal) => return self.set(&["diagonal+"]),
            (Fpuzzles::Negative(word), _) => return self.add_negative(word),
            (Fpuzzles::Marks, _) => return self.add_marks(clue),
            (Fpuzzles::EachCell(key), _) => {
                cells.iter().for_each(|&cell| self.push(key, json!({"cell": Name(cell)})));
                return Some(());
            }
            (Fpuzzles::Clones, _) => {
                for &[a, b] in cells.array_windows() {
                    self.push("clone", json!({"cells": [Name(a)], "cloneCells": [Name(b)]}));
                }
                return Some(());
            }
            (Fpuzzles::Lines(key), figure) => {
                let lines = vec![names(cells)];
                if let ("renban" | "whispers", Figure::Line { colour, .. }) = (key, figure) {
                    // The site draws these only with an add-on, which knows this mark.
                    let line = json!({"lines": lines, "outlineC": colour, "width": 0.3, "isNewConstraint": true});
                    self.push("line", line);
                }
                (key, Entry { lines, ..plain })
            }
            (Fpuzzles::Outside(key), _) => {
                (key, Entry { cell: Some(Name(clue.outside())), ..plain })
            }
            (Fpuzzles::Arrow, _) => {
                let (head, line) = clue.arrow();
                ("arrow", Entry { cells: names(head), lines: vec![names(&line)], ..plain })
            }
            (_, Figure::Numeral) => {
                ("xv", Entry { cells: names(cells), value: label(&clue.numeral()?), ..plain })
            }
            (_, Figure::Pointer) => ("littlekillersum", little_killer(clue, size, plain)?),
            (Fpuzzles::Cells(key), Figure::Dot { .. } | Figure::Region) => {
                (key, Entry { cells: names(cells), ..plain })
            }
            (Fpuzzles::Cells(key), Figure::Corner) => {
                let mut cells = cells.to_vec();
                cells.sort_unstable();
                let values = clue.numbers().iter().copied().map(i64::from).collect();
                (key, Entry { cells: names(&cells), values, ..plain })
            }
            _ if self.is_as_good_as_a_cage(clue) => {
                ("killercage", Entry { cells: names(cells), ..plain })
            }
            _ => return None,
        };
        self.push(key, json!(entry));
        Some(())
    }

    /// There, a cage of 0 is one with no sum.
    fn is_as_good_as_a_cage(&self, clue: &Clue) -> bool {
        let is_in_a_unit = |unit: Unit| clue.cells().iter().all(|&cell| unit.holds(cell));
        match clue.kind().name {
            "region" => true,
            "cage" => clue.numbers() != [0],
            "sum" => clue.numbers() != [0] && self.sudoku.shape().units().any(is_in_a_unit),
            _ => false,
        }
    }

    /// There, `negative` would forbid every ratio that some dot shows.
    fn add_negative(&mut self, word: &str) -> Option<()> {
        let is_odd_dot = |clue: &Clue| clue.kind().name == word && clue.numbers() != [2];
        (!self.sudoku.clues().iter().any(is_odd_dot)).then(|| self.push("negative", word.into()))
    }

    /// There, a cell with no marks may be anything.
    fn add_marks(&mut self, clue: &Clue) -> Option<()> {
        let values: Set = clue.numbers().iter().map(|&value| value as u8).collect();
        clue.cells().iter().try_for_each(|&cell| {
            let marks = self.marks.entry(cell).or_insert(values);
            *marks = *marks & values;
            (!marks.is_empty()).then_some(())
        })
    }

    fn add_words(&mut self) {
        let caption = &self.sudoku.caption;
        let mut story = caption.story().unwrap_or_default().lines().peekable();
        let author =
            story.next_if(|line| line.starts_with(BYLINE)).map(|line| &line[BYLINE.len()..]);
        let rules = Some(story.collect::<Vec<_>>().join("\n")).filter(|rules| !rules.is_empty());
        let rules = rules.unwrap_or_else(|| rules_in_words(self.sudoku));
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

fn little_killer(clue: &Clue, size: usize, plain: Entry) -> Option<Entry> {
    let (outside, (down, right)) = clue.diagonal(size)?;
    let mut cells = clue.cells().to_vec();
    cells.sort_unstable_by_key(|cell| cell.row * down);
    let direction = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
    Some(Entry {
        cell: Some(Name(outside)),
        cells: names(&cells),
        direction: Some(direction),
        ..plain
    })
}

/// The rules as that picture shows them, with thermometers for signs.
fn rules_in_words(sudoku: &Sudoku) -> String {
    let mut unsigned = sudoku.clone();
    sudoku.signs().for_each(|(a, b)| unsigned.set_sign(a, b, None));
    let mut rules = unsigned.rules_in_words();
    let of_signs =
        ClueKind::named("thermo").filter(|_| sudoku.has_signs()).map(|kind| kind.rule.to_owned());
    rules.extend(of_signs.filter(|rule| !rules.contains(rule)));
    rules.join("\n")
}
