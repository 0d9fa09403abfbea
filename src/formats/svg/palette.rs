//! The paints of a maze, in grey for print and in colour for the screen.

use crate::rules::{Piece, Player};

/// A maze's paints. Colour only repeats what the shapes say.
pub(crate) struct Palette {
    pub ice: Option<&'static str>,
    /// Ground that is walked on.
    pub earth: Option<&'static str>,
    pub grid: &'static str,
    pub barrier: &'static str,
    pub goal: &'static str,
    pub sand: &'static str,
    /// Under a tile's signs.
    pub plate: &'static str,
    pub sign: &'static str,
    pub portal: &'static str,
    pub gem: &'static str,
    pub wood: &'static str,
    /// Without them, every piece is drawn in black.
    players: Option<[&'static str; Player::COUNT]>,
}

const GREYS: Palette = Palette {
    ice: None,
    earth: None,
    grid: "#bbb",
    barrier: "#666",
    goal: "#ddd",
    sand: "#e4e4e4",
    plate: "#f0f0f0",
    sign: "#777",
    portal: "#555",
    gem: "#bbb",
    wood: "#ccc",
    players: None,
};

const COLOURS: Palette = Palette {
    ice: Some("#eef7fc"),
    earth: Some("#f8f3e6"),
    grid: "#b9d3e3",
    barrier: "#4d6178",
    goal: "#8fdc9b",
    sand: "#f3dfa8",
    plate: "#d5e9f6",
    sign: "#3f7fae",
    portal: "#8a4fc7",
    gem: "#3fd0d4",
    wood: "#dba765",
    players: Some([
        "#c62828", "#1559c0", "#9c27a0", "#00796b", "#b45309", "#4b3fb5", "#557014", "#ad1457",
        "#37474f",
    ]),
};

impl Palette {
    pub(crate) const fn new(is_coloured: bool) -> &'static Self {
        if is_coloured { &COLOURS } else { &GREYS }
    }

    /// The colour of a piece's arrows, and of a player itself.
    pub(crate) fn ink(&self, piece: Piece) -> &'static str {
        match (piece, self.players) {
            (Piece::Player(player), Some(inks)) => inks[player.index()],
            (Piece::Player(_), None) => "#000",
            (Piece::Entity(_), Some(_)) => "#96642a",
            (Piece::Entity(_), None) => "#888",
        }
    }

    /// A maker's colour, mixed with so many percent of white or, if negative, of black. For print it
    /// is the grey of the same lightness.
    pub(crate) fn mixed(&self, rgb: [u8; 3], percent: i32) -> String {
        let [red, green, blue] = rgb.map(i32::from);
        let grey = (30 * red + 59 * green + 11 * blue) / 100;
        let parts = if self.players.is_some() { [red, green, blue] } else { [grey; 3] };
        let [red, green, blue] =
            parts.map(|it| (it * (100 - percent.abs()) + 255 * percent.max(0)) / 100);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// The attribute that fills a shape with that ink. Black needs none.
    pub(crate) fn filled(&self, piece: Piece) -> String {
        match self.ink(piece) {
            "#000" => String::new(),
            ink => format!(" fill=\"{ink}\""),
        }
    }
}
