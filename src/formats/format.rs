//! The table of formats.

use crate::diagnostic::{Code, Diagnostic};

/// What can be done with a format.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ability {
    Read,
    Write,
    /// Several puzzles are written to one file.
    Collect,
}

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident $name:literal [$($ability:ident)*])*) => {
        /// A way of writing a board down.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Format { $($(#[$doc])* $variant),* }

        impl Format {
            pub(crate) const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// It is the extension of its files too.
            pub(crate) const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            const fn abilities(self) -> &'static [Ability] {
                match self { $(Self::$variant => &[$(Ability::$ability),*]),* }
            }
        }
    };
}

formats! {
    Tuple "tuple" [Read Write Collect]
    Grid "grid" [Read Write Collect]
    /// The rows alone, with no signs and no notes.
    Rows "rows" [Write]
    Result "result" [Read Write]
    Csv "csv" [Read Write]
    Prolog "prolog" [Read Write]
    Ice "ice" [Read]
    Sokoban "sokoban" [Read Write Collect]
    Line "line" [Read Write Collect]
    Unequal "unequal" [Read Write Collect]
    Lists "lists" [Read]
    Fpuzzles "fpuzzles" [Read Write Collect]
    /// As much of an f-puzzles puzzle as pz can read.
    Partial "partial" [Read]
    Json "json" [Read Write]
    Svg "svg" [Write]
    /// A page to play and print. `page/` writes it.
    Html "html" [Read Write Collect]
    /// A script that rebuilds a game. The layers that know games run it and write it.
    Script "pz" [Write]
}

impl Format {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format to write to a file with this extension, given without its dot.
    pub(crate) fn for_extension(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "scm" | "gts" => Self::Tuple,
            "xsb" | "sok" => Self::Sokoban,
            "htm" => Self::Html,
            "solution" => Self::Result,
            other => Self::named(other).unwrap_or(Self::Grid),
        }
    }

    /// The names of the formats that have an ability, such as [`Self::is_readable`].
    pub(crate) fn names(is_able: fn(Self) -> bool) -> Vec<&'static str> {
        Self::ALL.into_iter().filter(|&format| is_able(format)).map(Self::name).collect()
    }

    /// The error that a board can't be `verb`, which is "read" or "written", in this format.
    pub(crate) fn unfit_for(self, verb: &str, is_able: fn(Self) -> bool) -> Diagnostic {
        let message = format!("a board can't be {verb} as `{}`", self.name());
        let help = format!("choose one of: {}", Self::names(is_able).join(", "));
        Diagnostic::new(Code::UnknownFormat, message).help(help)
    }

    pub(crate) fn is_readable(self) -> bool {
        self.abilities().contains(&Ability::Read)
    }

    pub(crate) fn is_writable(self) -> bool {
        self.abilities().contains(&Ability::Write)
    }

    pub(crate) fn holds_collections(self) -> bool {
        self.abilities().contains(&Ability::Collect)
    }
}
