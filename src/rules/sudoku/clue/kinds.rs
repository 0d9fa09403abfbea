//! Every kind of clue, a row each.

use super::kind::{CellCount, ClueKind, Fpuzzles, Numbers, Order};
use super::{Figure, LineEnds, Patch, custom, machines};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::rules::Constraint;

impl ClueKind {
    pub const TABLE: &Self = &Self {
        name: "table",
        numbers: Numbers::Rows,
        cells: CellCount::Path(1),
        order: Order::Fixed,
        lower: custom::table,
        noun: "table",
        says: "allows only certain values together",
        figure: Figure::Letter,
        ..PLAIN
    };
    pub const DIAGRAM: &Self = &Self {
        name: "diagram",
        numbers: Numbers::Transitions,
        cells: CellCount::Repeating,
        lower: custom::diagram,
        noun: "custom rule",
        ..*Self::TABLE
    };

    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        KINDS.iter().chain([Self::TABLE, Self::DIAGRAM])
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
    largest: 65_535,
    cells: CellCount::None,
    order: Order::Any,
    lower: |_| Ok(Vec::new()),
    lifted_by: &[],
    reads_boxes: false,
    usual: None,
    noun: "",
    says: "",
    rule: "",
    figure: Figure::None,
    tag: "{}",
    fpuzzles: Fpuzzles::None,
};

const fn line(colour: &'static str, width: i32, ends: LineEnds) -> Figure<'static> {
    Figure::Line { colour, width, ends }
}

static KINDS: &[ClueKind] = &[
    ClueKind {
        name: "region",
        cells: CellCount::AtLeast(1),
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
        lower: machines::diagonals,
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
        cells: CellCount::AtLeast(1),
        lower: |clue| Ok([clue.differ()].into_iter().chain(clue.sum()).collect()),
        noun: "{} cage",
        says: "holds different values that add up to {}",
        rule: "The values in a cage differ, and add up to its number.",
        figure: Figure::Cage("#000"),
        fpuzzles: Fpuzzles::Cells("killercage"),
        ..PLAIN
    },
    ClueKind {
        name: "sum",
        numbers: Numbers::One,
        cells: CellCount::Repeating,
        lower: |clue| Ok(Vec::from_iter(clue.sum())),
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
        cells: CellCount::Path(2),
        order: Order::Fixed,
        lower: machines::arrow,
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
        cells: CellCount::Line,
        order: Order::Reversible,
        lower: machines::sandwich,
        noun: "sandwich",
        says: "has a sum of {} between its 1 and its largest value",
        rule: "A number beside a row or column is the sum of the values between its 1 and its \
               largest value.",
        figure: Figure::Outside(None, "#000"),
        fpuzzles: Fpuzzles::Outside("sandwichsum"),
        ..PLAIN
    },
    ClueKind {
        name: "thermo",
        cells: CellCount::Path(2),
        order: Order::Fixed,
        lower: |clue| Ok(clue.links().map(|[a, b]| Constraint::Less(a, b)).collect()),
        noun: "thermo",
        says: "rises from its bulb",
        rule: "Values rise along a thermometer, from its bulb.",
        figure: line("#bdbdbd", 18, LineEnds::Bulb),
        fpuzzles: Fpuzzles::Lines("thermometer"),
        ..PLAIN
    },
    ClueKind {
        name: "between",
        cells: CellCount::Path(3),
        order: Order::Reversible,
        lower: |clue| machines::by_ends(clue, 0, |low, value, high| low < value && value < high),
        noun: "between line",
        says: "keeps its inner values strictly between its ends",
        rule: "The values on a grey line with two circles lie strictly between those in the \
               circles.",
        figure: line("#999", 5, LineEnds::Circles),
        fpuzzles: Fpuzzles::Lines("betweenline"),
        ..PLAIN
    },
    ClueKind {
        name: "renban",
        cells: CellCount::Path(2),
        lower: machines::renban,
        noun: "renban",
        says: "holds consecutive values in any order",
        rule: "A wide purple line holds consecutive values, in any order.",
        figure: line("#dba6e8", 24, LineEnds::Plain),
        fpuzzles: Fpuzzles::Lines("renban"),
        ..PLAIN
    },
    ClueKind {
        name: "whisper",
        numbers: Numbers::One,
        usual: Some(|size| size.div_ceil(2)),
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: |clue| clue.pairs(clue.links(), |a, b| a.abs_diff(b) >= clue.number()),
        noun: "whisper",
        says: "keeps each value {} or more from the next",
        rule: "Along a green line, each value differs from the next by at least {}.",
        figure: line("#8fdc8f", 13, LineEnds::Plain),
        fpuzzles: Fpuzzles::Lines("whispers"),
        ..PLAIN
    },
    ClueKind {
        name: "palindrome",
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: |clue| clue.pairs(clue.mirrored(), |a, b| a == b),
        noun: "palindrome",
        says: "reads the same backward",
        rule: "A thin grey line with plain ends reads the same from either end.",
        figure: line("#a0a0a0", 7, LineEnds::Plain),
        fpuzzles: Fpuzzles::Lines("palindrome"),
        ..PLAIN
    },
    ClueKind {
        name: "same",
        cells: CellCount::AtLeast(2),
        lower: |clue| clue.pairs(clue.links(), |a, b| a == b),
        noun: "same-value clue",
        says: "has the same value in all its cells",
        figure: Figure::Letter,
        fpuzzles: Fpuzzles::Clones,
        ..PLAIN
    },
    ClueKind {
        name: "difference",
        numbers: Numbers::One,
        usual: Some(|_| 1),
        cells: CellCount::Two,
        lower: |clue| clue.pairs(clue.links(), |a, b| a.abs_diff(b) == clue.number()),
        noun: "difference",
        says: "joins values that are {} apart",
        rule: "A white dot joins values that differ by {}.",
        figure: Figure::Dot("#fff"),
        fpuzzles: Fpuzzles::Cells("difference"),
        ..PLAIN
    },
    ClueKind {
        name: "ratio",
        numbers: Numbers::One,
        usual: Some(|_| 2),
        cells: CellCount::Two,
        lower: |clue| clue.pairs(clue.links(), |a, b| in_ratio(a, b, clue.number())),
        noun: "ratio",
        says: "makes one value {} times the other",
        rule: "At a black dot, one value is {} times the other.",
        figure: Figure::Dot("#000"),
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
        cells: CellCount::AtLeast(1),
        lower: |clue| clue.each(|value| value % 2 == 1),
        noun: "odd clue",
        says: "takes only odd values",
        rule: "A grey circle holds an odd value.",
        figure: Figure::Shade(Patch::Circle, "#dcdcdc"),
        fpuzzles: Fpuzzles::EachCell("odd"),
        ..PLAIN
    },
    ClueKind {
        name: "even",
        cells: CellCount::AtLeast(1),
        lower: |clue| clue.each(|value| value % 2 == 0),
        noun: "even clue",
        says: "takes only even values",
        rule: "A grey square holds an even value.",
        figure: Figure::Shade(Patch::Square, "#dcdcdc"),
        fpuzzles: Fpuzzles::EachCell("even"),
        ..PLAIN
    },
    ClueKind {
        name: "among",
        numbers: Numbers::Values,
        cells: CellCount::AtLeast(1),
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
        cells: CellCount::OnePerValue,
        lower: machines::quad,
        noun: "quad",
        says: "holds {}",
        rule: "The values in a circle on a corner are all in the four cells around it.",
        figure: Figure::Corner,
        fpuzzles: Fpuzzles::Cells("quadruple"),
        ..PLAIN
    },
    ClueKind {
        name: "skyscraper",
        numbers: Numbers::One,
        cells: CellCount::Path(1),
        order: Order::Fixed,
        lower: machines::skyscraper,
        noun: "skyscraper clue",
        says: "has {} of its values greater than all those before them",
        rule: "A number in a square outside the grid counts the values, seen from there, that \
               are greater than all those before them.",
        figure: Figure::Outside(Some(Patch::Square), "#000"),
        fpuzzles: Fpuzzles::Outside("skyscraper"),
        ..PLAIN
    },
    ClueKind {
        name: "xsum",
        numbers: Numbers::One,
        cells: CellCount::Path(1),
        order: Order::Fixed,
        lower: machines::xsum,
        noun: "X-sum",
        says: "has its first X values add up to {}, where X is its first value",
        rule: "A number in a circle outside the grid is the sum of the first X values from \
               there, where X is the first value.",
        figure: Figure::Outside(Some(Patch::Circle), "#000"),
        fpuzzles: Fpuzzles::Outside("xsum"),
        ..PLAIN
    },
    ClueKind {
        name: "room",
        numbers: Numbers::One,
        cells: CellCount::Path(1),
        order: Order::Fixed,
        lower: |clue| machines::lookup(clue, 1),
        noun: "numbered room",
        says: "has {} as its X-th value, where X is its first value",
        rule: "A number in a diamond outside the grid is the X-th value from there, where X is \
               the first value.",
        figure: Figure::Outside(Some(Patch::Diamond), "#000"),
        ..PLAIN
    },
    ClueKind {
        name: "index",
        numbers: Numbers::One,
        cells: CellCount::Path(1),
        order: Order::Fixed,
        lower: |clue| machines::lookup(clue, clue.number()),
        noun: "index clue",
        says: "has {} as its X-th value, where X is the value in its cell number {}",
        rule: "A cell marked ↔ in column K holds the number of the column where its row has the \
               value K. A cell marked ↕ in row K holds the number of the row where its column \
               has K.",
        figure: Figure::Index,
        fpuzzles: Fpuzzles::Indexer,
        ..PLAIN
    },
    ClueKind {
        name: "regionsum",
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: |clue| Ok(machines::equal_in_each_box(clue, |cell| clue.shape.box_of(cell))),
        reads_boxes: true,
        noun: "region sum line",
        says: "has the same sum in each box that it passes through",
        rule: "The walls of the boxes cut a blue line marked = into stretches that all have the \
               same sum.",
        figure: line("#7cc8f4", 10, LineEnds::Plain),
        tag: "=",
        fpuzzles: Fpuzzles::Lines("regionsumline"),
        ..PLAIN
    },
    ClueKind {
        name: "entropic",
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: machines::entropic,
        noun: "entropic line",
        says: "has a low, a middle and a high value in any three successive cells",
        rule: "On a peach line marked E, any three successive cells hold one value from each \
               third of the values: a low, a middle and a high one.",
        figure: line("#fcc4a0", 10, LineEnds::Plain),
        tag: "E",
        fpuzzles: Fpuzzles::Lines("entropicline"),
        ..PLAIN
    },
    ClueKind {
        name: "modular",
        numbers: Numbers::One,
        usual: Some(|_| 3),
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: machines::modular,
        noun: "modular line",
        says: "has different remainders, when divided by {}, in any {} successive cells",
        rule: "On a teal line marked M, any {} successive values leave different remainders when \
               divided by {}.",
        figure: line("#68c8c0", 10, LineEnds::Plain),
        tag: "M{}",
        fpuzzles: Fpuzzles::Lines("modularline"),
        ..PLAIN
    },
    ClueKind {
        name: "zipper",
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: machines::zipper,
        noun: "zipper line",
        says: "has one sum for all pairs at equal distances from its middle",
        rule: "On a lilac line marked Z, all pairs at equal distances from the middle have the \
               same sum. A middle cell holds that sum.",
        figure: line("#c4b0f0", 10, LineEnds::Plain),
        tag: "Z",
        fpuzzles: Fpuzzles::Lines("zipperline"),
        ..PLAIN
    },
    ClueKind {
        name: "lockout",
        numbers: Numbers::One,
        usual: Some(|size| size / 2),
        cells: CellCount::Path(2),
        order: Order::Reversible,
        lower: |clue| {
            machines::by_ends(clue, clue.number(), |low, value, high| value < low || high < value)
        },
        noun: "lockout line",
        says: "has ends that differ by {} or more, and inner values below both or above both",
        rule: "The two diamonds at the ends of a line differ by at least {}. Each value between \
               them is below both or above both.",
        figure: line("#7090d8", 5, LineEnds::Diamonds),
        fpuzzles: Fpuzzles::Lines("lockout"),
        ..PLAIN
    },
    ClueKind {
        name: "doublearrow",
        cells: CellCount::Path(3),
        order: Order::Reversible,
        lower: machines::double_arrow,
        noun: "double arrow",
        says: "has inner values that add up to the sum of its two ends",
        rule: "The values along a pink line marked + add up to the sum of the two circles at \
               its ends.",
        figure: line("#d878a8", 5, LineEnds::Circles),
        tag: "+",
        fpuzzles: Fpuzzles::Lines("doublearrow"),
        ..PLAIN
    },
    ClueKind {
        name: "sumline",
        numbers: Numbers::One,
        cells: CellCount::Path(1),
        order: Order::Reversible,
        lower: machines::sumline,
        noun: "sum line",
        says: "can be cut into stretches that each add up to {}",
        rule: "A brown line marked S and a number can be cut into stretches that each add up to \
               that number.",
        figure: line("#c8a888", 10, LineEnds::Plain),
        tag: "S{}",
        ..PLAIN
    },
    ClueKind {
        name: "slowthermo",
        cells: CellCount::Path(2),
        order: Order::Fixed,
        lower: |clue| clue.pairs(clue.links(), |a, b| a <= b),
        noun: "slow thermo",
        says: "never falls from its bulb",
        rule: "Along a blue thermometer marked ≤, values rise or stay the same, from its bulb.",
        figure: line("#a8c4f4", 14, LineEnds::Bulb),
        tag: "≤",
        fpuzzles: Fpuzzles::Lines("slowthermometer"),
        ..PLAIN
    },
    ClueKind {
        name: "nabner",
        cells: CellCount::Path(2),
        lower: machines::nabner,
        noun: "nabner line",
        says: "holds no two values that are equal or consecutive",
        rule: "No two values anywhere on a yellow line marked N are equal or consecutive.",
        figure: line("#e4d468", 10, LineEnds::Plain),
        tag: "N",
        fpuzzles: Fpuzzles::Lines("nabner"),
        ..PLAIN
    },
    ClueKind {
        name: "product",
        numbers: Numbers::One,
        largest: i64::MAX,
        cells: CellCount::Repeating,
        lower: machines::product,
        noun: "product",
        says: "multiplies to {}",
        rule: "The values in a cage marked × multiply to its number. They may repeat.",
        figure: Figure::Cage("#000"),
        tag: "×{}",
        ..PLAIN
    },
];

fn in_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a == ratio * b || b == ratio * a
}
