//! Grids generated to order.

use super::create::{amounts, generate, shape};
use super::{SEED, SIZE};
use crate::diagnostic::Code;
use crate::library::convert::wrong_game;
use crate::rules::{Board, Shape, Sudoku};
use crate::runtime::{Argument, Arguments, Context, Parameter, Result, Value};
use crate::solve::sudoku::{self, Difficulty, GridRequest, Signs, Symmetry};

pub(crate) const GRID_REQUEST: &[Parameter] =
    &[SIZE, SIGNS, GIVENS, DIFFICULTY, SEED, FROM, CAGES, SYMMETRY];

const SIGNS: Parameter = Parameter::option("signs").one_of(|| Signs::ALL.map(Signs::name).into());
const GIVENS: Parameter = Parameter::option("givens");
const DIFFICULTY: Parameter =
    Parameter::option("difficulty").one_of(|| Difficulty::ALL.map(Difficulty::name).into());
const FROM: Parameter = Parameter::option("from");
const CAGES: Parameter = Parameter::option("cages");
const SYMMETRY: Parameter =
    Parameter::option("symmetry").one_of(|| Symmetry::ALL.map(Symmetry::name).into());

pub(crate) fn generate_grid(
    cx: &mut Context<'_>,
    args: Arguments<'_>,
    of_size: fn(usize) -> Option<Shape>,
    usual: Signs,
) -> Result<Value> {
    let from = args.optional(FROM);
    let board = match from {
        Some(from) => setters_board(cx, from, args.optional(SIZE))?,
        None => Sudoku::blank(shape(args.optional(SIZE), of_size)?),
    };
    let cages = args.optional(CAGES).map_or(Ok(false), Argument::boolean)?;
    // Signs that nobody asked for would drown the clues that somebody did.
    let usual = if cages || from.is_some() { Signs::None } else { usual };
    let request = GridRequest {
        board,
        signs: (args.optional(SIGNS))
            .map_or(Ok(usual), |signs| signs.choice(&Signs::ALL, Signs::name))?,
        givens: (args.optional(GIVENS).map(|givens| amounts(givens, 0, "the number of givens")))
            .transpose()?,
        difficulty: (args.optional(DIFFICULTY))
            .map(|grade| grade.choice(&Difficulty::ALL, Difficulty::name))
            .transpose()?,
        cages,
        symmetry: (args.optional(SYMMETRY)).map_or(Ok(Symmetry::None), |symmetry| {
            symmetry.choice(&Symmetry::ALL, Symmetry::name)
        })?,
    };
    if request.signs == Signs::Boxes && request.board.shape().boxes().is_none() {
        return Err(args
            .get(SIGNS)
            .error(Code::BadValue, "this grid has no boxes to put the signs in"));
    }
    generate(cx, args.optional(SEED), |random, budget| {
        sudoku::generate(&request, random, budget).map(Board::Sudoku)
    })
}

/// A grid that has a solution, and the size if one is asked.
fn setters_board(
    cx: &Context<'_>,
    from: Argument<'_>,
    size: Option<Argument<'_>>,
) -> Result<Sudoku> {
    let board = match from.board()? {
        Board::Sudoku(board) => board,
        other => return Err(from.blame(wrong_game("a sudoku", other))),
    };
    let side = board.size();
    if let Some(size) = size
        && size.integer()? != side as i64
    {
        return Err(size.error(Code::BadValue, format!("the board to start from is {side}×{side}")));
    }
    if cx.search(|budget| sudoku::solution(board, budget))?.is_none() {
        let error = from.error(Code::Unsolvable, "this board has no solution");
        return Err(error
            .help("remove a clue or a value; `clash()` shows which ones contradict each other"));
    }
    Ok(board.clone())
}
