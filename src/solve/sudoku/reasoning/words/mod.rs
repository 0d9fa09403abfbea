//! The sentence for each step.

mod bounds;
mod clues;
mod phrases;
mod singles;

use std::fmt::{self, Display, Formatter};

use super::inference::{Inference, Reason};
use crate::diagnostic::{capitalised, one_of};
use crate::rules::{Cell, Clue, Set};
pub(crate) use phrases::denials;

/// The most steps of a trial that are spelt out.
const LONGEST_LINE: usize = 30;

impl Display for Inference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (first, rest) = (self.cells[0], &self.cells[1..]);
        let value = self.placed.map_or(0, |(_, value)| value);
        let (cells, outcome) = (one_of(&self.cells, "and"), self.outcome());
        match &self.reason {
            Reason::NakedSingle { rivals } => {
                write!(f, "{}, so {first} must be {value}.", singles::no_other_value(first, rivals))
            }
            Reason::HiddenSingle { unit, rivals } if rivals.is_empty() => {
                write!(f, "In {unit}, only {value} is missing, so {first} must be {value}.")
            }
            Reason::HiddenSingle { unit, rivals } => {
                let why = singles::no_other_place(value, rivals);
                write!(f, "In {unit}, {why}, so {first} is the only place for {value}.")
            }
            &Reason::Chain { side, start } => {
                write!(f, "{} that {outcome}.", bounds::chains(self, side, start))
            }
            &Reason::Fork { side, ref unit, values } => {
                write!(f, "{}, so {outcome}.", bounds::fork(&self.cells, side, unit, values))
            }
            Reason::NakedSet { unit, values } => write!(
                f,
                "{cells} can only be {}, which uses up those values in {unit}, so {outcome}.",
                one_of(values.iter(), "or")
            ),
            Reason::HiddenSet { unit, values } => write!(
                f,
                "In {unit}, the values {} can go only in {cells}, which leaves no room there for \
                 others, so {outcome}.",
                one_of(values.iter(), "and")
            ),
            Reason::Confined { value, bases, covers } => write!(
                f,
                "In {}, the value {value} can go only in {}, which uses up the {value} of {}, so \
                 {outcome}.",
                one_of(bases, "and"),
                one_of(covers, "or"),
                if let [cover] = &covers[..] { cover.to_string() } else { "each".to_owned() }
            ),
            Reason::Wing { pivots: [x, y], value } => write!(
                f,
                "{first} is {x} or {y}: {x} would leave only {value} for {}, and {y} only {value} \
                 for {}, so either way {outcome}.",
                rest[0], rest[1]
            ),
            Reason::Check { check, open } => {
                f.write_str(&clues::ClueArgument::new(self, check, open).sentence())
            }
            Reason::Pointing { area, value } => write!(
                f,
                "{} must have its {value} in {}, so {outcome}.",
                capitalised(&area.to_string()),
                one_of(&self.cells, "or")
            ),
            Reason::Trial { value, line, dead_end } => {
                write!(
                    f,
                    "Suppose {first} is {value}: then {}{dead_end}, so {outcome}.",
                    follow(line)
                )
            }
            Reason::LongTrial => write!(
                f,
                "Every other value of {first} leads to a dead end, by trials too long to write out, so \
                 {first} must be {value}."
            ),
            Reason::Choice { other: None } => {
                write!(
                    f,
                    "No short deduction fills a cell, but {value} in {first} leads to a solution."
                )
            }
            Reason::Choice { other: Some(other) } => write!(
                f,
                "There is a choice, as the puzzle has more than one solution: {first} can be \
                 {value} or {other}, so take {value}, which leads to one of them."
            ),
        }
    }
}

impl Inference {
    /// If it is about a clue and leaves a cell one value: the values that its sentence leaves that
    /// cell. The board rules out the rest of those.
    pub(super) fn leaves(&self, cell: Cell) -> Option<Set> {
        let Reason::Check { check, open } = &self.reason else { return None };
        let at = self.cells.iter().position(|&own| own == cell)?;
        clues::ClueArgument::new(self, check, open).leaves(at)
    }

    /// What the step comes to, as a clause.
    fn outcome(&self) -> String {
        match (&self.reason, self.placed) {
            (Reason::HiddenSingle { unit, .. }, Some((cell, value))) => {
                format!("the {value} of {unit} goes in {cell}")
            }
            (_, Some((cell, value))) => format!("{cell} is {value}"),
            (&Reason::Chain { side, .. } | &Reason::Fork { side, .. }, _) => {
                bounds::limits(self, side)
            }
            _ if self.through.is_empty() => denials(&self.removed),
            _ => format!(
                "by {}, {}",
                one_of(self.through.iter().map(Clue::name), "and"),
                denials(&self.removed)
            ),
        }
    }
}

/// The steps of a trial, ready for its dead end to follow.
fn follow(line: &[Inference]) -> String {
    let shown = if line.len() > LONGEST_LINE { LONGEST_LINE / 2 } else { line.len() };
    let links = line[..shown].iter().map(|step| match step.placed {
        Some(_) => format!("{}, ", step.outcome()),
        None => match step.clues()[..] {
            [clue] => format!("{} ({}), ", step.outcome(), clue.name()),
            _ => format!("{} ({}), ", step.outcome(), step.technique.name()),
        },
    });
    let ending = match line.len() - shown {
        _ if line.is_empty() => String::new(),
        0 => "and ".to_owned(),
        more => format!("and {more} steps later "),
    };
    links.chain([ending]).collect()
}
