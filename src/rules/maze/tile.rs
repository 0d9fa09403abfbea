use super::Player;

/// What one cell of a maze's drawing shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Barrier,
    Floor,
    Goal,
    Player(Player),
}

impl Tile {
    /// Reads one of the course's own symbols: `x`, `-`, `g` or a digit from 1.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            'x' => Some(Self::Barrier),
            '-' => Some(Self::Floor),
            'g' => Some(Self::Goal),
            _ => Player::new(symbol.to_digit(10)?.into()).map(Self::Player),
        }
    }

    pub const fn symbol(self) -> char {
        match self {
            Self::Barrier => 'x',
            Self::Floor => '-',
            Self::Goal => 'g',
            Self::Player(player) => (b'0' + player.number()) as char,
        }
    }
}
