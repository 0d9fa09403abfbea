//! The command line's grammar.

mod grading;
mod values;

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use clap::{
    Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint,
};

use crate::rules::{CourseFunction, Player};
pub(crate) use grading::{CaseOptions, Cases, ExamOptions, Grade, InputLayout, Verify, Words};
use values::{course_function, player, seconds, shard, size};

const EXAMPLES: &str = "Examples:
  pz                          open the prompt
  pz play                     play the campaign
  pz maze.txt                 open the prompt with a puzzle loaded
  pz game.pz                  run a script
  pz -e 'show sample_maze()'  run one line

In place of a file to read, `-` means standard input. At the prompt, `help` lists the language.

Exit status: 0 success; 1 a test or a check failed; 2 an error; 130 interrupted.";

/// Explore, test and make Slippery Crossings mazes and Greater Than Sudoku puzzles
#[derive(Parser)]
#[command(name = "pz", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(crate) struct CliArguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A .pz script to run, or a puzzle file to open at the prompt
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Arguments for the script, which finds them in `args`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub args: Vec<String>,
    /// Run this code
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,
    /// Open the prompt after the script or the code has run
    #[arg(short, long)]
    pub interactive: bool,
    /// Open the prompt at the first failure, with its variables and its game
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub reading: ReadArguments,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Common {
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print every move and its outcome to standard error
    #[arg(long, global = true)]
    pub trace: bool,
    /// The time limit for the command, each test file, or each run of a student's program
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The memory limit for one search, such as 500M or 4G
    #[arg(long, global = true, value_name = "SIZE", value_parser = size, default_value = "2G")]
    pub max_memory: usize,
    /// The memory limit for a script's values, games and history
    #[arg(long, global = true, value_name = "SIZE", value_parser = size, default_value = "4G")]
    pub max_script_memory: usize,
}

#[derive(Args)]
pub(crate) struct ReadArguments {
    /// Read the puzzle as this format or game, such as tuple or futoshiki
    #[arg(long = "as", value_name = "NAME")]
    pub name: Option<String>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Run a script, whatever its name
    Run {
        /// The script
        script: PathBuf,
        /// Open the prompt at the first failure, with its variables and its game
        #[arg(long)]
        debug: bool,
        /// Arguments for the script, which finds them in `args`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Play the puzzles in some files, or the campaign that comes with pz
    Play {
        /// Puzzle files or collections [default: the campaign]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reading: ReadArguments,
    },
    /// Run scripts as regression tests
    Test(TestArguments),
    /// Report errors in scripts and puzzle files, without running anything
    Check {
        /// Scripts, or folders of them
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Tidy the indents and spaces of scripts
    Fmt {
        /// Change nothing; list the files that would change, and exit with 1 if there are any
        #[arg(long)]
        check: bool,
        /// Scripts, or folders of them
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the result of a course function for a puzzle and its moves
    Course {
        /// The course function, or part01 to part04 for a maze function
        #[arg(value_parser = course_function())]
        function: CourseFunction,
        /// A puzzle with its moves
        file: PathBuf,
        #[command(flatten)]
        reading: ReadArguments,
    },
    /// Write test inputs for a course function, with their answers
    Cases(Cases),
    /// Check a program against the rules, and find a small input that it gets wrong
    Verify(Verify),
    /// Build and check a class's programs, and write their grades and feedback
    Grade(Grade),
    /// Solve every puzzle in some files, one line each
    Solve(Solve),
    /// Write a puzzle in another format, or as a picture
    Convert {
        /// The puzzle file
        file: PathBuf,
        /// The file to write; its extension picks the format, and `-` is standard output
        out: PathBuf,
        #[command(flatten)]
        reading: ReadArguments,
        /// Write this format, whatever the extension
        #[arg(long, value_name = "FORMAT")]
        to: Option<String>,
    },
    /// Run the language server for an editor, on standard input and output
    Lsp {
        // Many editors pass this flag. It changes nothing, as there is no other transport.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args)]
pub(crate) struct TestArguments {
    /// Scripts, folders to search for them, or FILE::NAME for one test
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Run only the tests whose name contains this text; repeat for several
    #[arg(long, value_name = "TEXT")]
    pub filter: Vec<String>,
    /// List every test, with its time
    #[arg(short, long)]
    pub verbose: bool,
    /// The seed for the random choices of property tests (those with `runs:`)
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Open the prompt at the first failure, with its variables and its game
    #[arg(long)]
    pub debug: bool,
    /// List the tests without running them
    #[arg(long, conflicts_with_all = ["bless", "junit"])]
    pub list: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Run again whenever a script changes, or a file that a script read
    #[arg(long)]
    pub watch: bool,
    /// Split the files into N equal shards, and run only shard I
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// How to print the results
    #[arg(long, default_value = "human")]
    pub format: TestFormat,
    /// Update each failing `expect ACTUAL == LITERAL` to expect the actual value
    #[arg(long)]
    pub bless: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum TestFormat {
    Human,
    Json,
}

#[derive(Args)]
pub(crate) struct Solve {
    /// Puzzle files or collections
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Print the number of solutions instead
    #[arg(long)]
    pub count: bool,
    /// Stop counting at this number [default: 1000000]
    #[arg(long, value_name = "N", requires = "count")]
    pub limit: Option<NonZeroU64>,
    /// Who moves in a maze [default: the maze's own mode; --player changes turns to alone]
    #[arg(long)]
    pub mode: Option<MazeMode>,
    /// Who must win a maze [default: anyone; in a course maze with --mode alone or team, 1]
    #[arg(long, value_name = "N", value_parser = player)]
    pub player: Option<Player>,
    /// Print the seconds spent solving to standard error
    #[arg(long)]
    pub time: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub reading: ReadArguments,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MazeMode {
    Alone,
    Turns,
    Team,
}

#[derive(Args)]
pub(crate) struct Jobs {
    /// How many jobs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn count(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(256)
    }
}

impl CliArguments {
    /// A script's arguments may be any words, so clap accepts a subcommand only as the first word.
    /// This moves it there, so that `pz --trace solve x` works as `pz solve --trace x`.
    pub(crate) fn from_command_line() -> Result<Self, clap::Error> {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let colour = unparsed_value("--color").and_then(|choice| choice.parse().ok());
        let mut command = Self::command().color(colour.unwrap_or_default());
        let takes_value = |word: &OsString| {
            let name = word.to_str().and_then(|word| word.strip_prefix("--"));
            let mut flags = command.get_arguments().filter(|flag| flag.get_action().takes_values());
            name.is_some() && flags.any(|flag| flag.get_long() == name)
        };
        let mut first = 1;
        while let Some(word) = words.get(first).filter(|word| {
            word.as_encoded_bytes().starts_with(b"--") && *word != "--eval" && *word != "--"
        }) {
            first += 1 + usize::from(takes_value(word));
        }
        if words.get(first).and_then(|word| word.to_str()).is_some_and(Command::has_subcommand) {
            words[1..=first].rotate_right(1);
        }
        let lacks_dashes =
            words.get(1).is_some_and(|it| it == "verify") && !words.contains(&"--".into());
        let matches = command.try_get_matches_from_mut(words).map_err(|mut error| {
            if lacks_dashes && error.get(ContextKind::SuggestedArg).is_none() {
                let tip = "put `--` before your program, as in `pz verify part04 -- ./part04`";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error
        })?;
        Self::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
    }
}

/// The last value that the command line gives a flag. Help and usage errors need this, since they
/// come while the words are still being parsed.
pub(super) fn unparsed_value(flag: &str) -> Option<String> {
    let words = std::env::args_os().filter_map(|word| word.into_string().ok());
    let words: Vec<String> = words.take_while(|word| word != "--").collect();
    words.iter().enumerate().rev().find_map(|(index, word)| match word.strip_prefix(flag)? {
        "" => words.get(index + 1).cloned(),
        rest => rest.strip_prefix('=').map(Into::into),
    })
}
