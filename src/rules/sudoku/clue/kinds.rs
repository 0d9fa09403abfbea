//! Every kind of clue, a row each.

use super::kind::{Cells, ClueKind, Figure, Fpuzzles, Numbers, Order};
use super::lowering;
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::rules::Constraint;

impl ClueKind {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        KINDS.iter()
    }

    /// The error that no kind has this name.
    pub fn unknown(name: &str) -> Diagnostic {
        let names = Self::all().map(|kind| kind.name);
        let shown: String = name.chars().take(40).collect();
        Diagnostic::new(Code::BadClue, format!("there is no kind of clue called {shown:?}"))
            .help(format!("there are {}", one_of(names.clone(), "and")))
            .suggest(name, names)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.name == name)
    }
}

const DOTS: &[&str] = &["difference", "ratio"];

/// What a row has unless it says otherwise.
const PLAIN: ClueKind = ClueKind {
    name: "",
    numbers: Numbers::None,
    cells: Cells::None,
    order: Order::Any,
    lower: |_| Ok(Vec::new()),
    lifted_by: &[],
    usual: None,
    noun: "",
    says: "",
    rule: "",
    figure: Figure::None,
    fpuzzles: Fpuzzles::None,
};

static KINDS: &[ClueKind] = &[
    ClueKind {
        name: "region",
        cells: Cells::AtLeast(1),
        lower: |clue| Ok(vec![clue.differ()]),
        noun: "region",
        says: "holds no value twice",
        rule: "No value repeats in a marked region.",
        figure: Figure::Region,
        fpuzzles: Fpuzzles::Cells("extraregion"),
        ..PLAIN
    },
    ClueKind {
        name: "diagonals",
        lower: lowering::diagonals,
        noun: "diagonal",
        says: "lets no value repeat on a long diagonal",
        rule: "No value repeats on either long diagonal.",
        figure: Figure::Diagonals,
        fpuzzles: Fpuzzles::Flags(&["diagonal+", "diagonal-"]),
        ..PLAIN
    },
    ClueKind {
        name: "antiknight",
        lower: |clue| Ok(clue.differ_across(&[(1, -2), (1, 2), (2, -1), (2, 1)])),
        noun: "antiknight",
        says: "keeps equal values from being a knight's move apart",
        rule: "Cells a knight's move apart differ.",
        fpuzzles: Fpuzzles::Flags(&["antiknight"]),
        ..PLAIN
    },
    ClueKind {
        name: "antiking",
        lower: |clue| Ok(clue.differ_across(&[(1, -1), (1, 1)])),
        noun: "antiking",
        says: "keeps equal values from touching",
        rule: "Cells that touch at a corner differ.",
        fpuzzles: Fpuzzles::Flags(&["antiking"]),
        ..PLAIN
    },
    ClueKind {
        name: "cage",
        numbers: Numbers::One,
        cells: Cells::AtLeast(1),
        lower: |clue| Ok(vec![clue.differ(), clue.sum()]),
        noun: "{} cage",
        says: "holds different values that add up to {}",
        rule: "The values in a cage differ, and add up to its number.",
        figure: Figure::Cage,
        fpuzzles: Fpuzzles::Cells("killercage"),
        ..PLAIN
    },
    ClueKind {
        name: "sum",
        numbers: Numbers::One,
        cells: Cells::AtLeast(1),
        lower: |clue| Ok(vec![clue.sum()]),
        noun: "sum",
        says: "adds up to {}",
        rule: "An X joins values that add up to 10, and a V to 5.",
        figure: Figure::Numeral,
        fpuzzles: Fpuzzles::Sum,
        ..PLAIN
    },
    ClueKind {
        name: "arrow",
        numbers: Numbers::Head,
        cells: Cells::AtLeast(2),
        order: Order::Fixed,
        lower: lowering::arrow,
        noun: "arrow",
        says: "adds up to the number at its start",
        rule: "The values along an arrow add up to the number in its circle or pill.",
        figure: Figure::Arrow,
        fpuzzles: Fpuzzles::Arrow,
        ..PLAIN
    },
    ClueKind {
        name: "sandwich",
        numbers: Numbers::One,
        cells: Cells::Line,
        order: Order::Reversible,
        lower: lowering::sandwich,
        noun: "sandwich",
        says: "has a sum of {} between its 1 and its largest value",
        rule: "A number beside a row or column is the sum of the values between its 1 and its \
               largest value.",
        figure: Figure::Outside,
        fpuzzles: Fpuzzles::Outside("sandwichsum"),
        ..PLAIN
    },
    ClueKind {
        name: "thermo",
        cells: Cells::AtLeast(2),
        order: Order::Fixed,
        lower: |clue| Ok(clue.links().map(|[a, b]| Constraint::Less(a, b)).collect()),
        noun: "thermo",
        says: "rises from its bulb",
        rule: "Values rise along a thermometer, from its bulb.",
        figure: Figure::Thermometer,
        fpuzzles: Fpuzzles::Lines("thermometer"),
        ..PLAIN
    },
    ClueKind {
        name: "between",
        cells: Cells::AtLeast(3),
        order: Order::Reversible,
        lower: lowering::between,
        noun: "between line",
        says: "keeps its inner values strictly between its ends",
        rule: "The values on a line with two circles lie strictly between those in the circles.",
        figure: Figure::Dumbbell,
        fpuzzles: Fpuzzles::Lines("betweenline"),
        ..PLAIN
    },
    ClueKind {
        name: "renban",
        cells: Cells::AtLeast(2),
        lower: lowering::renban,
        noun: "renban",
        says: "holds consecutive values in any order",
        rule: "A purple line holds consecutive values, in any order.",
        figure: Figure::Line { colour: "#dba6e8", width: 18 },
        fpuzzles: Fpuzzles::Lines("renban"),
        ..PLAIN
    },
    ClueKind {
        name: "whisper",
        numbers: Numbers::One,
        usual: Some(|size| size.div_ceil(2)),
        cells: Cells::AtLeast(2),
        order: Order::Reversible,
        lower: |clue| clue.pairs(clue.links(), |a, b| a.abs_diff(b) >= clue.number()),
        noun: "whisper",
        says: "keeps each value {} or more from the next",
        rule: "Along a green line, each value is at least {} from the next, or the number on the \
               line.",
        figure: Figure::Line { colour: "#8fdc8f", width: 13 },
        fpuzzles: Fpuzzles::Lines("whispers"),
        ..PLAIN
    },
    ClueKind {
        name: "palindrome",
        cells: Cells::AtLeast(2),
        order: Order::Reversible,
        lower: |clue| clue.pairs(clue.mirrored(), |a, b| a == b),
        noun: "palindrome",
        says: "reads the same backward",
        rule: "A plain grey line reads the same from either end.",
        figure: Figure::Line { colour: "#bbb", width: 9 },
        fpuzzles: Fpuzzles::Lines("palindrome"),
        ..PLAIN
    },
    ClueKind {
        name: "same",
        cells: Cells::AtLeast(2),
        lower: |clue| clue.pairs(clue.links(), |a, b| a == b),
        noun: "same-value clue",
        says: "holds one value throughout",
        figure: Figure::Letter,
        fpuzzles: Fpuzzles::Clones,
        ..PLAIN
    },
    ClueKind {
        name: "difference",
        numbers: Numbers::One,
        usual: Some(|_| 1),
        cells: Cells::Two,
        lower: |clue| clue.pairs(clue.links(), |a, b| a.abs_diff(b) == clue.number()),
        noun: "difference",
        says: "joins values that are {} apart",
        rule: "A white dot joins values that differ by 1, or by the number in it.",
        figure: Figure::Dot { is_black: false },
        fpuzzles: Fpuzzles::Cells("difference"),
        ..PLAIN
    },
    ClueKind {
        name: "ratio",
        numbers: Numbers::One,
        usual: Some(|_| 2),
        cells: Cells::Two,
        lower: |clue| clue.pairs(clue.links(), |a, b| in_ratio(a, b, clue.number())),
        noun: "ratio",
        says: "makes one value {} times the other",
        rule: "At a black dot, one value is the other times 2, or times the number in it.",
        figure: Figure::Dot { is_black: true },
        fpuzzles: Fpuzzles::Cells("ratio"),
        ..PLAIN
    },
    ClueKind {
        name: "nonconsecutive",
        lower: |clue| clue.pairs(clue.neighbours(), |a, b| a.abs_diff(b) != 1),
        lifted_by: DOTS,
        noun: "nonconsecutive",
        says: "lets no neighbours without a dot differ by 1",
        rule: "Neighbours with no dot between them don't differ by 1.",
        fpuzzles: Fpuzzles::Flags(&["nonconsecutive"]),
        ..PLAIN
    },
    ClueKind {
        name: "nondouble",
        lower: |clue| clue.pairs(clue.neighbours(), |a, b| !in_ratio(a, b, 2)),
        lifted_by: DOTS,
        noun: "nondouble",
        says: "lets no value be twice its neighbour without a dot",
        rule: "Of neighbours with no dot between them, neither is twice the other.",
        fpuzzles: Fpuzzles::Negative("ratio"),
        ..PLAIN
    },
    ClueKind {
        name: "nonxv",
        lower: |clue| clue.pairs(clue.neighbours(), |a, b| a + b != 5 && a + b != 10),
        lifted_by: &["sum"],
        noun: "nonxv",
        says: "lets no unmarked neighbours add up to 5 or 10",
        rule: "Neighbours with no sum between them don't add up to 5 or 10.",
        fpuzzles: Fpuzzles::Negative("xv"),
        ..PLAIN
    },
    ClueKind {
        name: "odd",
        cells: Cells::AtLeast(1),
        lower: |clue| clue.each(|value| value % 2 == 1),
        noun: "odd clue",
        says: "takes only odd values",
        rule: "A grey circle holds an odd value.",
        figure: Figure::Shade { is_round: true },
        fpuzzles: Fpuzzles::EachCell("odd"),
        ..PLAIN
    },
    ClueKind {
        name: "even",
        cells: Cells::AtLeast(1),
        lower: |clue| clue.each(|value| value % 2 == 0),
        noun: "even clue",
        says: "takes only even values",
        rule: "A grey square holds an even value.",
        figure: Figure::Shade { is_round: false },
        fpuzzles: Fpuzzles::EachCell("even"),
        ..PLAIN
    },
    ClueKind {
        name: "among",
        numbers: Numbers::Values,
        cells: Cells::AtLeast(1),
        lower: |clue| clue.each(|value| clue.numbers.contains(&value.into())),
        noun: "among clue",
        says: "takes no values but {}",
        rule: "A cell with small values at its foot holds one of them.",
        figure: Figure::Marks,
        fpuzzles: Fpuzzles::Marks,
        ..PLAIN
    },
    ClueKind {
        name: "quad",
        numbers: Numbers::Values,
        cells: Cells::OnePerValue,
        lower: lowering::quad,
        noun: "quad",
        says: "holds {}",
        rule: "The values in a circle on a corner are all in the four cells around it.",
        figure: Figure::Corner,
        fpuzzles: Fpuzzles::Cells("quadruple"),
        ..PLAIN
    },
    ClueKind {
        name: "table",
        numbers: Numbers::Rows,
        cells: Cells::AtLeast(1),
        order: Order::Fixed,
        lower: lowering::table,
        noun: "table",
        says: "allows only its own rows of values",
        figure: Figure::Letter,
        ..PLAIN
    },
];

fn in_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a == ratio * b || b == ratio * a
}
