//! What `pz test` was asked to do.

use std::time::Duration;

use super::results::TOP_LEVEL;
use crate::runtime::{Host, Settings};

/// Lends out the user's terminal, to one file's thread at a time.
pub(crate) type ConsoleLender<'a> = &'a (dyn Fn(&mut dyn FnMut(&mut dyn Host)) + Sync);

#[derive(Clone)]
pub(crate) struct TestOptions<'a> {
    pub settings: Settings,
    pub timeout: Option<Duration>,
    pub selection: Selection,
    pub only_list: bool,
    pub fail_fast: bool,
    pub bless: bool,
    pub with_console: ConsoleLender<'a>,
}

/// Which of a file's tests to run. A list that is empty leaves none out.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// A test's name must hold one of these,
    pub filters: Vec<String>,
    /// and be one of these.
    pub names: Vec<String>,
}

impl Selection {
    pub(super) const fn is_everything(&self) -> bool {
        self.filters.is_empty() && self.names.is_empty()
    }

    pub(super) fn includes(&self, name: &str) -> bool {
        let holds = |filter: &String| name.contains(filter) && name != TOP_LEVEL;
        (self.filters.is_empty() || self.filters.iter().any(holds))
            && (self.names.is_empty() || self.names.iter().any(|it| it == name))
    }
}
