//! The tiles of a maze, and the words for them.

use super::{Entity, EntityKind, NameId, Piece, Player};
use crate::rules::Direction::{self, Down, Left, Right, Up};

/// What one symbol of a maze's drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tile {
    Barrier,
    /// Bare ground. That is ice, unless the rulebook says `- is stop`.
    Floor,
    Goal,
    Player(Player),
    /// Its answers to a piece that moves up, down, left and right. See [`Tile::answering`].
    Custom([Answer; 4]),
    /// A tile that the rulebook names, with its answers.
    Named(NameId, [Answer; 4]),
    /// An end of the pair of portals with this number.
    Portal(u8),
    Gem,
    Entity(Entity),
}

/// What a tile does to a piece that slides in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Answer {
    Ice,
    Stop,
    Barrier,
    Hole,
    Turn(Direction),
}

impl Answer {
    pub const ALL: [Self; 8] = [
        Self::Ice,
        Self::Stop,
        Self::Barrier,
        Self::Hole,
        Self::Turn(Up),
        Self::Turn(Down),
        Self::Turn(Left),
        Self::Turn(Right),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Ice => "ice",
            Self::Stop => "stop",
            Self::Barrier => "barrier",
            Self::Hole => "hole",
            Self::Turn(direction) => direction.name(),
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|answer| answer.name().eq_ignore_ascii_case(word))
    }
}

impl Tile {
    pub const STOP: Self = Self::Custom([Answer::Stop; 4]);
    pub const HOLE: Self = Self::Custom([Answer::Hole; 4]);
    pub const CRATE: Self = Self::Entity(EntityKind::Crate.unnamed());
    pub const BOX: Self = Self::Entity(EntityKind::Box.unnamed());
    pub const CREATURE: Self = Self::Entity(EntityKind::Creature.unnamed());
    /// A mirror that stands like `/`.
    pub const RISING_MIRROR: Self = Self::turning([Right, Left, Down, Up]);
    /// A mirror that stands like `\`.
    pub const FALLING_MIRROR: Self = Self::turning([Left, Right, Up, Down]);
    /// The tiles that are one word, and no answer.
    const WORDS: [(&str, Self); 5] = [
        ("gem", Self::Gem),
        ("crate", Self::CRATE),
        ("box", Self::BOX),
        ("creature", Self::CREATURE),
        ("portal", Self::Portal(0)),
    ];

    /// The tile with these answers, which may be plain ice or a plain barrier.
    pub const fn answering(answers: [Answer; 4]) -> Self {
        match answers {
            [Answer::Ice, Answer::Ice, Answer::Ice, Answer::Ice] => Self::Floor,
            [Answer::Barrier, Answer::Barrier, Answer::Barrier, Answer::Barrier] => Self::Barrier,
            _ => Self::Custom(answers),
        }
    }

    const fn turning([up, down, left, right]: [Direction; 4]) -> Self {
        Self::Custom([
            Answer::Turn(up),
            Answer::Turn(down),
            Answer::Turn(left),
            Answer::Turn(right),
        ])
    }

    /// Every word that is a tile by itself.
    pub fn words() -> impl Iterator<Item = &'static str> + Clone {
        Answer::ALL.into_iter().map(Answer::name).chain(Self::WORDS.map(|(word, _)| word))
    }

    /// Reads one of [`Tile::words`], or four answers. Ice is `Floor`, and a portal has the number 0.
    pub fn from_words(words: &[&str]) -> Option<Self> {
        match *words {
            [word] => {
                let other = Self::WORDS.into_iter().find(|it| it.0.eq_ignore_ascii_case(word));
                Answer::named(word).map(|it| Self::answering([it; 4])).or(other.map(|it| it.1))
            }
            [up, down, left, right] => {
                let [up, down, left, right] = [up, down, left, right].map(Answer::named);
                Some(Self::answering([up?, down?, left?, right?]))
            }
            _ => None,
        }
    }

    /// Its word, or its four answers. [`super::Rulebook::word`] also knows names and the ground.
    pub fn in_words(self) -> String {
        match self {
            Self::Barrier => "barrier".into(),
            Self::Floor => "ice".into(),
            Self::Goal => "goal".into(),
            Self::Player(player) => player.to_string(),
            Self::Custom(answers) | Self::Named(_, answers) => {
                let words = if answers == [answers[0]; 4] { 1 } else { 4 };
                answers.map(Answer::name)[..words].join(" ")
            }
            Self::Portal(_) => "portal".into(),
            Self::Gem => "gem".into(),
            Self::Entity(entity) => entity.kind.name().into(),
        }
    }

    /// Reads one of the course's own symbols: `x`, `-`, `g` or a digit from 1.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            'x' => Some(Self::Barrier),
            '-' => Some(Self::Floor),
            'g' => Some(Self::Goal),
            _ => Player::new(symbol.to_digit(10)?.into()).map(Self::Player),
        }
    }

    /// Its symbol, if it is one of the course's tiles. The rest have theirs from a maze's notes.
    pub const fn course_symbol(self) -> Option<char> {
        match self {
            Self::Barrier => Some('x'),
            Self::Floor => Some('-'),
            Self::Goal => Some('g'),
            Self::Player(player) => Some((b'0' + player.number()) as char),
            Self::Custom(_) | Self::Named(..) | Self::Portal(_) | Self::Gem | Self::Entity(_) => {
                None
            }
        }
    }

    pub const fn piece(self) -> Option<Piece> {
        match self {
            Self::Player(player) => Some(Piece::Player(player)),
            Self::Entity(entity) => Some(Piece::Entity(entity)),
            _ => None,
        }
    }

    pub const fn is_piece(self) -> bool {
        self.piece().is_some()
    }

    pub const fn name(self) -> Option<NameId> {
        match self {
            Self::Named(name, _) => Some(name),
            Self::Entity(entity) => entity.name,
            _ => None,
        }
    }

    /// What it does to a piece that moves up, down, left and right. Gems, goals and portals
    /// answer as the `ground` does.
    pub const fn answers(self, ground: Answer) -> [Answer; 4] {
        match self {
            Self::Custom(answers) | Self::Named(_, answers) => answers,
            Self::Barrier => [Answer::Barrier; 4],
            _ => [ground; 4],
        }
    }

    /// Whether a piece falls in from some direction.
    pub fn has_hole(self) -> bool {
        self.answers(Answer::Ice).contains(&Answer::Hole)
    }
}

impl From<Piece> for Tile {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Player(player) => Self::Player(player),
            Piece::Entity(entity) => Self::Entity(entity),
        }
    }
}
