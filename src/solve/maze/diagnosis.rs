//! Why a maze has no solution.
//!
//! It visits every position that play can reach, notes where pieces go and which parts of the win
//! ever hold, and names the first part that never does.

use std::collections::BTreeSet;

use super::{Objective, solution, solution_until};
use crate::diagnostic::count;
use crate::meter::{Budget, Stopped};
use crate::rules::{
    Cell, Direction, Effect, Maze, Mode, Piece, Player, Rules, Slide, Term, Tile, Trigger, Win,
};

/// The steps that a diagnosis may take: about half a second's worth.
const ALLOWANCE: u64 = 30_000_000;

/// Explains in sentences why a maze has no solution, which the caller has proven. `None` if the game is
/// over, or if the maze has too many positions to tell.
pub(crate) fn why_unsolvable(maze: &Maze, budget: Budget) -> Result<Option<String>, Stopped> {
    if maze.is_over() {
        return Ok(None);
    }
    let unlimited = maze.clone().with_rules(Rules { within: None, ..maze.rules() });
    let (within, maze) = (maze.rules().within, unlimited.as_ref().unwrap_or(maze));
    let objective = Objective::of(maze);
    if let Some(left) = within
        && let Some(Some(way)) = budget.within(ALLOWANCE, |it| solution(maze, objective, it))?
    {
        let needed = count(way.len(), "move");
        return Ok(Some(format!("It takes {needed} to win, but `within` leaves {left}.")));
    }
    if let Some(goal) = walled_off_goal(maze) {
        return Ok(Some(format!("The goal at {goal} can't be reached: it is walled off.")));
    }
    let mut survey =
        GameSurvey { held: vec![false; maze.rulebook().win().len()], ..GameSurvey::default() };
    let mut visit = |position: &Maze| survey.visit(position);
    let explored = budget
        .within(ALLOWANCE, |it| solution_until(maze, objective, Some(&mut visit), None, it))?;
    Ok(matches!(explored, Some(Ok(_))).then(|| survey.reason(maze) + &survey.untouched_tile(maze)))
}

/// The only goal, if barriers that never change and thin walls part it from every player.
fn walled_off_goal(maze: &Maze) -> Option<Cell> {
    let (terrain, &[goal]) = (maze.terrain(), maze.goals()) else { return None };
    let mut is_seen = vec![false; maze.rows() * maze.cols()];
    let mut stack = vec![goal];
    while let Some(cell) = stack.pop() {
        if maze.tile(cell).is_piece() {
            return None;
        }
        let beside = Direction::ALL.into_iter().filter_map(|it| terrain.neighbour(cell, it).ok());
        let open = beside.chain(terrain.twin(cell)).filter(|&next| !terrain.is_barrier(next));
        stack.extend(
            open.filter(|it| !std::mem::replace(&mut is_seen[it.index(maze.cols())], true)),
        );
    }
    (maze.rules().win.needs_a_goal() && !maze.rulebook().has_reactions()).then_some(goal)
}

/// What happens in the games that are not lost.
#[derive(Default)]
struct GameSurvey {
    /// The cells that each kind of piece slides into, and those where it rests.
    entered: BTreeSet<(Cell, Piece)>,
    rested: BTreeSet<(Cell, Piece)>,
    /// For each term of the win condition, whether it ever holds.
    held: Vec<bool>,
    has_taken_every_gem: bool,
    can_lose: bool,
    work: u64,
}

struct SurveyTooLarge;

impl GameSurvey {
    /// Never true, so that the search visits every position.
    fn visit(&mut self, maze: &Maze) -> Result<bool, SurveyTooLarge> {
        self.has_taken_every_gem |= !maze.terrain().has_gems();
        self.rested.extend(maze.pieces().iter().map(|(_, cell, piece)| (cell, piece)));
        for (held, &term) in self.held.iter_mut().zip(maze.rulebook().win()) {
            *held |= maze.satisfies(term);
        }
        for player in
            maze.players().filter(|&it| it == maze.turn() || maze.rules().mode == Mode::Team)
        {
            for slide in Direction::ALL.map(|direction| Slide { player, direction }) {
                let (path, mut next) = (maze.path(slide), maze.clone());
                next.slide(slide);
                self.work += (100 + 10 * path.len() + maze.rows() * maze.cols() / 64) as u64;
                if next.ending().is_some_and(|ending| ending.is_fatal()) {
                    self.can_lose = true;
                } else {
                    self.entered.extend(path.iter().map(|stride| (stride.to, stride.piece)));
                }
            }
        }
        if self.work > ALLOWANCE { Err(SurveyTooLarge) } else { Ok(false) }
    }

    fn reason(&self, maze: &Maze) -> String {
        let (win, goals) = (maze.rules().win, maze.goals());
        let safely = if self.can_lose { " without losing the game" } else { "" };
        let is_player = |piece: Piece| piece.player().is_some();
        if let Some(gem) = maze.gems().into_iter().find(|&it| !has(&self.entered, it, is_player)) {
            return format!("No slide reaches the gem at {gem}{safely}.");
        }
        if !self.has_taken_every_gem {
            return "Each gem can be reached, but no game takes them all.".into();
        }
        let is_home = |&goal: &Cell| has(&self.rested, goal, |piece| win.goal_is_for(piece));
        let unfilled = match win {
            Win::All | Win::Crates => goals.iter().find(|goal| !is_home(goal)),
            Win::Any | Win::Player(_) => goals.first().filter(|_| !goals.iter().any(is_home)),
            Win::Gems | Win::Condition => None,
        };
        if let Some(&goal) = unfilled {
            let who = match win {
                Win::Crates => "no crate".into(),
                Win::Player(hero) => format!("no slide of {hero}"),
                _ => "no slide".into(),
            };
            return if has(&self.entered, goal, |piece| win.goal_is_for(piece)) {
                format!("The goal at {goal} is passed, but {who} stops on it{safely}.")
            } else {
                format!("The goal at {goal} can't be reached: {who} gets there{safely}.")
            };
        }
        let mut terms = maze.rulebook().win().iter().zip(&self.held);
        let Some((&term, _)) = terms.find(|(_, held)| !**held) else {
            return "Each part of the win can be reached, but never all of them at once.".into();
        };
        if let Term::On(true, who, tile) | Term::AllOn(who, tile) | Term::AllUnder(tile, who) = term
        {
            let is_meant = |piece| who.includes(piece);
            let mut cells = maze.terrain().cells_with(tile);
            if let Some(cell) = cells.find(|&cell| !has(&self.rested, cell, is_meant)) {
                let noun = maze.tile_noun(tile);
                return if has(&self.entered, cell, is_meant) {
                    format!(
                        "Slides pass over the {noun} at {cell}, but no slide stops on it{safely}."
                    )
                } else {
                    format!("The {noun} at {cell} can't be reached: no slide gets there{safely}.")
                };
            }
        }
        format!("No moves lead to a position where {}.", maze.condition_in_words(&[term]))
    }

    /// A second sentence, if a reaction waits for a named tile that no piece enters.
    fn untouched_tile(&self, maze: &Maze) -> String {
        let untouched = maze.rulebook().reactions().iter().find_map(|reaction| {
            let (Trigger::Enter(tile) | Trigger::Leave(tile)) = reaction.trigger else {
                return None;
            };
            let is_harmless = !reaction.effects.contains(&Effect::Lose);
            let is_touched = |&cell: &Cell| {
                has(&self.entered, cell, |it| reaction.by.includes(it))
                    || has(&self.rested, cell, |it| reaction.by.includes(it))
            };
            let cell = maze.terrain().cells_with(tile).find(|cell| !is_touched(cell))?;
            // Another piece may well pass there, but it would not set the reaction off.
            let of = has(&self.entered, cell, |_| true).then(|| maze.a_piece(reaction.by));
            let of = of.map(|piece| format!(" of {piece}")).unwrap_or_default();
            (is_harmless && matches!(maze.tile_under(cell), Tile::Named(..)))
                .then(|| format!(" No slide{of} reaches the {} at {cell}.", maze.tile_noun(tile)))
        });
        untouched.unwrap_or_default()
    }
}

fn has(places: &BTreeSet<(Cell, Piece)>, cell: Cell, is_meant: impl Fn(Piece) -> bool) -> bool {
    let from_cell = places.range((cell, Piece::Player(Player::FIRST))..);
    from_cell.take_while(|place| place.0 == cell).any(|place| is_meant(place.1))
}
