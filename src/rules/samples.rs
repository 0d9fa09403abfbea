//! Boards for the tests of every layer.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) use super::maze::samples::{any_game, any_game_with_reactions, maze_with_reactions};
use super::{Cell, Clue, ClueKind, Direction, Maze, Numbers, Player, Shape, Square, Sudoku, Tile};

/// Settings under which a property test tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(322), failure_persistence: None, ..Config::default() }
}

/// A maze from its rows, parted by white space.
pub(crate) fn maze(drawing: &str) -> Maze {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let tiles = rows.iter().flat_map(|row| row.chars()).map(|c| Tile::from_symbol(c).unwrap());
    Maze::new(rows.len(), rows[0].len(), tiles).unwrap()
}

pub(crate) fn any_direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

/// Open-edged mazes with a goal, whose players may have gaps in their numbers.
pub(crate) fn any_maze(
    sides: RangeInclusive<usize>,
    players: RangeInclusive<usize>,
) -> impl Strategy<Value = Maze> {
    (sides.clone(), sides).prop_flat_map(move |(rows, cols)| {
        let barriers = prop::collection::vec(prop::bool::weighted(0.25), rows * cols);
        let places = Just((0..rows * cols).collect::<Vec<_>>()).prop_shuffle();
        let present = prop::sample::subsequence(Player::all().collect::<Vec<_>>(), players.clone());
        (barriers, places, present).prop_map(move |(barriers, places, present)| {
            let mut tiles: Vec<Tile> =
                barriers.iter().map(|&b| if b { Tile::Barrier } else { Tile::Floor }).collect();
            let pieces = [Tile::Goal].into_iter().chain(present.into_iter().map(Tile::Player));
            places.into_iter().zip(pieces).for_each(|(place, piece)| tiles[place] = piece);
            Maze::new(rows, cols, tiles).unwrap()
        })
    })
}

/// Sudokus and futoshikis whose givens and signs are all true of one full grid.
pub(crate) fn any_sudoku(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Sudoku> {
    let density = prop_oneof![Just(0.0), 0.1..0.9, Just(1.0)];
    (sizes, any::<bool>(), 0.0..0.7, density).prop_flat_map(|(size, boxed, givens, signs)| {
        let shape = if boxed { Shape::sudoku(size) } else { Shape::futoshiki(size) }.unwrap();
        let names = Just((1..=size as u8).collect::<Vec<_>>()).prop_shuffle();
        let givens = prop::collection::vec(prop::bool::weighted(givens), size * size);
        let signs = prop::collection::vec(prop::bool::weighted(signs), 2 * size * size);
        (names, givens, signs).prop_map(move |(names, givens, signs)| {
            let value = |cell: Cell| patterned(shape, &names, cell);
            let mut sudoku = Sudoku::blank(shape);
            for (cell, _) in shape.cells().zip(givens).filter(|&(_, kept)| kept) {
                sudoku.set_square(cell, Square::Given(value(cell)));
            }
            for ((a, b), _) in shape.neighbour_pairs().zip(signs).filter(|&(_, kept)| kept) {
                sudoku.set_sign(a, b, Some(value(a).cmp(&value(b))));
            }
            sudoku
        })
    })
}

/// A clue from its note.
pub(crate) fn clue(note: &str, shape: Shape) -> Clue {
    let mut words = note.split([' ', ',']);
    let kind = ClueKind::named(words.next().unwrap()).unwrap();
    let numbers: Vec<i64> = words.clone().map_while(|word| word.parse().ok()).collect();
    let cells = words.filter_map(|word| word.strip_prefix('r')?.split_once('c'));
    let cells = cells.map(|(row, col)| Cell::new(row.parse().unwrap(), col.parse().unwrap()));
    Clue::new(kind, &numbers, cells.collect(), shape).unwrap()
}

/// Clues of every kind, on a short walk or a whole line, which need not be true of any grid.
pub(crate) fn any_clue(shape: Shape) -> impl Strategy<Value = Clue> {
    let size = shape.size();
    let kind = prop::sample::select(ClueKind::all().collect::<Vec<_>>());
    let steps = prop::collection::vec((-1..=1_i16, -1..=1_i16), 0..=5);
    let values = prop::collection::vec(1..=size as i64, 24);
    let parts = (kind, 0..size * size, steps, values, 1..=3_usize);
    parts.prop_filter_map("too few cells", move |(kind, start, steps, values, few)| {
        let start = Cell::from_index(start, size);
        let mut walk = vec![start];
        for (down, right) in steps {
            let last = walk[walk.len() - 1];
            let next = Cell::new(last.row + down, last.col + right);
            let is_new = !walk.contains(&next) || few == 1 && next != last;
            walk.extend((shape.contains(next) && is_new).then_some(next));
        }
        walk.truncate(4);
        let (total, small) = ([values[..walk.len()].iter().sum()], [few as i64]);
        // Two states at every cell but the first.
        let diagram: Vec<i64> = (0..size * (2 * walk.len() - 1))
            .map(|at| if at % size == 0 { 2 } else { values[at % values.len()] % 3 })
            .collect();
        let numbers: &[i64] = match kind.numbers {
            Numbers::None => &[],
            Numbers::One
                if matches!(
                    kind.name,
                    "cage" | "sum" | "sandwich" | "xsum" | "sumline" | "product"
                ) =>
            {
                &total
            }
            Numbers::One | Numbers::Head => &small,
            Numbers::Values => &values[..few],
            Numbers::Rows => &values,
            Numbers::Transitions => &diagram,
        };
        let pair = walk.iter().copied().take(2).collect();
        let line = shape.row_of(start).collect();
        [walk, pair, line, Vec::new()]
            .into_iter()
            .find_map(|cells| Clue::new(kind, numbers, cells, shape).ok())
    })
}

/// A puzzle with clues of any kinds, and a solution of it.
pub(crate) fn any_clued_sudoku(
    sizes: RangeInclusive<usize>,
) -> impl Strategy<Value = (Sudoku, Sudoku)> {
    (sizes, any::<bool>(), 0.0..0.3).prop_flat_map(|(size, boxed, givens)| {
        let shape = if boxed { Shape::sudoku(size) } else { Shape::futoshiki(size) }.unwrap();
        let names = Just((1..=size as u8).collect::<Vec<_>>()).prop_shuffle();
        let givens = prop::collection::vec(prop::bool::weighted(givens), size * size);
        let offers = prop::collection::vec(any_clue(shape).no_shrink(), size..3 * size * size);
        (names, givens, offers).prop_map(move |(names, givens, offers)| {
            let (mut puzzle, mut full) = (Sudoku::blank(shape), Sudoku::blank(shape));
            for (cell, is_given) in shape.cells().zip(givens) {
                full.set_square(cell, Square::Given(patterned(shape, &names, cell)));
                puzzle.set_square(cell, if is_given { full.square(cell) } else { Square::Empty });
            }
            for offer in offers {
                let total =
                    offer.cells().iter().filter_map(|&cell| full.value(cell)).map(i64::from);
                let is_sum = matches!(offer.kind().name, "cage" | "sum");
                let summed = Clue::new(offer.kind(), &[total.sum()], offer.cells().to_vec(), shape);
                let clue = summed.ok().filter(|_| is_sum).unwrap_or(offer);
                full.add_clue(clue.clone());
                if full.is_over() { puzzle.add_clue(clue) } else { full.remove_clue(&clue) }
            }
            (puzzle, full)
        })
    })
}

/// A cell of the simplest full grid, with its values renamed.
fn patterned(shape: Shape, names: &[u8], cell: Cell) -> u8 {
    let (tall, wide) = shape.boxes().unwrap_or((1, shape.size()));
    let (row, col) = (cell.row as usize - 1, cell.col as usize - 1);
    names[(row % tall * wide + row / tall + col) % shape.size()]
}
