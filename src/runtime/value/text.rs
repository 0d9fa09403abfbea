use std::cell::Cell;

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

/// A string that is counted and indexed by character.
#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    char_count: usize,
    /// The character last looked up and its byte, so that indexing along a string is linear.
    bookmark: Cell<(u32, u32)>,
}

impl Text {
    pub const MAX_BYTES: usize = 256 << 20;

    pub fn new(string: String) -> Self {
        Self { char_count: string.chars().count(), string, bookmark: Cell::default() }
    }

    pub fn check_len(bytes: u64) -> Result {
        if bytes <= Self::MAX_BYTES as u64 {
            return Ok(());
        }
        Err(Diagnostic::new(Code::Limit, "this string would pass the limit of 256 MiB"))
    }

    pub const fn char_count(&self) -> usize {
        self.char_count
    }

    pub fn append(&mut self, more: &Self) {
        self.string += &more.string;
        self.char_count += more.char_count;
    }

    /// The characters from `start` up to `end`, counted from 0.
    pub fn chars_between(&self, start: usize, end: usize) -> &str {
        &self.string[self.byte_of(start)..self.byte_of(end)]
    }

    fn byte_of(&self, wanted: usize) -> usize {
        if self.char_count == self.string.len() {
            return wanted;
        }
        let (marked, byte) = self.bookmark.get();
        let starts =
            [(0, 0), (marked as usize, byte as usize), (self.char_count, self.string.len())];
        let (from, byte) =
            starts.into_iter().min_by_key(|(from, _)| from.abs_diff(wanted)).unwrap_or_default();
        let byte = if wanted >= from {
            byte + self.string[byte..]
                .chars()
                .take(wanted - from)
                .map(char::len_utf8)
                .sum::<usize>()
        } else {
            byte - self.string[..byte]
                .chars()
                .rev()
                .take(from - wanted)
                .map(char::len_utf8)
                .sum::<usize>()
        };
        self.bookmark.set((wanted as u32, byte as u32));
        byte
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}
