//! Reads one input, which may go on over several lines.

use rustyline::error::ReadlineError;

use super::editor::LineEditor;
use crate::assist;

/// `label` is the prompt, plain and in colour.
pub(crate) fn read(editor: &mut LineEditor, label: &(String, String)) -> rustyline::Result<String> {
    let mut input = next_line(editor, "", label)?;
    // The lines of an input start in one column.
    let dots = format!("{:>1$}", "... ", label.0.chars().count());
    while assist::is_unfinished(&input) {
        input.push('\n');
        match next_line(editor, &input, &(dots.clone(), dots.clone())) {
            Ok(line) => input += &line,
            // Running it tells what it lacks, and keeps it in the history.
            Err(ReadlineError::Eof) => return Ok(input.trim_end().into()),
            Err(cause) => return Err(cause),
        }
    }
    Ok(input)
}

fn next_line(
    editor: &mut LineEditor,
    earlier: &str,
    label: &(String, String),
) -> rustyline::Result<String> {
    if let Some(assistant) = editor.helper_mut() {
        assistant.continue_after(earlier);
    }
    editor.readline_with_initial(label, (&assist::indent_after(earlier), ""))
}
