//! The prompt inside a paused script, for `breakpoint` and `--debug`.

use super::editor::line_editor;
use super::history::HistoryFile;
use super::read_and_run;
use crate::cli::terminal::{broken_terminal, keep_mode};
use crate::cli::{Console, signals};
use crate::report::{self, printable};
use crate::runtime::{Pause, Result, Resume, Runtime};
use crate::tools::Timer;

pub(super) const INSTRUCTIONS: &str = "\
Paused. `vars` lists the variables, `next` runs the statement after the arrow,
`continue` resumes the script, and `quit` ends the run.
";
const AT_FAILURE: &str = "\
Paused at the failure. `vars` lists the variables, `continue` moves past it,
and `quit` ends the run.
";

pub(crate) fn debug(paused: &mut Runtime, at: Pause<'_>, console: &mut Console) -> Result<Resume> {
    Timer::switch_all_off();
    let (index, line) = at.source.line_at(at.span.start());
    let file = printable(at.source.name.rsplit(['/', '\\']).next().unwrap_or_default());
    let place = format!("{file}:{}", index + 1);
    console.tell(&match at.failure {
        Some(failure) => report::render(failure, console.stderr.report_style()),
        None => format!("-> {place}  {:.200}\n", printable(at.source.text[line].trim())),
    });
    if console.last_resume.is_none() {
        console.tell(if at.failure.is_some() { AT_FAILURE } else { INSTRUCTIONS });
    }

    let (was_at_prompt, had_failed) = (console.is_at_prompt, console.has_failed_test);
    console.is_at_prompt = true;
    signals::survive_interrupts(true);
    paused.settings.stop = console.settings.stop.clone();
    let _mode = keep_mode(console.stdout);
    let mut editor = line_editor(console.stdout, paused).map_err(broken_terminal)?;
    let mut history = HistoryFile::open(&mut editor, console);
    // A slip at this prompt is not the failure that `--debug` waits for.
    let pauses_at_failure = std::mem::take(&mut console.pauses_at_failure);
    let resume = read_and_run(paused, (&mut editor, &mut history), Some(&place), console);

    (console.is_at_prompt, console.has_failed_test) = (was_at_prompt, had_failed);
    console.pauses_at_failure = pauses_at_failure;
    console.settings.stop.clear();
    signals::survive_interrupts(was_at_prompt);
    resume
}
