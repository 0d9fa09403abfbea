use crate::meter::Stopped;

/// Why a generator made no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unmet {
    Stopped(Stopped),
    /// A phrase that names the nearest puzzle found, or says why there can be none.
    Nearest(String),
}

impl From<Stopped> for Unmet {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}
