use std::path::Path;

use anstyle::AnsiColor;

use crate::cli::terminal::Terminal;
use crate::report::{printable, render_all};
use crate::tools::testing::FileResult;

/// What there is to say of one file: nothing, if it simply passed.
pub(crate) fn file(
    path: &Path,
    result: &FileResult,
    only_list: bool,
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
        if test.has_failed() {
            text += &format!(
                "{} {name}\n{}",
                terminal.paint(AnsiColor::Red.on_default().bold(), "FAILED"),
                render_all(&test.failures, terminal.style)
            );
            if !test.output.is_empty() {
                text += &format!("  it printed:\n{}", lines(&test.output, "    "));
            }
            text.push('\n');
        } else if only_list {
            text += &format!("{name}\n");
        }
    }
    text
}

pub(crate) fn summary(passed: usize, failed: usize, terminal: Terminal) -> String {
    let colour = if failed == 0 && passed > 0 { AnsiColor::Green } else { AnsiColor::Red };
    terminal.paint(colour.on_default().bold(), format!("{passed} passed, {failed} failed")) + "\n"
}

fn lines(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{}\n", printable(line))).collect()
}
