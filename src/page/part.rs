//! What each game adds to a level, and what the two share in making it.

use serde_json::Value;

use crate::formats::SvgOptions;

pub(super) struct Part {
    pub keys: Value,
    /// A picture of the answer, or why there is none.
    pub answer: Result<String, &'static str>,
}

pub(super) const TOO_HARD: &str = "This puzzle is too hard for pz to have worked its answer out.";
pub(super) const NO_SOLUTION: &str = "This puzzle has no solution.";
/// A few seconds' work for each search: a page is worth having without an answer.
pub(super) const ALLOWANCE: u64 = 500_000_000;

pub(super) const ON_SCREEN: SvgOptions =
    SvgOptions { title: None, labels: true, colour: true, omits_key: true };
pub(super) const ON_PAPER: SvgOptions =
    SvgOptions { title: None, labels: true, colour: false, omits_key: true };
