//! Equality, order and hashing.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet, FxHasher};

use super::summary::Summary;
use super::{List, Sequence, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;
use crate::syntax::tree::Comparison;

impl Value {
    /// Works out `self COMPARISON other`.
    pub fn compare(&self, comparison: Comparison, other: &Self) -> Result<bool> {
        Ok(match comparison {
            Comparison::Equal => self.equals_same_kind(other)?,
            Comparison::Unequal => !self.equals_same_kind(other)?,
            Comparison::Less => self.order(other)?.is_lt(),
            Comparison::AtMost => self.order(other)?.is_le(),
            Comparison::Greater => self.order(other)?.is_gt(),
            Comparison::AtLeast => self.order(other)?.is_ge(),
            Comparison::In => other.contains(self)?,
            Comparison::NotIn => !other.contains(self)?,
        })
    }

    fn equals_same_kind(&self, other: &Self) -> Result<bool> {
        let is_same_kind = std::mem::discriminant(self) == std::mem::discriminant(other)
            || self.kind() == other.kind();
        if is_same_kind || self.is_none() || other.is_none() {
            return Ok(self == other);
        }
        Err(self.incomparable(other))
    }

    fn contains(&self, wanted: &Self) -> Result<bool> {
        match (self, wanted) {
            (Self::Map(map), _) => Ok(map.contains(wanted)),
            (Self::Text(text), Self::Text(part)) => Ok(text.contains(&***part)),
            (Self::Text(_), _) => Ok(false),
            _ => self.sequence().map(|items| items.contains(wanted)).ok_or_else(|| {
                let message = format!(
                    "`in` looks in a list, a map or a string, but this is {}",
                    self.described()
                );
                Diagnostic::new(Code::WrongKind, message)
            }),
        }
    }

    pub fn order(&self, other: &Self) -> Result<Ordering> {
        Ok(match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Player(a), Self::Player(b)) => a.cmp(b),
            (Self::Direction(a), Self::Direction(b)) => a.cmp(b),
            (Self::Cell(a), Self::Cell(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => str::cmp(a, b),
            _ => {
                let (a, b) = self
                    .sequence()
                    .zip(other.sequence())
                    .ok_or_else(|| self.incomparable(other))?;
                match a.iter().zip(b.iter()).take(items_that_decide(a, b)).find(|(a, b)| a != b) {
                    Some((a, b)) => a.order(&b)?,
                    None => a.len().cmp(&b.len()),
                }
            }
        })
    }

    #[cold]
    fn incomparable(&self, other: &Self) -> Diagnostic {
        if self.kind() == other.kind() {
            return Diagnostic::new(
                Code::WrongKind,
                format!("{} is neither less nor greater than another", self.kind()),
            )
            .help("integers, strings, players, directions, cells and lists of them have an order");
        }
        let error = Diagnostic::new(
            Code::WrongKind,
            format!("can't compare {} with {}", self.described(), other.described()),
        );
        match (self, other) {
            (Self::Player(_), Self::Integer(n)) | (Self::Integer(n), Self::Player(_))
                if (1..=9).contains(n) =>
            {
                error.help(format!("player {n} is written `p{n}`"))
            }
            (Self::Text(_), Self::Integer(_)) | (Self::Integer(_), Self::Text(_)) => {
                error.help("`int(text)` and `str(number)` turn one into the other")
            }
            (Self::Board(_), Self::Text(_)) | (Self::Text(_), Self::Board(_)) => {
                error.help("make a board of the text with `maze(…)` or `sudoku(…)`")
            }
            _ => error,
        }
    }
}

/// Two ranges that start alike go on alike.
fn items_that_decide(a: Sequence<'_>, b: Sequence<'_>) -> usize {
    if matches!((a, b), (Sequence::Range(_), Sequence::Range(_))) { 1 } else { usize::MAX }
}

/// Pairs of shared parts that were found equal, by address. Without it, comparing two values built
/// by `x = [x, x]` in a loop would never end.
#[derive(Default)]
struct KnownEqual {
    pairs: FxHashSet<(*const (), *const ())>,
    compared: usize,
}

impl KnownEqual {
    /// A comparison of no more parts than this keeps no notes, and so allocates nothing.
    const NOT_WORTH_IT: usize = 64;
}

fn equal(a: &Value, b: &Value, known: &mut KnownEqual) -> bool {
    match (a, b) {
        (Value::None, Value::None) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Integer(a), Value::Integer(b)) => a == b,
        (Value::Player(a), Value::Player(b)) => a == b,
        (Value::Direction(a), Value::Direction(b)) => a == b,
        (Value::Cell(a), Value::Cell(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => Rc::ptr_eq(a, b) || str::eq(a, &***b),
        (Value::Board(a), Value::Board(b)) => a == b,
        (Value::List(a), Value::List(b)) => equal_once(a, b, known, |known| {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| equal(a, b, known))
        }),
        (Value::Map(a), Value::Map(b)) => equal_once(a, b, known, |known| {
            a.entries().len() == b.entries().len()
                && a.entries().iter().all(|(key, a)| b.get(key).is_some_and(|b| equal(a, b, known)))
        }),
        _ => a.sequence().zip(b.sequence()).is_some_and(|(a, b)| {
            a.len() == b.len()
                && a.iter().zip(b.iter()).take(items_that_decide(a, b)).all(|(a, b)| a == b)
        }),
    }
}

/// Compares two lists or maps, unless they are one or have been compared before.
fn equal_once<T>(
    a: &Rc<T>,
    b: &Rc<T>,
    known: &mut KnownEqual,
    compare: impl FnOnce(&mut KnownEqual) -> bool,
) -> bool {
    let pair = (Rc::as_ptr(a).cast(), Rc::as_ptr(b).cast());
    if Rc::ptr_eq(a, b) || known.pairs.contains(&pair) {
        return true;
    }
    let is_equal = compare(known);
    known.compared += 1;
    if is_equal
        && known.compared > KnownEqual::NOT_WORTH_IT
        && Rc::strong_count(a) + Rc::strong_count(b) > 2
    {
        known.pairs.insert(pair);
    }
    is_equal
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            _ => equal(self, other, &mut KnownEqual::default()),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::None => state.write_u8(2),
            Self::Bool(it) => it.hash(state),
            Self::Integer(it) => it.hash(state),
            Self::Player(it) => it.hash(state),
            Self::Direction(it) => it.hash(state),
            Self::Cell(it) => it.hash(state),
            Self::Text(it) => str::hash(it, state),
            Self::Board(it) => it.hash(state),
            Self::List(list) => {
                list.summary.hash_or(|| hash_items(Sequence::List(list))).hash(state)
            }
            Self::Range(range) => {
                Summary::default().hash_or(|| hash_items(Sequence::Range(**range))).hash(state)
            }
            // Maps are equal in any order, so their entries' hashes are summed.
            Self::Map(map) => map
                .summary
                .hash_or(|| {
                    map.entries()
                        .iter()
                        .map(|entry| FxBuildHasher.hash_one(entry))
                        .fold(0, u64::wrapping_add)
                })
                .hash(state),
        }
    }
}

/// A range too long to equal any list is told by its start and its length.
fn hash_items(items: Sequence<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    items.len().hash(&mut hasher);
    let count = if items.len() > List::MAX_LEN as u64 { 1 } else { usize::MAX };
    items.iter().take(count).for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}
