//! What `play` lays over a board.

use crate::game::PencilMarks;
use crate::rules::Cell;

#[derive(Clone, Default)]
pub(crate) struct SceneOverlay {
    /// Where the keys point.
    pub cursor: Option<Cell>,
    /// What to keep in view of a large board, instead of the cursor or the last move.
    pub focus: Option<Cell>,
    pub marks: PencilMarks,
    /// Placed values that no solution has.
    pub wrong: Vec<Cell>,
    /// Where a hint says to look.
    pub lit: Vec<Cell>,
    /// A piece in mid-slide: the board has it on the first cell, and it is drawn on the second.
    pub moving: Option<(Cell, Cell)>,
}

impl SceneOverlay {
    /// A cell's pencil marks in small figures, cut to `width` characters. Where room is short, a
    /// run is given by its ends, so that any marks of a 9x9 fit in seven.
    pub(super) fn small_marks(&self, cell: Cell, width: usize) -> Option<String> {
        let values: Vec<u8> = self.marks.get(&cell)?.iter().copied().collect();
        let mut text = Vec::new();
        for run in values.chunk_by(|a, b| a + 1 == *b) {
            match run {
                [first, _, _, .., last] if values.len() + 1 >= width => {
                    text.extend([small(*first), '⁻', small(*last)]);
                }
                _ => text.extend(run.iter().copied().map(small)),
            }
        }
        if text.len() > width {
            text.truncate(width - 1);
            text.push('…');
        }
        (!text.is_empty()).then(|| text.into_iter().collect())
    }
}

/// Above 9 these are the letters of the values' keys.
fn small(value: u8) -> char {
    "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ".chars().nth(value.into()).unwrap_or('⁺')
}
