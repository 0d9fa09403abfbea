//! What the notes or the JSON keys say about a maze, and the maze that they make of a drawing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parser::{listed, within};
use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::formats::build::{Drawing, common_width, no_maze, no_pair, quoted, too_many_rows};
use crate::formats::notes::note::bad_note;
use crate::formats::text::{Slice, visible_chars};
use crate::rules::{
    Cell, CountId, Limit, Maze, MazeBuilder, MazeError, Mode, Player, Rulebook, Rules, Symbols,
    Term, Tile, Win,
};

/// Each fact comes with the place that states it.
#[derive(Default)]
pub(crate) struct Facts {
    definitions: Vec<SymbolNote>,
    under: BTreeMap<Cell, Fact<char>>,
    pub mode: Fact<Mode>,
    pub win: Fact<Win>,
    pub within: Fact<u32>,
    pub fallen: Fact<Player>,
    pub(super) is_walked: Fact<bool>,
    pub(super) is_lost: bool,
    pub(super) condition: Fact<Vec<Term>>,
    /// By the count's number.
    pub(super) held: BTreeMap<u8, Fact<u8>>,
    /// Where each of the rulebook's reactions is written.
    pub(super) reactions: Vec<Span>,
    rulebook: Arc<Rulebook>,
    symbols: Symbols,
}

/// `SYMBOL is WORDS called NAME`.
struct SymbolNote {
    symbol: char,
    /// As [`Tile::from_words`] gives it, but with a portal's number.
    like: Tile,
    name: Option<String>,
    place: Span,
}

/// Something that may be stated any number of times, but only in one way.
pub(crate) struct Fact<T>(Option<(T, Span)>);

impl<T> Default for Fact<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone + PartialEq> Fact<T> {
    pub(crate) fn state(&mut self, value: T, place: Span) -> Result {
        let (earlier, first) = self.0.get_or_insert((value.clone(), place));
        if *earlier == value { Ok(()) } else { Err(contradiction(place, *first)) }
    }

    fn value(&self) -> Option<T> {
        self.0.clone().map(|(value, _)| value)
    }
}

impl Facts {
    /// `SYMBOL is WORDS`.
    pub(crate) fn define(
        &mut self,
        written: Slice<'_>,
        (like, name): (Tile, Option<String>),
        place: Span,
    ) -> Result {
        let is_visible =
            |c: char| c.is_ascii_graphic() || !c.is_whitespace() && c.escape_debug().len() == 1;
        let symbol = only_symbol(written).filter(|&it| Symbols::is_free(it) && is_visible(it));
        let symbol = symbol.ok_or_else(|| {
            wrong(place, format!("{} can't be a tile's symbol", quoted(written)))
                .help("use one visible character, but no digit and none of `x X g G - . _ # + | , ; \" %`")
        })?;
        let is_name = |other: &SymbolNote| {
            other.name.as_ref().zip(name.as_ref()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        for other in self.definitions.iter().filter(|it| it.symbol == symbol || is_name(it)) {
            let is_same = other.like.in_words() == like.in_words()
                && (is_name(other) || other.name.is_none() && name.is_none());
            if !is_same {
                return Err(contradiction(place, other.place));
            } else if other.symbol == symbol {
                return Ok(());
            }
        }
        let pairs = self.definitions.iter().filter(|it| matches!(it.like, Tile::Portal(_))).count();
        // Gems, crates and second symbols for one tile are no kinds, so this leaves room for them.
        within(Limit::Kinds, pairs.max(self.definitions.len() / 2 + 1), place)?;
        let like = if let Tile::Portal(_) = like { Tile::Portal(pairs as u8) } else { like };
        self.definitions.push(SymbolNote { symbol, like, name, place });
        Ok(())
    }

    /// A rulebook with the names that are defined and these counts, but no rules yet.
    pub(super) fn rulebook_with(&self, counts: Vec<String>) -> Result<Rulebook> {
        let mut names: Vec<(String, Tile)> = Vec::new();
        for SymbolNote { name, like, place, .. } in &self.definitions {
            let is_new = |name: &&String| !names.iter().any(|it| it.0.eq_ignore_ascii_case(name));
            names.extend(name.as_ref().filter(is_new).map(|name| (name.clone(), *like)));
            within(Limit::Names, names.len(), *place)?;
        }
        Ok(Rulebook::new(self.is_walked.value() == Some(true), names, counts))
    }

    /// Takes that rulebook once it has its rules, and gives each symbol its tile.
    pub(super) fn adopt(&mut self, mut rulebook: Rulebook) {
        rulebook.set_win(self.condition.value().unwrap_or_default());
        for SymbolNote { symbol, like, name, .. } in &self.definitions {
            let named = name.as_ref().and_then(|name| rulebook.tile_called(name));
            self.symbols.define(*symbol, named.unwrap_or(rulebook.localize(*like)));
        }
        self.rulebook = Arc::new(rulebook);
    }

    /// A warning for each rule of the finished maze that can never take effect.
    pub(crate) fn warnings(&self, maze: &Maze) -> Vec<Diagnostic> {
        let reactions = maze.rulebook().reactions().iter().zip(&self.reactions);
        let reactions = reactions.filter_map(|(it, &place)| maze.lint_reaction(it, place));
        reactions.chain(self.condition.0.as_ref().and_then(|it| maze.lint_win(it.1))).collect()
    }

    /// `CELL is SYMBOL`.
    pub(crate) fn put_under(&mut self, cell: Cell, symbol: char, place: Span) -> Result {
        let symbol = if symbol == 'G' { 'g' } else { symbol };
        self.under.entry(cell).or_default().state(symbol, place)
    }

    /// The maze in a drawing. Only with `is_noted` may it have several goals.
    pub(crate) fn maze(&self, drawing: &Drawing<'_>, is_noted: bool) -> Result<Maze> {
        let no_maze = |error| {
            let place = match (error, self.win.0) {
                (MazeError::AbsentPlayer(_), Some((_, note))) => note,
                _ => drawing.place,
            };
            no_maze(error, place, drawing.legend, |cell| drawing.locate(cell, &self.symbols))
        };
        let (rows, mut tiles) = (drawing.rows.len(), Vec::new());
        if let Some(&row) = drawing.rows.get(Maze::MAX_SIDE) {
            return Err(too_many_rows(row));
        }
        let read_row = |row, tiles: &mut _| drawing.read_row(row, &self.symbols, tiles);
        drawing.rows.iter().take(1).try_for_each(|&row| read_row(row, &mut tiles))?;
        let cols = tiles.len();
        let mut builder =
            MazeBuilder::with_rulebook(rows, cols, self.rulebook.clone()).map_err(no_maze)?;
        for (&count, held) in &self.held {
            builder.hold(CountId(count), held.value().unwrap_or(0));
        }
        let mut pieces = Vec::new();
        let mut widths = Vec::with_capacity(rows);
        for (&written, row) in drawing.rows.iter().zip(1..) {
            read_row(written, &mut tiles)?;
            widths.push((written.trim().span(), tiles.len()));
            for (&tile, col) in tiles.iter().zip(1..=cols as i16).filter(|it| *it.0 != Tile::Floor)
            {
                builder.add(Cell::new(row, col), tile).map_err(no_maze)?;
                pieces.extend(tile.is_piece().then_some(Cell::new(row, col)));
            }
        }
        common_width(widths.into_iter())?;
        for (&cell, &Fact(fact)) in &self.under {
            let Some((symbol, place)) = fact else { continue };
            if !pieces.contains(&cell) {
                let fault =
                    if cell.is_within(rows, cols) { "has no piece" } else { "is off the board" };
                let help = "this note says what a piece stands on; draw other tiles in the rows";
                return Err(wrong(place, format!("{cell} {fault}")).help(help));
            }
            builder.add(cell, self.ground(symbol, place)?).map_err(no_maze)?;
        }
        for &(cell, side) in &drawing.walls {
            if !cell.is_within(rows, cols) || !cell.step(side).is_within(rows, cols) {
                let message = format!("the wall beside {cell} is off the board");
                return Err(Diagnostic::at(Code::OffBoard, drawing.place, message));
            }
            builder.add_wall(cell, side);
        }
        let rules = Rules {
            mode: self.mode.value().unwrap_or_default(),
            win: self.win.value().unwrap_or_default(),
            within: self.within.value(),
        };
        let maze = builder.finish(rules, self.symbols.clone()).map_err(no_maze)?;
        if let (&[first, second, ..], false) = (maze.goals(), is_noted) {
            return Err(no_maze(MazeError::Twice { tile: Tile::Goal, first, second }));
        }
        self.check_portals(&maze)?;
        self.fell_in(maze)
    }

    /// The tile of a symbol that is said to lie under a piece.
    fn ground(&self, symbol: char, place: Span) -> Result<Tile> {
        match self.symbols.tile(symbol).or_else(|| Tile::from_symbol(symbol)) {
            Some(tile) if !tile.is_piece() => Ok(tile),
            Some(_) => {
                Err(wrong(place, format!("`{symbol}` is a piece, so nothing can stand on it")))
            }
            None => {
                let known = self.symbols.entries().iter().map(|entry| entry.0).chain(['g']);
                Err(wrong(place, format!("no note explains `{}`", symbol.escape_debug()))
                    .help(format!("a piece can stand on {}", listed(known.take(12)))))
            }
        }
    }

    fn check_portals(&self, maze: &Maze) -> Result {
        let is_missing =
            |tile| matches!(tile, Tile::Portal(_)) && !maze.kinds().any(|it| it == tile);
        let mut definitions = self.symbols.entries().iter().zip(&self.definitions);
        definitions.find(|(entry, _)| is_missing(entry.1)).map_or(Ok(()), |(entry, note)| {
            Err(no_pair(note.place, format!("no `{}` is on the board", entry.0)))
        })
    }

    fn fell_in(&self, maze: Maze) -> Result<Maze> {
        let maze = if self.is_lost { maze.with_loss() } else { maze };
        let Some((player, place)) = self.fallen.0.filter(|_| !self.is_lost) else {
            return Ok(maze);
        };
        let not_on_a_hole =
            || wrong(place, format!("{player} is not on a hole, so it can't have fallen"));
        maze.with_fallen(player).ok_or_else(not_on_a_hole)
    }
}

/// The one character of a word.
pub(super) fn only_symbol(word: Slice<'_>) -> Option<char> {
    let mut symbols = visible_chars(word).map(|(symbol, _)| symbol);
    symbols.next().filter(|_| symbols.next().is_none())
}

fn wrong(note: Span, message: String) -> Diagnostic {
    bad_note(note, message, "in this note")
}

fn contradiction(place: Span, first: Span) -> Diagnostic {
    bad_note(place, "two notes contradict each other", "this says one thing")
        .label(first, "and this another")
        .help("keep one of them")
}
