//! The table of error and warning codes, each with its line for the manual.

macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal)*) => {
        /// The name of each error and warning. Scripts match on these, so renaming one breaks them.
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
    // Found before a script runs
    Syntax "syntax" "The script is not valid pz."
    Unclosed "unclosed" "A string, a bracket or a block is opened and never closed."
    UnknownName "unknown-name" "No variable has this name here."
    UnknownFunction "unknown-function" "No function has this name."
    UnknownCommand "unknown-command" "No command has this name."
    DuplicateName "duplicate-name" "A function, a parameter or an imported name is defined twice."
    BadArguments "bad-arguments" "A command or a function is given too few, too many or unknown arguments."
    BadAssignment "bad-assignment" "The left side of `=` can't be assigned to."
    Misplaced "misplaced" "Something is used where it can't work, such as `break` outside a loop."
    UnusedValue "unused-value" "An expression's value is not used, perhaps because `print` or `expect` is missing."
    ImportCycle "import-cycle" "Files import each other in a cycle."

    // Values
    UnsetVariable "unset-variable" "A variable is used before its `let` has run."
    WrongKind "wrong-kind" "A value is of the wrong kind, such as a string where an integer is needed."
    BadValue "bad-value" "A value is of the right kind, but not one of those allowed."
    BadIndex "bad-index" "An index lies outside its list or string."
    MissingKey "missing-key" "A map has no such key."
    Overflow "overflow" "A number does not fit in 64 bits."
    DivisionByZero "division-by-zero" "Something is divided by zero."
    Failed "failed" "The script called `fail`."

    // Games
    NoBoard "no-board" "No board has been loaded yet."
    AbsentPlayer "absent-player" "The maze has no such player."
    FrozenPlayer "frozen-player" "The maze's mode is `alone`, and this is not the player who moves."
    CustomMaze "custom-maze" "A course function is given a maze with tiles, thin walls or rules of its own."
    OffBoard "off-board" "A cell or a space is not on the board."
    BadEdit "bad-edit" "An edit would overwrite the only goal or a player that the maze needs, leave a portal without its other end, or put a sign or a wall between cells that do not touch."
    NothingToUndo "nothing-to-undo" "`undo` is asked for more steps than were taken."
    NothingToRedo "nothing-to-redo" "`redo` is asked for more steps than were undone."
    Unsolvable "unsolvable" "The puzzle has no solution."
    ManySolutions "many-solutions" "The puzzle has several solutions where one is needed, as for `difficulty()`."
    OutOfMemory "out-of-memory" "A search reached `--max-memory`, or a script reached `--max-script-memory`."
    UnmetRequest "unmet-request" "A generator found no puzzle that meets the request."

    // Tests, and the end of a run
    ExpectFailed "expect-failed" "An `expect` failed."
    Timeout "timeout" "The time that `--timeout` allows ran out."
    Interrupted "interrupted" "Ctrl-C stopped the run."
    Quit "quit" "`quit` ended a file under `pz test` before its last statement, or with a status other than 0."
    Usage "usage" "The command line asks for something that can't be done."

    // Files
    CannotRead "cannot-read" "A file is missing, or can't be read."
    CannotWrite "cannot-write" "A file can't be written. Its old content is kept."
    CannotRun "cannot-run" "The program that `run` names is missing, hangs or prints too much, or this script may not start one."
    ManyPuzzles "many-puzzles" "A file holds several puzzles where one is needed."

    // Puzzle files
    NotText "not-text" "A file is not text in any encoding that pz reads."
    NoPuzzle "no-puzzle" "A file or a string holds no puzzle."
    UnknownFormat "unknown-format" "The text, or the name after `as`, is not a format that pz reads or writes."
    BadFile "bad-file" "A file does not follow its format."
    BadRow "bad-row" "A row is too short or too long, or there are too few or too many rows."
    BadSymbol "bad-symbol" "A board holds a character or a value that has no meaning there."
    BadSigns "bad-signs" "A sign table has the wrong shape, or a sign is not between two cells."
    BadFence "bad-fence" "A maze that is drawn with `+`, `-` and `|` to show thin walls has a gap in its frame, or a mark out of place."
    BadMove "bad-move" "A move is not written as a move of this game."
    BadNote "bad-note" "A line under `where` is not a valid note, or a note does not fit its board."
    BadClue "bad-clue" "A clue's kind is unknown, or its numbers or cells do not fit that kind or the grid."
    DuplicatePiece "duplicate-piece" "A maze has the same player twice, or has two goals and no notes."
    NoPlayer "no-player" "A maze has no player."
    AmbiguousPuzzle "ambiguous-puzzle" "The text could be either of two puzzles; say which with `as`."
    NewerFormat "newer-format" "A JSON file was written by a later release of pz."
    LossyFormat "lossy-format" "The format can't hold all of the puzzle."
    WrongGame "wrong-game" "A maze is needed and this is a sudoku, or the other way round."
    Limit "limit" "Something is larger, longer or deeper than pz allows."

    // Warnings
    WrappedRange "wrapped-range" "Warning: `[1..4]` is a list of one range, where the range `1..4` was probably meant."
    ScratchText "scratch-text" "Warning: text beside a puzzle was left unread, such as notes after a tuple, a solution or saved progress."
    PastedText "pasted-text" "Warning: quotes, dashes or spaces from a PDF were repaired."
    MoveOutOfRange "move-out-of-range" "Warning: a move in a file has a space or a value that is out of range."
    MissingMoves "missing-moves" "Warning: a maze's moves belong in a separate file, which is missing from the maze's folder."
    IdleReaction "idle-reaction" "Warning: a maze has a rule that can never take effect."
    ClashingGivens "clashing-givens" "Warning: the values in a loaded grid already break a rule."
}

impl Code {
    pub const fn is_warning(self) -> bool {
        matches!(
            self,
            Self::WrappedRange
                | Self::ScratchText
                | Self::PastedText
                | Self::IdleReaction
                | Self::MoveOutOfRange
                | Self::MissingMoves
                | Self::ClashingGivens
        )
    }
}
