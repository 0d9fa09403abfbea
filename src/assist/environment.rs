//! What a text is resolved against: the prompt's earlier definitions, or a script's folder.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::input::INPUT_NAME;
use crate::diagnostic::Source;
use crate::game::Game;
use crate::library::LIBRARY;
use crate::resolve::{self, Builtins, Imports, Resolution, RunMode, Sources, TopLevel};
use crate::rules::{Board, Player};
use crate::runtime::Runtime;

static BUILTINS: LazyLock<Builtins> =
    LazyLock::new(|| Builtins::new(LIBRARY.all().map(|row| row.signature()).collect()));

/// The files around a text. Reading one must never wait, since it happens between keystrokes.
pub(crate) trait Workspace: Sources {
    /// What a folder holds, in any order.
    fn entries(&self, folder: &Path) -> Vec<FolderEntry>;
}

pub(crate) struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// Everything that the resolver needs besides the text and the files that it imports.
pub(crate) struct Environment {
    /// What reports call the text.
    name: String,
    pub(super) mode: RunMode,
    /// Where its relative paths start.
    pub(super) folder: PathBuf,
    earlier: TopLevel,
    /// The players to offer in completion.
    pub(super) players: Vec<Player>,
}

impl Environment {
    /// For the next input of a prompt.
    pub(crate) fn at_prompt(runtime: &Runtime) -> Self {
        let players = match runtime.games.current().map(Game::board) {
            Some(Board::Maze(maze)) => maze.players().collect(),
            _ => Vec::new(),
        };
        Self {
            name: INPUT_NAME.into(),
            mode: RunMode::Prompt,
            folder: runtime.settings.folder.clone(),
            earlier: runtime.top_level().clone(),
            players,
        }
    }

    /// For the script at `path`, which need not be saved.
    pub(crate) fn of_file(path: &Path) -> Self {
        Self {
            name: path.display().to_string(),
            mode: RunMode::File,
            folder: path.parent().unwrap_or(path).to_owned(),
            earlier: TopLevel::default(),
            players: (1..=4).filter_map(Player::new).collect(),
        }
    }

    pub(crate) fn resolve(&self, text: &str, sources: &dyn Sources) -> Resolution {
        let imports = Imports { sources, folder: &self.folder };
        let source = Source::new(&self.name, text);
        resolve::resolve(&source, self.mode, &self.earlier, &BUILTINS, imports)
    }
}
