//! The journal's list of steps, stored as a stack of shared segments (a "spaghetti stack"). A copy
//! shares them all, and adds its own steps in a new one, so a test's copy of a long game is cheap.

use std::ops::{Index, Range};
use std::rc::Rc;

use super::Step;

/// A shared segment of fewer steps is copied, so that segments stay few.
const SHORTEST_SEGMENT: usize = 32;

/// The steps that stand, oldest first. Undone steps are stored after them, until the next `push`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steps {
    /// Each with the index of its first step. A segment's steps end where the next one's begin.
    segments: Vec<(usize, Rc<Vec<Step>>)>,
    pub(super) done: usize,
    /// With the undone ones.
    pub(super) stored: usize,
}

impl Steps {
    pub(crate) const fn len(&self) -> usize {
        self.done
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.done == 0
    }

    pub(crate) fn last(&self) -> Option<&Step> {
        self.iter().next_back()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.range(0..self.done)
    }

    pub(crate) fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Step> {
        range.map(|index| &self[index])
    }

    /// The indexes in a range whose steps no restart in it took back, the latest first.
    pub(crate) fn in_effect(&self, mut range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            loop {
                let index = range.next_back()?;
                let Step::Restart { kept } = self[index] else { return Some(index) };
                range.end = kept;
            }
        })
    }

    pub(super) fn forget_undone(&mut self) {
        self.stored = self.done;
        while self.segments.pop_if(|(start, _)| *start > self.done).is_some() {}
    }

    /// Undone steps must have been forgotten.
    #[inline(always)]
    pub(super) fn push(&mut self, step: Step) {
        let index = self.done;
        (self.done, self.stored) = (index + 1, index + 1);
        if let Some((start, segment)) = self.segments.last_mut()
            && let Some(own) = Rc::get_mut(segment).filter(|own| *start + own.len() == index)
        {
            return own.push(step);
        }
        self.unshare(index).push(step);
    }

    /// Makes the last segment one that no copy shares, and that ends just before `index`.
    #[cold]
    fn unshare(&mut self, index: usize) -> &mut Vec<Step> {
        match self.segments.last_mut() {
            Some((_, own)) if Rc::strong_count(own) == 1 => {}
            Some((start, shared)) if index - *start < SHORTEST_SEGMENT => {
                *shared = Rc::new(shared[..index - *start].to_vec());
            }
            _ => self.segments.push((index, Rc::default())),
        }
        let last = self.segments.len() - 1;
        let (start, segment) = &mut self.segments[last];
        let own = Rc::make_mut(segment);
        own.truncate(index - *start);
        own
    }
}

/// An index past `len` gives an undone step.
impl Index<usize> for Steps {
    type Output = Step;

    #[inline]
    fn index(&self, index: usize) -> &Step {
        let (start, segment) = match self.segments.last() {
            Some(last) if last.0 <= index => last,
            _ => &self.segments[self.segments.partition_point(|&(start, _)| start <= index) - 1],
        };
        &segment[index - start]
    }
}
