//! The results for people to read.

use std::path::Path;

use anstyle::AnsiColor;

use crate::cli::arguments::TestArguments;
use crate::cli::terminal::Terminal;
use crate::report::{printable, render_all};
use crate::tools::testing::FileResult;

/// What there is to say of one file: nothing, if it simply passed.
pub(crate) fn file(
    path: &Path,
    result: &FileResult,
    arguments: &TestArguments,
    terminal: Terminal,
) -> String {
    let mut text = String::new();
    if let Some(diff) = &result.blessed {
        text += &format!(
            "{} {}\n{}\n",
            terminal.paint(AnsiColor::Cyan.on_default().bold(), "BLESSED"),
            printable(&path.to_string_lossy()),
            lines(diff, "")
        );
    }
    for test in &result.tests {
        let name = printable(&format!("{}: {}", path.display(), test.name)).replace('\n', "␊");
        let time = if arguments.verbose {
            format!(" ({:.3} s)", test.time.as_secs_f64())
        } else {
            String::new()
        };
        if test.has_failed() {
            text += &format!(
                "{} {name}{time}\n{}",
                terminal.paint(AnsiColor::Red.on_default().bold(), "FAILED"),
                render_all(&test.failures, terminal.style)
            );
            if !test.output.is_empty() {
                text += &format!("  it printed:\n{}", lines(&test.output, "    "));
            }
            text.push('\n');
        } else if arguments.list {
            text += &format!("{name}\n");
        } else if let Some(reason) = &test.skipped {
            let word = terminal.paint(AnsiColor::Yellow.on_default().bold(), "SKIPPED");
            let reason =
                if reason.is_empty() { String::new() } else { format!(" ({})", printable(reason)) };
            text += &format!("{word} {name}{reason}\n");
        } else if arguments.verbose {
            text += &format!(
                "{} {name}{time}\n",
                terminal.paint(AnsiColor::Green.on_default(), "PASSED")
            );
        }
    }
    text
}

pub(crate) fn summary([passed, failed, skipped]: [usize; 3], terminal: Terminal) -> String {
    let colour = if failed == 0 && passed > 0 { AnsiColor::Green } else { AnsiColor::Red };
    let skipped = if skipped == 0 { String::new() } else { format!(", {skipped} skipped") };
    terminal.paint(colour.on_default().bold(), format!("{passed} passed, {failed} failed{skipped}"))
        + "\n"
}

fn lines(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{}\n", printable(line))).collect()
}
