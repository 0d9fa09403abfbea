//! `generate_maze`: its options, checked and turned into a request for the generator.

use super::create::{amounts, generate, side, size};
use super::scenario::{MODE, WIN, named_win};
use super::tiles::tile;
use super::{COLS, ROWS, SEED};
use crate::diagnostic::Code;
use crate::library::convert::wrong_game;
use crate::rules::{Board, Limit, Maze, Mode, Player, Tile, Win};
use crate::runtime::Role::Function;
use crate::runtime::{Argument, Arguments, Builtin, Parameter, Result, Value};
use crate::solve::maze::{self, MazeRequest};

const PLAYERS: Parameter = Parameter::option("players");
const SLIDES: Parameter = Parameter::option("slides");
const TRAPS: Parameter = Parameter::option("traps");
const UNIQUE: Parameter = Parameter::option("unique");
const TEAMWORK: Parameter = Parameter::option("teamwork");
const TIDY: Parameter = Parameter::option("tidy");
const TILES: Parameter = Parameter::option("tiles");
const FROM: Parameter = Parameter::option("from");
const WALLS: Parameter = Parameter::option("walls");

pub(crate) const GENERATE_MAZE: Builtin = Builtin {
    name: "generate_maze",
    role: Function(&[
        ROWS.by_name(),
        COLS.by_name(),
        PLAYERS,
        SLIDES,
        TRAPS,
        SEED,
        MODE,
        WIN,
        UNIQUE,
        TEAMWORK,
        TIDY,
        TILES,
        WALLS,
        FROM,
    ]),
    help: "Makes a new maze. By default it has 17 rows, 14 columns and one player, and its shortest solution has 8 slides. `slides` sets that length, as a number or a range. When players take turns, whoever makes the last slide wins. So that each has the same chance, the default length is then 8 or 9 for two players, and so on for more. `mode` and `win` set the maze's rules. With `traps: false`, no player can get stuck. With `unique: true`, there is exactly one shortest solution, and `mode` defaults to `\"team\"` if there are several players. With `teamwork: true`, the winner needs each of the other players. With `tidy: true`, every inner barrier affects the solutions. `tiles`, such as `[\"stop\": 3, \"gem\": 2]`, adds that many of each kind, and `walls` adds that many thin walls between cells. Each kind that is added affects the solution. `from` starts from a maze of yours, and keeps its size, its rules and all that is drawn on it, but not its title or story. `tiles` can then use that maze's names, and by default the solution has at least 8 slides. The same `seed` gives the same maze. Without one, it uses the script's random numbers.",
    example: ("load generate_maze(players: 2, slides: 12)\nprint len(solution())", "12\n"),
    run: |cx, args| {
        let request = request(args)?;
        let made = generate(cx, args.optional(SEED), |random, budget| {
            maze::generate(&request, random, budget).map(Board::Maze)
        });
        made.map_err(|error| match (error.code, &request.slides) {
            (Code::UnmetRequest, None) => error.help(
                "the solution must have at least 8 slides, unless you give `slides:`; ask for fewer, or try another seed",
            ),
            _ => error,
        })
    },
};

fn request(args: Arguments<'_>) -> Result<MazeRequest> {
    let usual = MazeRequest::default();
    let flag = |parameter, usual| args.optional(parameter).map_or(Ok(usual), Argument::boolean);
    let (base, teamwork, unique) = (base(args)?, flag(TEAMWORK, false)?, flag(UNIQUE, false)?);
    let usual = base.as_ref().map_or(usual, |base| MazeRequest {
        rows: base.rows(),
        cols: base.cols(),
        mode: base.rules().mode,
        win: base.rules().win,
        ..MazeRequest::default()
    });
    let win = args.optional(WIN).map_or(Ok(usual.win), named_win)?;
    let players = match &base {
        Some(base) if teamwork && base.players().count() == 1 => {
            return Err(args
                .get(TEAMWORK)
                .error(Code::BadValue, "teamwork takes two players or more"));
        }
        Some(base) => base.players().count(),
        None => players(args, win, teamwork)?,
    };
    // In turns on plain ice, the move before the last always has a choice.
    let usual_mode = if unique && players > 1 && base.is_none() { Mode::Team } else { usual.mode };
    let mut request = MazeRequest {
        rows: args.optional(ROWS).map_or(Ok(usual.rows), side)?,
        cols: args.optional(COLS).map_or(Ok(usual.cols), side)?,
        players,
        slides: args.optional(SLIDES).map(|n| amounts(n, 1, "the number of slides")).transpose()?,
        mode: args
            .optional(MODE)
            .map_or(Ok(usual_mode), |mode| mode.choice(&Mode::ALL, Mode::name))?,
        win,
        traps: flag(TRAPS, true)?,
        unique,
        teamwork,
        tidy: flag(TIDY, false)?,
        tiles: args.optional(TILES).map_or(Ok(usual.tiles), |it| tiles(it, win, base.as_ref()))?,
        walls: args
            .optional(WALLS)
            .map_or(Ok(0), |n| n.within(0..=usize::MAX, "the number of walls"))?,
        base,
    };
    let base = request.base.as_ref();
    let is_missing = |&(kind, _): &(Tile, usize)| match kind {
        Tile::Gem => request.count_of(kind) == 0 && base.is_none_or(|base| base.gems().is_empty()),
        _ => request.crates() == 0,
    };
    let missing = needed_by(win).filter(is_missing);
    request.tiles.extend(missing);
    Ok(request)
}

/// The maze to start from. The options that would change it are refused.
fn base(args: Arguments<'_>) -> Result<Option<Maze>> {
    let Some(from) = args.optional(FROM) else { return Ok(None) };
    let Value::Board(board) = from.value else { return Err(from.is_not("a maze")) };
    let maze = board.maze().ok_or_else(|| from.blame(wrong_game("a maze", board)))?;
    let mut fixed = [ROWS, COLS, PLAYERS, MODE, WIN].into_iter().filter_map(|it| args.optional(it));
    if let Some(option) = fixed.next() {
        let error = option
            .error(Code::BadArguments, "`from` already gives the size, the players and the rules");
        return Err(
            error.help("leave this option out, or change that maze with `edit` and `rules`")
        );
    }
    Ok(Some(maze.clone()))
}

/// The tile that a win needs, and how many of it a maze gets by default.
fn needed_by(win: Win) -> Option<(Tile, usize)> {
    match win {
        Win::Gems => Some((Tile::Gem, 3)),
        Win::Crates => Some((Tile::CRATE, 1)),
        Win::Any | Win::Player(_) | Win::All | Win::Condition => None,
    }
}

/// The number of players. By default there are as few as the rest of the request allows.
fn players(args: Arguments<'_>, win: Win, teamwork: bool) -> Result<usize> {
    let for_the_win = win.player().map_or(1, |hero| hero.index() + 1);
    let Some(argument) = args.optional(PLAYERS) else {
        return Ok(for_the_win.max(1 + usize::from(teamwork)));
    };
    match size(argument, 1, Player::COUNT, "a number of players")? {
        1 if teamwork => Err(argument.error(Code::BadValue, "teamwork takes two players or more")),
        players if players < for_the_win => {
            let message = format!("{win} can't win a maze that has only {players} of the players");
            Err(args
                .get(WIN)
                .error(Code::AbsentPlayer, message)
                .help(format!("ask for `players: {for_the_win}`")))
        }
        players => Ok(players),
    }
}

fn tiles(argument: Argument<'_>, win: Win, base: Option<&Maze>) -> Result<Vec<(Tile, usize)>> {
    let blank = Maze::blank(3, 4).expect("a player and a goal fit");
    let maze = base.unwrap_or(&blank);
    let mut tiles: Vec<(Tile, usize)> = Vec::new();
    for (name, count) in argument.map()?.entries() {
        let kind = kind(argument.part(name), maze)?;
        let count = argument.part(count).within(0..=u32::MAX as usize, "a number of tiles")?;
        let problem = match kind {
            _ if tiles.iter().any(|&(other, _)| other == kind) => "is asked for twice".into(),
            Tile::Portal(_) if count % 2 == 1 => {
                "needs an even number: portals come in pairs".into()
            }
            _ if count == 0 && needed_by(win).is_some_and(|(needed, _)| needed == kind) => {
                format!("needs at least 1, for `win: \"{win}\"`")
            }
            _ => {
                tiles.push((kind, count));
                continue;
            }
        };
        return Err(argument.error(Code::BadValue, format!("\"{}\" {problem}", maze.word(kind))));
    }
    tiles.retain(|&(_, count)| count > 0);
    let entities = maze.entities().into_iter().map(|(_, entity)| (Tile::Entity(entity), 1));
    let kinds = maze.terrain().kinds().map(|kind| (kind, 2));
    let drawn = Vec::from_iter(entities.chain(kinds).chain([(Tile::Gem, maze.gems().len())]));
    let used = |limit| {
        tiles.iter().chain(&drawn).map(move |&(kind, count)| match (limit, kind) {
            (Limit::Gems, Tile::Gem) | (Limit::Crates, Tile::Entity(_)) => count,
            (Limit::Kinds, Tile::Portal(_)) => count / 2,
            (Limit::Kinds, Tile::Custom(_) | Tile::Named(..)) => 1,
            _ => 0,
        })
    };
    let limits = [Limit::Gems, Limit::Crates, Limit::Kinds];
    match limits.into_iter().find(|&limit| used(limit).sum::<usize>() > limit.most()) {
        Some(limit) => Err(argument.error(Code::Limit, limit.in_words())),
        None => Ok(tiles),
    }
}

fn kind(name: Argument<'_>, maze: &Maze) -> Result<Tile> {
    match tile(maze, name)? {
        Tile::Floor | Tile::Barrier => {
            Err(name.error(Code::BadValue, "the generator lays the ground and the barriers itself"))
        }
        Tile::Player(_) => Err(name.error(Code::BadValue, "ask for players with `players: 2`")),
        Tile::Portal(_) => Ok(Tile::Portal(0)),
        kind => Ok(kind),
    }
}
