//! Runs the examples on a page of the manual, in order and in one folder.
//!
//! | Fence | Is |
//! |---|---|
//! | `pz` | a script; the `#` lines at its end are exactly what it prints |
//! | `LANGUAGE NAME` | a file for later blocks to use |
//! | `console` | `$` commands and their output, where a line `…` stands for any lines |
//! | `prompt` | a session at the prompt, likewise |
//! | `puzzle` | a puzzle file that must load |
//! | `sh` | a `cargo` command or a script, which `.ci/run` must call too |

use std::fs;
use std::path::Path;

use super::terminal::Terminal;
use super::{Folder, repository};

pub(crate) fn run_page(page: &Path) {
    let folder =
        Folder::new().with_copy("examples", "examples").with("helpers.pz", "fn twice(n) { 2 * n }");
    for block in fs::read_to_string(page).unwrap().split("\n```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        println!("{}:\n{block}", page.display());
        run_block(&folder, fence, &format!("{body}\n"));
    }
}

fn run_block(folder: &Folder, fence: &str, body: &str) {
    match fence.split_once(' ').map_or((fence, None), |(language, name)| (language, Some(name))) {
        (_, Some(name)) => folder.write(name, body),
        ("pz", _) => {
            let printed = body.lines().rev().map_while(|line| line.strip_prefix('#'));
            let printed = printed.fold(String::new(), |later, line| {
                format!("{}\n{later}", line.strip_prefix(' ').unwrap_or(line))
            });
            folder.pz_reading(body, &[]).prints(&printed);
        }
        ("puzzle", _) => drop(folder.pz_reading(body, &["-e", "load '-'"]).prints("")),
        ("console", _) => {
            for step in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                assert_shows(&folder.shell(&format!("({command}) 2>&1")).stdout, shown);
            }
        }
        ("prompt", _) => run_session(folder, body),
        ("sh", _) => {
            let ci = fs::read_to_string(repository(".ci/run")).ok();
            for command in body.lines().filter_map(|line| line.split("  #").next()) {
                assert!(
                    ci.as_ref().is_none_or(|ci| ci.contains(command.trim())),
                    "CI does not run `{command}`"
                );
            }
        }
        _ => panic!("no test runs a block of kind {fence:?}"),
    }
}

fn run_session(folder: &Folder, body: &str) {
    let terminal = Terminal::open(folder, &[]);
    let lines: Vec<&str> = body.lines().collect();
    let input = |line: &'_ str| {
        line.split_once("> ")
            .filter(|(label, _)| {
                label.starts_with(char::is_lowercase) && label.split(' ').count() <= 3
            })
            .map(|(_, input)| input.to_owned())
    };
    for step in lines.chunk_by(|_, next| input(next).is_none()) {
        let screen = terminal.enter(&input(step[0]).unwrap());
        assert_shows(screen.rsplit_once('\n').unwrap().0, &step.join("\n"));
    }
}

fn assert_shows(actual: &str, shown: &str) {
    fn matches(actual: &[&str], shown: &[&str]) -> bool {
        match shown.split_first() {
            None => actual.is_empty(),
            Some((&"…", rest)) => {
                (0..=actual.len()).any(|skipped| matches(&actual[skipped..], rest))
            }
            Some((line, rest)) => actual.first() == Some(line) && matches(&actual[1..], rest),
        }
    }
    let [actual_lines, shown_lines] =
        [actual, shown].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    assert!(
        matches(&actual_lines, &shown_lines),
        "the manual shows:\n{shown}\nbut it is:\n{actual}"
    );
}
