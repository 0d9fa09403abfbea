//! The flags of `cases`, `verify` and `grade`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use clap::{Args, ValueEnum, ValueHint};

use super::values::{course_function, function_named, seconds, size};
use super::{Jobs, TestFormat};
use crate::diagnostic::{nearest, one_of};
use crate::rules::CourseFunction;

#[derive(Args)]
pub(crate) struct Cases {
    /// The course function, or part01 to part04 for a maze function
    #[arg(value_parser = course_function())]
    pub function: CourseFunction,
    /// The folder to write them in
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How many cases [default: 25, or 50 for onePlayerOneMove]
    #[arg(long, value_name = "N")]
    pub count: Option<NonZeroUsize>,
    /// Replace or remove this part's existing cases, even those that were edited
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub case_options: CaseOptions,
}

#[derive(Args)]
pub(crate) struct Verify {
    /// The course function, or part01 to part04 for a maze function
    #[arg(value_parser = course_function())]
    pub function: CourseFunction,
    /// The folder to keep a failing input in [default: a new temporary one]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "100")]
    pub count: NonZeroUsize,
    /// Go on past the first failure, and list them all
    #[arg(long)]
    pub keep_going: bool,
    /// How to print the results
    #[arg(long, default_value = "human")]
    pub format: TestFormat,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub exam_options: ExamOptions,
    #[command(flatten)]
    pub case_options: CaseOptions,
    /// The program and its arguments; each input's path is added as the last
    #[arg(last = true, required = true, help_heading = None)]
    pub program: Vec<OsString>,
}

#[derive(Args)]
#[command(after_help = "In --build, --run and --reference, {part} stands for the part's number, \
    01 to 04.\nIn --build and --run, {file} stands for a student's only source file, whatever its name.")]
pub(crate) struct Grade {
    /// A folder, a zip or a file for each student, or a whole download from Canvas or Gradescope
    #[arg(required = true, value_hint = ValueHint::AnyPath)]
    pub submissions: Vec<PathBuf>,
    /// A part and its points, such as part01=30 or onePlayerOneMove=50; repeat for each part
    #[arg(long = "part", value_name = "FUNCTION=POINTS", required = true, value_parser = part)]
    pub parts: Vec<(CourseFunction, f64)>,
    /// The command that builds a part, run with no shell; repeat for several steps
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    pub build: Vec<Words>,
    /// The command that runs a part; each input's path is added as its last argument
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    pub run: Words,
    /// The folder for the grades and the feedback
    #[arg(long, value_name = "DIR", default_value = "grades")]
    pub out: PathBuf,
    /// How many cases for each part [default: 25, or 50 for onePlayerOneMove]
    #[arg(long, value_name = "N")]
    pub count: Option<NonZeroUsize>,
    /// The deadline, for a Gradescope export, such as '2026-11-08 23:59:59 -06:00'
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub due: Option<DateTime<FixedOffset>>,
    /// Grade even if the rest of the sheet was graded on other cases, or for other points
    #[arg(long)]
    pub force: bool,
    /// Stop a build after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    pub build_timeout: Duration,
    /// Also let submissions read and run this file or folder; repeat for several
    #[arg(long, value_name = "PATH", value_parser = existing, help_heading = "Confinement")]
    pub allow: Vec<PathBuf>,
    /// Pass this environment variable on to submissions, or set it for them
    #[arg(long = "env", value_name = "NAME[=VALUE]", value_parser = variable, help_heading = "Confinement")]
    pub variables: Vec<(OsString, OsString)>,
    /// The memory limit for a build or a run
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "2G", help_heading = "Confinement")]
    pub memory_limit: usize,
    /// Use no sandbox: submissions can then read, change and send anything that you can
    #[arg(long, help_heading = "Confinement")]
    pub unconfined: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub exam_options: ExamOptions,
    #[command(flatten)]
    pub case_options: CaseOptions,
}

#[derive(Args)]
pub(crate) struct ExamOptions {
    /// Use the cases in this folder: input files, with their answers in .solution files
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["count", "seed", "size", "players", "moves"])]
    pub cases: Option<PathBuf>,
    /// Accept trailing spaces and a missing last line break
    #[arg(long)]
    pub lenient: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Which cases")]
pub(crate) struct CaseOptions {
    /// The same seed gives the same cases [default: a saved random one for grade, otherwise 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The size of every board, such as 9, 17x21, 8..12 or 6..17x6..21 [default: a mix]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = board_size)]
    pub size: Option<[RangeInclusive<usize>; 2]>,
    /// The players in every maze, such as 3 or 2..4 [default: 1, or 2..4 for manyPlayers]
    #[arg(long, value_name = "N", value_parser = range)]
    pub players: Option<RangeInclusive<usize>>,
    /// The moves in every input, such as 20 or 10..30 [default: a mix]
    #[arg(long, value_name = "N", value_parser = range)]
    pub moves: Option<RangeInclusive<usize>>,
    /// Also try fewer moves than players in manyPlayersOneSlide, which the assignment does not define
    #[arg(long)]
    pub beyond: bool,
    /// The format of the input files
    #[arg(long, value_name = "LAYOUT", default_value = "tuple")]
    pub inputs: InputLayout,
    /// Take each answer from what this script prints; it starts with the input loaded
    #[arg(long, value_name = "SCRIPT")]
    pub reference: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum InputLayout {
    Tuple,
    Csv,
    Prolog,
}

/// A command line, split as a shell would split it.
#[derive(Clone)]
pub(crate) struct Words(pub Vec<String>);

fn time(text: &str) -> Result<DateTime<FixedOffset>, &'static str> {
    text.parse()
        .map_err(|_| "write the date, the time and the zone, as in '2026-11-08 23:59:59 -06:00'")
}

fn existing(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.exists()).ok_or("there is no such file or folder")
}

fn variable(text: &str) -> Result<(OsString, OsString), &'static str> {
    match text.split_once('=') {
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Ok((text.into(), std::env::var_os(text).ok_or("no such variable is set")?)),
    }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim().parse().ok());
    ends.map(|(least, most)| least..=most)
        .filter(|range| !range.is_empty())
        .ok_or("write a number, or a range from the least to the most, such as 2..4")
}

fn board_size(text: &str) -> Result<[RangeInclusive<usize>; 2], &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = range(rows).ok().zip(range(cols).ok());
    sides.map(Into::into).ok_or("write a side such as 9, rows and columns such as 17x21, or 8..12")
}

fn part(text: &str) -> Result<(CourseFunction, f64), String> {
    let (name, points) = text.split_once('=').unwrap_or((text, ""));
    let names = CourseFunction::ALL.map(CourseFunction::name);
    let function = function_named(name).ok_or_else(|| match nearest(name, names) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write part01 to part04, or one of {}", one_of(names, "or")),
    })?;
    let points = points.trim_end_matches('%').parse().ok();
    let points = points.filter(|points| (0.0..=1e6).contains(points));
    Ok((function, points.ok_or(format!("add its points, as in {name}=30"))?))
}

fn command(text: &str) -> Result<Words, String> {
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { text.replace('\\', "/") } else { text.into() };
    let words = shlex::split(&escaped).ok_or("a quote is not closed")?;
    let is_operator = |word: &&String| {
        ["&&", "||", "|", ";", "&", "<", ">", ">>", "2>", "2>&1"].contains(&word.as_str())
    };
    match words.iter().find(is_operator) {
        _ if words.is_empty() => Err("name a program".into()),
        Some(operator) => Err(format!(
            "no shell is used, so `{operator}` would be an argument: repeat --build for each step, \
             or put the steps in a script"
        )),
        None => Ok(Words(words)),
    }
}
