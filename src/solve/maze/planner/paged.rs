//! A sparse array over a maze's cells, whose pages are allocated when they are first written.

use super::slide_table::{CellIndex, SlideTable};
use crate::meter::{Meter, Stopped};

/// A value for every cell. A short search of a huge maze touches few of its pages.
pub(crate) struct PagedArray<T> {
    pages: Vec<Vec<T>>,
    blank: T,
}

const PAGE: usize = 256;

impl<T: Copy> PagedArray<T> {
    pub(crate) fn new(table: &SlideTable, blank: T, meter: &mut Meter) -> Result<Self, Stopped> {
        Ok(Self { pages: meter.filled(table.len().div_ceil(PAGE), Vec::new())?, blank })
    }

    /// Changes the value of every cell, set or not.
    pub(crate) fn update(&mut self, change: impl FnMut(&mut T)) {
        self.pages.iter_mut().flatten().chain([&mut self.blank]).for_each(change);
    }

    #[inline]
    pub(crate) fn get(&self, cell: CellIndex) -> &T {
        self.pages[cell as usize / PAGE].get(cell as usize % PAGE).unwrap_or(&self.blank)
    }

    #[inline]
    pub(crate) fn get_mut(
        &mut self,
        cell: CellIndex,
        meter: &mut Meter,
    ) -> Result<&mut T, Stopped> {
        let page = &mut self.pages[cell as usize / PAGE];
        if page.is_empty() {
            *page = meter.filled(PAGE, self.blank)?;
        }
        Ok(&mut page[cell as usize % PAGE])
    }
}
