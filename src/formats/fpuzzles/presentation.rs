//! What a player of a link needs beyond the sites' own drawings: small labels, and rules in words.

use std::collections::BTreeMap;

use crate::diagnostic::{capitalised, joined};
use crate::rules::{Cell, Clue, Figure, Fpuzzles, Set, Sudoku};

/// A label is centred, so these spaces push a cell's letters aside from its value.
const OFF_CENTRE: &str = "            ";

/// Each label with its place: one cell, or the two that it stands between.
pub(super) fn labels(sudoku: &Sudoku, marks: &BTreeMap<Cell, Set>) -> Vec<(Vec<Cell>, String)> {
    let signs = sudoku.signs().map(|(lesser, greater)| {
        let pair = if lesser.row == greater.row { ["<", ">"] } else { ["∧", "∨"] };
        (vec![lesser, greater], pair[usize::from(lesser > greater)].to_owned())
    });
    let marks = marks.iter().map(|(&cell, values)| (vec![cell], joined(values.iter(), " ")));
    let numbers = sudoku.clues().iter().filter_map(|clue| match clue.figure() {
        Figure::Line { .. } if !clue.tag().is_empty() => {
            Some((clue.cells()[..2].to_vec(), clue.tag()))
        }
        Figure::Index => {
            Some(clue.index_mark()).map(|(cell, mark)| (vec![cell], format!("{OFF_CENTRE}{mark}")))
        }
        _ => None,
    });
    let mut letters: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    for (letter, clue) in sudoku.lettered_clues() {
        clue.cells().iter().for_each(|&cell| letters.entry(cell).or_default().push(letter.clone()));
    }
    let letters = letters.into_iter().map(|(cell, own)| (vec![cell], own.join(",") + OFF_CENTRE));
    signs.chain(marks).chain(numbers).chain(letters).collect()
}

/// The rules of each kind of clue, and then each clue whose drawing does not tell its cells.
pub(super) fn rules(sudoku: &Sudoku, jigsaw: &[&Clue]) -> String {
    let mut rules = sudoku.rules_in_words();
    if sudoku.has_signs() {
        rules.push("The grey line and bulb under a sign only repeat that sign.".to_owned());
    }
    let clues = || sudoku.clues().iter().filter(|clue| !jigsaw.contains(clue));
    let signs = sudoku.signs().flat_map(|(a, b)| [(FILL, [a; 2]), (FILL, [b; 2])]);
    let mut users: BTreeMap<Spot, usize> = BTreeMap::new();
    for spot in clues().flat_map(|clue| spots(clue)).chain(signs) {
        *users.entry(spot).or_default() += 1;
    }
    let is_unclear = |clue: &&Clue| match clue.figure() {
        Figure::Letter => false,
        Figure::Region if !clue.is_one_piece() => true,
        _ => spots(clue).iter().any(|spot| users[spot] > 1),
    };
    for clue in clues().filter(is_unclear) {
        let name = capitalised(&clue.name());
        rules.push(format!("{name} ({}) {}.", joined(clue.cells(), " "), clue.demand()));
    }
    // Here a cell's small values stand in its middle.
    rules.join("\n").replace(" at its foot", "")
}

/// A layer of the sites' picture, and a cell or an edge in it. Two clues that are drawn at the same
/// spot may hide each other.
type Spot = (&'static str, [Cell; 2]);

/// The layer of lines, arrows, bulbs and shades.
const FILL: &str = "fill";

fn spots(clue: &Clue) -> Vec<Spot> {
    let cells = clue.normal_cells();
    let in_each_cell = |layer| cells.iter().map(|&cell| (layer, [cell; 2])).collect();
    match clue.figure() {
        _ if clue.kind().fpuzzles == Fpuzzles::Clones => in_each_cell(FILL),
        Figure::Shade(..) | Figure::Region | Figure::Line { .. } | Figure::Arrow => {
            in_each_cell(FILL)
        }
        Figure::Cage(_) => in_each_cell("cage"),
        Figure::Dot(_) | Figure::Numeral | Figure::Corner => {
            vec![("between", [cells[0], cells[cells.len() - 1]])]
        }
        Figure::Outside(..) => vec![("outside", [clue.outside(); 2])],
        Figure::Pointer => Vec::from_iter(clue.diagonal().map(|(at, _)| ("outside", [at; 2]))),
        _ => Vec::new(),
    }
}
