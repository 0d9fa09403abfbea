//! A maze's tiles and rules in words, for every picture and page.

use super::{Answer, Ending, Maze, Mode, Tile, Win};
use crate::rules::Direction;

/// What someone who is handed a maze must be told.
pub struct Key {
    /// Each tile on the board that is not the course's, and a phrase for what it does.
    pub tiles: Vec<(Tile, String)>,
    /// Sentences on what wins, who moves and how soon.
    pub rules: Vec<String>,
}

impl Maze {
    pub fn key(&self) -> Key {
        let mut tiles: Vec<Tile> = self.kinds().collect();
        tiles.sort_unstable();
        let rules = [Some(self.aim()), self.movers(), self.deadline()];
        Key {
            tiles: tiles
                .into_iter()
                .map(|tile| {
                    (
                        tile,
                        self.rulebook
                            .named(tile)
                            .map_or_else(|| meaning(tile), |it| it.name.clone()),
                    )
                })
                .collect(),
            rules: rules.into_iter().flatten().collect(),
        }
    }

    /// The first thing that it has and the course's mazes don't, if there is one.
    pub fn novelty(&self) -> Option<&'static str> {
        let (terrain, pieces) = (self.terrain(), self.pieces());
        let novelties = [
            (self.rulebook.has_reactions(), "reactions"),
            (!self.rulebook.names().is_empty(), "named tiles or pieces"),
            (self.rulebook.ground() != Answer::Ice, "ground that is not ice"),
            (!self.rulebook.counts().is_empty(), "counts"),
            (terrain.has_tiles(), "tiles or portals"),
            (terrain.has_gems(), "gems"),
            (pieces.iter().any(|(.., piece)| piece.is_crate()), "crates"),
            (pieces.iter().any(|(.., piece)| piece.entity().is_some()), "creatures"),
            (pieces.iter().any(|(_, cell, _)| terrain.is_barrier(cell)), "a piece on a barrier"),
            (terrain.has_walls(), "thin walls"),
            (self.goals().len() > 1, "several goals"),
            (self.rules.mode != Mode::Turns, "a `mode`"),
            (self.rules.win != Win::Any, "a `win`"),
            (self.rules.within.is_some(), "a `within`"),
            (self.ending == Some(Ending::Lost), "the note `lost`"),
        ];
        novelties.into_iter().find_map(|(is_there, words)| is_there.then_some(words))
    }

    fn aim(&self) -> String {
        let goal = if self.goals().len() > 1 { "a goal" } else { "the goal" };
        let each = if self.goals().len() > 1 { "every goal" } else { "the goal" };
        let aim = match self.rules.win {
            Win::Gems => return "Take every gem.".into(),
            Win::Any if self.players().count() == 1 => format!("slide onto {goal}"),
            Win::Any => format!("slide any player onto {goal}"),
            Win::Player(player) => format!("slide {player} onto {goal}"),
            Win::All => format!("bring a player onto {each}"),
            Win::Condition => format!("bring about: {}", self.win_words()),
            Win::Crates => format!("push a crate onto {each}"),
        };
        if !self.terrain().has_gems() {
            format!("{}{}.", aim[..1].to_uppercase(), &aim[1..])
        } else {
            format!("Take every gem, then {aim}.")
        }
    }

    fn movers(&self) -> Option<String> {
        (self.players().count() > 1).then(|| match self.rules.mode {
            Mode::Turns => "The players move in turn.".into(),
            Mode::Team => "Any player may move, in any order.".into(),
            Mode::Together => "All the players move together.".into(),
            Mode::Alone => format!("Only {} moves.", self.turn()),
        })
    }

    fn deadline(&self) -> Option<String> {
        self.rules.within.map(|left| match left {
            0 => "No move is left.".into(),
            1 => "1 move is left.".into(),
            _ => format!("{left} moves are left."),
        })
    }
}

fn meaning(tile: Tile) -> String {
    match tile {
        Tile::HOLE => "hole: don't fall in".into(),
        Tile::RISING_MIRROR | Tile::FALLING_MIRROR => "mirror: turns you".into(),
        Tile::Custom(answers) | Tile::Named(_, answers) if answers == [answers[0]; 4] => {
            effect(answers[0])
        }
        Tile::Custom(answers) | Tile::Named(_, answers) => by_direction(answers),
        Tile::Portal(_) => "portal to its twin".into(),
        Tile::Gem => "gem: take them all".into(),
        Tile::CRATE => "crate: slides when hit".into(),
        Tile::Barrier | Tile::Floor | Tile::Goal | Tile::Player(_) | Tile::Entity(_) => {
            tile.in_words()
        }
    }
}

/// Such as "going up or down, it stops you". Ice goes without saying.
fn by_direction(answers: [Answer; 4]) -> String {
    let going = |answer: Answer| {
        let is_meant =
            |way: &Direction| answers[*way as usize] == answer && answer != Answer::Turn(*way);
        let ways: Vec<&str> =
            Direction::ALL.into_iter().filter(is_meant).map(Direction::name).collect();
        Some(ways.join(" or ")).filter(|ways| !ways.is_empty())
    };
    if answers.iter().all(|answer| matches!(answer, Answer::Ice | Answer::Barrier)) {
        return format!("enter only going {}", going(Answer::Ice).unwrap_or_default());
    }
    let clause =
        |&answer: &Answer| Some(format!("going {}, it {}", going(answer)?, effect(answer)));
    let clauses: Vec<String> = Answer::ALL[1..].iter().filter_map(clause).collect();
    if clauses.is_empty() { effect(Answer::Ice) } else { clauses.join("; ") }
}

fn effect(answer: Answer) -> String {
    match answer {
        Answer::Ice => "lets you slide on".into(),
        Answer::Stop => "stops you".into(),
        Answer::Barrier => "blocks you".into(),
        Answer::Hole => "is a hole".into(),
        Answer::Turn(direction) => format!("sends you {direction}"),
    }
}
