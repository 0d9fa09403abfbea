use std::cmp::Ordering;

use super::SWEEPS;
use crate::meter::Budget;
use crate::rules::samples::clue;
use crate::rules::{Cell, Direction, Shape, Square, Sudoku};
use crate::solve::sudoku::reasoning::{Pencil, UnitMap};
use crate::solve::sudoku::reasoning::{Technique, difficulty, hint};

struct Example {
    technique: Technique,
    board: Sudoku,
    hint: &'static str,
}

fn examples() -> impl Iterator<Item = Example> {
    include_str!("examples.txt").split("== ").skip(1).map(|entry| {
        let (heading, rest) = entry.split_once('\n').unwrap();
        let (name, game) = heading.trim_end().split_once(", ").unwrap();
        let (drawing, hint) = rest.split_once("--").unwrap();
        let technique = Technique::ALL.into_iter().find(|known| known.name() == name).unwrap();
        Example { technique, board: board(game, drawing), hint: hint.trim() }
    })
}

fn board(game: &str, drawing: &str) -> Sudoku {
    let (drawing, notes) = drawing.split_once("where\n").unwrap_or((drawing, ""));
    let lines: Vec<&[u8]> = drawing.lines().map(str::as_bytes).collect();
    let shape = if game == "sudoku" { Shape::sudoku } else { Shape::futoshiki };
    let mut board = Sudoku::blank(shape(lines.len().div_ceil(2)).unwrap());
    let symbol = |cell: Cell, (down, right): (i16, i16)| {
        let line = lines.get((2 * (cell.row - 1) + down) as usize)?;
        line.get((4 * (cell.col - 1) + 2 * right) as usize).copied()
    };
    for cell in board.shape().cells() {
        if let Some(digit @ b'1'..=b'9') = symbol(cell, (0, 0)) {
            board.set_square(cell, Square::Given(digit - b'0'));
        }
        for way in [Direction::Right, Direction::Down] {
            let order = match symbol(cell, way.offset()) {
                Some(b'<' | b'^') => Some(Ordering::Less),
                Some(b'>' | b'v') => Some(Ordering::Greater),
                _ => None,
            };
            board.set_sign(cell, cell.step(way), order);
        }
    }
    notes.lines().for_each(|note| board.add_clue(clue(note.trim(), board.shape())));
    board
}

#[test]
fn every_technique_has_an_example() {
    let shown = examples().map(|example| example.technique).chain([Technique::Choice]);
    assert_eq!(shown.collect::<Vec<_>>(), Technique::ALL);
}

#[test]
fn each_example_gets_its_hint_and_grade() {
    for Example { technique, board, hint: expected } in examples() {
        let steps = hint(&board, Budget::default()).unwrap().unwrap();
        let sentences: Vec<String> = steps.iter().map(ToString::to_string).collect();
        assert_eq!(sentences, expected.lines().collect::<Vec<_>>());
        assert_eq!(steps.iter().map(|step| step.technique).max(), Some(technique));
        assert_eq!(difficulty(&board, Budget::default()), Ok(Ok(technique.grade())));
    }
}

#[test]
fn simpler_techniques_fill_no_cell_of_an_example() {
    for Example { technique, board, .. } in examples() {
        // One sweep finds both, as a chain is a run of signs.
        let needed = if technique == Technique::Chain { Technique::Sign } else { technique };
        let map = UnitMap::of(&board);
        let mut pencil = Pencil::new(&map, &board);
        let empty = pencil.empty_cells().count();
        while SWEEPS.iter().any(|sweep| sweep.technique < needed && sweep.run(&mut pencil)) {}
        assert_eq!(pencil.empty_cells().count(), empty, "{technique:?}");
    }
}

#[test]
fn grades_rise_with_the_order_of_techniques() {
    assert!(Technique::ALL.is_sorted() && Technique::ALL.map(Technique::grade).is_sorted());
    assert!(SWEEPS.is_sorted_by_key(|sweep| sweep.technique));
}
