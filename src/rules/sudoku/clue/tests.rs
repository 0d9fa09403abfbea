use proptest::prelude::*;

use super::*;
use crate::rules::samples::{any_clue, clue, seeded};
use crate::rules::{Address, PlaceOutcome, Placement, Square, Sudoku};

/// Whether a clue on these cells holds, straight from its definition.
fn holds(clue: &Clue, values: &[u16], size: u16) -> bool {
    let (numbers, last) = (clue.numbers(), values.len() - 1);
    let sum = |values: &[u16]| u64::from(values.iter().sum::<u16>());
    let times = |list: &[u16], value: u16| list.iter().filter(|&&other| other == value).count();
    let differ = values.iter().all(|&value| times(values, value) == 1);
    let links = |test: &dyn Fn(u16, u16) -> bool| values.windows(2).all(|two| test(two[0], two[1]));
    match clue.kind().name {
        "region" => differ,
        "cage" => differ && sum(values) == sum(numbers),
        "sum" => sum(values) == sum(numbers),
        "arrow" => {
            let (head, rest) = values.split_at(numbers.first().map_or(1, |&head| head.into()));
            head.iter().map(u16::to_string).collect::<String>() == sum(rest).to_string()
        }
        "sandwich" => {
            let place = |value| values.iter().position(|&other| other == value).unwrap();
            let (a, b) = (place(1), place(size));
            sum(&values[a.min(b) + 1..a.max(b)]) == sum(numbers)
        }
        "thermo" => links(&|a, b| a < b),
        "between" => {
            let (low, high) = (values[0].min(values[last]), values[0].max(values[last]));
            values[1..last].iter().all(|&value| low < value && value < high)
        }
        "renban" => {
            let span = values.iter().max().unwrap() - values.iter().min().unwrap();
            differ && usize::from(span) == last
        }
        "whisper" => links(&|a, b| a.abs_diff(b) >= numbers[0]),
        "palindrome" => values.iter().eq(values.iter().rev()),
        "same" => links(&|a, b| a == b),
        "difference" => links(&|a, b| a.abs_diff(b) == numbers[0]),
        "ratio" => links(&|a, b| a.max(b) == a.min(b) * numbers[0]),
        "odd" => values.iter().all(|value| value % 2 == 1),
        "even" => values.iter().all(|value| value % 2 == 0),
        "among" => values.iter().all(|value| numbers.contains(value)),
        "quad" => numbers.iter().all(|&value| times(values, value) >= times(numbers, value)),
        "table" => numbers.chunks(values.len()).any(|row| row == values),
        other => panic!("`{other}` needs a definition here"),
    }
}

/// Every way to fill a clue's cells, which for a whole line is every order of the values.
fn fillings_of(clue: &Clue, size: u16) -> impl Iterator<Item = Vec<u16>> {
    let is_line = clue.kind().cells == Cells::Line;
    Clue::choices(size.into(), clue.cells().len())
        .filter(move |values| !is_line || (1..=size).all(|value| values.contains(&value)))
}

fn is_broken(clue: &Clue, values: &[u16], size: usize) -> bool {
    let value = |index| {
        let at = clue.cells().iter().position(|cell| cell.index(size) == index)?;
        values.get(at).map(|&value| value as u8)
    };
    clue.constraints().iter().any(|constraint| constraint.is_broken(size, value))
}

fn any_local_clue() -> impl Strategy<Value = (usize, Clue)> {
    prop_oneof![4 => 4..=5_usize, 1 => Just(11)]
        .prop_flat_map(|size| (Just(size), any_clue(Shape::futoshiki(size).unwrap())))
        .prop_filter("few cells", |(_, clue)| (1..=5).contains(&clue.cells().len()))
        .prop_filter("few fillings", |(size, clue)| size.pow(clue.cells().len() as u32) < 4000)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn constraints_hold_just_when_the_clue_does((size, clue) in any_local_clue()) {
        for values in fillings_of(&clue, size as u16) {
            let is_right = holds(&clue, &values, size as u16);
            prop_assert_eq!(is_broken(&clue, &values, size), !is_right, "{} {:?}", clue, values);
            let is_refused_early = |filled| is_broken(&clue, &values[..filled], size);
            prop_assert!(!is_right || !(0..values.len()).any(is_refused_early));
        }
    }
}

#[test]
fn long_clues_on_the_largest_grid_stay_small() {
    let shape = Shape::sudoku(25).unwrap();
    let row: Vec<String> = (1..=25).map(|col| format!("r1c{col}")).collect();
    let rising: Vec<u16> = (1..=25).collect();
    let many = "quad 1 2 3 4 5 6 7 8 9 10 11 12";
    for (start, fits) in [
        ("sandwich 299", true),
        ("sandwich 150", false),
        ("renban", true),
        ("between", true),
        (many, true),
        ("arrow 3", false),
    ] {
        let clue = clue(&format!("{start} {}", row.join(" ")), shape);
        assert_eq!(is_broken(&clue, &rising, 25), !fits, "{start}");
    }
}

#[test]
fn an_order_that_does_not_matter_makes_no_other_clue() {
    let read = |text| clue(text, Shape::sudoku(4).unwrap());
    assert_eq!(read("quad 2 1 r1c1 r1c2 r2c1"), read("quad 1 2 r2c1 r1c1 r1c2"));
    assert_eq!(read("whisper 2 r1c1 r1c2 r2c1"), read("whisper 2 r2c1 r1c2 r1c1"));
    assert_eq!(read("arrow 1 r1c1 r1c2"), read("arrow r1c1 r1c2"));
    assert_ne!(read("whisper 2 r1c1 r1c2 r2c1"), read("whisper 2 r1c2 r1c1 r2c1"));
    assert_ne!(read("thermo r1c1 r1c2"), read("thermo r1c2 r1c1"));
}

#[test]
fn a_dot_exempts_its_pair_from_the_rule_for_neighbours() {
    let shape = Shape::sudoku(4).unwrap();
    let mut sudoku = Sudoku::blank(shape);
    sudoku.set_square(Cell::new(1, 1), Square::Given(1));
    sudoku.add_clue(clue("nonconsecutive", shape));
    sudoku.add_clue(clue("ratio 2 r1c2 r1c1", shape));
    let mut two_at = |row, col| {
        sudoku.place(Placement { address: Address::Cell(Cell::new(row, col)), value: 2 }).outcome
    };
    assert_eq!([two_at(2, 1), two_at(1, 2)], [PlaceOutcome::Clue(0), PlaceOutcome::Placed]);
}

#[test]
fn a_large_table_is_told_by_the_rows_that_it_lacks_and_only_once() {
    let mut sudoku = Sudoku::blank(Shape::futoshiki(7).unwrap());
    let rows = Clue::choices(7, 2).filter(|row| row[0] + row[1] != 3);
    let rows: Vec<String> = rows.map(|row| format!("{},{}", row[0], row[1])).collect();
    sudoku.add_clue(clue(&format!("table {} r1c1 r2c3", rows.join(" ")), sudoku.shape()));
    sudoku.add_clue(clue(&format!("table {} r4c4 r3c3", rows.join(" ")), sudoku.shape()));
    assert_eq!(
        sudoku.rules_in_words()[1..],
        [
            "Cells marked a: r1c1 r2c3 hold none of the rows 1,2 2,1.",
            "Cells marked b: r4c4 r3c3 keep the same rule as those marked a."
        ]
    );
}
