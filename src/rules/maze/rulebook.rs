//! All that a maker adds to a maze's rules: the ground, names, reactions and a win condition.
//!
//! A rulebook is compiled once, as it is read. Names are numbered in alphabetical order, so that two
//! mazes that say the same have equal rulebooks, and reactions are filed by what triggers them.

use std::sync::{Arc, LazyLock};

use color::Srgb;

use super::{Answer, Effect, Entity, Piece, Reaction, Term, Tile, TileCode, Trigger};

/// The number of a named tile or piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NameId(u8);

/// The number of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountId(pub u8);

impl CountId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tile or a piece that has a name.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    /// A [`Tile::Named`], or a [`Tile::Entity`] with a name.
    pub tile: Tile,
    pub looks: Looks,
}

/// How a named tile or piece is drawn. It does not affect equality.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    /// One character or emoji.
    pub glyph: Option<String>,
    /// As it was written, and as red, green and blue.
    pub colour: Option<(String, [u8; 3])>,
}

impl Looks {
    /// Reads a CSS colour name or `#rrggbb`.
    pub fn rgb(word: &str) -> Option<[u8; 3]> {
        let is_hex = word.starts_with('#') && word.len() == 7;
        let is_css = is_hex || word.chars().all(|letter| letter.is_ascii_alphabetic());
        let colour =
            color::parse_color(word).ok().filter(|_| is_css)?.to_alpha_color::<Srgb>().to_rgba8();
        (colour.a == u8::MAX).then_some([colour.r, colour.g, colour.b])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    /// Whether bare ground stops a piece, rather than being ice.
    is_walked: bool,
    names: Vec<Named>,
    counts: Vec<String>,
    reactions: Vec<Reaction>,
    /// What `Win::Condition` asks for.
    win: Vec<Term>,
    /// The indexes of reactions. The first two lists are by the tile's code.
    on_enter: Vec<Vec<u16>>,
    on_leave: Vec<Vec<u16>>,
    on_bump: Vec<u16>,
    on_move: Vec<u16>,
}

impl Rulebook {
    /// A count stays between 0 and this.
    pub const MOST_HELD: u8 = 99;

    /// The empty rulebook, which mazes share.
    pub fn empty() -> Arc<Self> {
        static EMPTY: LazyLock<Arc<Rulebook>> = LazyLock::new(Arc::default);
        EMPTY.clone()
    }

    /// Each name comes with the unnamed tile or piece that it acts like, where `Floor` is ice. The
    /// names and the counts must be within their [`super::Limit`]s.
    pub fn new(is_walked: bool, mut names: Vec<(String, Tile)>, mut counts: Vec<String>) -> Self {
        names.sort_by_key(|(name, _)| name.to_ascii_lowercase());
        counts.sort_by_key(|count| count.to_ascii_lowercase());
        let names = names.into_iter().zip((0..).map(NameId)).map(|((name, like), id)| {
            let tile = match like {
                Tile::Entity(Entity { kind, .. }) => Tile::Entity(Entity { kind, name: Some(id) }),
                _ => Tile::Named(id, like.answers(Answer::Ice)),
            };
            Named { name, tile, looks: Looks::default() }
        });
        Self { is_walked, names: names.collect(), counts, ..Self::default() }
    }

    /// The looks of the name at this index of [`Self::names`].
    pub fn looks_mut(&mut self, index: usize) -> &mut Looks {
        &mut self.names[index].looks
    }

    pub fn add_reaction(&mut self, reaction: Reaction) {
        fn slot(lists: &mut Vec<Vec<u16>>, tile: TileCode) -> &mut Vec<u16> {
            lists.resize(lists.len().max(tile.index() + 1), Vec::new());
            &mut lists[tile.index()]
        }
        let list = match reaction.trigger {
            Trigger::Enter(tile) => slot(&mut self.on_enter, tile),
            Trigger::Leave(tile) => slot(&mut self.on_leave, tile),
            Trigger::BumpTile(_) | Trigger::BumpPiece(_) | Trigger::Bump => &mut self.on_bump,
            Trigger::Move => &mut self.on_move,
        };
        list.push(self.reactions.len() as u16);
        self.reactions.push(reaction);
    }

    pub fn set_win(&mut self, condition: Vec<Term>) {
        self.win = condition;
    }

    /// Whether it adds nothing to the built-in rules.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What bare ground answers: `Ice` or `Stop`.
    pub const fn ground(&self) -> Answer {
        if self.is_walked { Answer::Stop } else { Answer::Ice }
    }

    /// In alphabetical order.
    pub fn names(&self) -> &[Named] {
        &self.names
    }

    /// The name and looks of a tile or a piece, if it has a name.
    pub fn named(&self, tile: Tile) -> Option<&Named> {
        self.names.get(usize::from(tile.name()?.0))
    }

    /// The names of the counts, in alphabetical order and so indexed by [`CountId`].
    pub fn counts(&self) -> &[String] {
        &self.counts
    }

    /// In the order written.
    pub fn reactions(&self) -> &[Reaction] {
        &self.reactions
    }

    /// The effects of all the reactions, each with its reaction.
    pub fn effects(&self) -> impl Iterator<Item = (&Reaction, Effect)> + Clone {
        self.reactions.iter().flat_map(|it| it.effects.iter().map(move |&effect| (it, effect)))
    }

    /// The tiles and pieces that play may bring about, even if none is on the board now.
    pub fn possible_tiles(&self) -> impl Iterator<Item = Tile> {
        let made = self.effects().filter_map(|(_, effect)| match effect {
            Effect::TileBecomes(_, tile) => Some(self.tile(tile)),
            _ => None,
        });
        self.names.iter().map(|named| named.tile).chain(made)
    }

    pub fn win(&self) -> &[Term] {
        &self.win
    }

    /// Whether a rule singles out this player, or the pieces with this name.
    pub fn mentions(&self, piece: Piece) -> bool {
        self.win.iter().any(|term| term.mentions(piece))
            || self.reactions.iter().any(|reaction| reaction.mentions(piece))
    }

    /// Every tile that a rule can mention. A tile's place in this list is its [`TileCode`].
    pub fn palette(&self) -> impl Iterator<Item = Tile> {
        let uniform = Answer::ALL.into_iter().map(|it| self.localize(Tile::answering([it; 4])));
        let named = self.names.iter().map(|named| named.tile).filter(|tile| !tile.is_piece());
        let others = uniform.filter(|tile| matches!(tile, Tile::Custom(_))).chain(named);
        TileCode::BASIC.into_iter().chain(others)
    }

    /// The code of a tile that a rule can mention.
    pub fn code(&self, tile: Tile) -> Option<TileCode> {
        self.palette().position(|other| other == tile).map(|index| TileCode(index as u8))
    }

    /// The tile with a code that comes from a rule or a [`super::Change`].
    pub fn tile(&self, code: TileCode) -> Tile {
        self.palette().nth(code.index()).unwrap_or(Tile::Floor)
    }

    /// In a maze `Floor` is the ground, but in what [`Tile::from_words`] gives it is ice. This turns
    /// the latter into the former: on walked ground, `stop` is `Floor` and ice is a custom tile.
    pub fn localize(&self, tile: Tile) -> Tile {
        match tile {
            Tile::Floor if self.is_walked => Tile::Custom([Answer::Ice; 4]),
            Tile::STOP if self.is_walked => Tile::Floor,
            tile => tile,
        }
    }

    /// The tile or piece that some words stand for: a name, `ground`, `goal`, a tile's word or four
    /// answers. A portal has the number 0.
    pub fn tile_called(&self, words: &str) -> Option<Tile> {
        let is = |word: &str| word.eq_ignore_ascii_case(words);
        match self.names.iter().find(|named| is(&named.name)) {
            Some(named) => Some(named.tile),
            None if is("ground") => Some(Tile::Floor),
            None if is("goal") => Some(Tile::Goal),
            None => Tile::from_words(&Vec::from_iter(words.split_whitespace()))
                .map(|tile| self.localize(tile)),
        }
    }

    /// A tile's or a piece's name, or else its word or its four answers.
    pub fn word(&self, tile: Tile) -> String {
        match self.named(tile) {
            Some(named) => named.name.clone(),
            None if tile == Tile::Floor => self.ground().name().into(),
            None => tile.in_words(),
        }
    }

    #[inline]
    pub const fn has_reactions(&self) -> bool {
        !self.reactions.is_empty()
    }

    #[inline]
    pub const fn watches_bumps(&self) -> bool {
        !self.on_bump.is_empty()
    }

    /// Whether entering this tile may set off a reaction: its own, or one to the tile left behind.
    pub(super) fn watches_entry(&self, tile: TileCode) -> bool {
        !self.on_enter(tile).is_empty() || !self.on_leave.is_empty()
    }

    #[inline]
    pub fn reaction(&self, index: u16) -> &Reaction {
        &self.reactions[usize::from(index)]
    }

    #[inline]
    pub fn on_enter(&self, tile: TileCode) -> &[u16] {
        self.on_enter.get(tile.index()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn on_leave(&self, tile: TileCode) -> &[u16] {
        self.on_leave.get(tile.index()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn on_bump(&self) -> &[u16] {
        &self.on_bump
    }

    #[inline]
    pub fn on_move(&self) -> &[u16] {
        &self.on_move
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        (self.is_walked, &self.names, &self.counts, &self.reactions, &self.win)
            == (other.is_walked, &other.names, &other.counts, &other.reactions, &other.win)
    }
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.tile) == (&other.name, other.tile)
    }
}
