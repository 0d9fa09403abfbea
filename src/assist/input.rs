//! Runs one input of a prompt: code, or a figure that was pasted from the assignment.

use crate::diagnostic::Source;
use crate::formats::Hint;
use crate::library::Loader;
use crate::runtime::{Ending, Host, Interpreter, Mode};
use crate::syntax;

/// What reports call an input.
pub(super) const INPUT_NAME: &str = "<input>";

const QUOTES: [char; 3] = ['"', '“', '”'];

pub(crate) fn run_input(
    interpreter: &mut Interpreter,
    input: String,
    host: &mut dyn Host,
) -> Ending {
    let source = Source::new(INPUT_NAME, input);
    if !is_result(&source.text) && !is_tuple(&source.text) {
        return interpreter.run(&source, Mode::Prompt, host);
    }
    let mut warnings = Vec::new();
    let mut loader = Loader { host, settings: &interpreter.settings, warnings: &mut warnings };
    let games = loader.games_in(&source, "".as_ref(), Hint::default());
    warnings.into_iter().for_each(|warning| host.warn(warning));
    match games {
        Ok(games) => games.into_iter().for_each(|game| interpreter.games.load(game)),
        Err(error) => return Ending::Failed(vec![error]),
    }
    Ending::Finished
}

/// Whether a prompt should read another line before it runs the input.
pub(crate) fn is_unfinished(input: &str) -> bool {
    if !starts_a_result(input) {
        return syntax::is_unfinished(input);
    }
    let is_last =
        |word: &str| word.starts_with(QUOTES) && matches!(word.trim_matches(QUOTES), "" | "END");
    !input.ends_with('\n') && !input.split_whitespace().any(is_last)
}

fn starts_a_result(input: &str) -> bool {
    let mut words = input.split_whitespace();
    words.next().is_some_and(|it| it.starts_with(QUOTES) && it.trim_matches(QUOTES) == "Result")
        && words.next().is_none_or(|it| it.starts_with(QUOTES))
}

/// An "After" figure: `"Result"`, and then the rows in quotes.
fn is_result(input: &str) -> bool {
    starts_a_result(input) && input.split_whitespace().nth(1).is_some()
}

/// A "Before" figure: the moves, as a string or as lists, and then a list of rows.
fn is_tuple(input: &str) -> bool {
    let packed: String = input.split_whitespace().collect();
    let has_moves =
        packed.strip_prefix('(').is_some_and(|it| it.starts_with(QUOTES) || it.starts_with('['));
    let has_rows = packed.split(",[").skip(1).any(|list| list.starts_with(QUOTES));
    has_moves && has_rows && !syntax::parse(input).errors.is_empty()
}
