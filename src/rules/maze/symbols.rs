//! The symbols that a maze is drawn with.

use std::sync::Arc;

use super::{Answer, Tile};

/// The symbols that a maze's notes give to its tiles. A tile with several is drawn with the first.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Option<Arc<Vec<(char, Tile)>>>);

impl Symbols {
    /// Whether a note may give it a meaning. The others have one in some way of drawing a maze.
    pub fn is_free(symbol: char) -> bool {
        !symbol.is_ascii_digit() && !"xXgG-._#+|,;\"%".contains(symbol)
    }

    pub fn tile(&self, symbol: char) -> Option<Tile> {
        self.entries().iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    pub fn symbol(&self, tile: Tile) -> Option<char> {
        let noted = || self.entries().iter().find(|entry| entry.1 == tile).map(|entry| entry.0);
        tile.course_symbol().or_else(noted)
    }

    pub fn entries(&self) -> &[(char, Tile)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Gives a meaning to a symbol that has none.
    pub fn define(&mut self, symbol: char, tile: Tile) {
        Arc::make_mut(self.0.get_or_insert_default()).push((symbol, tile));
    }

    /// Gives a tile a symbol if it has none: its usual one if that is unused, or else a letter.
    pub(super) fn provide(&mut self, tile: Tile) {
        if self.symbol(tile).is_some() {
            return;
        }
        let letters = ('a'..='z').chain('A'..='Z').chain('À'..).filter(|c| c.is_alphabetic());
        let mut unused = usual(tile)
            .chars()
            .chain(letters.filter(|c| !"cosv".contains(*c)))
            .filter(|&symbol| Self::is_free(symbol) && self.tile(symbol).is_none());
        if let Some(symbol) = unused.next() {
            self.define(symbol, tile);
        }
    }

    /// Frees a tile's symbols.
    pub(super) fn forget(&mut self, tile: Tile) {
        if let Some(entries) = &mut self.0 {
            Arc::make_mut(entries).retain(|entry| entry.1 != tile);
        }
    }
}

fn usual(tile: Tile) -> &'static str {
    match tile {
        Tile::STOP => "s",
        Tile::HOLE => "o",
        Tile::Gem => "*",
        Tile::CRATE => "c",
        Tile::BOX => "b",
        Tile::CREATURE => "e",
        Tile::Portal(_) => "@&$",
        Tile::RISING_MIRROR => "/",
        Tile::FALLING_MIRROR => "\\",
        Tile::Custom(answers @ [Answer::Turn(way), ..]) if answers == [answers[0]; 4] => {
            ["^", "v", "<", ">"][way as usize]
        }
        _ => "?=!~",
    }
}
