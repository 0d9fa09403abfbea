//! Rectangles, for drawing and for placing labels where they overlap least.

/// An upright rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub centre: (i32, i32),
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub(crate) const fn square(centre: (i32, i32), side: i32) -> Self {
        Self { centre, width: side, height: side }
    }

    /// How much of it the other covers.
    pub(crate) fn overlap(&self, other: &Self) -> i32 {
        let shared = |a: i32, b: i32, apart: i32| (a.midpoint(b) - apart.abs()).clamp(0, a.min(b));
        shared(self.width, other.width, self.centre.0 - other.centre.0)
            * shared(self.height, other.height, self.centre.1 - other.centre.1)
    }

    /// An element whose corners have this radius.
    pub(crate) fn draw(&self, radius: i32, style: &str) -> String {
        let Self { centre: (x, y), width, height } = *self;
        let (x, y) = (x - width / 2, y - height / 2);
        format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"{style}/>"#)
    }
}
