//! Reads a long file in blocks, so that `pz solve` need not hold all of it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::{Disk, ReadResult};

/// Small enough for a block's boards to stay in the processor's cache until they are solved.
const BLOCK_SIZE: usize = 128 << 10;
const LARGEST_READ_WHOLE: u64 = 1 << 20;

/// A file that another thread reads, one block ahead.
pub(crate) struct Blocks {
    disk: Disk,
    blocks: Receiver<ReadResult>,
}

impl Disk {
    /// `None` for a small or missing file, which is better read whole.
    pub(crate) fn into_blocks(self, path: &Path) -> Option<Blocks> {
        let is_long = |about: fs::Metadata| {
            if about.is_file() { about.len() > LARGEST_READ_WHOLE } else { !about.is_dir() }
        };
        let is_stdin = path == Path::new("-");
        if !is_stdin && !fs::metadata(path).is_ok_and(is_long) {
            return None;
        }
        let (path, (sender, blocks)) = (path.to_owned(), mpsc::sync_channel(1));
        let read = move || {
            let sent = if is_stdin {
                send_all(io::stdin(), &sender)
            } else {
                File::open(path).and_then(|file| send_all(file, &sender))
            };
            sent.or_else(|cause| sender.send(Err(cause))).ok()
        };
        std::thread::Builder::new().spawn(read).ok()?;
        Some(Blocks { disk: self, blocks })
    }
}

impl Iterator for Blocks {
    type Item = ReadResult;

    fn next(&mut self) -> Option<ReadResult> {
        self.disk.receive(&self.blocks)
    }
}

/// Ends early once nobody takes the blocks.
fn send_all(mut reader: impl Read, sender: &SyncSender<ReadResult>) -> io::Result<()> {
    loop {
        let mut block = Vec::with_capacity(BLOCK_SIZE);
        let length = reader.by_ref().take(BLOCK_SIZE as u64).read_to_end(&mut block)?;
        // A terminal ends its input just once, so it must not be read again.
        if sender.send(Ok(block)).is_err() || length < BLOCK_SIZE {
            return Ok(());
        }
    }
}
