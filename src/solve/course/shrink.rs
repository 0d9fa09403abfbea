//! Candidates for shrinking a case, as in delta debugging: the case without runs of its moves, rows,
//! columns or pieces, the largest cuts first. Each is still an input that the course could give.

use super::CasePlan;
use super::maze_cases::is_inside;
use crate::rules::{Board, Cell, CourseFunction, Maze, Player, Square, Sudoku, Tile};

/// `None` if the board is itself no input that the course could give.
pub(crate) fn simpler(board: &Board, plan: &CasePlan) -> Option<Vec<Board>> {
    match board {
        Board::Maze(maze) => is_course_input(maze).then(|| {
            let has_its_moves =
                |maze: &Maze| maze.moves.len() >= plan.least_moves(maze.players().count());
            let mazes = simpler_mazes(maze, plan.function).into_iter();
            mazes.filter(has_its_moves).map(Board::Maze).collect()
        }),
        Board::Sudoku(sudoku) => {
            Some(simpler_sudokus(sudoku).into_iter().map(Board::Sudoku).collect())
        }
    }
}

fn is_course_input(maze: &Maze) -> bool {
    let (rows, cols) = (maze.rows(), maze.cols());
    Cell::all(rows, cols)
        .all(|cell| is_inside(cell, rows, cols) || maze.tile(cell) == Tile::Barrier)
        && maze.players().eq(Player::all().take(maze.players().count()))
        && !maze.is_over()
}

/// Shorter lists, none of them empty: prefixes, and then the list with a run of its items cut out.
fn shorter<T: Copy>(items: &[T], round: usize) -> impl Iterator<Item = Vec<T>> {
    let heads = (1..items.len()).filter(|len| len.is_power_of_two()).map(|len| items[..len].into());
    let runs = halvings(items.len() / 2).chain((round > 1).then_some(round)).flat_map(move |run| {
        (0..items.len())
            .step_by(run)
            .rev()
            .map(move |start| [&items[..start], &items[items.len().min(start + run)..]].concat())
    });
    heads.chain(runs).filter(|moves: &Vec<T>| !moves.is_empty())
}

fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |run| Some(run / 2)).take_while(|&run| run > 0)
}

/// Runs of these cells, from all of them down to one at a time.
fn runs_of(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    halvings(cells.len()).flat_map(|run| cells.chunks(run))
}

fn simpler_mazes(maze: &Maze, function: CourseFunction) -> Vec<Maze> {
    let players: Vec<Player> = maze.players().collect();
    let round = if function.takes_turns() { players.len() } else { 1 };
    let mut mazes: Vec<Maze> =
        shorter(&maze.moves, round).map(|moves| maze.clone().with_moves(moves)).collect();
    mazes.extend(after_one_round(maze, function, round));

    let (all_rows, all_cols): (Vec<i16>, Vec<i16>) =
        ((1..=maze.rows() as i16).collect(), (1..=maze.cols() as i16).collect());
    let redrawn = |rows: &[i16], cols: &[i16], tile: &dyn Fn(Cell) -> Tile| {
        let tiles =
            rows.iter().flat_map(|&row| cols.iter().map(move |&col| tile(Cell::new(row, col))));
        Maze::new(rows.len(), cols.len(), tiles)
            .ok()
            .map(|smaller| smaller.with_moves(maze.moves.clone()))
    };
    if players.len() > if function.takes_turns() { 2 } else { 1 } {
        for &gone in players.iter().rev() {
            let without = redrawn(&all_rows, &all_cols, &|cell| match maze.tile(cell) {
                Tile::Player(player) if player == gone => Tile::Floor,
                Tile::Player(player) if player > gone => Tile::Player(players[player.index() - 1]),
                tile => tile,
            });
            let theirs = |&(index, _): &(usize, _)| round == 1 || index % round != gone.index();
            let moves: Vec<_> =
                maze.moves.iter().copied().enumerate().filter(theirs).map(|(_, way)| way).collect();
            mazes.extend(
                without.filter(|_| !moves.is_empty()).map(|smaller| smaller.with_moves(moves)),
            );
        }
    }

    let inner_runs = |all: &[i16]| -> Vec<Vec<i16>> {
        let inner = &all[1..all.len() - 1];
        halvings(inner.len() / 2)
            .flat_map(|run| inner.chunks(run))
            .map(|gone| all.iter().copied().filter(|line| !gone.contains(line)).collect())
            .collect()
    };
    let has_every_piece =
        |smaller: &Maze| smaller.goal().is_some() && smaller.players().count() == players.len();
    let same = |cell| maze.tile(cell);
    let lower = inner_runs(&all_rows).into_iter().filter_map(|it| redrawn(&it, &all_cols, &same));
    let narrower =
        inner_runs(&all_cols).into_iter().filter_map(|it| redrawn(&all_rows, &it, &same));
    mazes.extend(lower.chain(narrower).filter(has_every_piece));

    let (rows, cols) = (maze.rows(), maze.cols());
    let inside = Cell::all(rows, cols).filter(|&cell| is_inside(cell, rows, cols));
    let barriers: Vec<Cell> = inside.filter(|&cell| maze.tile(cell) == Tile::Barrier).collect();
    mazes.extend(runs_of(&barriers).take(64).filter_map(|gone| {
        redrawn(&all_rows, &all_cols, &|cell| {
            if gone.binary_search(&cell).is_ok() { Tile::Floor } else { maze.tile(cell) }
        })
    }));
    mazes
}

/// The maze once each player has moved, with the moves that are left.
fn after_one_round(maze: &Maze, function: CourseFunction, round: usize) -> Option<Maze> {
    let (played, rest) = maze.moves.split_at_checked(round).filter(|(_, rest)| !rest.is_empty())?;
    match function.result(&Board::Maze(maze.clone().with_moves(played)))? {
        Board::Maze(later) if !later.is_over() => {
            later.with_moves(rest).with_turn(maze.lowest_player())
        }
        _ => None,
    }
}

fn simpler_sudokus(sudoku: &Sudoku) -> Vec<Sudoku> {
    let mut sudokus: Vec<Sudoku> =
        shorter(&sudoku.moves, 1).map(|moves| sudoku.clone().with_moves(moves)).collect();
    let givens: Vec<Cell> =
        sudoku.shape().cells().filter(|&cell| sudoku.value(cell).is_some()).collect();
    sudokus.extend(runs_of(&givens).map(|gone| {
        let mut emptier = sudoku.clone();
        gone.iter().for_each(|&cell| emptier.set_square(cell, Square::Empty));
        emptier
    }));
    sudokus
}
