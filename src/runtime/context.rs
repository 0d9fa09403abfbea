//! The settings of a run, and the state that a built-in's handler works on.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::bytecode::{BuiltinSite, Bytecode};
use super::choices::Choices;
use super::globals::Globals;
use super::machine::{RunningTest, Stepping};
use super::stack::Stack;
use super::{Argument, Arguments, Host, List, Result, RunMode, Text, Value};
use crate::diagnostic::{Code, Diagnostic, wrapped};
use crate::game::{Game, Games};
use crate::meter::memory::{self, Account, BYTES_A_STEP};
use crate::meter::{Budget, Meter, Stop, Stopped};
use crate::resolve::TopLevel;
use crate::rules::{Board, Cell};

/// How a script is to be run.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// Where relative paths start.
    pub folder: PathBuf,
    pub args: Vec<String>,
    /// The bytes that one search may hold.
    pub max_memory: usize,
    /// The bytes that a script may hold apart from that: its values, games, history and code.
    pub max_script_memory: usize,
    pub trace: bool,
    /// Varies the choices of property tests.
    pub seed: u64,
    pub stop: Arc<Stop>,
    /// How many scripts are loading the one that runs.
    pub load_depth: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            folder: PathBuf::new(),
            args: Vec::new(),
            max_memory: Budget::DEFAULT_MEMORY,
            max_script_memory: Self::DEFAULT_SCRIPT_MEMORY,
            trace: false,
            seed: 0,
            stop: Arc::default(),
            load_depth: 0,
        }
    }
}

impl Settings {
    /// 4 GiB, or half of what can be addressed.
    pub(crate) const DEFAULT_SCRIPT_MEMORY: usize = 1 << if usize::BITS > 32 { 32 } else { 31 };

    /// What one search may use, with nobody watching.
    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget { memory: self.max_memory, ..Budget::until(&self.stop) }
    }

    /// Does `work` under the script's limits, and charges what it allocates to `account`.
    pub(crate) fn limit<T>(&self, account: &mut Account, work: impl FnOnce() -> T) -> T {
        self.stop.govern(|| account.run(self.max_script_memory, work))
    }

    /// These settings, for running the script at `path`.
    pub(crate) fn beside(&self, path: &Path) -> Self {
        Self { folder: path.parent().map(Path::to_path_buf).unwrap_or_default(), ..self.clone() }
    }
}

/// All that a handler may read and change.
pub(crate) struct Context<'a> {
    pub games: &'a mut Games,
    pub random: &'a mut Choices,
    pub host: &'a mut dyn Host,
    pub settings: &'a Settings,
    /// Counts the script's own work. A handler charges it for whatever grows with its arguments.
    pub meter: Meter<'a>,
    /// The host's clock when the script began.
    pub began: Option<Duration>,
    /// The status that `quit` asked for.
    pub exit_status: Option<u8>,
    /// Warnings for the machine to give their place and pass on.
    pub warnings: Vec<Diagnostic>,
    pub mode: RunMode,
    /// The value of the latest bare expression that was printed.
    pub last_shown: &'a mut Value,
    /// The text of each `capture` under way, the innermost last.
    pub(super) captures: Vec<Text>,
    pub(super) program: &'a Bytecode,
    pub(super) globals: &'a mut Globals,
    pub(super) top_level: &'a TopLevel,
    /// How many `try` and `expect error` blocks are open.
    pub(super) catchers: usize,
    /// The current game is a position that a search asks about, so no moves led to it.
    pub(super) is_searched_position: bool,
    pub(super) test: Option<RunningTest>,
    /// The names of the tests so far, each with the number of its latest repeat.
    pub(super) test_names: FxHashMap<String, usize>,
    pub(super) stepping: Option<Stepping>,
    /// How many calls led to the running handler.
    pub(super) call_depth: usize,
    /// The value of `cells`, with the rows and columns that it is for.
    pub(super) cell_list: Option<((usize, usize), Value)>,
    /// Stacks that callbacks have finished with, for reuse.
    pub(super) spare_stacks: Vec<Stack>,
}

impl Context<'_> {
    pub(crate) fn print(&mut self, text: &str) -> Result {
        self.meter.count((text.len() / BYTES_A_STEP) as u64);
        match self.captures.last_mut() {
            Some(captured) => captured.append(text),
            None => self.host.print(text),
        }
    }

    /// Prints values on a line, with a space between.
    pub(crate) fn print_line<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Result {
        let (mut line, mut between, mut end) = (String::new(), "", "\n");
        for value in values {
            // A board is drawn on lines of its own.
            let is_board = matches!(value, Value::Board(_));
            line += if is_board && between == " " { "\n" } else { between };
            match value {
                Value::Board(board) if let Some(picture) = self.picture(board, false) => {
                    line += &picture;
                }
                _ => value.append_to(&mut line)?,
            }
            (between, end) = if is_board { ("", "") } else { (" ", "\n") };
        }
        self.print(&(line + end))
    }

    /// How wide a line may be, if printing goes to a terminal.
    pub(crate) fn line_width(&self) -> Option<usize> {
        self.host.line_width().filter(|_| self.captures.is_empty())
    }

    /// Prints sentences, a line each. On a terminal, long ones break between words.
    pub(crate) fn print_sentences(&mut self, text: &str) -> Result {
        match self.line_width() {
            Some(width) => text.lines().try_for_each(|line| {
                self.print(&(wrapped(line, width.saturating_sub(2)).join("\n  ") + "\n"))
            }),
            None => self.print(text),
        }
    }

    /// A board as the terminal shows it, if that is where printing goes.
    pub(crate) fn picture(&mut self, board: &Board, is_current: bool) -> Option<String> {
        if !self.captures.is_empty() {
            return None;
        }
        self.host.picture(board, is_current.then_some(self.games))
    }

    /// Counts the work of going through a string.
    pub(crate) fn charge_reading(&mut self, text: &str) -> Result {
        self.meter.charge(text.len() / BYTES_A_STEP)
    }

    /// Builds a list, heeding every limit on the way.
    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = Result<Value>>) -> Result<Value> {
        List::new(self.gather(items)?).map(Value::from)
    }

    /// All that a loop over an argument would see.
    pub(crate) fn items(&mut self, argument: Argument<'_>) -> Result<Vec<Value>> {
        let items = argument.items()?;
        List::afford(argument.value.count().unwrap_or(0))?;
        self.gather(items.map(Ok))
    }

    fn gather(&mut self, items: impl IntoIterator<Item = Result<Value>>) -> Result<Vec<Value>> {
        let mut gathered = Vec::new();
        for item in items {
            if gathered.len() == gathered.capacity() {
                memory::reserve(&mut gathered, 1)?;
            }
            gathered.push(item?);
            List::check_len(gathered.len() as u64)?;
            memory::settle(&mut self.meter)?;
            self.meter.charge(1)?;
        }
        gathered.shrink_to_fit();
        Ok(gathered)
    }

    /// Where a script's path leads.
    pub(crate) fn path(&self, path: &str) -> PathBuf {
        if path == "-" { path.into() } else { self.settings.folder.join(path) }
    }

    /// Writes a file; `-` is standard output.
    pub(crate) fn write(&mut self, path: &Path, text: &str) -> Result {
        if path == Path::new("-") {
            self.print(text)
        } else {
            self.meter.count((text.len() / BYTES_A_STEP) as u64);
            self.host.files().write_bytes(path, text.as_bytes())
        }
    }

    pub(crate) fn game(&self) -> Result<&Game> {
        self.games.current().ok_or_else(no_board)
    }

    /// The game, for a `query` about the moves that led to it.
    pub(crate) fn played_game(&self, query: &str) -> Result<&Game> {
        if !self.is_searched_position {
            return self.game();
        }
        let message = format!("`{query}` can't be read during a search");
        Err(Diagnostic::new(Code::Misplaced, message).help(
            "a search visits each position once, whichever moves reach it, so ask only about the board, as in `position(p1) == r2c3`",
        ))
    }

    pub(crate) fn game_mut(&mut self) -> Result<&mut Game> {
        self.games.current_mut().ok_or_else(no_board)
    }

    pub(crate) fn board(&self) -> Result<&Board> {
        self.game().map(Game::board)
    }

    /// Every cell of the board. The list is kept, as a loop may index it on every round.
    pub(crate) fn cells(&mut self) -> Result<Value> {
        let size = self.board().map(|board| (board.rows(), board.cols()))?;
        match &self.cell_list {
            Some((known, list)) if *known == size => Ok(list.clone()),
            _ => {
                List::afford((size.0 * size.1) as u64)?;
                Ok(self.cell_list.insert((size, Value::list(Cell::all(size.0, size.1))?)).1.clone())
            }
        }
    }

    /// The top-level variables that have a value, in the order of their names.
    pub(crate) fn variables(&self) -> Vec<(&str, &Value)> {
        let with_value = |(name, global)| Some((name, self.globals.get(global)?));
        let mut variables: Vec<_> = self.top_level.variables().filter_map(with_value).collect();
        variables.sort_by_key(|&(name, _)| name);
        variables
    }

    /// What a script would get from a query, such as `history`.
    pub(super) fn query(&mut self, name: &str) -> Option<Value> {
        let row = self.program.builtins.iter().find(|row| row.name == name && row.is_query())?;
        let site = BuiltinSite::new(row, &[], &[]);
        (row.run)(self, Arguments { site: &site, values: &[], script: "" }).ok()
    }

    /// Runs a search under the memory budget, with progress shown and Ctrl-C heeded.
    pub(crate) fn search<T>(
        &self,
        work: impl FnOnce(Budget<'_>) -> std::result::Result<T, Stopped>,
    ) -> Result<T> {
        let watch = |progress| {
            self.host.progress(Some(progress));
            ControlFlow::Continue(())
        };
        let result = work(Budget { watch: &watch, ..self.settings.budget() });
        self.host.progress(None);
        result.map_err(|stopped| self.settings.stop.explain(stopped))
    }
}

fn no_board() -> Diagnostic {
    Diagnostic::new(Code::NoBoard, "there is no board yet")
        .help(r#"load one first: `load "maze.txt"`, or `load sample_maze()` if you have no file"#)
}
