//! Strings: UTF-8, with a sparse index of characters. Long slices and longer copies share bytes.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::overlay::{self, CowOverlay, Patchable};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::memory;
use crate::runtime::Result;

/// A string that is counted and indexed by character.
#[derive(Clone, Debug, Default)]
pub struct Text {
    storage: TextStorage,
    char_count: u32,
    /// Where every `STRIDE`th character starts, as far as anyone has looked. ASCII needs none.
    marks: OnceCell<Box<RefCell<Vec<u32>>>>,
}

#[derive(Clone, Debug)]
enum TextStorage {
    Own(String),
    /// A long slice shares the bytes of a string that owns them, all but so many at each end.
    Part {
        whole: Rc<Text>,
        before: u32,
        after: u32,
    },
    Overlay(Box<CowOverlay<Text>>),
}

#[derive(Default)]
pub(super) struct TextPatch {
    added: String,
    /// Text to put first. A patch with any holds nothing else, and is never read through.
    front: String,
}

impl Default for TextStorage {
    fn default() -> Self {
        Self::Own(String::new())
    }
}

impl Text {
    pub const MAX_BYTES: usize = 256 << 20;
    /// A shorter slice is quicker to copy than to share.
    const MIN_SHARED: usize = 256;
    const STRIDE: usize = 32;

    pub fn new(string: String) -> Self {
        let char_count = string.chars().count() as u32;
        Self { storage: TextStorage::Own(string), char_count, marks: OnceCell::new() }
    }

    pub fn check_len(bytes: u64) -> Result {
        if bytes <= Self::MAX_BYTES as u64 {
            return Ok(());
        }
        Err(Diagnostic::new(Code::Limit, "this string would pass the limit of 256 MiB"))
    }

    /// Ask before building a string of this length.
    pub fn afford(bytes: u64) -> Result {
        Self::check_len(bytes)?;
        memory::afford(bytes as usize)
    }

    /// Its bytes. Unlike the `str` that it derefs to, this merges no overlay.
    #[inline]
    pub fn len(&self) -> usize {
        let patched = |base: &Self, patch: &TextPatch| base.len() + patch.added.len();
        self.overlay().and_then(|it| it.peek(patched)).unwrap_or_else(|| str::len(self))
    }

    pub const fn char_count(&self) -> usize {
        self.char_count as usize
    }

    pub fn append(&mut self, more: &str) -> Result {
        Self::check_len((self.len() + more.len()) as u64)?;
        self.string(more.len())?.push_str(more);
        self.char_count += more.chars().count() as u32;
        Ok(())
    }

    /// `front + self`.
    pub(super) fn with_front(self: &Rc<Self>, front: &Self) -> Result<Self> {
        Self::check_len((front.len() + self.len()) as u64)?;
        let patch = TextPatch { front: front.to_string(), added: String::new() };
        Ok(Self { char_count: front.char_count + self.char_count, ..overlay::patched(self, patch) })
    }

    /// Makes this a slice with spare room before it, so that a run of these takes linear time.
    fn prepend(&mut self, front: &str) {
        self.marks.take();
        if let TextStorage::Part { whole, before, .. } = &mut self.storage
            && let Some(start) = (*before as usize).checked_sub(front.len())
            && let Some(Self { storage: TextStorage::Own(string), .. }) = Rc::get_mut(whole)
            && string.is_char_boundary(start)
        {
            string.replace_range(start..*before as usize, front);
            *before = start as u32;
            return;
        }
        let room = self.len() / 4;
        let whole = Rc::new(Self::new([&" ".repeat(room), front, self].concat()));
        self.storage = TextStorage::Part { whole, before: room as u32, after: 0 };
    }

    /// The string to append to, with room for `more` bytes.
    fn string(&mut self, more: usize) -> Result<&mut String> {
        if self.shares_contents() {
            *self = Self::new(self.to_string());
        }
        match &mut self.storage {
            TextStorage::Own(string) => {
                if string.capacity() - string.len() < more {
                    memory::afford(more.max(string.capacity()))?;
                    string.try_reserve(more).map_err(|_| memory::out_of_memory())?;
                }
                Ok(string)
            }
            TextStorage::Overlay(overlay) => {
                memory::afford(more).map(|()| &mut overlay.edit().1.added)
            }
            // The whole's `char_count` goes stale here. Only slices hold it, and they never read that.
            TextStorage::Part { whole, after, .. } => {
                let string = Rc::make_mut(whole).string(more)?;
                string.truncate(string.len() - std::mem::take(after) as usize);
                Ok(string)
            }
        }
    }

    /// The characters from `start` up to `end`, counted from 0, shared as a list's slice is.
    pub(super) fn slice(self: &Rc<Self>, start: usize, end: usize) -> Self {
        let (whole, offset) = match &self.storage {
            TextStorage::Own(_) => (self, 0),
            TextStorage::Overlay(_) => return overlay::flattened(self).slice(start, end),
            TextStorage::Part { whole, before, .. } => (whole, *before as usize),
        };
        let bytes = self.byte_of(start)..self.byte_of(end);
        if bytes.len() < Self::MIN_SHARED.max(whole.len() / 2) {
            return Self::new(self[bytes].into());
        }
        let (before, after) = (offset + bytes.start, whole.len() - offset - bytes.end);
        let storage = TextStorage::Part {
            whole: Rc::clone(whole),
            before: before as u32,
            after: after as u32,
        };
        Self { storage, char_count: (end - start) as u32, ..Self::default() }
    }

    fn byte_of(&self, index: usize) -> usize {
        let bytes_of = |from: usize, count| -> usize {
            self[from..].chars().take(count).map(char::len_utf8).sum()
        };
        let to_end = self.char_count() - index;
        if self.char_count() == self.len() {
            index
        } else if index < Self::STRIDE {
            bytes_of(0, index)
        } else if to_end < Self::STRIDE {
            self.len() - self.chars().rev().take(to_end).map(char::len_utf8).sum::<usize>()
        } else {
            let mut marks = self.marks.get_or_init(|| Box::new(vec![0].into())).borrow_mut();
            while marks.len() <= index / Self::STRIDE {
                let last = marks[marks.len() - 1];
                marks.push(last + bytes_of(last as usize, Self::STRIDE) as u32);
            }
            let mark = marks[index / Self::STRIDE] as usize;
            mark + bytes_of(mark, index % Self::STRIDE)
        }
    }
}

impl Patchable for Text {
    type Patch = TextPatch;

    fn weight(&self) -> usize {
        self.len() / size_of::<super::Value>()
    }

    #[inline]
    fn shares_contents(&self) -> bool {
        matches!(&self.storage, TextStorage::Part { whole, .. } if Rc::strong_count(whole) > 1)
    }

    #[inline]
    fn overlay(&self) -> Option<&CowOverlay<Self>> {
        if let TextStorage::Overlay(overlay) = &self.storage { Some(overlay) } else { None }
    }

    fn with_overlay(&self, overlay: Box<CowOverlay<Self>>) -> Self {
        Self {
            storage: TextStorage::Overlay(overlay),
            char_count: self.char_count,
            ..Self::default()
        }
    }

    fn apply(&mut self, TextPatch { added, front }: TextPatch) {
        if front.is_empty() {
            self.string(0).expect("no room is asked for").push_str(&added);
        } else {
            self.prepend(&front);
        }
        self.char_count += (added.chars().count() + front.chars().count()) as u32;
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.storage {
            TextStorage::Own(string) => string,
            TextStorage::Overlay(overlay) => overlay.merged(),
            TextStorage::Part { whole, before, after } => {
                &whole[*before as usize..whole.len() - *after as usize]
            }
        }
    }
}
