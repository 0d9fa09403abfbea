//! A student's answer to the six functions, with plausible one-line bugs that the default cases
//! must catch whatever the seed. `PZ_SEEDS` tries more seeds.

use crate::rules::{Board, Cell, CourseFunction, Direction, Maze, Sudoku, Tile};
use crate::solve::course::{CasePlan, board};

/// `*` stands for each of the four directions.
const SLIDE_BUGS: &str = "one-step cap-at-rows cap-at-cols cap-at-ten past-goal* goal-blocks* \
    stops-short-of-edge* goal-stays leaves-trail swaps-up-and-down blocked-vanishes through-barriers";
const MANY_SLIDES_BUGS: &str =
    "after-win blocked-ends drops-last-move first-move-only reversed-moves";
const TURN_BUGS: &str = "through-players* pushes-off-players after-win only-p1-wins blocked-ends \
    blocked-again reversed-turns two-players only-p1-moves drops-last-move";
const VALUE_BUGS: &str = "full row column box 2x2-boxes 3x3-boxes by-rows from-zero flipped-signs \
    no-signs less* greater* one* top* top-is-4 top-is-9 never-one never-top empty-is-zero";
const MANY_VALUES_BUGS: &str =
    "stops-at-refusal forgets drops-last-move first-move-only reversed-moves";

type Grid = Vec<Vec<u8>>;

#[derive(Clone, Copy, Debug)]
struct Bug(&'static str, Option<Direction>);

impl Bug {
    const NONE: Self = Self("", None);

    fn all(function: CourseFunction) -> impl Iterator<Item = Self> {
        let lists: &[&str] = match function {
            CourseFunction::OnePlayerOneSlide => &[SLIDE_BUGS, "every-move"],
            CourseFunction::OnePlayerManySlides => &[SLIDE_BUGS, MANY_SLIDES_BUGS],
            CourseFunction::ManyPlayersOneSlide => &[SLIDE_BUGS, TURN_BUGS, "every-move"],
            CourseFunction::ManyPlayersManySlides => &[SLIDE_BUGS, TURN_BUGS, MANY_SLIDES_BUGS],
            CourseFunction::OnePlayerOneMove => &[VALUE_BUGS, "every-move"],
            CourseFunction::OnePlayerManyMoves => &[VALUE_BUGS, MANY_VALUES_BUGS],
        };
        lists.iter().flat_map(|list| list.split_whitespace()).flat_map(|name| {
            match name.strip_suffix('*') {
                Some(name) => Direction::ALL.map(|way| Self(name, Some(way))).to_vec(),
                None => vec![Self(name, None)],
            }
        })
    }

    fn is(self, name: &str) -> bool {
        self.0 == name
    }

    fn is_going(self, name: &str, way: Direction) -> bool {
        self.is(name) && self.1 == Some(way)
    }

    /// The moves that are played, of a function that has `round` moves in a round.
    fn moves<T: Copy>(self, all: &[T], function: CourseFunction, round: usize) -> Vec<T> {
        let mut moves = all.to_vec();
        if function.plays_one_round() && !self.is("every-move") {
            moves.truncate(round);
        }
        match self.0 {
            "drops-last-move" => drop(moves.pop()),
            "first-move-only" => moves.truncate(1),
            "reversed-moves" => moves.reverse(),
            _ => {}
        }
        moves
    }
}

fn grid_of(board: &Board) -> Grid {
    let (rows, cols) = match board {
        Board::Maze(maze) => (maze.rows(), maze.cols()),
        Board::Sudoku(sudoku) => (sudoku.size(), sudoku.size()),
    };
    let symbol = |cell| match board {
        Board::Sudoku(sudoku) => sudoku.value(cell).unwrap_or(0),
        Board::Maze(maze) => match maze.tile(cell) {
            Tile::Barrier => b'x',
            Tile::Goal => b'g',
            Tile::Player(player) => b'1' + player.index() as u8,
            _ => b'-',
        },
    };
    Cell::all(rows, cols).map(symbol).collect::<Vec<_>>().chunks(cols).map(Vec::from).collect()
}

fn at(grid: &mut Grid, cell: Cell) -> &mut u8 {
    &mut grid[cell.row as usize - 1][cell.col as usize - 1]
}

fn slide(maze: &Maze, mut grid: Grid, function: CourseFunction, bug: Bug) -> Grid {
    let (rows, cols) = (maze.rows(), maze.cols());
    let mut players: Vec<u8> = (b'1'..).take(maze.players().count()).collect();
    let moves = bug.moves(&maze.moves, function, players.len());
    match bug.0 {
        "reversed-turns" => players.reverse(),
        "two-players" => players.truncate(2),
        "only-p1-moves" => players.truncate(1),
        _ => {}
    }
    let is_edge =
        |cell: Cell| [1, rows as i16].contains(&cell.row) || [1, cols as i16].contains(&cell.col);
    let mut turn = 0;
    for way in moves {
        let way = match way {
            Direction::Up if bug.is("swaps-up-and-down") => Direction::Down,
            Direction::Down if bug.is("swaps-up-and-down") => Direction::Up,
            way => way,
        };
        let who = players[turn % players.len()];
        let Some(from) = Cell::all(rows, cols).find(|&cell| *at(&mut grid, cell) == who) else {
            break;
        };
        let most = match bug.0 {
            "one-step" => 1,
            "cap-at-rows" => rows,
            "cap-at-cols" => cols,
            "cap-at-ten" => 10,
            _ => usize::MAX,
        };
        let mut to = from;
        for _ in 0..most {
            let next = to.step(way);
            let is_open = match *at(&mut grid, next) {
                _ if is_edge(next) => false,
                _ if bug.is_going("stops-short-of-edge", way) && is_edge(next.step(way)) => false,
                b'x' => bug.is("through-barriers"),
                b'g' => !bug.is_going("goal-blocks", way),
                b'-' => true,
                _ => bug.is_going("through-players", way) || bug.is("pushes-off-players"),
            };
            if !is_open {
                break;
            }
            to = next;
            if *at(&mut grid, to) == b'g' && !bug.is_going("past-goal", way) {
                break;
            }
        }
        let (has_won, is_blocked) = (*at(&mut grid, to) == b'g', to == from);
        if !bug.is("leaves-trail") {
            *at(&mut grid, from) = b'-';
        }
        if !((has_won && bug.is("goal-stays")) || (is_blocked && bug.is("blocked-vanishes"))) {
            *at(&mut grid, to) = who;
        }
        let plays_on = bug.is("after-win") || (bug.is("only-p1-wins") && who != b'1');
        if (has_won && !plays_on) || (is_blocked && bug.is("blocked-ends")) {
            break;
        }
        turn += usize::from(!(is_blocked && bug.is("blocked-again")));
    }
    grid
}

fn place(sudoku: &Sudoku, mut grid: Grid, function: CourseFunction, bug: Bug) -> Grid {
    let (n, start) = (sudoku.size() as i16, grid.clone());
    let side = match bug.0 {
        "2x2-boxes" => 2,
        "3x3-boxes" => 3,
        _ => n.isqrt(),
    };
    let top = match bug.0 {
        "top-is-4" => 4,
        "top-is-9" => 9,
        _ => n as u8,
    };
    for (space, value) in bug.moves(&sudoku.moves, function, 1) {
        let (space, value) =
            ((space as i16 - i16::from(!bug.is("from-zero"))) % (n * n), value as u8);
        let (row, col) = (space % n + 1, space / n + 1);
        let cell = if bug.is("by-rows") { Cell::new(col, row) } else { Cell::new(row, col) };
        let mut seen = if bug.is("forgets") { start.clone() } else { grid.clone() };
        let box_of = |cell: Cell| [(cell.row - 1) / side, (cell.col - 1) / side];
        let mut is_refused = (*at(&mut seen, cell) != 0 && !bug.is("full"))
            || (value == 1 && bug.is("never-one"))
            || (value == top && bug.is("never-top"));
        for other in sudoku.shape().cells().filter(|&other| *at(&mut seen, other) == value) {
            is_refused |= (other.row == cell.row && !bug.is("row"))
                || (other.col == cell.col && !bug.is("column"))
                || (box_of(other) == box_of(cell) && !bug.is("box"));
        }
        for way in Direction::ALL.into_iter().filter(|_| !bug.is("no-signs")) {
            let Some(sign) = sudoku.sign(cell, cell.step(way)) else { continue };
            is_refused |=
                match (*at(&mut seen, cell.step(way)), sign.is_lt() != bug.is("flipped-signs")) {
                    (0, true) => {
                        (value == top && !bug.is_going("top", way)) || bug.is("empty-is-zero")
                    }
                    (0, false) => value == 1 && !bug.is_going("one", way),
                    (other, true) => value >= other && !bug.is_going("less", way),
                    (other, false) => value <= other && !bug.is_going("greater", way),
                };
        }
        if !is_refused {
            *at(&mut grid, cell) = value;
        } else if bug.is("stops-at-refusal") {
            break;
        }
    }
    grid
}

fn answer(board: &Board, function: CourseFunction, bug: Bug) -> Grid {
    match board {
        Board::Maze(maze) => slide(maze, grid_of(board), function, bug),
        Board::Sudoku(sudoku) => place(sudoku, grid_of(board), function, bug),
    }
}

#[test]
fn the_default_cases_catch_every_bug_and_half_of_them_change_the_board() {
    let seeds = std::env::var("PZ_SEEDS").map_or(5, |seeds| seeds.parse().unwrap());
    let mut missed = Vec::new();
    for (function, seed) in CourseFunction::ALL
        .into_iter()
        .flat_map(|function| (0..seeds).map(move |seed| (function, seed)))
    {
        let plan = CasePlan::new(function, seed);
        let cases: Vec<(Board, Grid)> = (0..plan.usual_count())
            .map(|index| board(&plan, index))
            .map(|board| (grid_of(&function.result(&board).unwrap()), board))
            .map(|(right, board)| (board, right))
            .collect();
        let is_caught =
            |bug| cases.iter().any(|(board, right)| answer(board, function, bug) != *right);
        assert!(!is_caught(Bug::NONE), "{function:?}, seed {seed}");
        let changed = cases.iter().filter(|(board, right)| grid_of(board) != *right).count();
        assert!(2 * changed >= cases.len(), "{function:?}, seed {seed}");
        missed.extend(
            Bug::all(function)
                .filter(|&bug| !is_caught(bug))
                .map(|bug| format!("{function:?}, seed {seed}: {bug:?}")),
        );
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}
