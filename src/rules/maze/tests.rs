use std::collections::BTreeSet;
use std::hash::BuildHasher;

use proptest::prelude::*;
use rustc_hash::FxBuildHasher;

use super::samples::{any_edit, any_game, any_game_with_reactions};
use super::*;
use crate::rules::samples::seeded;

/// The rules as the manual tells them, with no thought for speed.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    players: Vec<(Player, Cell)>,
    crates: BTreeSet<Cell>,
    gems: BTreeSet<Cell>,
}

/// Where a piece ends, whether it fell in, and the crate that it hit with the way that it was going.
type Rest = (Cell, bool, Option<(Cell, Direction)>);

impl Model {
    fn of(maze: &Maze) -> Self {
        Self {
            players: maze.players().map(|it| (it, maze.position(it).unwrap())).collect(),
            crates: maze.crates().into_iter().collect(),
            gems: maze.gems().into_iter().collect(),
        }
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.crates.contains(&cell) || self.players.iter().any(|it| it.1 == cell)
    }

    /// Moves a piece that has been lifted off the board. `None` if it never stops.
    fn glide(
        &mut self,
        maze: &Maze,
        piece: Piece,
        mut at: Cell,
        mut way: Direction,
    ) -> Option<Rest> {
        let mut seen = BTreeSet::new();
        while seen.insert((at, way, self.gems.len())) {
            let next = at.step(way);
            let answer = match maze.contains(next).then(|| maze.terrain().tile(next)) {
                None | Some(Tile::Barrier) => Answer::Barrier,
                Some(Tile::Custom(answers)) => answers[way as usize],
                Some(_) => Answer::Ice,
            };
            if answer == Answer::Barrier || maze.terrain().has_wall(at, way) {
                return Some((at, false, None));
            } else if self.is_taken(next) {
                return Some((at, false, self.crates.contains(&next).then_some((next, way))));
            }
            at = next;
            if !piece.is_crate() {
                self.gems.remove(&at);
            }
            let is_home = maze.goals().contains(&at)
                && self.gems.is_empty()
                && maze.rules.win.goal_is_for(piece);
            match answer {
                Answer::Turn(to) => way = to,
                Answer::Stop | Answer::Hole => return Some((at, answer == Answer::Hole, None)),
                _ if is_home => return Some((at, false, None)),
                _ => at = maze.terrain().twin(at).filter(|&it| !self.is_taken(it)).unwrap_or(at),
            }
        }
        None
    }

    /// The position after a slide, and whether the player fell.
    fn after(&self, maze: &Maze, Slide { player, direction }: Slide) -> (Self, bool) {
        let mut next = self.clone();
        let index = next.players.iter().position(|it| it.0 == player).unwrap();
        let from = next.players.remove(index).1;
        let Some((to, fell, hit)) = next.glide(maze, Piece::Player(player), from, direction) else {
            return (self.clone(), false);
        };
        next.players.insert(index, (player, to));
        if let Some((from, way)) = hit {
            next.crates.remove(&from);
            let (to, fell, _) = next
                .glide(maze, Piece::Entity(EntityKind::Crate.unnamed()), from, way)
                .unwrap_or((from, false, None));
            next.crates.extend((!fell).then_some(to));
        }
        next.crates.retain(|&cell| fell || !maze.terrain().is_pit(cell));
        (next, fell)
    }

    fn is_won(&self, maze: &Maze) -> bool {
        let stands_on = |goal: &Cell| self.players.iter().find(|it| it.1 == *goal).map(|it| it.0);
        let mut goals = maze.goals().iter();
        self.gems.is_empty()
            && match maze.rules.win {
                Win::Any => goals.any(|goal| stands_on(goal).is_some()),
                Win::Player(hero) => goals.any(|goal| stands_on(goal) == Some(hero)),
                Win::All => goals.all(|goal| stands_on(goal).is_some()),
                Win::Crates => goals.all(|goal| self.crates.contains(goal)),
                Win::Gems | Win::Condition => true,
            }
    }
}

fn assert_same(maze: &Maze, other: &Maze) {
    assert_eq!((maze, maze.turn(), maze.ending), (other, other.turn(), other.ending));
    assert_eq!(FxBuildHasher.hash_one(maze), FxBuildHasher.hash_one(other));
    assert_eq!(maze.symbols.entries(), other.symbols.entries());
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn slides_follow_the_manual((mut maze, slides) in any_game()) {
        for slide in slides {
            if maze.is_over() || maze.rules.mode == Mode::Together {
                break;
            }
            let before = Model::of(&maze);
            let (after, fell) = before.after(&maze, slide);
            let expected = match maze.rules.within {
                _ if fell => "lost",
                _ if after.is_won(&maze) => "won",
                Some(1) => "lost",
                _ if after == before => "blocked",
                _ => "moved",
            };
            let path = maze.path(slide);
            prop_assert_eq!(maze.slide(slide).unwrap().outcome.name(), expected);
            prop_assert_eq!(Model::of(&maze), after);
            let end = path.iter().rfind(|stride| !stride.piece.is_crate());
            prop_assert!(end.is_none_or(|end| Some(end.to) == maze.position(slide.player)));
        }
    }

    #[test]
    fn slides_and_edits_are_taken_back_and_a_refused_edit_changes_nothing(
        (mut maze, slides) in prop_oneof![any_game(), any_game_with_reactions()],
        edit in any_edit(),
    ) {
        let steps: Vec<_> = slides.iter().map(|&it| (maze.clone(), maze.slide(it).unwrap())).collect();
        let played = maze.clone();
        if maze.rows() >= 4 {
            maze.edit(edit).iter().for_each(|overwritten| maze.restore(overwritten));
        }
        assert_same(&maze, &played);
        for (before, slid) in steps.iter().rev() {
            maze.take_back(slid);
            assert_same(&maze, before);
        }
    }
}
