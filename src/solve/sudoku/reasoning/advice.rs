//! A hint in few words, and in stages that give away more and more.

use indexmap::IndexSet;

use super::inference::{Blocker, Reason};
use super::words::denials;
use super::{Inference, Technique};
use crate::diagnostic::{count, one_of};
use crate::rules::{Cell, Clue, Set};

/// An argument of more sentences, or of more characters, is summed up.
const MOST_SENTENCES: usize = 3;
const MOST_CHARACTERS: usize = 480;
/// The most clues that a summary names.
const MOST_NAMED: usize = 3;

/// The argument for the next placement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    /// Where to look, as cells and as a sentence.
    pub cells: Vec<Cell>,
    pub look: String,
    /// What to look for there.
    pub technique: String,
    /// Why the value goes there, in three sentences at most. The last ends with the answer.
    pub reasons: Vec<String>,
    /// The placement alone, as a sentence.
    pub answer: String,
    pub placed: (Cell, u8),
}

impl Advice {
    /// From the steps of a [`hint`](super::hint). `None` if there are none.
    pub(crate) fn of(steps: &[Inference]) -> Option<Self> {
        let (last, earlier) = steps.split_last()?;
        let (cell, value) = last.placed?;
        let (cells, look) = where_to_look(last, earlier);
        let mut reasons = sentences(last, earlier, cell);
        let length: usize = reasons.iter().map(String::len).sum();
        if reasons.len() > MOST_SENTENCES || length > MOST_CHARACTERS {
            reasons = summary(last, earlier, (cell, value));
        }
        Some(Self {
            cells,
            look: format!("Look at {look}."),
            technique: what_to_look_for(last, earlier),
            reasons,
            answer: format!("{cell} is {value}."),
            placed: (cell, value),
        })
    }
}

/// A sentence for each step, but none that only repeats what a clue has already settled.
fn sentences(last: &Inference, earlier: &[Inference], cell: Cell) -> Vec<String> {
    let (mut told, mut last) = (Vec::new(), last.clone());
    for step in earlier {
        told.push(step.to_string());
        match (step.leaves(cell), &mut last.reason) {
            (Some(left), _) if left.only().is_some() => return told,
            (Some(left), Reason::NakedSingle { rivals }) => {
                rivals.retain(|&(value, _)| left.contains(value));
            }
            _ => {}
        }
    }
    told.push(last.to_string());
    told
}

fn where_to_look(last: &Inference, earlier: &[Inference]) -> (Vec<Cell>, String) {
    let cell = last.cells[0];
    let mut clues = earlier.iter().rev().flat_map(Inference::clues);
    match (&last.reason, clues.find(|clue| clue.cells().contains(&cell))) {
        (Reason::HiddenSingle { unit, .. }, _) => (unit.cells(), unit.to_string()),
        (_, Some(clue)) => (clue.cells().to_vec(), clue.name()),
        _ => (vec![cell], cell.to_string()),
    }
}

fn what_to_look_for(last: &Inference, earlier: &[Inference]) -> String {
    let goal = match last.technique {
        Technique::NakedSingle => "a cell with one value left (a naked single)",
        Technique::HiddenSingle => "a value with one place left (a hidden single)",
        Technique::Choice => return "No deduction is in sight, so try a value.".to_owned(),
        _ => return "Suppose a value, and follow it to a dead end (a trial).".to_owned(),
    };
    match earlier {
        [] => format!("Find {goal}."),
        _ => format!("Use {} to find {goal}.", techniques(earlier)),
    }
}

fn techniques(steps: &[Inference]) -> String {
    let mut used: Vec<Technique> = steps.iter().map(|step| step.technique).collect();
    used.sort_unstable();
    used.dedup();
    let trials = steps.iter().filter(|step| step.technique == Technique::Trial).count();
    let phrase = |technique| match technique {
        Technique::Trial if trials > 1 => count(trials, "trial"),
        _ => technique.phrase().to_owned(),
    };
    one_of(used.into_iter().map(phrase), "and")
}

/// A sentence for what the earlier steps show, and then the last step, unless that adds nothing.
fn summary(last: &Inference, earlier: &[Inference], (cell, value): (Cell, u8)) -> Vec<String> {
    let is_told = |blocker: &Blocker| *blocker == Blocker::EarlierStep;
    let needed: Vec<(Cell, u8)> = match &last.reason {
        Reason::NakedSingle { rivals } => {
            rivals.iter().filter(|(_, why)| is_told(why)).map(|&(other, _)| (cell, other)).collect()
        }
        Reason::HiddenSingle { rivals, .. } => {
            rivals.iter().filter(|(_, why)| is_told(why)).map(|&(at, _)| (at, value)).collect()
        }
        _ => {
            let lost = earlier.iter().fold(Set::EMPTY, |lost, step| lost | step.removed_from(cell));
            lost.iter().map(|other| (cell, other)).collect()
        }
    };
    let lost: Set = needed.iter().filter(|(at, _)| *at == cell).map(|&(_, value)| value).collect();
    let (left, means) = (Set::values(last.size) - lost, means(earlier));
    let shown = match left.len() {
        _ if needed.is_empty() => return vec![last.to_string()],
        1 => return vec![format!("{means} that {cell} must be {value}.")],
        few if few < lost.len() => format!("{cell} can only be {}", one_of(left.iter(), "or")),
        _ => denials(&needed),
    };
    vec![format!("{means} that {shown}."), last.to_string()]
}

/// `Working through the 8 cage at r1c1 (7 steps, using combinations and a trial) shows`.
fn means(steps: &[Inference]) -> String {
    let clues: IndexSet<&Clue> = steps.iter().rev().flat_map(Inference::clues).collect();
    let (length, techniques) = (count(steps.len(), "step"), techniques(steps));
    if clues.is_empty() {
        return format!("Using {techniques} ({length}) shows");
    }
    let more = clues.len().saturating_sub(MOST_NAMED);
    let named = clues.iter().take(MOST_NAMED).map(|clue| clue.name());
    let named = one_of(named.chain((more > 0).then(|| count(more, "other clue"))), "and");
    let is_plain = steps.iter().all(|step| step.technique == Technique::Clue);
    let using = if is_plain { String::new() } else { format!(", using {techniques}") };
    format!("Working through {named} ({length}{using}) shows")
}
