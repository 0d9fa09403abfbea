/// A way of writing a board down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Tuple,
    Grid,
    Result,
    Csv,
    Prolog,
    Ice,
    Line,
    Unequal,
    Lists,
    Fpuzzles,
    Json,
    Svg,
    /// A page to play and print. `page/` writes it.
    Html,
    /// A script that rebuilds a game. The layers that know games run it and write it.
    Script,
}

impl Format {
    pub(crate) const ALL: [Self; 14] = [
        Self::Tuple,
        Self::Grid,
        Self::Result,
        Self::Csv,
        Self::Prolog,
        Self::Ice,
        Self::Line,
        Self::Unequal,
        Self::Lists,
        Self::Fpuzzles,
        Self::Json,
        Self::Svg,
        Self::Html,
        Self::Script,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Tuple => "tuple",
            Self::Grid => "grid",
            Self::Result => "result",
            Self::Csv => "csv",
            Self::Prolog => "prolog",
            Self::Ice => "ice",
            Self::Line => "line",
            Self::Unequal => "unequal",
            Self::Lists => "lists",
            Self::Fpuzzles => "fpuzzles",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Html => "html",
            Self::Script => "pz",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format to write to a file with this extension, given without its dot.
    pub(crate) fn for_extension(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "scm" | "gts" => Self::Tuple,
            "htm" => Self::Html,
            "solution" => Self::Result,
            other => Self::named(other).unwrap_or(Self::Grid),
        }
    }

    /// Whether [`read`](super::read) takes it.
    pub(crate) const fn is_readable(self) -> bool {
        !matches!(self, Self::Svg | Self::Script)
    }

    /// Whether `where` and notes may stand under its puzzles.
    pub(crate) const fn takes_notes(self) -> bool {
        matches!(
            self,
            Self::Grid | Self::Csv | Self::Ice | Self::Lists | Self::Line | Self::Unequal
        )
    }

    /// Whether several puzzles are written to one file.
    pub(crate) const fn holds_collections(self) -> bool {
        matches!(
            self,
            Self::Grid | Self::Tuple | Self::Line | Self::Unequal | Self::Fpuzzles | Self::Html
        )
    }

    /// Whether a game can be saved in it.
    pub(crate) const fn is_writable(self) -> bool {
        !matches!(self, Self::Lists | Self::Ice)
    }
}
