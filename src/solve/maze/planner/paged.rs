use super::rink::{Rink, Spot};
use crate::meter::{Meter, Stopped};

/// A value for every spot, with memory only for the parts of the rink where one was set.
pub(crate) struct Paged<T> {
    pages: Vec<Vec<T>>,
    blank: T,
}

const PAGE: usize = 256;

impl<T: Copy> Paged<T> {
    pub(crate) fn new(rink: &Rink, blank: T, meter: &mut Meter) -> Result<Self, Stopped> {
        Ok(Self { pages: meter.filled(rink.len().div_ceil(PAGE), Vec::new())?, blank })
    }

    /// Changes the value of every spot, set or not.
    pub(crate) fn update(&mut self, change: impl FnMut(&mut T)) {
        self.pages.iter_mut().flatten().chain([&mut self.blank]).for_each(change);
    }

    #[inline]
    pub(crate) fn get(&self, spot: Spot) -> &T {
        self.pages[spot as usize / PAGE].get(spot as usize % PAGE).unwrap_or(&self.blank)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, spot: Spot, meter: &mut Meter) -> Result<&mut T, Stopped> {
        let page = &mut self.pages[spot as usize / PAGE];
        if page.is_empty() {
            *page = meter.filled(PAGE, self.blank)?;
        }
        Ok(&mut page[spot as usize % PAGE])
    }
}
