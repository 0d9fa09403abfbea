//! Static analysis of a maze's rules: what each cell could ever hold, and what could ever move.
//!
//! Every answer errs on the side of "could". The key of a position leaves out whatever can't change,
//! and the lower bounds let a piece meet any tile that a cell could hold.

use crate::rules::{
    Answer, Direction, Effect, Entity, Maze, Mode, Piece, Player, Term, TileCode, Trigger, Who,
};
use crate::solve::maze::objective::Objective;

pub(crate) struct Potential {
    /// For each tile's code, every tile that such a cell could come to hold. Itself comes first.
    futures: Vec<Vec<TileCode>>,
    /// For each tile's code and direction, every answer that such a cell could come to give.
    answers: Vec<[AnswerSet; 4]>,
    /// Every kind of entity that could be on the board.
    pub entities: Vec<Entity>,
    /// The players that could leave their cells, in rising order.
    pub mobile: Vec<Player>,
    /// Whether reactions move players, and other pieces. Such a piece may slide many times a move.
    pub drives_players: bool,
    pub drives_entities: bool,
    /// Whether reactions remove pieces or change their kind.
    pub changes_pieces: bool,
    /// Whether a move could leave a piece standing on a hole.
    pub may_stand_on_pits: bool,
    /// The tiles that must all be gone for a win, and that go only when a player visits their cell:
    /// gems, and a maker's tiles that work like them.
    pub collectables: Vec<TileCode>,
}

/// A set of answers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct AnswerSet(u8);

impl AnswerSet {
    pub(crate) const fn of(answer: Answer) -> Self {
        Self(match answer {
            Answer::Turn(direction) => 1 << direction as u8,
            Answer::Ice => 1 << 4,
            Answer::Stop => 1 << 5,
            Answer::Barrier => 1 << 6,
            Answer::Hole => 1 << 7,
        })
    }

    #[inline]
    pub(crate) const fn has(self, answer: Answer) -> bool {
        self.0 & Self::of(answer).0 != 0
    }

    /// Whether a piece could enter and not fall.
    #[inline]
    pub(crate) const fn admit(self) -> bool {
        self.0 & !(Self::of(Answer::Barrier).0 | Self::of(Answer::Hole).0) != 0
    }

    /// The directions in which a piece that came in moving `way` could slide on.
    #[inline]
    pub(crate) fn onward(self, way: Direction) -> impl Iterator<Item = Direction> {
        let goes = move |&to: &_| self.has(Answer::Turn(to)) || to == way && self.has(Answer::Ice);
        Direction::ALL.into_iter().filter(goes)
    }
}

impl Potential {
    pub(crate) fn new(maze: &Maze, objective: Objective) -> Self {
        let (rulebook, terrain) = (maze.rulebook(), maze.terrain());
        let effects = || rulebook.effects().map(|(_, effect)| effect);
        let mut changes = vec![(TileCode::GEM, TileCode::FLOOR)];
        changes.extend(rulebook.effects().filter_map(|(reaction, effect)| match effect {
            Effect::TileBecomes(from, to) => Some((from.or(reaction.trigger.tile())?, to)),
            _ => None,
        }));
        changes.sort_unstable();
        changes.dedup();
        let futures: Vec<_> = terrain.palette().map(|tile| closure(tile, &changes)).collect();
        let answers_of = |tile: TileCode, way: Direction| {
            let effects =
                rulebook.on_enter(tile).iter().flat_map(|&it| &rulebook.reaction(it).effects);
            let replaced = effects
                .filter_map(|it| if let Effect::Answer(new) = *it { Some(new) } else { None });
            replaced.chain([terrain.answers(tile)[way as usize]]).map(AnswerSet::of)
        };
        let answers = futures.iter().map(|tiles| {
            Direction::ALL.map(|way| {
                let all = tiles.iter().flat_map(|&tile| answers_of(tile, way));
                AnswerSet(all.fold(0, |set, answer| set | answer.0))
            })
        });

        let mut entities = Vec::from_iter(maze.entities().into_iter().map(|(_, entity)| entity));
        let made =
            effects().filter_map(|it| if let Effect::PieceBecomes(_, to) = it { to } else { None });
        entities.extend(made.filter(|_| !maze.entities().is_empty()));
        entities.sort_unstable();
        entities.dedup();
        let is_driven =
            |piece| effects().any(|it| matches!(it, Effect::Moves(who, ..) if who.includes(piece)));
        let is_mobile = |&player: &Player| {
            objective.mode == Mode::Together
                || objective.moves(maze, player)
                || is_driven(Piece::Player(player))
        };
        let opens_a_pit = |effect| match effect {
            Effect::TileBecomes(_, to) => terrain.answers(to).contains(&Answer::Hole),
            effect => matches!(effect, Effect::Answer(_)),
        };
        Self {
            answers: answers.collect(),
            futures,
            mobile: maze.players().filter(is_mobile).collect(),
            drives_players: maze.players().map(Piece::Player).any(is_driven),
            drives_entities: entities.iter().any(|&entity| is_driven(Piece::Entity(entity))),
            changes_pieces: effects().any(|effect| matches!(effect, Effect::PieceBecomes(..))),
            may_stand_on_pits: effects().any(opens_a_pit)
                || maze.pieces().iter().any(|(_, cell, _)| terrain.is_pit(cell)),
            collectables: collectables(maze, &entities),
            entities,
        }
    }

    #[inline]
    pub(crate) fn futures(&self, tile: TileCode) -> &[TileCode] {
        &self.futures[tile.index()]
    }

    pub(crate) fn is_permanent(&self, tile: TileCode) -> bool {
        self.futures(tile).len() == 1
    }

    #[inline]
    pub(crate) fn answers(&self, tile: TileCode, way: Direction) -> AnswerSet {
        self.answers[tile.index()][way as usize]
    }

    /// Whether one player is all that moves.
    pub(crate) fn is_lone(&self) -> bool {
        self.mobile.len() == 1 && self.entities.is_empty()
    }
}

/// The tiles that some changes can lead to from one, breadth first.
fn closure(start: TileCode, changes: &[(TileCode, TileCode)]) -> Vec<TileCode> {
    let (mut tiles, mut done) = (vec![start], 0);
    while let Some(&tile) = tiles.get(done) {
        for &(_, to) in changes.iter().filter(|change| change.0 == tile) {
            if !tiles.contains(&to) {
                tiles.push(to);
            }
        }
        done += 1;
    }
    tiles
}

fn collectables(maze: &Maze, entities: &[Entity]) -> Vec<TileCode> {
    let only_players = |by: Who| !entities.iter().any(|&it| by.includes(Piece::Entity(it)));
    let needs_a_visit = |&tile: &TileCode| {
        maze.rulebook().effects().all(|(reaction, effect)| match effect {
            Effect::TileBecomes(None, _) if reaction.trigger.tile() == Some(tile) => {
                reaction.trigger != Trigger::BumpTile(tile) && only_players(reaction.by)
            }
            Effect::TileBecomes(from, _) => from != Some(tile),
            _ => true,
        })
    };
    let unwanted = maze.rulebook().win().iter().filter_map(|term| match *term {
        Term::Tile(false, tile) if tile != TileCode::GEM => Some(tile),
        _ => None,
    });
    let mut tiles = Vec::from_iter(unwanted.filter(needs_a_visit).chain([TileCode::GEM]));
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}
