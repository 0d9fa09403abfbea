macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal)*) => {
        /// The lasting name of each error and warning. Scripts match on these: never rename one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// One line for the manual.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }
        }
    };
}

codes! {
    // Puzzle files
    NotText "not-text" "A file is not text in any encoding that pz reads."
    NoPuzzle "no-puzzle" "A file or a string holds no puzzle."
    UnknownFormat "unknown-format" "The text, or the name after `as`, is no format that pz reads or writes."
    BadFile "bad-file" "A file breaks the layout of its format."
    BadRow "bad-row" "A row is too short or too long, or there are too few or too many rows."
    BadSymbol "bad-symbol" "A board holds a character or a value that has no meaning there."
    BadSigns "bad-signs" "A sign table has the wrong shape, or a sign stands between no two cells."
    BadMove "bad-move" "A move is not written as a move of this game."
    DuplicatePiece "duplicate-piece" "A maze has two goals, or one player twice."
    NoPlayer "no-player" "A maze has no player."
    AmbiguousPuzzle "ambiguous-puzzle" "The text could be either of two puzzles; say which with `as`."
    NewerFormat "newer-format" "A JSON file was written by a later release of pz."
    LossyFormat "lossy-format" "The format can't hold all of the puzzle."
    WrongGame "wrong-game" "A maze is needed and this is a sudoku, or the other way round."
    Limit "limit" "Something is larger, longer or deeper than pz allows."

    // Warnings
    ScratchText "scratch-text" "Warning: text after a tuple was left unread."
    PastedText "pasted-text" "Warning: quotes, dashes or spaces from a PDF were repaired."
    MoveOutOfRange "move-out-of-range" "Warning: a file's move names no space or no value of its grid."
    ClashingGivens "clashing-givens" "Warning: the values in a loaded grid already break a rule."
}

impl Code {
    pub const fn is_warning(self) -> bool {
        matches!(
            self,
            Self::ScratchText | Self::PastedText | Self::MoveOutOfRange | Self::ClashingGivens
        )
    }
}
