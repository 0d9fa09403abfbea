//! The choices for `signs:`.

use crate::rules::{Cell, Shape};

/// Which neighbours have a sign between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signs {
    All,
    /// Those in one box.
    Boxes,
    /// So few that none can be removed.
    Few,
    None,
}

impl Signs {
    pub(crate) const ALL: [Self; 4] = [Self::All, Self::Boxes, Self::Few, Self::None];

    pub(crate) const fn name(self) -> &'static str {
        ["all", "boxes", "few", "none"][self as usize]
    }

    /// Whether a sign may stand between these neighbours.
    pub(super) fn allows(self, shape: Shape, a: Cell, b: Cell) -> bool {
        match self {
            Self::All | Self::Few => true,
            Self::Boxes => shape.share_a_box(a, b),
            Self::None => false,
        }
    }
}
