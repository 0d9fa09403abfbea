//! Solutions, counts and grades.

mod conditions;
mod versus;

use super::convert::{self, present};
use super::making::scenario::MODE;
use super::moves::{self, Pairs};
use super::question::{Question, Searched, filling};
use super::{hint, playing};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Budget;
use crate::rules::{Address, Board, Cell, Direction, Maze, Mode, Move, Placement, Player, Sudoku};
use crate::runtime::Role::{Command, Function};
use crate::runtime::{
    Argument, Arguments, Builtin, Context, List, ParamType, Parameter, Result, Topic, Value,
};
use crate::solve::maze::{self, Objective};
use crate::solve::sudoku::{self, Inference, NotUnique};

const WHO: Parameter = Parameter::new("p").takes(ParamType::Player);
const WITH_LIMIT: &[Parameter] = &[WHO.optional(), MODE, LIMIT];
const LIMIT: Parameter = Parameter::option("limit");
const PLAYER: Parameter = Parameter::new("PLAYER").takes(ParamType::Player).optional();
const WITHIN: Parameter = Parameter::new("within").after("within");
const LOOK_AHEAD: Parameter = Parameter::option("within");
const UNTIL: Parameter = Parameter::option("until").takes(ParamType::Function);
const AVOID: Parameter = Parameter::option("avoid").takes(ParamType::Function);
const MOVES: Parameter = Parameter::new("moves");

pub(crate) const TOPIC: Topic = Topic {
    title: "Solve",
    samples: "hint    solve    count_solutions()",
    builtins: &[
        Builtin {
            name: "hint",
            role: Command(&[PLAYER]),
            help: "Prints the next step and the reason for it. If the puzzle can't be solved, it says which earlier move caused that, or why a maze has no solution. `hint p2` gives that player's `best_move` against the others. A hint changes nothing.",
            example: (
                "load maze(\"1--x\\n--g-\")\nhint",
                "Slide p1 down: the goal is 2 moves away, this one included.\n",
            ),
            run: |cx, args| {
                let advice = match args.given(PLAYER) {
                    Some(player) => versus::hint(cx, player)?,
                    None => hint::advice(cx)?,
                };
                cx.print_sentences(&advice).map(Value::from)
            },
        },
        Builtin {
            name: "solve",
            role: Command(&[PLAYER]),
            help: "Solves the puzzle: plays the moves of `solution()` and prints them. `solve p2` plays `solution(p2)`. It is an error if there is no solution.",
            example: ("load maze(\"1--x\\nxxg-\")\nsolve\nprint winner", "rd\np1\n"),
            run: solve,
        },
        Builtin {
            name: "solution",
            role: Function(&[WHO.optional(), MODE, UNTIL, AVOID]),
            help: "A list of moves that finish the puzzle, or `none` if it is proven impossible. For a maze it is a shortest solution under the maze's mode, `win` and `within`. `solution(p2)` makes p2 win, moving alone unless the maze is for a team. `mode` overrides who moves: `\"alone\"` (the others stand still), `\"turns\"`, `\"team\"` (anyone, in any order) or `\"together\"`. With `until: f`, the moves lead to a position where `f()` is true, and the maze needs no goal. With `avoid: f`, no move leads to such a position. `f` sees each position as the current board; it may not change it, or read `history` or `outcome`.",
            example: (
                "load maze(\"1--x\\nxxg-\")\nprint solution(p1)",
                "[[p1, right], [p1, down]]\n",
            ),
            run: solution,
        },
        Builtin {
            name: "solutions",
            role: Function(WITH_LIMIT),
            help: "Every shortest solution of a maze, or every solution of a sudoku, sorted. With `limit: n`, it returns at most n.",
            example: (
                "load blank_maze(4, 4)\nprint [letters(way) for way in solutions()]",
                "[\"dr\", \"rd\"]\n",
            ),
            run: solutions,
        },
        Builtin {
            name: "count_solutions",
            role: Function(WITH_LIMIT),
            help: "How many `solutions` there are, without listing them. `limit: 2` is the quick way to ask whether there is just one.",
            example: (
                "load blank_sudoku(4)\nprint count_solutions(), count_solutions(limit: 2)",
                "288 2\n",
            ),
            run: count_solutions,
        },
        Builtin {
            name: "forced_win",
            role: Function(&[WHO, WITHIN]),
            help: "The fewest turns, counting every player's, in which a player can win whatever the others do, or `none` if there is no such win in `within` turns. It is an error in a maze whose players do not take turns.",
            example: ("load maze(\"1--x2\\nxxgxx\")\nprint forced_win(p1, within: 10)", "3\n"),
            run: versus::forced_win,
        },
        Builtin {
            name: "best_move",
            role: Function(&[WHO, LOOK_AHEAD]),
            help: "A player's best move, as if it were their turn. It starts a `forced_win` if there is one, and otherwise delays losing for longest. It looks `within` turns ahead, or by default as far as it can in about half a second. It returns `none` if the game is over.",
            example: (
                "load maze(\"1--x2\\nxxgxx\")\nprint best_move(p1, within: 10)",
                "[p1, right]\n",
            ),
            run: versus::best_move,
        },
        Builtin {
            name: "reachable",
            role: Function(&[WHO]),
            help: "The cells where a player can stop while the others stand still, sorted. Its present cell is included. Cells where the player would fall into a hole are not included.",
            example: ("load maze(\"1--x\\nxxg-\")\nprint reachable(p1)", "[r1c1, r1c3, r2c3]\n"),
            run: |cx, args| roam(cx, args, maze::reachable),
        },
        Builtin {
            name: "traps",
            role: Function(&[WHO]),
            help: "The reachable cells from which that player can no longer win alone in the moves that remain. If crates move or tiles change, a cell can be a trap in one position and safe in another; use `dead_ends` for such mazes.",
            example: ("load maze(\"-1--\\nxgxx\")\nprint traps(p1)", "[r1c1, r1c4]\n"),
            run: |cx, args| roam(cx, args, maze::traps),
        },
        Builtin {
            name: "dead_ends",
            role: Function(WITH_LIMIT),
            help: "The ways to get stuck in a maze: positions where the game goes on but can no longer be won. For each, it gives the shortest list of moves whose last move loses the win; `apply dead_ends()[1]` plays one. The shortest lists come first. The result is `[]` if you can never get stuck, and `[[]]` if the maze can't be won at all.",
            example: (
                "load maze(\"#####\\n#   #\\n#@$.#\\n#   #\\n#####\")\nprint [letters(way) for way in dead_ends()]",
                "[\"urd\", \"dru\", \"urrdl\"]\n",
            ),
            run: dead_ends,
        },
        Builtin {
            name: "letters",
            role: Function(&[MOVES]),
            help: "A maze's moves as one string, without who made them.",
            example: ("print letters([[p1, down], [p2, right]])", "dr\n"),
            run: |cx, args| {
                let slides = moves::slides(args.get(MOVES))?;
                cx.meter.charge(slides.len())?;
                Ok(Direction::spell(slides.into_iter().map(|(_, way)| way)).into())
            },
        },
        Builtin {
            name: "steps",
            role: Function(&[]),
            help: "How a person could solve the sudoku, simplest technique first. Each step is a map with its `technique`, its `cells` and a sentence of `text`. If the sudoku has several solutions, the steps stop where nothing more can be deduced.",
            example: (
                "load sample_sudoku()\nprint steps()[1][\"text\"]",
                "r1c2 already has 3 and 4 in its row or box, and must be greater than r2c2, so r1c2 must be 2.\n",
            ),
            run: |cx, _| {
                let steps = reason(cx, sudoku::steps)?;
                cx.list(steps.iter().map(step_as_map))
            },
        },
        Builtin {
            name: "difficulty",
            role: Function(&[]),
            help: "The sudoku's grade, by the hardest technique that it needs: `\"easy\"`, `\"medium\"`, `\"hard\"` or `\"expert\"`.",
            example: ("load sample_sudoku()\nprint difficulty()", "easy\n"),
            run: |cx, _| Ok(reason(cx, sudoku::difficulty)?.name().into()),
        },
    ],
};

fn limit(argument: Option<Argument<'_>>) -> Result<Option<u64>> {
    argument.map(|limit| Ok(limit.within(0..=usize::MAX, "the limit")? as u64)).transpose()
}

fn question<'b>(board: &'b Board, args: Arguments<'_>) -> Result<Question<'b>> {
    Question::asked(board, args.optional(WHO), args.optional(MODE))
}

fn maze_question<'b>(board: &'b Board, args: Arguments<'_>) -> Result<(&'b Maze, Objective)> {
    match question(board, args)? {
        Question::Maze(maze, objective) => Ok((maze, objective)),
        Question::Sudoku(_) => Err(convert::wrong_game("a maze", board)),
    }
}

fn solution(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    if args.optional(UNTIL).or(args.optional(AVOID)).is_some() {
        return conditions::solution(cx, args);
    }
    let question = question(cx.board()?, args)?;
    let way = cx.search(|budget| question.solution(budget))?;
    way.map_or(Ok(Value::None), |way| Pairs::new(cx.board()?).list(way))
}

fn solve(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let question = Question::asked(cx.board()?, args.given(PLAYER), None)?;
    if let (Question::Maze(maze, _), Some(player)) = (question, args.given(PLAYER)) {
        convert::movable(maze, player)?;
    }
    let way = cx.search(|budget| question.solution(budget))?.ok_or_else(|| match question {
        Question::Maze(_, Objective { mode: Mode::Alone, winner: Some(player) }) => {
            Diagnostic::new(Code::Unsolvable, format!("{player} has no way to the goal alone"))
                .help(format!(
                    "with the others' help it may: `apply solution({player}, mode: \"team\")`"
                ))
        }
        _ => unsolvable(),
    })?;
    let words: Vec<String> = way
        .iter()
        .map(|made| match made {
            Move::Slide(slide) => slide.direction.letter().into(),
            Move::Place(Placement { address: Address::Cell(cell), value }) => {
                format!("{value} at {cell}")
            }
            Move::Place(_) => String::new(),
        })
        .collect();
    let text = match question {
        Question::Maze(..) => words.concat(),
        Question::Sudoku(_) => {
            words.chunks(6).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n")
        }
    };
    cx.print(&(text + "\n"))?;
    playing::play(cx, way.len(), |_, index| way[index])
}

fn solutions(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let question = question(cx.board()?, args)?;
    let Some(one) = cx.search(|budget| question.solution(budget))? else {
        return Ok(List::default().into());
    };
    // The answer is part of the search's memory, and counting is far cheaper than listing.
    let bytes_each = (size_of::<Value>() + 2) * one.len() + 128;
    let most = (cx.settings.max_memory / bytes_each).min(List::MAX_LEN) as u64;
    let limit = Some(limit(args.optional(LIMIT))?.unwrap_or(u64::MAX).min(most + 1));
    if cx.search(|budget| question.count(limit, budget))? > most {
        let error = Diagnostic::new(
            Code::OutOfMemory,
            format!("there are more than {most} solutions, too many for the memory budget"),
        );
        return Err(error.help("ask for fewer with `limit: n`, or use `count_solutions`"));
    }
    let mut pairs = Pairs::new(cx.board()?);
    let ways: Result<Vec<Value>> = match question {
        Question::Maze(maze, objective) => {
            let ways = cx.search(|budget| maze::solutions(maze, objective, limit, budget))?;
            ways.into_iter().map(|way| pairs.list(way.into_iter().map(Move::Slide))).collect()
        }
        Question::Sudoku(sudoku) => {
            let grids = cx.search(|budget| sudoku::solutions(sudoku, limit, budget))?;
            grids
                .into_iter()
                .map(|grid| pairs.list(filling(sudoku, grid).collect::<Vec<_>>()))
                .collect()
        }
    };
    Value::list(ways?)
}

fn count_solutions(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let question = question(cx.board()?, args)?;
    let limit = limit(args.optional(LIMIT))?;
    let count = cx.search(|budget| question.count(limit, budget))?;
    i64::try_from(count).map(Value::from).map_err(|_| Value::overflow())
}

fn dead_ends(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = cx.board()?;
    let (maze, objective) = maze_question(board, args)?;
    let limit = limit(args.optional(LIMIT))?.map_or(usize::MAX, |limit| limit as usize);
    let ways = cx.search(|budget| maze::dead_ends(maze, objective, limit, budget))?;
    let mut pairs = Pairs::new(board);
    let ways = ways.into_iter().map(|way| pairs.list(way.into_iter().map(Move::Slide)));
    Value::list(ways.collect::<Result<Vec<_>>>()?)
}

fn roam(
    cx: &Context<'_>,
    args: Arguments<'_>,
    find: fn(&Maze, Player, Budget<'_>) -> Searched<Vec<Cell>>,
) -> Result<Value> {
    let maze = convert::maze(cx)?;
    let player = present(maze, args.get(WHO))?;
    Value::list(cx.search(|budget| find(maze, player, budget))?)
}

fn reason<T>(
    cx: &Context<'_>,
    work: fn(&Sudoku, Budget<'_>) -> Searched<std::result::Result<T, NotUnique>>,
) -> Result<T> {
    let sudoku = convert::sudoku(cx)?;
    cx.search(|budget| work(sudoku, budget))?.map_err(|why| match why {
        NotUnique::NoSolution => unsolvable(),
        NotUnique::ManySolutions => Diagnostic::new(
            Code::ManySolutions,
            "this puzzle has several solutions, so reasoning alone can't solve it",
        )
        .help("add a given with `edit`, or a `sign`, until `count_solutions(limit: 2)` is 1"),
    })
}

fn step_as_map(step: &Inference) -> Result<Value> {
    Value::record([
        ("technique", step.technique.name().into()),
        ("cells", Value::list(step.cells.iter().copied())?),
        ("text", step.to_string().into()),
    ])
}

fn unsolvable() -> Diagnostic {
    Diagnostic::new(Code::Unsolvable, "this puzzle has no solution")
        .help("`hint` tells why, and whether a move of yours is the cause")
}
