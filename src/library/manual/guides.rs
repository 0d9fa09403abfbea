//! Help on what is no word of the language: the games' rules, the course and the command line.

use crate::rules::CourseFunction;

/// The start of `help`.
pub(super) const GAMES: [(&str, &str); 2] = [
    (
        "A maze",
        "Slide a player (1 to 9) across the ice until a barrier (x) or another player stops it. Players take turns, and the first to land on the goal (g) wins.",
    ),
    (
        "A sudoku",
        "Fill the grid so that no row, column or box has a value twice, and every sign (< > ^ v) points at the lesser value. r1c2 is row 1, column 2.",
    ),
];

/// The end of `help`.
pub(super) const MORE_HELP: &str = "help index    help WORD    help course    help verify";

/// A subcommand, its form, and what it does.
pub(super) const SUBCOMMANDS: &[(&str, &str, &str)] = &[
    (
        "verify",
        "pz verify FUNCTION -- COMMAND…",
        "Checks your own program for one of the course functions (see `help course`). It runs the program on 100 inputs, and shows the smallest one that it gets wrong. Type it in a shell, not here: `pz verify onePlayerOneSlide -- runghc part01.hs`.",
    ),
    (
        "cases",
        "pz cases FUNCTION --out FOLDER",
        "Writes test inputs for a course function, with their answers. Type it in a shell, not here.",
    ),
    (
        "grade",
        "pz grade SUBMISSIONS …",
        "Builds and checks a whole class's programs, and writes grades and feedback. In a shell, `pz grade --help` tells how.",
    ),
    (
        "convert",
        "pz convert FILE OUT",
        "Writes a puzzle file in another format. Type it in a shell; here, `load` and then `save` do the same.",
    ),
    (
        "check",
        "pz check PATH…",
        "Reports the errors in scripts or puzzle files. Type it in a shell, not here.",
    ),
    (
        "fmt",
        "pz fmt PATH…",
        "Tidies the indents and spaces of scripts. Type it in a shell, not here.",
    ),
];

/// What a course function does with the moves that come with its input.
pub(super) const fn course_function(function: CourseFunction) -> &'static str {
    match function {
        CourseFunction::OnePlayerOneSlide => "slides the lowest player by the first move",
        CourseFunction::OnePlayerManySlides => "slides the lowest player by every move",
        CourseFunction::ManyPlayersOneSlide => "slides each player once, in rising order",
        CourseFunction::ManyPlayersManySlides => "plays every move, with the players in turn",
        CourseFunction::OnePlayerOneMove => "places a sudoku's first value, if it is legal",
        CourseFunction::OnePlayerManyMoves => "places every value, and skips the illegal ones",
    }
}
