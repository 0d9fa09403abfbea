//! What a list or map remembers of its contents. Parts are shared, so a value that is cheap to
//! build (`x = [x, x]` in a loop) can be too large to walk: nothing here walks a part twice.

use std::cell::Cell;
use std::num::NonZeroU32;

use super::Value;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;
use crate::syntax::MAX_NESTING;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// No part nests deeper than this. It may be too high after a deep part is replaced.
    inner_depth: Cell<u8>,
    hash: Cell<Option<NonZeroU32>>,
}

impl Summary {
    /// Notes that a part is about to be written, and may nest `depth` deep.
    #[inline]
    pub fn touch(&mut self, depth: usize) {
        self.inner_depth.update(|known| known.max(depth as u8));
        self.hash.set(None);
    }

    pub fn hash_or(&self, compute: impl FnOnce() -> u64) -> u32 {
        let hash = self
            .hash
            .get()
            .unwrap_or_else(|| NonZeroU32::new(compute() as u32).unwrap_or(NonZeroU32::MIN));
        self.hash.set(Some(hash));
        hash.get()
    }
}

impl Value {
    fn summary(&self) -> Option<&Summary> {
        match self {
            Self::List(list) => Some(&list.summary),
            Self::Map(map) => Some(&map.summary),
            _ => None,
        }
    }

    /// At least as many levels as this value nests.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        match self.summary() {
            Some(summary) => usize::from(summary.inner_depth.get()) + 1,
            None => matches!(self, Self::Range(_)).into(),
        }
    }

    /// This value's depth, if it may be stored inside `levels` of lists and maps. Holding the limit
    /// here lets every walk over a value, its destructor too, recurse freely.
    #[inline]
    pub(super) fn depth_inside(&self, levels: usize) -> Result<usize> {
        if MAX_NESTING
            .checked_sub(levels)
            .is_some_and(|room| self.depth() <= room || self.really_fits(room))
        {
            return Ok(self.depth());
        }
        Err(nested_too_deep())
    }

    /// Looks inside, and corrects the depths that were too high.
    fn really_fits(&self, room: usize) -> bool {
        let parts: Box<dyn Iterator<Item = &Self>> = match self {
            Self::List(list) if room > 0 => Box::new(list.iter()),
            Self::Map(map) if room > 0 => {
                Box::new(map.entries().iter().flat_map(|(key, value)| [key, value]))
            }
            _ => return false,
        };
        let mut deepest = 0;
        for part in parts {
            if part.depth() >= room && !part.really_fits(room - 1) {
                return false;
            }
            deepest = deepest.max(part.depth());
        }
        self.summary().inspect(|summary| summary.inner_depth.set(deepest as u8)).is_some()
    }
}

#[cold]
fn nested_too_deep() -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        format!("this value would be nested more than {MAX_NESTING} levels deep"),
    )
    .help("to add an item to a list, write `xs += [x]`")
}
