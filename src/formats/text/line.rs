use super::Class::{
    Cross, Dash, Digit, Dot, Finish, Goal, Hash, Joint, LowerValue, Separator, SignAcross,
    SignDown, Space, Start, UpperValue, Wild, Zero,
};
use super::number::without_decimals;
use super::{Census, Slice, is_padding, is_space};
use crate::rules::Kind;

/// A line of a file, with what it could be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub slice: Slice<'a>,
    pub census: Census,
    pub role: Role,
}

/// What a line is, as far as can be told from that line alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Nothing, or a spreadsheet's row of empty cells.
    Blank,
    /// Cells, perhaps with a wrong character among them.
    Row,
    /// The `^` and `v` between two rows.
    Signs,
    /// A line such as `---+---`.
    Rule,
    /// A comment made only of symbols, such as `# 9x9` or `####`. The rows beside it decide.
    RowOrComment,
    /// A title or a comment.
    Prose,
}

impl<'a> Line<'a> {
    pub(crate) fn new(slice: Slice<'a>) -> Self {
        let mut census = Census::of(slice.text);
        if census.count(&[Space, Separator]) > 0
            && census.count(&[Zero, LowerValue]) > 0
            && let Some(plain) = without_decimals(slice)
        {
            census = Census::of(&plain);
        }
        let mut line = Self { slice, census, role: Role::Blank };
        if census.marks() > 0 {
            line.role = line.judge();
        }
        line
    }

    /// How many cells it has, if each is one character.
    pub(crate) fn width(&self) -> usize {
        self.census.marks()
    }

    /// The line without the padding at its ends.
    pub(crate) fn content(&self) -> Slice<'a> {
        self.slice.trim_by(is_padding)
    }

    pub(crate) fn has_only_dashes(&self) -> bool {
        self.census.has(Dash) && self.census.has_only(&[Dash])
    }

    /// Whether a `0` stands for an empty cell, and not only inside the values 10 and 20.
    pub(crate) fn has_blank_zero(&self) -> bool {
        let has_one = |text: &str| {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit());
            numbers.any(|number| number.contains('0') && !matches!(number, "10" | "20"))
        };
        self.census.has(Zero)
            && has_one(without_decimals(self.slice).as_deref().unwrap_or(self.slice.text))
    }

    pub(crate) fn has_only_wildcards(&self) -> bool {
        self.census.has(Wild) && self.census.has_only(&[Wild])
    }

    /// As in `2024-01-05` or `05.01.2024`. No row of any board has a `20` beside such marks.
    pub(crate) fn is_date(&self) -> bool {
        let parts = || self.content().text.split(['-', '.', '/']);
        self.census.count(&[Digit, Zero]) == 8
            && self.width() == 10
            && parts().count() == 3
            && parts().any(|part| part.len() == 4 && part.starts_with("20"))
    }

    /// The game, if the line is just its name.
    pub(crate) fn heading(&self) -> Option<Kind> {
        let word = self.content().text.trim_end_matches(':');
        Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// Whether it starts as only a comment would: `% `, `//`, `-- `, `# ` or `#Author`. So does
    /// the fence round a Markdown block.
    pub(crate) fn is_marked_as_comment(&self) -> bool {
        let text = self.content().text;
        let is_before_space = |rest: &str| rest.starts_with(is_space);
        let is_before_word =
            |rest: &str| rest.starts_with(is_foreign_letter) && !rest.contains('#');
        text.strip_prefix('#').is_some_and(|rest| is_before_space(rest) || is_before_word(rest))
            || ["--", "%"].iter().filter_map(|mark| text.strip_prefix(mark)).any(is_before_space)
            || text.starts_with("//")
            || text.starts_with("```")
    }

    /// Whether it is a comment, in a format where no line of the puzzle starts with `#`.
    pub(crate) fn is_comment(&self) -> bool {
        self.is_marked_as_comment() || self.content().text.starts_with(['#', '%'])
    }

    /// Whether two letters that are no maze's symbols stand side by side in it.
    pub(crate) fn has_a_word(&self) -> bool {
        self.slice.words(|c| !is_foreign_letter(c)).any(|run| !run.is_one_char())
    }

    fn judge(&self) -> Role {
        let census = &self.census;
        let ground = census.count(&[Dash, Dot, Cross, Hash]);
        let symbols = ground + census.count(&[Zero, Digit, Goal, SignAcross]);
        let foreign = census.marks() - symbols;
        if census.has_only(&[SignDown]) {
            Role::Signs
        } else if self.is_rule() {
            Role::Rule
        } else if self.is_of_an_ice_map() {
            Role::Row
        } else if self.is_marked_as_comment() && !self.is_spaced_out() {
            if foreign == 0 { Role::RowOrComment } else { Role::Prose }
        } else if self.is_banner_or_number() || self.is_size() || self.is_date() {
            Role::RowOrComment
        } else if foreign == 0
            || census.has_only(&[Dot, Zero, Start, Finish])
            || census.has_only(&[Hash, Start, Finish]) && census.has(Hash)
            || self.has_wild_blanks()
            || self.has_letter_values(symbols)
            || ground >= 3 * foreign && !self.has_a_word()
        {
            Role::Row
        } else {
            Role::Prose
        }
    }

    /// As in `---+---`, `*-----*` or `:-----+-----:`.
    fn is_rule(&self) -> bool {
        let census = &self.census;
        if census.has_only(&[Joint, Wild, Dash]) {
            let is_a_damaged_row = census.has(Dash) && self.slice.text.contains('?');
            return !census.has_only(&[Dash]) && !is_a_damaged_row;
        }
        let corners = ['.', ':', '\'', '`', '+'];
        let is_a_side = |side: &str| side.len() > 2 && side.bytes().all(|byte| byte == b'-');
        let inner = || self.content().text.strip_prefix(corners)?.strip_suffix(corners);
        census.count(&[Dash]) > 6
            && inner().is_some_and(|inner| inner.split(corners).all(is_a_side))
    }

    /// As in `#S..F`, which starts as a comment does.
    fn is_of_an_ice_map(&self) -> bool {
        let census = &self.census;
        census.has(Dot)
            && census.count(&[Start, Finish]) > 0
            && census.has_only(&[Hash, Dot, Zero, Start, Finish])
    }

    /// As in `* 1 * *` or `?3? 4??`, and unlike `*** 1 ***`.
    fn has_wild_blanks(&self) -> bool {
        let census = &self.census;
        let letters = if self.width() > 9 { census.count(&[UpperValue, Finish, Goal]) } else { 0 };
        let lengths = || {
            self.slice.words(|c| is_padding(c) || "|!<>".contains(c)).map(|word| word.text.len())
        };
        census.has(Wild)
            && self.width() > 2
            && census.count(&[Wild, Digit, Zero, SignAcross]) + letters == self.width()
            && (letters == 0 || census.has(Digit))
            && (lengths().all(|length| length <= 2) || lengths().min() == lengths().max())
    }

    /// As in `# . 1 #`, a row of a maze whose barrier is also the mark of a comment.
    fn is_spaced_out(&self) -> bool {
        let words = || self.slice.words(is_padding);
        // A spreadsheet's empty cells are no words, but their tabs tell of them.
        let has_cells = words().nth(2).is_some() || self.slice.text.contains('\t');
        self.census.has(Hash) && has_cells && words().all(Slice::is_one_char)
    }

    /// As in `#####` or `#12`.
    fn is_banner_or_number(&self) -> bool {
        let rest = self.slice.trim().text.strip_prefix('#').filter(|_| !self.is_spaced_out());
        rest.is_some_and(|rest| {
            rest.bytes().all(|b| b == b'#') || rest.bytes().all(|b| b.is_ascii_digit())
        })
    }

    /// As in `9x9`.
    fn is_size(&self) -> bool {
        let sides = self.census.has(Cross).then(|| self.content().text.split_once('x')).flatten();
        sides.is_some_and(|(rows, cols)| rows == cols && rows.parse::<u8>().is_ok())
    }

    /// A row that needs letters also has cells for 1 to 9, unlike `Game 1`, and does not keep
    /// repeating one, unlike `c1,c2,c3`.
    fn has_letter_values(&self, symbols: usize) -> bool {
        let is_all = |case| symbols + self.census.count(&[case, Finish]) == self.census.marks();
        let is_repeated = |letter| self.slice.text.matches(letter).nth(2).is_some();
        symbols >= 8
            && (is_all(UpperValue) || is_all(LowerValue))
            && !('a'..='p').chain('A'..='P').any(is_repeated)
    }
}

fn is_foreign_letter(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, 'x' | 'X' | 'g' | 'G')
}
