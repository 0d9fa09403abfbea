//! What each character could be in a drawing, and which game a drawing's characters show.

use super::Slice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Space,
    /// A quote, a comma or a semicolon.
    Separator,
    /// A vertical line between boxes.
    Bar,
    /// A corner or crossing of the lines between boxes, such as `+` or `┼`.
    Joint,
    Dash,
    /// `.`, `_` or `·`.
    Dot,
    /// `*` or `?`, which mark the empty cells of a grid that has no other mark for them.
    Wild,
    Zero,
    Digit,
    Cross,
    Hash,
    Goal,
    /// The `S` of an ice map.
    Start,
    /// The `F` of an ice map, which is also the value 15.
    Finish,
    /// Another letter that can be a value above 9.
    UpperValue,
    LowerValue,
    SignAcross,
    SignDown,
    Other,
}

impl Class {
    /// Looking up is several times faster than matching, on rows with no pattern to predict.
    const ASCII: [Self; 128] = {
        let mut table = [Self::Other; 128];
        let mut code = 0;
        while code < table.len() {
            table[code] = Self::of_any(code as u8 as char);
            code += 1;
        }
        table
    };

    #[inline]
    pub(crate) fn of(c: char) -> Self {
        Self::ASCII.get(c as usize).copied().unwrap_or_else(|| Self::of_any(c))
    }

    #[cold]
    const fn of_any(c: char) -> Self {
        match c {
            _ if is_space(c) => Self::Space,
            _ if is_quote(c) || c == ',' || c == ';' => Self::Separator,
            '|' | '!' | '│' | '┃' | '║' => Self::Bar,
            '*' | '?' => Self::Wild,
            '+' | '=' | '─'..='╿' => Self::Joint,
            '-' | '−' | '–' | '—' => Self::Dash,
            '.' | '_' | '·' => Self::Dot,
            '0' => Self::Zero,
            '1'..='9' => Self::Digit,
            'x' | 'X' => Self::Cross,
            '#' => Self::Hash,
            'g' | 'G' => Self::Goal,
            's' | 'S' => Self::Start,
            'f' | 'F' => Self::Finish,
            'A'..='P' => Self::UpperValue,
            'a'..='p' => Self::LowerValue,
            '<' | '>' => Self::SignAcross,
            '^' | 'v' | 'V' | '∧' | '∨' => Self::SignDown,
            _ => Self::Other,
        }
    }
}

/// White space, with the invisible marks that joined files and DOS editors leave behind.
pub(crate) const fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

pub(crate) const fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// Whether it is white space or a separator, and so never a cell.
pub(crate) fn is_padding(c: char) -> bool {
    matches!(Class::of(c), Class::Space | Class::Separator)
}

/// Whether a typesetter made it out of plain quotes or dashes.
pub(crate) fn is_typographic(c: char) -> bool {
    !c.is_ascii() && matches!(Class::of(c), Class::Separator | Class::Dash)
}

/// How many characters of each class some text has. Plain spaces are not counted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CharCounts([u32; Class::Other as usize + 1]);

impl CharCounts {
    pub(crate) fn of(text: &str) -> Self {
        let mut counts = Self::default();
        text.chars().filter(|&c| c != ' ').for_each(|c| counts.0[Class::of(c) as usize] += 1);
        counts
    }

    pub(crate) fn of_all<'a>(parts: impl Iterator<Item = Slice<'a>>) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total.add(&Self::of(part.text)));
        total
    }

    pub(crate) fn has(&self, class: Class) -> bool {
        self.0[class as usize] > 0
    }

    pub(crate) fn count(&self, classes: &[Class]) -> usize {
        classes.iter().map(|&class| self.0[class as usize] as usize).sum()
    }

    /// How many characters are neither padding nor a [`Class::Bar`].
    pub(crate) fn marks(&self) -> usize {
        self.0[Class::Joint as usize..].iter().sum::<u32>() as usize
    }

    pub(crate) fn has_only(&self, classes: &[Class]) -> bool {
        self.count(classes) == self.marks()
    }

    /// How many characters are a maze's floor or barriers.
    pub(crate) fn ground(&self) -> usize {
        self.count(&[Class::Dash, Class::Dot, Class::Cross, Class::Hash])
    }

    pub(crate) fn has_signs(&self) -> bool {
        self.has(Class::SignAcross) || self.has(Class::SignDown)
    }

    /// Whether it is mostly ice and rocks with a start, or only ice and rocks with a finish.
    pub(crate) fn shows_ice(&self) -> bool {
        use Class::{Dot, Finish, Hash, Start, Zero};
        self.has(Start)
            && 2 * self.count(&[Dot, Zero, Hash, Start, Finish]) > self.marks()
            && self.count(&[Class::Cross, Class::Goal]) == 0
            || [Finish, Dot, Zero].iter().all(|&it| self.has(it))
                && self.has_only(&[Finish, Dot, Zero])
    }

    /// Whether it has a barrier, or a `g` that is not among other letters as the value 16.
    pub(crate) fn shows_maze(&self) -> bool {
        let letters = self.count(&[Class::UpperValue, Class::LowerValue, Class::Finish]);
        let has_barriers = self.has(Class::Hash) || self.has(Class::Cross);
        has_barriers && !self.crosses_are_blanks() || self.has(Class::Goal) && letters == 0
    }

    /// Some sudoku programs write `x` for an empty cell; no maze has the 17 digits of a sudoku,
    /// or bars between its boxes.
    pub(crate) fn crosses_are_blanks(&self) -> bool {
        let has_boxes = (1..self.marks()).contains(&self.count(&[Class::Bar]));
        (has_boxes || self.count(&[Class::Digit]) >= 17)
            && self.has_only(&[Class::Digit, Class::Cross])
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}
