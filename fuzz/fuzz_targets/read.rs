//! Any file is refused, or gives boards that every format can write and read back.
//! `PZ_FUZZ_FORMAT` aims it at one reader, besides the one that the content picks.
#![no_main]

#[path = "../../src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/meter/mod.rs"]
mod meter;
#[path = "../../src/rules/mod.rs"]
mod rules;

use std::sync::LazyLock;

use diagnostic::Source;
use formats::{Format, Hint, ReadOptions};
use rules::{Board, Direction, Maze, Slide};

static AIM: LazyLock<Option<Format>> = LazyLock::new(|| Format::named(&std::env::var("PZ_FUZZ_FORMAT").ok()?));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = formats::decode(bytes.to_vec()) else { return };
    // Form feeds part a file from its companions.
    let mut parts = text.split('\x0c');
    let source = Source::new("a.game.gts", parts.next().unwrap_or_default());
    let companions: Vec<_> = ["vertical", "horizontal", "spaces", "values"].into_iter().zip(parts).collect();
    let companion = |name: &str| Ok(companions.iter().find(|(part, _)| name.contains(part)).map(|&(_, text)| Source::new(name, text)));
    for format in [None, *AIM] {
        let options = ReadOptions { hint: Hint { format, kind: None }, companions: &companion, ..ReadOptions::default() };
        let Ok(reading) = formats::read(&source, options) else { continue };
        let board = &reading.boards[0];
        for format in [Format::Grid, Format::Tuple, Format::Line, Format::Unequal, Format::Json] {
            if let Ok(written) = formats::write(board, format) {
                let again = formats::read(&Source::new("again", written), ReadOptions::default());
                assert_eq!(&again.unwrap().boards[..], std::slice::from_ref(board));
            }
        }
        // Some clues come back from f-puzzles as others of the same meaning.
        if let Ok(link) = formats::write(board, Format::Fpuzzles) {
            formats::read(&Source::new("again", link), ReadOptions::default()).unwrap();
        }
        formats::write(board, Format::Svg).unwrap();
        board.maze().into_iter().for_each(|maze| play(maze, bytes));
    }
});

/// Whatever its tiles, a maze reads back after some slides, and is itself again once they are undone.
fn play(start: &Maze, choices: &[u8]) {
    let mut maze = start.clone();
    let slide = |&choice: &u8| maze.slide(Slide { player: maze.turn(), direction: Direction::ALL[usize::from(choice % 4)] });
    let slides: Vec<_> = choices.iter().rev().take(12).filter_map(slide).collect();
    let written = formats::write(&Board::Maze(maze.clone()), Format::Grid).unwrap();
    let again = formats::read(&Source::new("again", written), ReadOptions::default()).unwrap();
    assert_eq!((again.boards[0].maze(), again.boards[0].is_over()), (Some(&maze), maze.is_over()));
    slides.iter().rev().for_each(|slid| maze.take_back(slid));
    assert_eq!(&maze, start);
}
