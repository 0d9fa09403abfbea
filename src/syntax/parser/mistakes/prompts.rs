//! Advice for input that was meant for another prompt: a shell, `GHCi` or `IPython`.

use super::BrokenStatement;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::TokenKind;

/// What to do instead of a shell's command, given the text after it.
pub(crate) fn foreign_command(command: &str, rest: &str) -> Option<String> {
    let file = rest.split_whitespace().find(|word| !word.starts_with('-')).unwrap_or("FILE");
    let file = file.trim_matches(['"', '\'']);
    // In Haskell, `head` and `tail` take a list.
    let has_file = rest.contains('.') || rest.starts_with('-');
    Some(match command {
        "head" | "tail" if has_file => foreign_command("cat", rest.rsplit(' ').next()?)?,
        "cat" | "less" | "more" => {
            format!(
                "to see a file, write `print read(\"{file}\")`; to open a puzzle, `load \"{file}\"`"
            )
        }
        "ls" | "dir" => r#"to list the files, write `print files("*")`"#.into(),
        "pwd" => r#"to see the working folder, write `print absolute(".")`"#.into(),
        "cd" => "pz has no command to change folder: write the folder as part of each path".into(),
        "source" => format!("to run a script, write `import \"{file}\"`"),
        "pz" | "rm" | "mv" | "cp" | "mkdir" | "grep" | "git" | "make" | "vi" | "vim" | "nano"
        | "python" | "python3" | "ghc" | "ghci" | "runghc" | "swipl" | "node" | "java" => {
            format!(
                "`{command}` is a command for your shell: leave pz with `quit`, and type it there"
            )
        }
        _ => return None,
    })
}

impl BrokenStatement<'_> {
    pub(super) fn other_prompt(&self) -> Option<Diagnostic> {
        use TokenKind::{Assign, CallOpen, Colon, Command, Name, ParenClose, Stray};
        let (first, last) = (self.tokens[0], *self.tokens.last()?);
        let whole = first.span.to(last.span);
        let line = self.source[whole.range()].lines().next().filter(|line| line.len() < 200)?;
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (message, help) = match self.tokens {
            [_, name, ..] if first.kind == Colon && first.touches(*name) => {
                ("pz's commands don't start with `:`", ghci_command(&word[1..], rest.trim()))
            }
            [_, name, ..] if first.kind == Stray && word.starts_with('!') && name.kind == Name => {
                let (command, rest) = (&word[1..], rest);
                let otherwise = || {
                    format!("to start a program, write `run([\"{command}\"])`; to negate, `not`")
                };
                (
                    "`!` does not run a shell's command",
                    foreign_command(command, rest).unwrap_or_else(otherwise),
                )
            }
            [name, _] | [_, name] | [name, _, _]
                if line.trim_matches('?').trim() == self.text(*name) && name.kind.is_word() =>
            {
                ("`?` has no meaning in pz", format!("write `help {}`", self.text(*name)))
            }
            [_, open, name, close]
                if self.text(first) == "help"
                    && [open.kind, close.kind] == [CallOpen, ParenClose] =>
            {
                ("`help` takes no parentheses", format!("write `help {}`", self.text(*name)))
            }
            [_, next, ..] if matches!(first.kind, Name | Command) && next.kind != Assign => {
                ("this is a shell's command, which pz does not run", foreign_command(word, rest)?)
            }
            _ => return None,
        };
        Some(Diagnostic::at(Code::Syntax, whole, message).help(help))
    }
}

fn ghci_command(command: &str, argument: &str) -> String {
    let argument = if argument.is_empty() { "…" } else { argument.trim_matches('"') };
    match command {
        "q" | "quit" | "q!" | "wq" | "exit" => "write `quit`".into(),
        "t" | "type" | "i" | "info" | "doc" => {
            format!(
                "`help {argument}` explains a built-in name, and `kind(x)` gives a value's kind"
            )
        }
        "l" | "load" | "r" | "reload" => {
            format!(
                "write `load \"{argument}\"` for a puzzle, or `import \"{argument}\"` for a script"
            )
        }
        "browse" | "show" => "`vars` lists your variables".into(),
        _ => foreign_command(command.trim_start_matches('!'), argument)
            .unwrap_or_else(|| "`help` lists the commands".into()),
    }
}
