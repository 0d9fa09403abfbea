//! The key to a maze, for every picture and page: how its tiles look, what they do, and its rules.

use std::collections::BTreeSet;

use super::{Answer, Ending, EntityKind, Looks, Maze, Mode, Tile, Win};
use crate::diagnostic::one_of;
use crate::rules::Direction;

/// For named tiles and pieces with no colour of their own: orange, blue, purple, teal, red and green.
const USUAL_COLOURS: [[u8; 3]; 6] =
    [[230, 170, 0], [40, 100, 230], [190, 60, 200], [0, 170, 180], [220, 60, 50], [70, 160, 60]];

/// What someone who is handed a maze must be told.
pub struct MazeKey {
    /// Each tile and piece that is not the course's and may turn up, with a phrase for what it does.
    pub tiles: Vec<(Tile, String)>,
    /// Sentences on what wins, who moves, how soon and what is held, and last one for each reaction.
    pub rules: Vec<String>,
}

/// How a named tile or piece is drawn: its `looks`, with defaults for what they leave out.
pub struct Appearance {
    pub glyph: String,
    /// Whether another name has this glyph too, so that more than colour must tell them apart.
    pub is_glyph_shared: bool,
    pub colour: [u8; 3],
    /// Its place among the maze's names, for a picture to pick a shape by.
    pub index: usize,
}

impl Maze {
    pub fn key(&self) -> MazeKey {
        let rulebook = self.rulebook();
        let tiles = self.kinds().chain(rulebook.possible_tiles());
        let tiles = BTreeSet::from_iter(tiles.filter(|tile| tile.course_symbol().is_none()));
        let walking = (rulebook.ground() == Answer::Stop)
            .then(|| "On bare ground, pieces move one cell at a time.".into());
        let held = self.counts_in_words().map(|counts| format!("You hold {counts}."));
        let rules = [Some(self.aim()), self.movers(), walking, self.deadline(), held];
        let reactions = rulebook.reactions().iter().map(|it| self.reaction_in_words(it));
        MazeKey {
            tiles: tiles.into_iter().map(|tile| (tile, self.meaning(tile))).collect(),
            rules: rules.into_iter().flatten().chain(reactions).collect(),
        }
    }

    /// Such as "coin × 3 and key × 0", if the maze has counts.
    pub fn counts_in_words(&self) -> Option<String> {
        let counts = self.rulebook.counts().iter().zip(self.pieces().counts());
        Some(one_of(counts.map(|(name, held)| format!("{name} × {held}")), "and"))
            .filter(|words| !words.is_empty())
    }

    /// `None` for a tile or piece that has no name. The default glyph is its symbol, and a name such as
    /// `red-key` brings its colour.
    pub fn appearance(&self, tile: Tile) -> Option<Appearance> {
        let mut names = self.rulebook.names().iter().enumerate();
        let (index, named) = names.find(|(_, named)| named.tile == tile)?;
        let Looks { glyph, colour } = &named.looks;
        let colour =
            colour.as_ref().map(|it| it.1).or_else(|| named.name.split('-').find_map(Looks::rgb));
        let alike = self.rulebook.names().iter().filter(|other| other.looks.glyph == *glyph);
        Some(Appearance {
            is_glyph_shared: glyph.is_some() && alike.count() > 1,
            glyph: glyph.clone().unwrap_or_else(|| self.symbol(tile).into()),
            colour: colour.unwrap_or(USUAL_COLOURS[index % USUAL_COLOURS.len()]),
            index,
        })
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
        let go = if self.rulebook.ground() == Answer::Ice { "slide" } else { "move" };
        let has_boxes = self.entities().iter().any(|it| it.1.kind == EntityKind::Box);
        let aim = match self.rules.win {
            Win::Gems => return "Take every gem.".into(),
            Win::Any if self.players().count() == 1 => format!("{go} onto {goal}"),
            Win::Any => format!("{go} any player onto {goal}"),
            Win::Player(player) => format!("{go} {player} onto {goal}"),
            Win::All => format!("bring a player onto {each}"),
            Win::Crates => {
                format!("push a {} onto {each}", if has_boxes { "box" } else { "crate" })
            }
            Win::Condition => {
                format!("you win when {}", self.condition_in_words(self.rulebook.win()))
            }
        };
        if self.terrain().has_gems() {
            format!("Take every gem, then {aim}.")
        } else {
            format!("{}{}.", aim[..1].to_uppercase(), &aim[1..])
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

    fn meaning(&self, tile: Tile) -> String {
        let (word, answers) = (self.word(tile), tile.answers(self.rulebook.ground()));
        let acts_like = Tile::Custom(answers);
        let effect = match tile {
            Tile::Portal(_) => return "portal to its twin".into(),
            Tile::Gem => "take them all".into(),
            Tile::Entity(entity) => match entity.kind {
                EntityKind::Crate => "slides when hit".into(),
                EntityKind::Box => "you push it and follow".into(),
                EntityKind::Creature => "can't be pushed".into(),
            },
            _ if answers == [self.rulebook.ground(); 4] => return word,
            _ if acts_like == Tile::HOLE => "don't fall in".into(),
            Tile::RISING_MIRROR | Tile::FALLING_MIRROR => return "mirror: turns you".into(),
            _ if [Tile::RISING_MIRROR, Tile::FALLING_MIRROR].contains(&acts_like) => {
                "turns you like a mirror".into()
            }
            _ if answers == [answers[0]; 4] => effect(answers[0]),
            _ => by_direction(answers),
        };
        let has_no_noun = matches!(tile, Tile::Custom(_)) && tile != Tile::HOLE;
        if has_no_noun { effect } else { format!("{word}: {effect}") }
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
