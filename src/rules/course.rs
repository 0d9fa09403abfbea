use std::convert::Infallible;

use super::{Address, Board, Move, Placement, Played, Slide};

/// The six functions that the two course assignments ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CourseFunction {
    OnePlayerOneSlide,
    OnePlayerManySlides,
    ManyPlayersOneSlide,
    ManyPlayersManySlides,
    OnePlayerOneMove,
    OnePlayerManyMoves,
}

impl CourseFunction {
    pub(crate) const ALL: [Self; 6] = [
        Self::OnePlayerOneSlide,
        Self::OnePlayerManySlides,
        Self::ManyPlayersOneSlide,
        Self::ManyPlayersManySlides,
        Self::OnePlayerOneMove,
        Self::OnePlayerManyMoves,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::OnePlayerOneSlide => "onePlayerOneSlide",
            Self::OnePlayerManySlides => "onePlayerManySlides",
            Self::ManyPlayersOneSlide => "manyPlayersOneSlide",
            Self::ManyPlayersManySlides => "manyPlayersManySlides",
            Self::OnePlayerOneMove => "onePlayerOneMove",
            Self::OnePlayerManyMoves => "onePlayerManyMoves",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|function| function.name() == name)
    }

    /// The maze function that its assignment calls `part01` to `part04`.
    pub(crate) fn of_part(name: &str) -> Option<Self> {
        let index = ["part01", "part02", "part03", "part04"].iter().position(|&it| it == name)?;
        Some(Self::ALL[index])
    }

    pub(crate) const fn is_for_mazes(self) -> bool {
        !matches!(self, Self::OnePlayerOneMove | Self::OnePlayerManyMoves)
    }

    /// Whether the moves go round the players, rather than all to the lowest.
    pub(crate) const fn takes_turns(self) -> bool {
        matches!(self, Self::ManyPlayersOneSlide | Self::ManyPlayersManySlides)
    }

    /// Whether it stops after one move for each player that it moves.
    pub(crate) const fn plays_one_round(self) -> bool {
        matches!(self, Self::OnePlayerOneSlide | Self::ManyPlayersOneSlide | Self::OnePlayerOneMove)
    }

    /// The board after its own `moves`. `None` if this function is for the other game, or
    /// the maze is not one of the course's.
    pub(crate) fn result(self, start: &Board) -> Option<Board> {
        self.play(start, |_| ())
    }

    /// As [`Self::result`], showing each move to `observe`.
    pub(crate) fn play(self, start: &Board, mut observe: impl FnMut(Played)) -> Option<Board> {
        let Ok(board) = self.try_play(start, |played| {
            observe(played);
            Ok::<_, Infallible>(())
        });
        board
    }

    /// The same, until `observe` fails.
    pub(crate) fn try_play<E>(
        self,
        start: &Board,
        observe: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<Option<Board>, E> {
        let count = |round: usize| if self.plays_one_round() { round } else { usize::MAX };
        let mut board = start.clone();
        match start {
            Board::Maze(maze) if self.is_for_mazes() && maze.is_course() => {
                let movers = if self.takes_turns() { maze.players().count() } else { 1 };
                let slides = maze.players().take(movers).cycle().zip(maze.moves.iter());
                slides
                    .take(count(movers))
                    .map(|(player, &direction)| Move::Slide(Slide { player, direction }))
                    .filter_map(|attempt| board.play(attempt))
                    .try_for_each(observe)?;
            }
            Board::Sudoku(sudoku) if !self.is_for_mazes() => sudoku
                .moves
                .iter()
                .take(count(1))
                .map(|&(space, value)| {
                    Move::Place(Placement { address: Address::Space(space), value })
                })
                .filter_map(|attempt| board.play(attempt))
                .try_for_each(observe)?,
            _ => return Ok(None),
        }
        Ok(Some(board))
    }
}
