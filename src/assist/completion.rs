//! Completion: the words and paths that can go at the cursor.

use rustc_hash::FxHashSet;

use super::callee::{Callee, CalleeParameter, comment_above};
use super::cursor::{ArgumentPlace, Cursor, Typing};
use super::environment::{Environment, Workspace};
use crate::library::{LIBRARY, manual};
use crate::report::printable;
use crate::resolve::{BuiltinKind, ParamType, RunMode};
use crate::rules::Direction;
use crate::runtime::Builtin;
use crate::syntax::tree::TestDecl;
use crate::syntax::{KEYWORDS, as_quoted};

pub(crate) struct Completions {
    /// A candidate replaces the text from here to the cursor.
    pub start: usize,
    pub is_in_string: bool,
    /// The candidates that suit this place, such as directions after `slide`, sorted.
    pub fitting: Vec<Candidate>,
    /// Every other name that starts the same, sorted.
    pub others: Vec<Candidate>,
}

pub(crate) struct Candidate {
    /// What a list shows.
    pub label: String,
    /// What is typed: the word, and what must come after it.
    pub insert: String,
    pub kind: CandidateKind,
    /// How it is written, for a command, a function or a statement.
    pub form: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CandidateKind {
    Command,
    Function,
    Query,
    Variable,
    Keyword,
    /// An argument's label, such as `as` or `seed:`.
    Label,
    Value,
    File,
    Folder,
}

pub(crate) fn complete(
    text: &str,
    offset: usize,
    environment: &Environment,
    workspace: &dyn Workspace,
) -> Completions {
    let cursor = Cursor::at(text, offset, environment, workspace);
    let completer = Completer { cursor: &cursor, environment, workspace };
    let mut seen = FxHashSet::default();
    let mut tidied = |mut candidates: Vec<Candidate>| {
        // A script's own names come first, and hide the built-in ones.
        candidates.retain(|it| {
            seen.insert((it.kind, it.insert.trim_end_matches([' ', '(', ')']).to_owned()))
        });
        candidates.sort_by(|a, b| a.label.cmp(&b.label));
        candidates
    };
    let (fitting, others) = match cursor.typing {
        Typing::Word => (completer.fitting_words(), completer.any_word()),
        Typing::String { quote, is_closed } => (completer.strings(quote, is_closed), Vec::new()),
        Typing::Other => (Vec::new(), Vec::new()),
    };
    let is_in_string = matches!(cursor.typing, Typing::String { .. });
    Completions {
        start: cursor.start,
        is_in_string,
        fitting: tidied(fitting),
        others: tidied(others),
    }
}

impl Candidate {
    fn new(kind: CandidateKind, label: impl Into<String>, after: &str) -> Self {
        let label = label.into();
        let insert = [&label, after].concat();
        Self { label, insert, kind, form: String::new(), help: String::new() }
    }

    fn builtin(row: &Builtin) -> Self {
        let (kind, after) = match (row.signature().kind, row.parameters().is_empty()) {
            (BuiltinKind::Command, true) => (CandidateKind::Command, ""),
            (BuiltinKind::Command, false) => (CandidateKind::Command, " "),
            (BuiltinKind::Function, true) => (CandidateKind::Function, "()"),
            (BuiltinKind::Function, false) => (CandidateKind::Function, "("),
            (BuiltinKind::Query { .. }, _) => (CandidateKind::Query, ""),
        };
        Self { form: row.form(), help: row.help.into(), ..Self::new(kind, row.name, after) }
    }

    fn keyword(word: &str) -> Self {
        let (form, help) = manual::keyword(word).map(|it| (it.form, it.help)).unwrap_or_default();
        Self { form, help: help.into(), ..Self::new(CandidateKind::Keyword, word, "") }
    }

    /// `as ` in a command, or `size: `. A required positional parameter has none.
    fn label(parameter: &CalleeParameter) -> Option<Self> {
        let word = parameter
            .label
            .as_ref()
            .filter(|_| parameter.row.label.is_some() || parameter.row.is_optional)?;
        Some(Self::new(
            CandidateKind::Label,
            word,
            if parameter.follows_keyword() { " " } else { ": " },
        ))
    }
}

struct Completer<'a> {
    cursor: &'a Cursor,
    environment: &'a Environment,
    workspace: &'a dyn Workspace,
}

impl Completer<'_> {
    fn fitting_words(&self) -> Vec<Candidate> {
        if self.cursor.is_test_option {
            return self.matching(
                TestDecl::OPTIONS.map(|it| Candidate::new(CandidateKind::Label, it, ": ")),
            );
        }
        if self.cursor.starts_statement {
            return self
                .matching(self.own_names().chain(LIBRARY.commands().map(Candidate::builtin)));
        }
        let (mut words, mut takes_path) = (Vec::new(), self.cursor.is_in_import);
        if let Some(place) = &self.cursor.argument {
            for parameter in reachable(place) {
                if !place.is_labelled && place.is_whole {
                    words.extend(Candidate::label(parameter));
                }
                if place.is_labelled || parameter.row.label.is_none() {
                    words.extend(self.values(parameter, place));
                    takes_path |= parameter.row.takes.is_path();
                }
            }
        }
        let mut words = self.matching(words);
        if takes_path {
            words.extend(self.paths("\"", '"', "\""));
        }
        words
    }

    fn values(&self, parameter: &CalleeParameter, place: &ArgumentPlace) -> Vec<Candidate> {
        let value = |word: &str| Candidate::new(CandidateKind::Value, word, "");
        let mut values = match parameter.row.takes {
            ParamType::Player => {
                self.players(if place.callee.is_command { " " } else { "" }).collect()
            }
            ParamType::Direction => Direction::ALL.map(|way| value(way.name())).into(),
            ParamType::Topic => manual::entries().map(|entry| value(entry.name)).collect(),
            // Here a function is passed, not called.
            ParamType::Function if place.is_whole && !self.cursor.typed().is_empty() => {
                let all = self.own_names().chain(LIBRARY.functions().map(Candidate::builtin));
                let bare = |it: Candidate| Candidate { insert: it.label.clone(), ..it };
                all.map(bare).chain([Candidate::keyword("fn")]).collect()
            }
            ParamType::PathOrBoard => ["sample_maze", "sample_sudoku"]
                .into_iter()
                .filter_map(|name| LIBRARY.function(name).map(Candidate::builtin))
                .collect(),
            _ => Vec::new(),
        };
        // The word after `as` needs no quotes.
        let spelled = |word: &str| {
            if parameter.row.label == Some("as") { word.into() } else { as_quoted(word) }
        };
        let words = (parameter.row.words)().into_iter();
        values.extend(words.map(|word| Candidate { insert: spelled(word), ..value(word) }));
        values
    }

    fn any_word(&self) -> Vec<Candidate> {
        let builtins = LIBRARY.functions().chain(LIBRARY.queries()).map(Candidate::builtin);
        let keywords = KEYWORDS.iter().copied().chain(["try", "catch"]).map(Candidate::keyword);
        let players = self.players("").filter(|_| !self.cursor.starts_statement);
        self.matching(self.own_names().chain(builtins).chain(keywords).chain(players))
    }

    fn own_names(&self) -> impl Iterator<Item = Candidate> {
        let resolution = &self.cursor.resolution;
        resolution.visible_at(self.cursor.offset).into_iter().filter_map(|(name, symbol)| {
            let definition = resolution.definition(symbol)?;
            // At the prompt, a `let` may redefine an earlier input's variable.
            if self.environment.mode == RunMode::File && self.cursor.is_before(definition) {
                return None;
            }
            let help = comment_above(definition);
            Some(match Callee::of(symbol, resolution).map(|callee| callee.form()) {
                Some(form) => {
                    Candidate { form, help, ..Candidate::new(CandidateKind::Function, name, "(") }
                }
                None => Candidate { help, ..Candidate::new(CandidateKind::Variable, name, "") },
            })
        })
    }

    fn players(&self, after: &'static str) -> impl Iterator<Item = Candidate> {
        let players = self.environment.players.iter();
        players.map(move |player| Candidate::new(CandidateKind::Value, player.to_string(), after))
    }

    fn strings(&self, quote: char, is_closed: bool) -> Vec<Candidate> {
        let closing = if is_closed { String::new() } else { quote.into() };
        let rows: Vec<_> =
            self.cursor.argument.iter().flat_map(reachable).map(|it| it.row).collect();
        if self.cursor.is_in_import || rows.iter().any(|row| row.takes.is_path()) {
            return self.paths("", quote, &closing);
        }
        let words = rows.iter().flat_map(|row| (row.words)());
        self.matching(words.map(|word| Candidate::new(CandidateKind::Value, word, &closing)))
    }

    /// The files and folders that start as typed, spelled for a string in `quote`s.
    fn paths(&self, opening: &str, quote: char, closing: &str) -> Vec<Candidate> {
        let typed = self.cursor.typed();
        let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let mut entries = self.workspace.entries(&self.environment.folder.join(folder));
        entries.retain(|entry| {
            let is_hidden = entry.name.starts_with('.') && start.is_empty();
            entry.name.starts_with(start) && !is_hidden && printable(&entry.name) == entry.name
        });
        let candidates = entries.into_iter().map(|entry| {
            let quoted = as_quoted(&entry.name);
            let spelled = if quote == '"' { &quoted[1..quoted.len() - 1] } else { &entry.name };
            let (kind, slash, closing) = match entry.is_folder {
                true => (CandidateKind::Folder, "/", ""),
                false => (CandidateKind::File, "", closing),
            };
            let insert = [opening, folder, spelled, slash, closing].concat();
            Candidate { insert, ..Candidate::new(kind, [&entry.name, slash].concat(), "") }
        });
        candidates.collect()
    }

    fn matching(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<Candidate> {
        candidates.into_iter().filter(|it| it.label.starts_with(self.cursor.typed())).collect()
    }
}

/// The parameters that the argument may be for: up to the first that can't be skipped.
fn reachable(place: &ArgumentPlace) -> impl Iterator<Item = &CalleeParameter> {
    let parameters = place.ahead.iter().map(|&index| &place.callee.parameters[index]);
    let can_be_passed = |parameter: &&CalleeParameter| {
        let is_named = parameter.row.label.is_some() && !parameter.follows_keyword();
        !place.is_labelled && (parameter.row.is_optional || parameter.row.repeats || is_named)
    };
    parameters.clone().take(parameters.take_while(can_be_passed).count() + 1)
}
