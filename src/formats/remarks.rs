//! The lines between and around a file's puzzles. Titles and remarks are dropped, but a line that
//! has the shape of data or of a rule is an error.

use super::build::{check_line_lengths, value};
use super::text::{CharCounts, Class, LineRole, Slice, TextLine, is_padding, is_space};
use super::{Format, foreign, notes};
use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::meter::Stop;
use crate::rules::{Board, Cell, Direction};

pub(crate) const IF_A_TITLE: &str = "if the line is a title, start it with `% `";
pub(crate) const STRAY: &str = "this line looks like data, but fits no format that pz reads";
/// How many lines above a puzzle its title is looked for.
const LONGEST_HEADER: usize = 100;

/// The puzzles above and below some lines.
#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbours<'a> {
    pub boards: [Option<&'a Board>; 2],
    /// Whether the file has a puzzle a line, so that any other line may have been one.
    pub are_lines: bool,
}

/// Refuses the first of some whole lines that is data. Returns the first list of moves, if any.
pub(crate) fn check(
    text: Slice<'_>,
    neighbours: Neighbours<'_>,
    format: Format,
    stop: &Stop,
) -> Result<Option<Span>> {
    check_line_lengths(text)?;
    let ([above, below], mut moves) = (neighbours.boards, None);
    let header = Vec::from_iter(header(text, above.is_none()).filter(|_| below.is_some()));
    let is_in_a_list = neighbours.are_lines && above.is_some();
    let (mut table_width, mut table_height) = (0, 0);
    for line in text.lines_until(stop).map(TextLine::new) {
        let (content, position) =
            (line.content(), header.iter().position(|it| it.slice == line.slice));
        // Three single words of one length are a table, such as a map of regions.
        let is_a_word = line.role == LineRole::Text && !content.text.contains(is_padding);
        table_height = if is_a_word && line.width() == table_width { table_height + 1 } else { 1 };
        table_width = if is_a_word && !line.is_comment() { line.width() } else { 0 };
        if let Some(error) = foreign::damage(&line) {
            return Err(error);
        } else if line.is_comment()
            || matches!(line.role, LineRole::Blank | LineRole::Label | LineRole::Rule)
        {
            continue;
        } else if let Some(error) = foreign::link(&line).filter(|_| neighbours.are_lines) {
            return Err(error);
        }
        notes::refuse_stray(line.slice, neighbours.boards, position.is_some())?;
        let is_a_title = match position {
            Some(0) if !is_in_a_list => line.role == LineRole::Text,
            _ => (position.is_some() || above.is_none()) && line.has_a_word(),
        };
        if above.is_some_and(|board| lists_moves(content.text, board)) {
            moves.get_or_insert(content.span());
        } else if table_height == 3
            || holds_a_puzzle(&line, neighbours)
            || !is_a_title && is_data(&line)
        {
            return Err(stray(content, format));
        }
    }
    Ok(moves)
}

/// Refuses a rule among lines that may be anything else.
pub(crate) fn refuse_rules<'a>(
    mut lines: impl Iterator<Item = Slice<'a>>,
    board: &Board,
) -> Result {
    lines.try_for_each(|line| notes::refuse_stray(line, [Some(board), None], false))
}

/// The title in the lines above a puzzle: the nearest line of text, or else the nearest comment.
pub(crate) fn title(above: Slice<'_>, is_first: bool) -> Option<String> {
    let header = || header(above, is_first);
    let plain = header().filter(is_a_plain_title).map(|line| unquoted(line.slice));
    let comments = header().filter_map(|line| {
        let mut marks = ["#", "%", "--", "//"].iter();
        let rest = marks.find_map(|mark| line.slice.trim().text.strip_prefix(mark))?;
        rest.starts_with(is_space).then(|| rest.trim().to_owned())
    });
    plain.chain(comments).find(|title| title.contains(char::is_alphanumeric))
}

/// The paragraph above a puzzle, from its last line up. A paragraph that touches the puzzle
/// before it, and not this one, belongs to that one.
fn header(above: Slice<'_>, is_first: bool) -> impl Iterator<Item = TextLine<'_>> {
    let mut from_the_top = above.lines().skip_while(|line| !line.is_blank()).peekable();
    let is_a_footer =
        !is_first && from_the_top.peek().is_some() && from_the_top.all(|it| it.is_blank());
    let lines = above.lines_upward().skip_while(Slice::is_blank).map(TextLine::new);
    lines
        .take_while(move |it| !is_a_footer && !matches!(it.role, LineRole::Blank | LineRole::Row))
        .take(LONGEST_HEADER)
}

/// Not the game's name, a section's such as `[Puzzle]`, or a table's head such as `id,puzzle`.
fn is_a_plain_title(line: &TextLine<'_>) -> bool {
    let text = line.content().text;
    let names_columns = text.contains([',', ';', '\t']) && !text.contains(' ');
    let is_a_section = text.starts_with('[') && text.ends_with(']');
    line.role == LineRole::Text
        && line.heading().is_none()
        && !(line.is_comment() || names_columns || is_a_section)
}

/// Without a spreadsheet's empty cells, and the quotes round its one full cell.
fn unquoted(line: Slice<'_>) -> String {
    let bare = line.trim_by(|c| is_space(c) || c == ',' || c == ';').text;
    let inner = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\"\"", "").contains('"'));
    inner.map_or(bare.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// Whether a line has more than two numbers to each word, or has no word but signs or several
/// items. A cell's name, such as `r1c2`, counts as three numbers.
pub(crate) fn is_data(line: &TextLine<'_>) -> bool {
    let items =
        || line.slice.words(is_padding).filter(|it| it.text.contains(char::is_alphanumeric));
    let parts = || line.slice.words(|c| !c.is_alphanumeric());
    let cells = parts().filter(|part| Cell::named(part.text).is_some()).count();
    let is_a_pair =
        parts().filter(|it| matches!(it.text.as_bytes(), [b'A'..=b'z', b'0'..=b'9'])).count() > 1;
    let numbers = 2 * cells + items().filter(|item| item.text.contains(char::is_numeric)).count();
    let is_a_number = line.width() < 8 && line.content().text.parse::<f64>().is_ok();
    let is_an_ornament =
        line.is_uniform() || line.slice.words(is_padding).count() == 3 && numbers == 1;
    match items().filter(|&item| TextLine::new(item).has_a_word()).count() {
        0 if line.role == LineRole::Row => !is_a_number && !is_an_ornament,
        0 if line.counts.has_signs() => line.width() > 1,
        0 => is_a_pair || numbers > 1 || items().count() > 1 || numbers > 0 && line.width() > 32,
        words => numbers > 2 * words,
    }
}

/// Whether a line has the cells of a whole sudoku, other than a neighbour's own or its solution.
fn holds_a_puzzle(line: &TextLine<'_>, neighbours: Neighbours<'_>) -> bool {
    let is_a_run_of_cells = |run: &Slice<'_>| {
        let counts = CharCounts::of(run.text);
        let values = counts.count(&[Class::Digit, Class::Zero]);
        let blanks = counts.count(&[Class::Dot, Class::Dash, Class::Wild]);
        let shortest = if blanks == 0 { 32 } else { 16 };
        counts.marks() >= shortest && values >= 4 && 8 * (values + blanks) > 7 * counts.marks()
    };
    let repeats = |run: Slice<'_>, board: &Board| {
        let Board::Sudoku(grid) = board else { return false };
        let mut pairs = run.chars().zip(grid.squares().iter().map(|square| square.value()));
        run.text.len() == grid.squares().len()
            && pairs.all(|((_, cell), given)| {
                given.is_none() || value(cell, grid.size()).ok() == Some(given)
            })
    };
    let mut runs = line.slice.words(|c| is_padding(c) || c == ':').filter(is_a_run_of_cells);
    runs.any(|run| !neighbours.boards.iter().flatten().any(|board| repeats(run, board)))
}

/// As in `rdlu`, `Moves: R, D, L` or `→↓←`, or a step that Simple Sudoku saved: `I0105`.
pub(crate) fn lists_moves(text: &str, board: &Board) -> bool {
    let Board::Maze(_) = board else {
        let number = text.strip_prefix(['I', 'E']);
        return number.is_some_and(|it| it.len() > 3 && it.parse::<u16>().is_ok());
    };
    let marks = || text.rsplit(':').next().unwrap_or(text).chars().filter(|&c| !is_padding(c));
    marks().all(|c| Direction::from_letter(c).is_some() || "↑↓←→".contains(c))
        && marks().count() > 2
        && !(marks().any(char::is_lowercase) && marks().any(char::is_uppercase))
}

pub(crate) fn stray(line: Slice<'_>, nearest: Format) -> Diagnostic {
    Diagnostic::new(Code::BadRow, STRAY)
        .label(line, format!("the nearest is `{}`, which has no such line", nearest.name()))
        .help(format!("{}; {IF_A_TITLE}", foreign::NO_TABLES))
}
