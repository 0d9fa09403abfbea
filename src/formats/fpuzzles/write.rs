//! Writes a grid as a link. A clue that would be drawn as another one is refused.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::import::BYLINE;
use super::omission::OWN_KEY;
use super::packing::pack;
use super::presentation;
use crate::rules::{
    Cell, Clue, ClueStyle, Figure, Fpuzzles, LineEnds, Numbers, Patch, Set, Square, Sudoku, Unit,
};

const SITE: &str = "https://www.f-puzzles.com/?load=";
/// The lines that f-puzzles and SudokuPad draw by themselves. Any other needs a `line` too.
const DRAWN_LINES: [&str; 3] = ["thermometer", "palindrome", "betweenline"];
const WHITE: &str = "#FFFFFF";

/// The error is the first clue that f-puzzles has no way to state.
pub(crate) fn write(styled: &Sudoku) -> Result<String, &Clue> {
    // The sites draw each kind in their own way, so the rules must not describe another look.
    let mut sudoku = styled.clone();
    for clue in styled.clues().iter().filter(|clue| *clue.style() != ClueStyle::default()) {
        sudoku.restore_clue(&clue.clone().styled(ClueStyle::default()), styled.position_of(clue));
    }
    let (keys, marks) = (json!({"size": sudoku.size()}), BTreeMap::new());
    let mut puzzle = Exporter { sudoku: &sudoku, jigsaw: sudoku.jigsaw(), keys, marks };
    for (lesser, greater) in sudoku.signs() {
        puzzle.push("thermometer", json!({"lines": [names(&[lesser, greater])], "sign": true}));
    }
    for (clue, original) in sudoku.clues().iter().zip(styled.clues()) {
        if !puzzle.jigsaw.contains(&clue) {
            puzzle.add(clue).ok_or(original)?;
        }
    }
    for (cells, text) in presentation::labels(&sudoku, &puzzle.marks) {
        puzzle.draw("text", &cells, &text, json!({"size": 0.4}));
    }
    puzzle.add_words();
    let cells: Vec<Value> = sudoku.shape().cells().map(|cell| puzzle.cell(cell)).collect();
    puzzle.keys["grid"] = cells.chunks(sudoku.size()).collect();
    if let Some(solution) = sudoku.stored_solution() {
        puzzle.keys["solution"] = solution.into();
    }
    Ok(format!("{SITE}{}\n", pack(&puzzle.keys.to_string())))
}

struct Exporter<'a> {
    sudoku: &'a Sudoku,
    jigsaw: Vec<&'a Clue>,
    keys: Value,
    /// The given pencil marks of each cell that has an `among`.
    marks: BTreeMap<Cell, Set>,
}

impl Exporter<'_> {
    fn push(&mut self, key: &str, item: Value) {
        match &mut self.keys[key] {
            Value::Array(items) => items.push(item),
            missing => *missing = vec![item].into(),
        }
    }

    /// `None` if f-puzzles can't state the clue.
    fn add(&mut self, clue: &Clue) -> Option<()> {
        let (kind, cells) = (clue.kind(), clue.cells());
        match (kind.fpuzzles, clue.figure()) {
            (Fpuzzles::Flags(flags), _) => flags.iter().for_each(|it| self.keys[it] = true.into()),
            (_, Figure::Diagonal) => {
                let falls = cells.iter().all(|cell| cell.row == cell.col);
                self.keys[if falls { "diagonal-" } else { "diagonal+" }] = true.into();
            }
            // In f-puzzles, `negative` forbids every ratio that some dot shows.
            (Fpuzzles::Negative(word), _) => {
                let is_odd_dot = |dot: &Clue| dot.kind().name == word && dot.numbers() != [2];
                let word = (!self.sudoku.clues().iter().any(is_odd_dot)).then_some(word)?;
                self.push("negative", word.into());
            }
            (Fpuzzles::Marks, _) => self.add_marks(clue)?,
            (Fpuzzles::EachCell(key), _) => {
                cells.iter().for_each(|&cell| self.push(key, json!({"cell": name(cell)})));
            }
            (Fpuzzles::Clones, _) => {
                for &[a, b] in cells.array_windows() {
                    self.push("clone", json!({"cells": [name(a)], "cloneCells": [name(b)]}));
                }
            }
            (Fpuzzles::Indexer, _) => {
                let pointer = cells[clue.numbers()[0] as usize - 1];
                self.push(self.indexer_key(cells, pointer)?, json!({"cells": [name(pointer)]}));
            }
            _ => self.add_entry(clue)?,
        }
        Some(())
    }

    /// Adds a clue that is one entry in a list, with its number as the `value`.
    fn add_entry(&mut self, clue: &Clue) -> Option<()> {
        let (kind, cells) = (clue.kind(), names(clue.cells()));
        let usual = kind.usual_number(self.sudoku.size());
        let number = clue.numbers().first().filter(|_| kind.numbers == Numbers::One);
        let mut label = number.filter(|&&it| Some(it) != usual).map(i64::to_string);
        let (key, mut entry) = match (kind.fpuzzles, clue.figure()) {
            // The sites would draw it through cells that it skips, or its pill the wrong way round.
            (Fpuzzles::Lines(key), Figure::Letter) if DRAWN_LINES.contains(&key) => return None,
            (Fpuzzles::Arrow | Fpuzzles::Outside(_), Figure::Letter) => return None,
            // Only whispers have a number of their own there.
            (Fpuzzles::Lines(key), _) if key != "whispers" && label.is_some() => return None,
            (Fpuzzles::Lines(key), _) => {
                if !DRAWN_LINES.contains(&key) {
                    self.draw_line(clue);
                }
                (key, json!({"lines": [cells]}))
            }
            (Fpuzzles::Outside(key), figure) => {
                if let Figure::Outside(Some(frame), _) = figure {
                    self.draw_shape(frame, clue.outside(), WHITE, &clue.tag());
                }
                (key, json!({"cell": name(clue.outside())}))
            }
            (Fpuzzles::Arrow, _) => {
                let (head, line) = clue.arrow();
                ("arrow", json!({"cells": names(head), "lines": [names(&line)]}))
            }
            (_, Figure::Numeral) => {
                label = clue.numeral().map(String::from);
                ("xv", json!({"cells": cells}))
            }
            (_, Figure::Pointer) => ("littlekillersum", little_killer(clue)?),
            (Fpuzzles::Cells(key), Figure::Dot(_) | Figure::Region) => {
                (key, json!({"cells": cells}))
            }
            (Fpuzzles::Cells(key), Figure::Corner) => {
                (key, json!({"cells": names(clue.normal_cells()), "values": clue.numbers()}))
            }
            _ if self.is_as_good_as_a_cage(clue) => ("killercage", json!({"cells": cells})),
            _ => return None,
        };
        if let Some(label) = label {
            entry["value"] = label.into();
        }
        self.push(key, entry);
        Some(())
    }

    /// Adds a drawing, with the tag that tells pz's reader that it stands for no further rule.
    fn draw(&mut self, key: &str, cells: &[Cell], text: &str, mut drawing: Value) {
        drawing["cells"] = names(cells);
        drawing["value"] = text.into();
        drawing["fontC"] = "#000000".into();
        drawing["fromConstraint"] = OWN_KEY.into();
        self.push(key, drawing);
    }

    fn draw_line(&mut self, clue: &Clue) {
        let Figure::Line { colour, ends, .. } = clue.figure() else { return };
        let (cells, lines) = (clue.cells(), [names(clue.cells())]);
        // f-puzzles' add-on replaces a line with this tag by its own.
        let line =
            json!({"lines": lines, "outlineC": colour, "width": 0.3, "isNewConstraint": true});
        self.push("line", line);
        let (patch, fill, count) = match ends {
            LineEnds::Plain => return,
            LineEnds::Bulb => (Patch::Circle, colour, 1),
            LineEnds::Circles => (Patch::Circle, WHITE, 2),
            LineEnds::Diamonds => (Patch::Diamond, WHITE, 2),
        };
        for &cell in &[cells[0], cells[cells.len() - 1]][..count] {
            self.draw_shape(patch, cell, fill, "");
        }
    }

    fn draw_shape(&mut self, patch: Patch, cell: Cell, fill: &str, text: &str) {
        let (key, side, angle) = match patch {
            Patch::Circle => ("circle", 0.8, 0),
            Patch::Diamond => ("rectangle", 0.6, 45),
            Patch::Cell | Patch::Square => ("rectangle", 0.7, 0),
        };
        let shape = json!({
            "baseC": fill, "outlineC": "#555555", "width": side, "height": side, "angle": angle,
        });
        self.draw(key, &[cell], text, shape);
    }

    /// An indexer reads a whole column, row or box, from its top left.
    fn indexer_key(&self, cells: &[Cell], pointer: Cell) -> Option<&'static str> {
        let (shape, own) = (self.sudoku.shape(), || cells.iter().copied());
        let is_a_piece = self.jigsaw.iter().any(|piece| piece.normal_cells() == cells);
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
        let is_drawable = clue.numbers() != [0] && clue.is_a_set() && clue.is_one_piece();
        match clue.kind().name {
            "region" => true,
            "cage" => is_drawable,
            "sum" => is_drawable && !lifts_a_rule && sudoku.shape().units().any(is_in_a_unit),
            _ => false,
        }
    }

    /// `None` if a cell has no value left, since a cell with no marks may be anything in f-puzzles.
    fn add_marks(&mut self, clue: &Clue) -> Option<()> {
        let values: Set = clue.numbers().iter().map(|&value| value as u8).collect();
        clue.cells().iter().try_for_each(|&cell| {
            let marks = self.marks.entry(cell).or_insert(values);
            *marks = *marks & values;
            (!marks.is_empty()).then_some(())
        })
    }

    /// Players read the story and then the rules. pz reads back only the story.
    fn add_words(&mut self) {
        let caption = &self.sudoku.caption;
        let mut lines = caption.story().unwrap_or_default().lines().peekable();
        if let Some(byline) = lines.next_if(|line| line.starts_with(BYLINE)) {
            self.keys["author"] = byline[BYLINE.len()..].into();
        }
        if let Some(title) = caption.title() {
            self.keys["title"] = title.into();
        }
        let story = lines.collect::<Vec<_>>().join("\n");
        let rules = presentation::rules(self.sudoku, &self.jigsaw);
        self.keys["ruleset"] = format!("{story}\n\n{rules}").trim_start().into();
        self.keys[OWN_KEY] = json!({"story": story});
    }

    fn cell(&self, cell: Cell) -> Value {
        let mut entry = match self.sudoku.square(cell) {
            Square::Empty => json!({}),
            Square::Given(value) => json!({"value": value, "given": true}),
            Square::Placed(value) => json!({"value": value}),
        };
        if self.sudoku.shape().boxes().is_none() {
            // A region for each row adds no rule.
            let piece = self.jigsaw.iter().position(|region| region.cells().contains(&cell));
            entry["region"] = piece.unwrap_or(cell.row as usize - 1).into();
        }
        if let Some(marks) = self.marks.get(&cell) {
            entry["givenPencilMarks"] = marks.iter().collect();
        }
        entry
    }
}

fn little_killer(clue: &Clue) -> Option<Value> {
    let (outside, (down, right)) = clue.diagonal()?;
    let mut cells = clue.cells().to_vec();
    cells.sort_unstable_by_key(|cell| cell.row * down);
    let direction = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
    Some(json!({"cell": name(outside), "cells": names(&cells), "direction": direction}))
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}
