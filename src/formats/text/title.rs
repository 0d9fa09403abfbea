use super::{Line, Role, Slice, is_padding, is_space};
use crate::meter::Stop;

const COMMENT_MARKS: [&str; 4] = ["#", "%", "--", "//"];

/// The title in the lines above a puzzle: its nearest line of prose, or else its nearest comment.
pub(crate) fn title_in<'a>(above: Slice<'a>, is_first: bool, stop: &Stop) -> Option<Slice<'a>> {
    let (mut prose, mut comment) = (None, None);
    // Lines that touch the puzzle before, and not this one, are that one's footer.
    let (mut is_footer, mut is_apart) = (!is_first, false);
    for line in above.lines_until(stop).map(Line::new) {
        if line.role == Role::Blank {
            if is_footer {
                (prose, comment, is_footer) = (None, None, false);
            }
            is_apart = true;
            continue;
        }
        let is_a_row = line.role == Role::Row && line.width() > 3 && !line.has_only_dashes();
        if is_apart || is_a_row {
            (prose, comment, is_apart) = (None, None, false);
        }
        match commented(&line) {
            Some(text) => comment = Some(text).filter(has_words).or(comment),
            None if is_title(&line) => prose = Some(unpadded(line.slice)),
            None => {}
        }
    }
    prose.or(comment)
}

fn commented<'a>(line: &Line<'a>) -> Option<Slice<'a>> {
    let text = line.slice.trim();
    let rest = COMMENT_MARKS.iter().find_map(|mark| text.text.strip_prefix(mark))?;
    rest.starts_with(is_space).then(|| text.part(rest).trim())
}

/// Not the game's name, the name of a section such as `[Puzzle]`, or a table's `puzzle,solution`.
fn is_title(line: &Line<'_>) -> bool {
    let text = line.content().text;
    let names_columns = text.contains([',', ';', '\t']) && !text.contains(' ');
    line.role == Role::Prose
        && has_words(&line.slice)
        && line.heading().is_none()
        && !(line.is_comment() || names_columns || text.starts_with('[') && text.ends_with(']'))
}

fn has_words(text: &Slice<'_>) -> bool {
    text.text.contains(char::is_alphanumeric)
}

/// Without a spreadsheet's empty cells, and the quotes round its one full cell.
fn unpadded(line: Slice<'_>) -> Slice<'_> {
    let bare = line.trim_by(|c| is_padding(c) && c != '"' && c.is_ascii() || is_space(c));
    let inner = bare.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(bare, |inner| bare.part(inner))
}
