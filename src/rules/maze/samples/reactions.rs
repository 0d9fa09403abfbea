//! Small mazes with random reactions, for property tests and the fuzzer.

use std::sync::Arc;

use crate::rules::{
    Answer, Cell, CountId, Direction, Effect, Gait, Maze, MazeBuilder, Mode, Piece, Player,
    Reaction, Rulebook, Rules, Selector, Symbols, Term, Tile, TileCode, Trigger, Way, Who, Win,
};

/// `below(n)` chooses a number under `n`. Every maze is one that notes could state.
pub(crate) fn maze_with_reactions(below: &mut dyn FnMut(usize) -> usize) -> Maze {
    // A third are close to Sokoban or to collecting coins, where the solver has its own shortcuts.
    let style =
        [NoteStyle::Boxes, NoteStyle::Coins].get(below(6)).copied().unwrap_or(NoteStyle::Wild);
    let mut dice = Dice { below, book: Rulebook::default(), style };
    dice.book = dice.names();
    let win = dice.rules();
    dice.lay_out(win)
}

#[derive(Clone, Copy, PartialEq)]
enum NoteStyle {
    Boxes,
    Coins,
    Wild,
}

struct Dice<'a> {
    below: &'a mut dyn FnMut(usize) -> usize,
    book: Rulebook,
    style: NoteStyle,
}

impl Dice<'_> {
    fn below(&mut self, limit: usize) -> usize {
        (self.below)(limit)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn some<T>(&mut self, counts: &[usize], mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(counts)).map(|_| make(self)).collect()
    }

    fn names(&mut self) -> Rulebook {
        let mut names = Vec::new();
        for name in ["amber", "blue", "coral"] {
            let answers = match (self.style, self.below(5)) {
                (NoteStyle::Boxes, _) => {
                    [self.pick(&[Answer::Stop, Answer::Stop, Answer::Barrier]); 4]
                }
                (_, 0) => [(); 4].map(|()| self.pick(&Answer::ALL)),
                (_, 1) => [self.pick(&Answer::ALL); 4],
                _ => [self.pick(&[Answer::Ice, Answer::Ice, Answer::Stop, Answer::Barrier]); 4],
            };
            names.push((name.into(), Tile::answering(answers)));
        }
        for name in ["keg", "log"] {
            let kind = self.pick(&[Tile::CRATE, Tile::BOX, Tile::CREATURE]);
            let kind = if self.style == NoteStyle::Boxes { Tile::BOX } else { kind };
            names.push((name.into(), kind));
        }
        Rulebook::new(
            self.style == NoteStyle::Boxes || self.below(4) == 0,
            names,
            vec!["coin".into()],
        )
    }

    fn rules(&mut self) -> Win {
        let amber = self.code("amber");
        if self.style == NoteStyle::Coins {
            let trigger = self.pick(&[Trigger::Enter(amber), Trigger::Leave(amber)]);
            let effects = vec![Effect::TileBecomes(None, self.changeable_tile())];
            let by = self.pick(&[Who::Players, Who::Pieces]);
            self.book.add_reaction(Reaction { trigger, by, condition: Vec::new(), effects });
        }
        let counts: &[usize] =
            if self.style == NoteStyle::Wild { &[1, 2, 3, 4] } else { &[0, 0, 1, 2] };
        for reaction in self.some(counts, Self::reaction) {
            self.book.add_reaction(reaction);
        }
        let mut terms = self.some(&[0, 0, 1], Self::term);
        terms.push(match (self.style, self.below(3)) {
            (NoteStyle::Coins, _) => Term::Tile(false, amber),
            (NoteStyle::Boxes, 0) => Term::AllOn(Who::Crates, TileCode::GOAL),
            (NoteStyle::Boxes, _) => return Win::Crates,
            (NoteStyle::Wild, 0) => self.term(),
            (NoteStyle::Wild, 1) => Term::On(true, self.who(), self.tile()),
            (NoteStyle::Wild, _) => {
                return self.pick(&[Win::Any, Win::All, Win::Crates, Win::Player(Player::FIRST)]);
            }
        });
        self.book.set_win(terms);
        Win::Condition
    }

    fn lay_out(mut self, win: Win) -> Maze {
        let (rows, cols) = (3 + self.below(3), 4 + self.below(2));
        let mut free: Vec<Cell> = Cell::all(rows, cols).collect();
        let boxes = if self.style == NoteStyle::Boxes { 1 + self.below(3) } else { 0 };
        let mut tiles = vec![Tile::Goal; boxes.max(1)];
        tiles.extend(self.some(&[0, 1, 2], |_| Tile::Barrier));
        let coins = if self.style == NoteStyle::Coins { 3 } else { 0 };
        tiles.extend(vec![self.called("amber"); coins]);
        tiles.extend(self.some(if boxes > 0 { &[0, 1, 2] } else { &[2, 3, 4] }, |dice| {
            let word = dice.pick(&["amber", "blue", "coral", "amber", "blue", "hole", "gem"]);
            dice.called(word)
        }));
        tiles.extend(vec![Tile::Portal(0); self.pick(&[0, 0, 0, 2])]);
        let players = if boxes > 0 { 1 + self.below(8) / 7 } else { 1 + self.below(2) };
        let mut pieces: Vec<Tile> = Player::all().take(players).map(Tile::Player).collect();
        pieces.extend(self.some(&if boxes > 0 { [boxes; 3] } else { [0, 1, 2] }, |dice| {
            let word = dice.pick(&["keg", "log"]);
            dice.called(word)
        }));
        let mut builder =
            MazeBuilder::with_rulebook(rows, cols, Arc::new(self.book.clone())).unwrap();
        // Pieces are placed apart from tiles, so they may start on anything.
        for things in [tiles, pieces] {
            let mut cells = free.clone();
            for tile in things {
                builder.add(cells.swap_remove(self.below(cells.len())), tile).unwrap();
            }
        }
        free.retain(|cell| cell.col > 1);
        for cell in self.some(&[0, 0, 1, 2], |dice| dice.pick(&free)) {
            builder.add_wall(cell, Direction::Left);
        }
        builder.hold(CountId(0), self.below(3) as u8);
        let within = (self.below(6) == 0).then(|| 1 + self.below(12) as u32);
        let rules = Rules { mode: self.pick(&Mode::ALL), win, within };
        builder.finish(rules, Symbols::default()).unwrap()
    }

    fn reaction(&mut self) -> Reaction {
        let trigger = match self.below(9) {
            0..=2 => Trigger::Enter(self.tile()),
            3 => Trigger::Leave(self.tile()),
            4 => Trigger::BumpTile(self.changeable_tile()),
            5 => Trigger::BumpPiece(self.who()),
            6 => Trigger::Bump,
            _ => Trigger::Move,
        };
        let by =
            if trigger == Trigger::Move || self.below(2) == 0 { Who::Pieces } else { self.who() };
        let effects = self.some(&[1, 1, 2, 3], |dice| dice.effect(trigger, by));
        Reaction { trigger, by, condition: self.some(&[0, 0, 1], Self::term), effects }
    }

    fn effect(&mut self, trigger: Trigger, by: Who) -> Effect {
        let fixed = [TileCode::GEM, TileCode::GOAL, TileCode::PORTAL];
        let has_it = trigger.tile().is_some_and(|tile| !fixed.contains(&tile));
        let fates = [None, self.piece("keg").entity(), self.piece("log").entity()];
        let (fate, direction) = (self.pick(&fates), self.pick(&Direction::ALL));
        match (self.below(12), trigger) {
            (0..=3, _) if has_it => Effect::TileBecomes(None, self.changeable_tile()),
            (0..=5, Trigger::Move) => {
                let toward = Way::Toward(Player::FIRST);
                let way = self.pick(&[Way::Fixed(direction), Way::Along, Way::Back, toward]);
                Effect::Moves(self.who(), self.pick(&[Gait::Slide, Gait::Step]), way)
            }
            (0..=3, Trigger::BumpPiece(who)) if !who.has_players() => {
                Effect::PieceBecomes(Selector::It, fate)
            }
            (4..=5, Trigger::Enter(_)) => {
                Effect::Answer(self.pick(&[Answer::Stop, Answer::Turn(direction)]))
            }
            (6, _) if !by.has_players() => Effect::PieceBecomes(Selector::Mover, fate),
            (7, _) => Effect::PieceBecomes(Selector::Every(Who::Only(self.piece("keg"))), fate),
            (8, _) => Effect::Add(CountId(0), self.pick(&[1, -1, -1])),
            (9, _) => Effect::Lose,
            _ => {
                let from = self.pick(&["amber", "blue", "coral", "barrier"]);
                Effect::TileBecomes(Some(self.code(from)), self.changeable_tile())
            }
        }
    }

    fn term(&mut self) -> Term {
        let (some, who, tile) = (self.below(2) == 0, self.who(), self.tile());
        match self.below(8) {
            0 => Term::Tile(some, tile),
            1 => Term::Piece(some, who),
            2 => Term::On(some, who, tile),
            3 => Term::Beside(some, who, self.who()),
            4 => Term::AllOn(who, tile),
            5 => Term::AllUnder(tile, who),
            6 => Term::Have(CountId(0), 1 + self.below(2) as u8),
            _ => Term::HaveNo(CountId(0)),
        }
    }

    fn who(&mut self) -> Who {
        let only = [Piece::Player(Player::FIRST), self.piece("keg"), self.piece("log")];
        self.pick(&[&Who::WORDS.map(|set| set.1)[..], &only.map(Who::Only)].concat())
    }

    fn tile(&mut self) -> TileCode {
        let fixed = [TileCode::GOAL, TileCode::GOAL, TileCode::GEM, TileCode::PORTAL];
        fixed.get(self.below(12)).copied().unwrap_or_else(|| self.changeable_tile())
    }

    fn changeable_tile(&mut self) -> TileCode {
        let word =
            self.pick(&["amber", "blue", "coral", "amber", "blue", "ground", "hole", "barrier"]);
        self.code(word)
    }

    fn called(&self, word: &str) -> Tile {
        self.book.tile_called(word).unwrap()
    }

    fn code(&self, word: &str) -> TileCode {
        self.book.code(self.called(word)).unwrap()
    }

    fn piece(&self, name: &str) -> Piece {
        self.called(name).piece().unwrap()
    }
}
