use std::slice;

use super::{ReadOptions, grid, read};
use crate::diagnostic::{Code, Source, joined};
use crate::rules::{Board, Caption};

/// The drawings of several boards in one text, each with its title.
pub(crate) fn collection<'a>(boards: impl IntoIterator<Item = &'a Board>) -> String {
    joined(boards.into_iter().map(titled), "\n")
}

/// A title line stays one if it reads back. Else it is a comment, or at last a note.
fn titled(board: &Board) -> String {
    let (drawing, caption) = (grid::write(board), board.caption());
    let Some(title) = caption.title().filter(|_| !caption.is_noted()) else { return drawing };
    let reads_back = |text: &String| {
        read(&Source::new("", text), ReadOptions::default()).is_ok_and(|reading| {
            reading.boards == slice::from_ref(board)
                && reading.boards[0].caption() == caption
                && reading.warnings.iter().all(|warning| warning.code != Code::ScratchText)
        })
    };
    let mut texts = ["", "% "].into_iter().map(|mark| format!("{mark}{title}\n{drawing}"));
    texts.find(reads_back).unwrap_or_else(|| {
        let mut noted = board.clone();
        noted.set_caption(Caption::noted(Some(title.into()), None));
        grid::write(&noted)
    })
}
