//! What a player of a link needs beyond the sites' own drawings: small labels, and rules in words.

use std::collections::BTreeMap;

use crate::diagnostic::{capitalised, joined};
use crate::rules::{Cell, Clue, ClueKind, Figure, Set, Sudoku};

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
    let signs = sudoku.signs().flat_map(|(a, b)| [(GREY, [a; 2]), (GREY, [b; 2])]);
    let mut users: BTreeMap<Ink, usize> = BTreeMap::new();
    for ink in clues().flat_map(|clue| inks(clue)).chain(signs) {
        *users.entry(ink).or_default() += 1;
    }
    let is_unclear = |clue: &&Clue| match clue.figure() {
        Figure::Letter => false,
        Figure::Diagonal => true,
        Figure::Region if !is_one_piece(clue.cells(), sudoku) => true,
        _ => inks(clue).iter().any(|ink| users[ink] > 1),
    };
    for clue in clues().filter(is_unclear) {
        let name = capitalised(&clue.name());
        rules.push(format!("{name} ({}) {}.", joined(clue.cells(), " "), clue.demand()));
    }
    // Here a cell's small values stand in its middle.
    rules.join("\n").replace(" at its foot", "")
}

/// A look, and the cell or the edge where it is drawn. Two clues with the same ink hide each other.
type Ink = (&'static str, [Cell; 2]);

const GREY: &str = "grey";

fn inks(clue: &Clue) -> Vec<Ink> {
    let (cells, name) = (clue.cells(), clue.kind().name);
    let in_each_cell = |look| cells.iter().map(|&cell| (look, [cell; 2])).collect();
    let corners = cells.iter().min().zip(cells.iter().max()).map(|(&a, &b)| [a, b]);
    match clue.figure() {
        _ if matches!(name, "same" | "palindrome" | "thermo" | "between") => in_each_cell(GREY),
        Figure::Shade { .. } | Figure::Region => in_each_cell(GREY),
        Figure::Cage(_) => in_each_cell("cage"),
        Figure::Line { .. } | Figure::Arrow => in_each_cell(name),
        Figure::Dot { .. } | Figure::Numeral | Figure::Corner => {
            Vec::from_iter(corners.map(|corners| ("between", corners)))
        }
        Figure::Outside(..) => vec![("outside", [clue.outside(); 2])],
        Figure::Pointer => Vec::from_iter(clue.diagonal().map(|(at, _)| ("outside", [at; 2]))),
        _ => Vec::new(),
    }
}

/// Whether one outline goes round all these cells.
pub(super) fn is_one_piece(cells: &[Cell], sudoku: &Sudoku) -> bool {
    let cage = ClueKind::named("cage").map(|it| Clue::new(it, &[1], cells.into(), sudoku.shape()));
    matches!(cage, Some(Ok(cage)) if cage.figure() != Figure::Letter)
}
