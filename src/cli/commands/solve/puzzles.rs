//! The puzzles of a file, a part at a time where it is a long list.

use std::path::Path;
use std::sync::Arc;

use crate::cli::Console;
use crate::formats::{Hint, Reading, Rest, Stream, Wanted};
use crate::game::Game;
use crate::library::has_script_extension;
use crate::rules::Board;
use crate::runtime::{FileKind, Host, Result, cannot_read, decode_source, name_of};
use crate::tools::{Blocks, Disk};

pub(crate) struct Puzzles<'a> {
    path: &'a Path,
    hint: Hint,
    state: ReadState,
}

enum ReadState {
    Unopened,
    Streaming(Blocks, Stream),
    Ended,
}

impl<'a> Puzzles<'a> {
    pub(crate) const fn new(path: &'a Path, hint: Hint) -> Self {
        Self { path, hint, state: ReadState::Unopened }
    }

    /// The next boards, with their warnings reported. Nothing comes after an error.
    pub(crate) fn next(&mut self, console: &mut Console) -> Option<Result<Vec<Board>>> {
        let (path, hint) = (self.path, self.hint);
        match std::mem::replace(&mut self.state, ReadState::Ended) {
            ReadState::Unopened => {
                let stop = Arc::clone(&console.settings.stop);
                let blocks =
                    (!has_script_extension(path)).then(|| Disk::new(&stop).into_blocks(path));
                Some(match blocks.flatten() {
                    Some(blocks) => {
                        self.part(blocks, Stream::new(name_of(path), hint, stop), console)
                    }
                    None => console.load(|loader| loader.boards(path, hint, Wanted::Puzzles)),
                })
            }
            ReadState::Streaming(blocks, stream) => Some(self.part(blocks, stream, console)),
            ReadState::Ended => None,
        }
    }

    fn part(
        &mut self,
        mut blocks: Blocks,
        mut stream: Stream,
        console: &mut Console,
    ) -> Result<Vec<Board>> {
        let (path, hint, kind) = (self.path, self.hint, FileKind::Data);
        while let Some(block) = blocks.next() {
            let block = block.map_err(|cause| cannot_read(path, kind, &cause))?;
            if let Some(reading) = stream.push(&block).transpose()? {
                self.state = ReadState::Streaming(blocks, stream);
                return Ok(boards(reading, console));
            } else if stream.pending() > kind.limit() {
                return Err(cannot_read(path, kind, &std::io::ErrorKind::FileTooLarge.into()));
            }
        }
        match stream.finish() {
            Rest::LastPart(reading) => Ok(boards(reading?, console)),
            Rest::Whole(bytes) => {
                let source = decode_source(path, bytes)?;
                let games = console.load(|loader| loader.games_in(&source, path, hint))?;
                Ok(games.into_iter().map(Game::into_board).collect())
            }
        }
    }
}

fn boards(reading: Reading, console: &mut Console) -> Vec<Board> {
    reading.warnings.into_iter().for_each(|warning| console.warn(warning));
    reading.boards
}
