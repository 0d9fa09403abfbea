//! Runs one input of a prompt: code, or a puzzle that was pasted.

use crate::diagnostic::Source;
use crate::formats::{self, Hint, ReadOptions};
use crate::library::Loader;
use crate::runtime::{Host, RunMode, RunOutcome, Runtime};
use crate::syntax;

/// What reports call an input.
pub(super) const INPUT_NAME: &str = "<input>";

const QUOTES: [char; 3] = ['"', '“', '”'];

pub(crate) fn run_input(runtime: &mut Runtime, input: String, host: &mut dyn Host) -> RunOutcome {
    let source = Source::new(INPUT_NAME, input);
    let text = &source.text;
    let is_code = || {
        let resolution = runtime.resolve(&source, RunMode::Prompt, host.files());
        resolution.errors.is_empty() && !resolution.script().statements.is_empty()
    };
    let is_pasted = is_drawing(text) || is_picture(text);
    if !(is_result(text) || is_tuple(text) || is_pasted && !is_code()) {
        return runtime.run(&source, RunMode::Prompt, host);
    }
    let mut warnings = Vec::new();
    let mut loader = Loader { host, settings: &runtime.settings, warnings: &mut warnings };
    let games = loader.games_in(&source, "".as_ref(), Hint::default());
    warnings.into_iter().for_each(|warning| host.warn(warning));
    match games {
        Ok(games) => games.into_iter().for_each(|game| runtime.games.load(game)),
        Err(error) if is_picture(text) => {
            let help = "the prompt's picture can't be read back: copy what `show as grid` prints";
            return RunOutcome::Failed(vec![error.help(help)]);
        }
        Err(error) => return RunOutcome::Failed(vec![error]),
    }
    RunOutcome::Finished
}

/// Whether a prompt should read another line before it runs the input.
pub(crate) fn is_unfinished(input: &str) -> bool {
    if !starts_a_result(input) {
        return syntax::is_unfinished(input) && !is_drawing(input);
    }
    let is_last =
        |word: &str| word.starts_with(QUOTES) && matches!(word.trim_matches(QUOTES), "" | "END");
    !input.ends_with('\n') && !input.split_whitespace().any(is_last)
}

/// A puzzle as a file would hold it. One short line, such as `1-g`, is more likely a slip in code.
fn is_drawing(input: &str) -> bool {
    /// A 4x4 sudoku on one line.
    const SHORTEST_LINE: usize = 16;
    let above_notes = input.split("\nwhere").next().unwrap_or_default().trim();
    (input.trim().contains('\n') || above_notes.len() >= SHORTEST_LINE)
        && !above_notes.contains(['"', '\'', '(', '[', '{'])
        && formats::read(&Source::new(INPUT_NAME, input), ReadOptions::default()).is_ok()
}

/// A board as the prompt draws it.
fn is_picture(input: &str) -> bool {
    input.contains(['┌', '█']) && !input.contains(QUOTES)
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
