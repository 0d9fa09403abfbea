use std::path::Path;

use rustyline::completion::Pair;

use super::position::Position;
use crate::formats::Format;
use crate::game::Game;
use crate::library::{LIBRARY, manual};
use crate::report::printable;
use crate::rules::{Board, Direction, Kind};
use crate::runtime::{Builtin, Interpreter, Parameter, Role, Takes};
use crate::syntax::{KEYWORDS, as_quoted};

/// The words that only this game and these inputs have given a meaning.
#[derive(Default)]
pub struct Vocabulary {
    players: Vec<String>,
    /// Variables, and functions with their opening parenthesis.
    names: Vec<String>,
}

impl Vocabulary {
    pub fn of(interpreter: &Interpreter) -> Self {
        let players = match interpreter.games.current().map(Game::board) {
            Some(Board::Maze(maze)) => maze.players().map(|player| format!("{player} ")).collect(),
            _ => Vec::new(),
        };
        let functions = interpreter.function_names().map(|name| format!("{name}("));
        Self {
            players,
            names: interpreter.variable_names().map(String::from).chain(functions).collect(),
        }
    }

    /// Where the word at the end of `line` starts, and what it may become.
    pub fn complete(&self, line: &str) -> (usize, Vec<Pair>) {
        let position = Position::at_end_of(line);
        let start = line.len() - position.word.len();
        if position.is_in_string {
            return (
                start,
                paths(position.word, "", line[..start].chars().next_back().unwrap_or('"')),
            );
        }
        let fitting = |words: Vec<String>| {
            let mut words: Vec<String> =
                words.into_iter().filter(|word| word.starts_with(position.word)).collect();
            words.sort_unstable();
            words.dedup();
            words
                .into_iter()
                .map(|word| Pair { display: word.trim_end().into(), replacement: word })
                .collect::<Vec<_>>()
        };
        // Words made for this place come alone; any name at all is offered only if none fits.
        let mut candidates = fitting(self.for_this_place(&position));
        if position.ahead.first().is_some_and(|parameter| parameter.takes == Takes::Path) {
            candidates.extend(paths(position.word, "\"", '"'));
        }
        (
            start,
            if candidates.is_empty() {
                fitting(self.any_name(position.starts_statement))
            } else {
                candidates
            },
        )
    }

    fn for_this_place(&self, position: &Position<'_>) -> Vec<String> {
        if position.starts_statement {
            let commands = LIBRARY.commands().map(|command| {
                format!(
                    "{}{}",
                    command.name,
                    if command.parameters().is_empty() { "" } else { " " }
                )
            });
            return commands.chain(self.names.iter().cloned()).collect();
        }
        let Some(builtin) = position.builtin else { return Vec::new() };
        let reachable = position
            .ahead
            .iter()
            .take_while(|parameter| parameter.is_optional && !position.is_labelled)
            .count()
            + 1;
        position
            .ahead
            .iter()
            .take(reachable)
            .flat_map(|parameter| match (parameter.label, &builtin.role) {
                (Some(label), Role::Command(_)) if !position.is_labelled => {
                    vec![format!("{label} ")]
                }
                (Some(label), _) if !position.is_labelled => vec![format!("{label}: ")],
                _ => self.values_for(parameter, builtin),
            })
            .collect()
    }

    fn values_for(&self, parameter: &Parameter, builtin: &Builtin) -> Vec<String> {
        let is_command = matches!(builtin.role, Role::Command(_));
        let reads = builtin
            .parameters()
            .first()
            .is_some_and(|first| first.name.contains("BOARD") && first.takes == Takes::Path);
        match parameter.takes {
            Takes::Player => self
                .players
                .iter()
                .map(|player| if is_command { player.clone() } else { player.trim_end().into() })
                .collect(),
            Takes::Direction => Direction::ALL.map(|way| way.name().into()).into(),
            Takes::Topic => manual::entries().map(|entry| entry.name.into()).collect(),
            Takes::Format if is_command => {
                let formats = Format::ALL.into_iter().filter(|format| {
                    if reads { format.is_readable() } else { format.is_writable() }
                });
                formats
                    .map(Format::name)
                    .chain(Kind::ALL.map(Kind::name).into_iter().filter(|_| reads))
                    .map(String::from)
                    .collect()
            }
            Takes::Path if reads => vec!["sample_maze()".into(), "sample_sudoku()".into()],
            _ => Vec::new(),
        }
    }

    fn any_name(&self, starts_statement: bool) -> Vec<String> {
        let functions = LIBRARY.functions().map(|function| {
            format!("{}({}", function.name, if function.parameters().is_empty() { ")" } else { "" })
        });
        let words = LIBRARY
            .queries()
            .map(|query| query.name)
            .chain(KEYWORDS.iter().copied())
            .map(String::from);
        let players = self
            .players
            .iter()
            .filter(|_| !starts_statement)
            .map(|player| player.trim_end().into());
        functions.chain(words).chain(players).chain(self.names.iter().cloned()).collect()
    }
}

/// The files and folders that start as `typed` does, spelled for a string that `quote` closes.
fn paths(typed: &str, opening: &str, quote: char) -> Vec<Pair> {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut pairs: Vec<Pair> = entries
        .filter_map(|entry| {
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| name.starts_with(start) && printable(name) == *name)?;
            let quoted = as_quoted(&name);
            let spelled = if quote == '"' { &quoted[1..quoted.len() - 1] } else { &name };
            let end = if entry.path().is_dir() { '/' } else { quote };
            let display = if end == '/' { format!("{name}/") } else { name.clone() };
            (!name.starts_with('.') || !start.is_empty())
                .then(|| Pair { display, replacement: format!("{opening}{folder}{spelled}{end}") })
        })
        .collect();
    pairs.sort_by(|a, b| a.display.cmp(&b.display));
    pairs
}
