use proptest::prelude::*;

use super::*;
use crate::rules::samples::{any_clue, clue, seeded};
use crate::rules::{Address, PlaceOutcome, Placement, Square, Sudoku};

/// Whether a clue on these cells holds, straight from its definition.
fn holds(clue: &Clue, values: &[i64], shape: Shape) -> bool {
    let (numbers, cells, last, size) =
        (clue.numbers(), clue.cells(), values.len() - 1, shape.size() as i64);
    let sum = |values: &[i64]| values.iter().sum::<i64>();
    let times = |list: &[i64], value: i64| list.iter().filter(|&&other| other == value).count();
    let differ = |values: &[i64]| values.iter().all(|&value| times(values, value) == 1);
    let links = |test: &dyn Fn(i64, i64) -> bool| values.windows(2).all(|two| test(two[0], two[1]));
    let (low, high) = (values[0].min(values[last]), values[0].max(values[last]));
    let inner = values.get(1..last).unwrap_or_default();
    let each_once: Vec<i64> =
        (0..=last).filter(|&at| !cells[..at].contains(&cells[at])).map(|at| values[at]).collect();
    let nth = |place: i64| values.get(place as usize - 1).copied();
    let in_windows = |width: usize, class: &dyn Fn(i64) -> i64| {
        let classes: Vec<i64> = values.iter().map(|&value| class(value)).collect();
        classes.windows(width.min(values.len())).all(differ)
    };
    // A closed line can be opened at any of its cells.
    let is_closed = last > 0 && cells[0] == cells[last];
    let openings: Vec<Vec<usize>> = match is_closed {
        true => (0..last).map(|start| (start..last).chain(0..start).collect()).collect(),
        false => vec![(0..=last).collect()],
    };
    match clue.kind().name {
        "region" => differ(values),
        "cage" => differ(values) && sum(values) == sum(numbers),
        "sum" => sum(values) == sum(numbers),
        "arrow" => {
            let (head, rest) = values.split_at(numbers.first().map_or(1, |&head| head as usize));
            head.iter().map(i64::to_string).collect::<String>() == sum(rest).to_string()
        }
        "sandwich" => {
            let place = |value| values.iter().position(|&other| other == value).unwrap();
            let (a, b) = (place(1), place(size));
            sum(&values[a.min(b) + 1..a.max(b)]) == sum(numbers)
        }
        "thermo" => links(&|a, b| a < b),
        "between" => inner.iter().all(|&value| low < value && value < high),
        "renban" => {
            let span = values.iter().max().unwrap() - values.iter().min().unwrap();
            differ(&each_once) && span as usize + 1 == each_once.len()
        }
        "whisper" => links(&|a, b| (a - b).abs() >= numbers[0]),
        "palindrome" => values.iter().eq(values.iter().rev()),
        "same" => links(&|a, b| a == b),
        "difference" => links(&|a, b| (a - b).abs() == numbers[0]),
        "ratio" => links(&|a, b| a.max(b) == a.min(b) * numbers[0]),
        "odd" => values.iter().all(|value| value % 2 == 1),
        "even" => values.iter().all(|value| value % 2 == 0),
        "among" => values.iter().all(|value| numbers.contains(value)),
        "quad" => numbers.iter().all(|&value| times(values, value) >= times(numbers, value)),
        "skyscraper" => {
            let is_seen = |&at: &usize| values[..at].iter().all(|&other| other < values[at]);
            (0..=last).filter(is_seen).count() as i64 == numbers[0]
        }
        "xsum" => values.get(..values[0] as usize).map(sum) == Some(numbers[0]),
        "room" => nth(values[0]) == Some(numbers[0]),
        "index" => nth(numbers[0]).and_then(nth) == Some(numbers[0]),
        "regionsum" => {
            let stretches = openings.iter().map(|order| {
                let stretches =
                    order.chunk_by(|&a, &b| shape.box_of(cells[a]) == shape.box_of(cells[b]));
                stretches.map(|stretch| stretch.iter().map(|&at| values[at]).sum()).collect()
            });
            let sums: Vec<i64> = stretches.min_by_key(Vec::len).unwrap();
            times(&sums, sums[0]) == sums.len()
        }
        "entropic" => in_windows(3, &|value| (value - 1) * 3 / size),
        "modular" => in_windows(numbers[0] as usize, &|value| value % numbers[0]),
        "zipper" => {
            let pair = |at: usize| values[at] + if 2 * at == last { 0 } else { values[last - at] };
            (0..=last).all(|at| pair(at) == pair(0))
        }
        "lockout" => high - low >= numbers[0] && inner.iter().all(|it| !(low..=high).contains(it)),
        "doublearrow" => sum(inner) == low + high,
        "sumline" => openings.iter().any(|order| {
            let add = |run, &at: &usize| if run == numbers[0] { 0 } else { run } + values[at];
            order.iter().fold(0, add) == numbers[0]
        }),
        "slowthermo" => links(&|a, b| a <= b),
        "nabner" => differ(&each_once) && values.iter().all(|value| !values.contains(&(value + 1))),
        "product" => values.iter().product::<i64>() == numbers[0],
        "table" => numbers.chunks(values.len()).any(|row| row == values),
        "diagram" => {
            let (mut layer, mut state) = (0..size as usize, 1);
            values.iter().all(|value| {
                let rows = &numbers[layer.clone()];
                state = rows[((state - 1) * size + value - 1) as usize];
                layer = layer.end..layer.end + (rows.iter().max().unwrap() * size) as usize;
                state > 0
            })
        }
        other => panic!("`{other}` needs a definition here"),
    }
}

/// Whether a grid with just this clue reports it as broken, when its first cells have these values.
fn is_broken(clue: &Clue, values: &[u8]) -> bool {
    let mut grid = Sudoku::blank(clue.0.shape);
    grid.add_clue(clue.clone());
    clue.cells()
        .iter()
        .zip(values)
        .for_each(|(&at, &value)| grid.set_square(at, Square::Given(value)));
    !grid.clue_conflicts().is_empty()
}

fn any_local_clue() -> impl Strategy<Value = Clue> {
    prop_oneof![2 => Just(4), 2 => Just(6), 1 => Just(11)]
        .prop_flat_map(|size| any_clue(Shape::sudoku(size).unwrap()))
        .prop_filter("few fillings", |clue| {
            !clue.cells().is_empty() && Clue::fillings(clue.cells(), clue.0.shape, 800).is_some()
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn constraints_hold_just_when_the_clue_does(clue in any_local_clue()) {
        let (shape, width) = (clue.0.shape, clue.cells().len());
        for values in Clue::fillings(clue.cells(), shape, 800).unwrap().chunks(width) {
            let is_right = holds(&clue, &Vec::from_iter(values.iter().copied().map(i64::from)), shape);
            prop_assert_eq!(is_broken(&clue, values), !is_right, "{} {:?}", clue, values);
            prop_assert!(!is_right || !is_broken(&clue, &values[..width / 2]));
        }
    }
}

#[test]
fn a_clue_is_broken_before_its_cells_are_full() {
    let shape = Shape::sudoku(9).unwrap();
    let mut grid = Sudoku::blank(shape);
    grid.add_clue(clue("thermo r1c1 r1c2 r1c3 r1c4", shape));
    grid.add_clue(clue("cage 10 r5c1 r5c2 r5c3 r5c4", shape));
    assert!(grid.candidates(Cell::new(5, 1)).eq(1..=4));
    let cells = [(1, 1), (1, 4), (5, 1)].map(|(row, col)| Cell::new(row, col));
    cells.iter().zip([6, 2, 5]).for_each(|(&at, value)| grid.set_square(at, Square::Given(value)));
    grid.set_square(cells[1], Square::Given(8));
    assert_eq!(grid.conflicts(), [(cells[0], cells[1]), (cells[2], cells[2])]);
}

#[test]
fn long_clues_on_the_largest_grid_stay_small() {
    let shape = Shape::sudoku(25).unwrap();
    let row: Vec<String> = (1..=25).map(|col| format!("r1c{col}")).collect();
    let rising: Vec<u8> = (1..=25).collect();
    let many = "quad 1 2 3 4 5 6 7 8 9 10 11 12";
    for (start, fits) in [
        ("sandwich 299", true),
        ("sandwich 150", false),
        ("renban", true),
        ("between", true),
        (many, true),
        ("arrow 3", false),
        ("skyscraper 25", true),
        ("xsum 150", false),
        ("regionsum", false),
        ("modular 12", true),
        ("nabner", false),
        ("sumline 30", false),
        ("zipper", false),
    ] {
        let clue = clue(&format!("{start} {}", row.join(" ")), shape);
        assert_eq!(is_broken(&clue, &rising), !fits, "{start}");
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
    let rows =
        (1..=7).flat_map(|a| (1..=7).map(move |b| [a, b])).filter(|row| row[0] + row[1] != 3);
    let rows: Vec<String> = rows.map(|row| format!("{},{}", row[0], row[1])).collect();
    sudoku.add_clue(clue(&format!("table {} r1c1 r2c3", rows.join(" ")), sudoku.shape()));
    sudoku.add_clue(clue(&format!("table {} r4c4 r3c3", rows.join(" ")), sudoku.shape()));
    assert_eq!(
        sudoku.rules_in_words()[1..],
        [
            "Cells marked a: r1c1 r2c3 hold none of these lists of values: 1,2 2,1.",
            "Cells marked b: r4c4 r3c3 keep the same rule as those marked a."
        ]
    );
}
