//! The role of one line, told from its characters alone.

use super::Class::{
    Cross, Dash, Digit, Dot, Finish, Goal, Hash, Joint, LowerValue, SignAcross, SignDown, Start,
    UpperValue, Wild, Zero,
};
use super::{CharCounts, Class, Slice, is_missing, is_padding, is_space, whole_number};
use crate::rules::Kind;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLine<'a> {
    pub slice: Slice<'a>,
    pub counts: CharCounts,
    pub role: LineRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineRole {
    /// Nothing, or a spreadsheet's row of empty cells.
    Blank,
    /// Cells, perhaps with one wrong character in four, which will be an error.
    Row,
    /// The `^` and `v` between two rows.
    Signs,
    /// A line such as `---+---`.
    Rule,
    /// A line such as `4 6`, `----`, `####` or `# 12`, which is a row only beside rows like it.
    Label,
    /// A title, a remark or a comment.
    Text,
}

impl<'a> TextLine<'a> {
    pub(crate) fn new(slice: Slice<'a>) -> Self {
        let mut line = Self { slice, counts: CharCounts::of(slice.text), role: LineRole::Blank };
        line.role = match line.counts.marks() {
            0 => LineRole::Blank,
            _ if line.counts.has_only(&[SignDown]) => LineRole::Signs,
            _ if line.is_rule() => LineRole::Rule,
            _ if !line.lexes() => line.text_or_damaged_row(),
            _ if line.is_date() => LineRole::Text,
            _ if line.is_label() => LineRole::Label,
            _ => LineRole::Row,
        };
        line
    }

    /// Removes the next line that is not blank from a text.
    pub(crate) fn take_written(rest: &mut Slice<'a>) -> Option<Self> {
        // No stop is heeded here, so a long gap is passed by its characters, which is far quicker.
        let mark = rest.find(|c| !is_padding(c) && Class::of(c) != Class::Bar)?;
        let start = rest.before(mark).text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        *rest = rest.cut(start..rest.text.len());
        rest.take_line().map(Self::new)
    }

    /// How many cells it has, if each is one character.
    pub(crate) fn width(&self) -> usize {
        self.counts.marks() - self.counts.count(&[SignAcross])
    }

    /// The line without the padding at its ends.
    pub(crate) fn content(&self) -> Slice<'a> {
        self.slice.trim_by(is_padding)
    }

    /// Whether it is all dashes or all stars, as both a separator and an empty row may be.
    pub(crate) fn is_uniform(&self) -> bool {
        self.role != LineRole::Blank
            && (self.counts.has_only(&[Dash]) || self.counts.has_only(&[Wild]))
    }

    /// The game, if the line is just its name.
    pub(crate) fn heading(&self) -> Option<Kind> {
        let word = self.content().text.trim_end_matches(':');
        Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// Whether it starts as a comment or as the fence round a Markdown block does.
    pub(crate) fn is_comment(&self) -> bool {
        let text = self.content().text;
        self.role != LineRole::Row
            && ["#", "%", "-- ", "//", "```"].iter().any(|it| text.starts_with(it))
    }

    /// Whether it has a word: two different letters side by side, not counting a maze's `x` and
    /// `g`; or one ideograph.
    pub(crate) fn has_a_word(&self) -> bool {
        let is_letter = |c: char| c.is_alphabetic() && !"xXgG".contains(c);
        let mut pairs = self.slice.text.chars().zip(self.slice.text.chars().skip(1).chain([' ']));
        pairs.any(|(a, b)| is_letter(a) && (a > '\u{2e7f}' || is_letter(b) && a != b))
    }

    /// The numbers of a line such as `9`, `12.`, `#7`, `4 6`, `4,6` or `4x6`.
    pub(crate) fn numbers(&self) -> Option<(usize, Option<usize>)> {
        let is_short =
            |_: &&str| self.width() < 10 && self.slice.text.matches(['\t', ',', ';']).count() < 2;
        let text = Some(self.slice.trim().text).filter(is_short).filter(|it| !it.contains("  "))?;
        let number = |text: &str, most: usize| {
            let is_plain = text.len() <= most && text.starts_with(|c| ('1'..='9').contains(&c));
            text.parse().ok().filter(|_| is_plain)
        };
        let bare = text.strip_prefix('#').or(text.strip_suffix('.')).unwrap_or(text);
        match text.split_once(['x', 'X', '×']).or_else(|| text.split_once(is_padding)) {
            Some((a, b)) => Some((number(a.trim(), 4)?, Some(number(b.trim(), 4)?))),
            None => Some((number(bare, 3)?, None)),
        }
    }

    /// Whether every character is a cell of one game.
    fn lexes(&self) -> bool {
        let counts = &self.counts;
        let symbols = counts.count(&[Dash, Dot, Cross, Hash, Zero, Digit, Goal, SignAcross]);
        let is_all_with = |more: &[_]| symbols + counts.count(more) == counts.marks();
        let words = || self.slice.words(|c| is_padding(c) || "|!<>".contains(c)).map(|it| it.text);
        // As in `* 1 * *` or `?3? 4??`, and unlike `*** 1 ***`.
        let has_wild_blanks = || {
            counts.has_only(&[Wild, Digit, Zero, SignAcross])
                && (self.width() > 2 || !counts.has(Digit))
                && (words().all(|it| it.len() <= 2)
                    || words().map(str::len).min() == words().map(str::len).max())
        };
        // A row that needs letters has cells for 1 to 9 too, and no letter thrice as `c1,c2,c3` has.
        let has_letter_values = || {
            let is_repeated = |letter| self.slice.text.matches(letter).nth(2).is_some();
            symbols + counts.count(&[Wild]) >= 8
                && counts.count(&[Hash, Cross]) == 0
                && (is_all_with(&[UpperValue, Finish, Wild]) || is_all_with(&[LowerValue, Finish]))
                && !('a'..='p').chain('A'..='P').any(is_repeated)
        };
        let is_a_number = |word: &str| whole_number(word).is_some() || is_missing(word);
        is_all_with(&[])
            || counts.has_only(&[Dot, Zero, Hash, Start, Finish])
            || has_wild_blanks()
            || has_letter_values()
            || words().all(is_a_number) && words().nth(1).is_some()
    }

    fn text_or_damaged_row(&self) -> LineRole {
        let ground = self.counts.ground();
        let foreign = self.width() - ground - self.counts.count(&[Zero, Digit, Goal]);
        // As in `#B03-08-2006`, a line of a SadMan file's header.
        let tag = self.content().text.strip_prefix('#').filter(|rest| !rest.contains('#'));
        let is_a_tag = tag.is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        match ground >= 3 * foreign && !self.has_a_word() && !self.starts_a_comment() && !is_a_tag {
            true => LineRole::Row,
            false if self.numbers().is_some() => LineRole::Label,
            false => LineRole::Text,
        }
    }

    fn is_label(&self) -> bool {
        let is_unbroken = || !self.content().text.contains(is_padding);
        self.counts.has_only(&[Wild])
            || (self.counts.has_only(&[Dash]) || self.counts.has_only(&[Hash])) && is_unbroken()
            || self.counts.has(Digit) && self.numbers().is_some()
            || self.starts_a_comment()
    }

    /// `# . 1 #` is a maze's row, and `# 12` a comment.
    fn starts_a_comment(&self) -> bool {
        let text = self.content().text;
        let words = || self.slice.words(is_padding);
        let is_spaced_out =
            || (words().nth(2).is_some() || text.contains('\t')) && words().all(Slice::is_one_char);
        text.starts_with(['%', '/'])
            || text.starts_with("-- ")
            || text.strip_prefix('#').is_some_and(|rest| rest.starts_with(is_space))
                && !is_spaced_out()
    }

    /// As in `---+---`, `*-----*` or `:-----+-----:`.
    fn is_rule(&self) -> bool {
        let (counts, corners) = (&self.counts, ['.', ':', '\'', '`', '+']);
        if counts.has_only(&[Joint, Wild, Dash]) {
            let has_corners = self.slice.text.contains('*')
                && (self.width() > 9 || self.content().text.starts_with('*'));
            return counts.has(Joint) || counts.has(Dash) && has_corners;
        }
        let is_a_side = |side: &str| side.len() > 2 && side.bytes().all(|byte| byte == b'-');
        let inner = || self.content().text.strip_prefix(corners)?.strip_suffix(corners);
        counts.count(&[Dash]) > 6 && inner().is_some_and(|it| it.split(corners).all(is_a_side))
    }

    /// As in `2024-01-05` or `05.01.2024`.
    fn is_date(&self) -> bool {
        let parts = || self.content().text.split(['-', '.']);
        (self.counts.count(&[Digit, Zero]), self.width()) == (8, 10)
            && parts().count() == 3
            && parts().any(|part| part.len() == 4 && part.starts_with("20"))
    }
}
