//! Sudokus whose moves test one rule each, found by generate-and-test.
//!
//! A refused move breaks that rule and no other, so a
//! program that forgets the rule places the value.

use std::cmp::Ordering;

use super::plan::{CasePlan, draw};
use crate::rules::{Address, Cell, Direction, PlaceOutcome, Placement, Shape, Square, Sudoku};
use crate::solve::Random;
use crate::solve::sudoku::random_grid;

/// How many cells, over all tries, are searched for a case's first move. Some sizes have none.
const CELLS_TRIED: usize = 16_000;

/// What a move is for.
#[derive(Clone, Copy, PartialEq)]
enum MoveAim {
    /// The value of the solution.
    Right,
    /// 1 or n, in a cell whose signs allow it.
    Extreme,
    /// Only 1, or only n, likewise.
    Lowest,
    Highest,
    /// Accepted though it leads nowhere: the rules don't look ahead.
    DeadEnd,
    Full,
    Row,
    Column,
    Box,
    /// Refused by the sign that way, which wants the cell less or greater. If the neighbour is
    /// empty, the value is 1 or n.
    Sign {
        way: Direction,
        order: Ordering,
        is_filled: bool,
    },
}

/// Every aim. The first six cover the six outcomes of a move.
fn aims() -> Vec<MoveAim> {
    let mut signs = [true, false]
        .into_iter()
        .flat_map(|is_filled| {
            [Ordering::Less, Ordering::Greater].into_iter().flat_map(move |order| {
                Direction::ALL.map(|way| MoveAim::Sign { way, order, is_filled })
            })
        })
        .collect::<Vec<_>>();
    // Alternate between filled and empty neighbours, so that a short set has both.
    signs = (0..8).flat_map(|index| [signs[index], signs[15 - index]]).collect();
    let first = [
        MoveAim::Right,
        MoveAim::Full,
        MoveAim::Row,
        MoveAim::Column,
        MoveAim::Box,
        signs[0],
        signs[1],
        MoveAim::DeadEnd,
        MoveAim::Extreme,
    ];
    first.into_iter().chain(signs.into_iter().skip(2)).collect()
}

/// The aim of a case's first move, and whether its grid is 9×9 by default.
fn first_aim(plan: &CasePlan, index: usize) -> (MoveAim, bool) {
    use MoveAim::{DeadEnd, Extreme, Highest, Lowest, Right};
    // The second `Box` falls on a 9×9 grid.
    let mut choices: Vec<_> = aims().into_iter().chain([MoveAim::Box]).enumerate().collect();
    let mut turn = index;
    // With a single move, every other case places its value, so doing nothing earns at most half.
    if plan.function.plays_one_round() {
        choices.retain(|(_, aim)| !matches!(aim, Right | Extreme | DeadEnd));
        if index.is_multiple_of(2) {
            choices = [Right, Lowest, DeadEnd, Highest].into_iter().enumerate().collect();
        }
        turn /= 2;
    }
    let ((place, aim), round) = (choices[turn % choices.len()], turn / choices.len());
    (aim, (place >= 8 || round > 0) && (place + round) % 3 == 2)
}

pub(crate) fn make(plan: &CasePlan, index: usize, random: &mut Random) -> Sudoku {
    let (aims, (first_aim, is_large)) = (aims(), first_aim(plan, index));
    let size = match &plan.size {
        Some([sides, _]) => draw(sides, random),
        None if is_large => 9,
        None => 4,
    };
    let mut tries = 0;
    loop {
        let (start, solution) = puzzle(size, random);
        let mut sudoku = start.clone();
        tries += 1;
        let aim = if tries * size * size > CELLS_TRIED { MoveAim::Right } else { first_aim };
        let Some(first) = play_for(aim, &mut sudoku, &solution, random) else { continue };
        let mut later = vec![MoveAim::Right];
        if !plan.function.plays_one_round() {
            later.extend((0..2 * size).filter_map(|_| {
                if random.chance(40) { Some(MoveAim::Right) } else { random.pick(&aims).copied() }
            }));
            later.push(MoveAim::Right);
        }
        let later =
            later.into_iter().filter_map(|aim| play_for(aim, &mut sudoku, &solution, random));
        let mut moves: Vec<_> = [first].into_iter().chain(later).collect();
        if !plan.function.plays_one_round() && index % 5 == 4 {
            moves.extend(refused_by_earlier_moves(&start, &sudoku));
        }
        let length = plan.moves.as_ref().map_or(moves.len(), |lengths| draw(lengths, random));
        while moves.len() < length {
            // The last is placed, so that a program that stops too soon shows it.
            let aim = if moves.len() + 1 == length { 0 } else { random.below(aims.len()) };
            moves.push(play_for(aims[aim], &mut sudoku, &solution, random).unwrap_or(first));
        }
        return start.with_moves(moves[..length].to_vec());
    }
}

/// A grid with every sign and some givens, and a full grid that fits it.
fn puzzle(size: usize, random: &mut Random) -> (Sudoku, Vec<u8>) {
    let shape = Shape::sudoku(size).expect("the plan's size has been checked");
    let solution = random_grid(shape, random);
    let value = |cell: Cell| solution[cell.index(size)];
    let mut sudoku = Sudoku::blank(shape);
    shape.neighbour_pairs().for_each(|(a, b)| sudoku.set_sign(a, b, Some(value(a).cmp(&value(b)))));
    let percent = 15 + random.below(35);
    shape
        .cells()
        .filter(|_| random.chance(percent))
        .for_each(|cell| sudoku.set_square(cell, Square::Given(value(cell))));
    (sudoku, solution)
}

/// A move that `start` would accept, and `now` refuses. As a case's last move, it catches a program
/// that forgets its earlier moves, or plays them in reverse.
fn refused_by_earlier_moves(start: &Sudoku, now: &Sudoku) -> Option<(i64, i64)> {
    let is_placed =
        |sudoku: &Sudoku, cell, value| sudoku.judge(cell, value) == PlaceOutcome::Placed;
    let (cell, value) = all_moves(start.shape()).find(|&(cell, value)| {
        now.value(cell) != Some(value)
            && is_placed(start, cell, value)
            && !is_placed(now, cell, value)
    })?;
    Some((start.shape().space_of(cell), value.into()))
}

fn all_moves(shape: Shape) -> impl Iterator<Item = (Cell, u8)> {
    shape.cells().flat_map(move |cell| (1..=shape.size() as u8).map(move |value| (cell, value)))
}

/// Finds a move for an aim, and plays it.
fn play_for(
    aim: MoveAim,
    sudoku: &mut Sudoku,
    solution: &[u8],
    random: &mut Random,
) -> Option<(i64, i64)> {
    let shape = sudoku.shape();
    let mut moves: Vec<(Cell, u8)> = all_moves(shape).collect();
    random.shuffle(&mut moves);
    let (cell, value) = moves.into_iter().find(|&(cell, value)| {
        aim.is_met(sudoku, cell, value, solution[cell.index(shape.size())])
    })?;
    sudoku.place(Placement { address: Address::Cell(cell), value: value.into() });
    Some((shape.space_of(cell), value.into()))
}

impl MoveAim {
    fn is_met(self, sudoku: &Sudoku, cell: Cell, value: u8, right_value: u8) -> bool {
        let is_placed_after = |change: &dyn Fn(&mut Sudoku)| {
            let mut changed = sudoku.clone();
            change(&mut changed);
            changed.judge(cell, value) == PlaceOutcome::Placed
        };
        let is_only_clash =
            |other| is_placed_after(&|sudoku| sudoku.set_square(other, Square::Empty));
        let size = sudoku.size() as u8;
        match (self, sudoku.judge(cell, value)) {
            (Self::Right, PlaceOutcome::Placed) => value == right_value,
            (Self::Extreme, PlaceOutcome::Placed) => value == 1 || value == size,
            (Self::Lowest, PlaceOutcome::Placed) => value == 1,
            (Self::Highest, PlaceOutcome::Placed) => value == size,
            (Self::DeadEnd, PlaceOutcome::Placed) => ends_a_chain_too_soon(sudoku, cell, value),
            (Self::Full, PlaceOutcome::Full) => {
                sudoku.value(cell) != Some(value) && is_only_clash(cell)
            }
            // A clash in the same box, or across a sign, would be caught by another rule too.
            (Self::Row, PlaceOutcome::Row(other)) | (Self::Column, PlaceOutcome::Column(other)) => {
                !sudoku.shape().share_a_box(cell, other)
                    && cell.direction_to(other).is_none()
                    && is_only_clash(other)
            }
            (Self::Box, PlaceOutcome::Box(other)) => {
                // A program that has the box size of the other usual grid must see no clash.
                let side = if size <= 4 { 3 } else { 2 };
                let block = |cell: Cell| [cell.row, cell.col].map(|line| (line - 1) / side);
                let mut seen = sudoku.shape().cells().filter(|&it| block(it) == block(cell));
                is_only_clash(other) && seen.all(|it| sudoku.value(it) != Some(value))
            }
            (Self::Sign { way, order, is_filled }, PlaceOutcome::Sign(other)) => {
                other == cell.step(way)
                    && sudoku.sign(cell, other) == Some(order)
                    && sudoku.value(other).is_some() == is_filled
                    && (!is_filled || (value != 1 && value != size))
                    && is_placed_after(&|sudoku| sudoku.set_sign(cell, other, None))
            }
            _ => false,
        }
    }
}

/// Whether the value is 2 at the top of a chain of empty cells, or n - 1 at the bottom of one.
fn ends_a_chain_too_soon(sudoku: &Sudoku, cell: Cell, value: u8) -> bool {
    let beyond = |from: Cell, order| {
        Direction::ALL.into_iter().map(move |way| from.step(way)).filter(move |&next| {
            sudoku.sign(from, next) == Some(order) && sudoku.value(next).is_none()
        })
    };
    [(2, Ordering::Greater), (sudoku.size() as u8 - 1, Ordering::Less)].into_iter().any(
        |(edge, order)| {
            value == edge && beyond(cell, order).any(|next| beyond(next, order).next().is_some())
        },
    )
}
