//! Cached facts about a list or a map: its depth, its hash, and whether it holds a function.
//! A value that is cheap to build (`x = [x, x]` in a loop) can be too large to walk, so no shared
//! part may be walked twice.

use std::cell::Cell;
use std::num::NonZeroU32;

use super::Value;
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Meter;
use crate::runtime::Result;
use crate::syntax::MAX_NESTING;

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    /// No part nests deeper than this. It may be too high after a deep part is replaced.
    inner_depth: Cell<u8>,
    /// It is known to hold no function, at any depth.
    is_data: Cell<bool>,
    hash: Cell<Option<NonZeroU32>>,
}

impl Summary {
    /// Notes that a part is about to be written, and may nest `depth` deep.
    #[inline]
    pub(crate) fn touch(&mut self, depth: usize) {
        self.inner_depth.update(|known| known.max(depth as u8));
        self.is_data.set(false);
        self.hash.set(None);
    }

    /// The summary for a slice or a subset of these contents.
    pub(crate) fn of_part(&self) -> Self {
        Self { hash: Cell::new(None), ..self.clone() }
    }

    #[inline]
    pub(crate) fn hash_or(&self, compute: impl FnOnce() -> Result<u64>) -> Result<u32> {
        let hash = match self.hash.get() {
            Some(known) => known,
            None => NonZeroU32::new(compute()? as u32).unwrap_or(NonZeroU32::MIN),
        };
        self.hash.set(Some(hash));
        Ok(hash.get())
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

    /// Refuses a value that is or holds a function, as one that can't do `action`.
    pub fn check_data(&self, action: &str, meter: &mut Meter<'_>) -> Result {
        let Some(summary) = self.summary().filter(|summary| !summary.is_data.get()) else {
            return if let Self::Function(it) = self { Err(it.cannot(action)) } else { Ok(()) };
        };
        let mut check = |part: &Self| meter.charge(1).and_then(|()| part.check_data(action, meter));
        match self {
            Self::List(list) => list.iter().try_for_each(check)?,
            Self::Map(map) => map.entries().try_for_each(|(_, value)| check(value))?,
            _ => {}
        }
        summary.is_data.set(true);
        Ok(())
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
            Self::List(list) if room > 0 => Box::new(list.held().iter()),
            Self::Map(map) if room > 0 => {
                Box::new(map.entries().flat_map(|(key, value)| [key, value]))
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
