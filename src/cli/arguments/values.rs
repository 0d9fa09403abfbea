//! The values that flags take.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::rules::{CourseFunction, Player};

/// The maze assignment's names for its functions, in their order.
const PARTS: [&str; 4] = ["part01", "part02", "part03", "part04"];

pub(crate) fn function_named(name: &str) -> Option<CourseFunction> {
    let part = PARTS.iter().position(|&part| part == name);
    part.map(|index| CourseFunction::ALL[index]).or_else(|| CourseFunction::named(name))
}

pub(crate) fn course_function() -> impl TypedValueParser<Value = CourseFunction> {
    let names = CourseFunction::ALL.map(CourseFunction::name).into_iter().chain(PARTS);
    PossibleValuesParser::new(names).try_map(|name| function_named(&name).ok_or("no such function"))
}

pub(crate) fn player(text: &str) -> Result<Player, &'static str> {
    text.trim_start_matches(['p', 'P'])
        .parse()
        .ok()
        .and_then(Player::new)
        .ok_or("write a player from 1 to 9")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(YEAR)))
        .ok_or("write a number of seconds above 0, such as 10 or 0.5")
}

/// `500M` and `500MB` both mean mebibytes.
pub(crate) fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.trim_end_matches(['b', 'B']).trim_end_matches(['i', 'I']);
    let unit = if text.ends_with(char::is_alphabetic) { "iB" } else { "" };
    let size = format!("{text}{unit}").parse::<ByteSize>().ok().filter(|size| size.0 > 0);
    size.map(|size| size.0.try_into().unwrap_or(usize::MAX))
        .ok_or("write a size such as 500M or 4G")
}

pub(crate) fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or("write I/N with I from 1 to N, such as 2/4")
}
