//! The values that flags take.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::rules::{CourseFunction, Player};

pub(crate) fn course_function() -> impl TypedValueParser<Value = CourseFunction> {
    PossibleValuesParser::new(CourseFunction::ALL.map(CourseFunction::name))
        .try_map(|name| CourseFunction::named(&name).ok_or("no such function"))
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

pub(crate) fn size(text: &str) -> Result<usize, &'static str> {
    let lower = text.to_lowercase();
    let (number, unit) =
        lower.split_at(lower.find(|c: char| c.is_alphabetic()).unwrap_or(lower.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&prefix| prefix == unit.trim_end_matches('b').trim_end_matches('i'));
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(number, power)| number * 1024_f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as usize)
        .ok_or("write a size such as 500M or 4G")
}

pub(crate) fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or("write I/N with I from 1 to N, such as 2/4")
}
