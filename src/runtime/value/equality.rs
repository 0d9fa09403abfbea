//! Equality, and the hash that goes with it.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashSet, FxHasher};

use super::summary::Summary;
use super::{List, Map, Sequence, Value, decimal};
use crate::meter::Meter;
use crate::meter::memory::BYTES_A_STEP;
use crate::rules::Board;
use crate::runtime::Result;

/// One comparison.
pub(super) struct EqualityCheck<'m, 'a> {
    meter: &'m mut Meter<'a>,
    /// Pairs of shared parts that were found equal, by address. Without it, comparing two values
    /// built by `x = [x, x]` in a loop would never end.
    known: FxHashSet<(*const (), *const ())>,
    parts_compared: usize,
}

impl<'m, 'a> EqualityCheck<'m, 'a> {
    /// A comparison of no more parts than this remembers no pairs, and so allocates nothing.
    const MEMOISE_AFTER: usize = 64;
    /// Small items that are compared in one step of work.
    const ITEMS_A_STEP: usize = 8;

    pub(super) fn new(meter: &'m mut Meter<'a>) -> Self {
        Self { meter, known: FxHashSet::default(), parts_compared: 0 }
    }

    pub(super) fn is_among(&mut self, wanted: &Value, items: &[Value]) -> Result<bool> {
        for run in items.chunks(Self::ITEMS_A_STEP) {
            for item in run {
                if self.of(item, wanted)? {
                    return Ok(true);
                }
            }
            self.meter.charge(1)?;
        }
        Ok(false)
    }

    pub(super) fn of_item(&mut self, a: &Value, b: &Value) -> Result<bool> {
        self.meter.charge(1)?;
        self.of(a, b)
    }

    #[inline(always)]
    fn of(&mut self, a: &Value, b: &Value) -> Result<bool> {
        match (a, b) {
            (Value::Integer(a), Value::Integer(b)) => Ok(a == b),
            _ => self.of_others(a, b),
        }
    }

    fn of_others(&mut self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (a, b) {
            (Value::None, Value::None) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Decimal(a), Value::Decimal(b)) => a == b,
            (&Value::Integer(a), &Value::Decimal(b)) | (&Value::Decimal(b), &Value::Integer(a)) => {
                decimal::as_integer(b) == Some(a)
            }
            (Value::Player(a), Value::Player(b)) => a == b,
            (Value::Direction(a), Value::Direction(b)) => a == b,
            (Value::Cell(a), Value::Cell(b)) => a == b,
            (Value::Text(a), Value::Text(b)) if Rc::ptr_eq(a, b) => true,
            (Value::Text(a), Value::Text(b)) if a.len() == b.len() => {
                self.meter.charge(a.len() / BYTES_A_STEP)?;
                str::eq(a, &***b)
            }
            (Value::Board(a), Value::Board(b)) => {
                self.meter.charge(steps_to_read(a).min(steps_to_read(b)))?;
                Board::eq(a, b)
            }
            (Value::Function(function), Value::Function(_)) => {
                return Err(function.cannot("be compared"));
            }
            (Value::List(x), Value::List(y)) => self.once(a, x, y, Self::of_lists)?,
            (Value::Map(x), Value::Map(y)) => self.once(a, x, y, Self::of_maps)?,
            _ => match a.sequence().zip(b.sequence()) {
                Some((a, b)) if a.len() == b.len() => self.of_sequences(a, b)?,
                _ => false,
            },
        })
    }

    fn of_lists(&mut self, a: &List, b: &List) -> Result<bool> {
        if a.len() != b.len() {
            return Ok(false);
        }
        for (a, b) in a.chunks(Self::ITEMS_A_STEP).zip(b.chunks(Self::ITEMS_A_STEP)) {
            for (a, b) in a.iter().zip(b) {
                if !self.of(a, b)? {
                    return Ok(false);
                }
            }
            self.meter.charge(1)?;
        }
        Ok(true)
    }

    fn of_sequences(&mut self, a: Sequence<'_>, b: Sequence<'_>) -> Result<bool> {
        for (a, b) in a.iter().zip(b.iter()).take(items_that_decide(a, b)) {
            if !self.of_item(&a, &b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn of_maps(&mut self, a: &Map, b: &Map) -> Result<bool> {
        if a.len() != b.len() {
            return Ok(false);
        }
        for (key, a) in a.entries() {
            match b.get(key, self.meter)? {
                Some(b) if self.of_item(a, b)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Compares two lists or maps, of which `value` is the first, unless they are one or have been
    /// compared before.
    fn once<T>(
        &mut self,
        value: &Value,
        a: &Rc<T>,
        b: &Rc<T>,
        compare: impl FnOnce(&mut Self, &T, &T) -> Result<bool>,
    ) -> Result<bool> {
        if Rc::ptr_eq(a, b) {
            return value.check_data("be compared", self.meter).map(|()| true);
        }
        let pair = (Rc::as_ptr(a).cast(), Rc::as_ptr(b).cast());
        if self.known.contains(&pair) {
            return Ok(true);
        }
        let is_equal = compare(self, a, b)?;
        self.parts_compared += 1;
        if is_equal
            && self.parts_compared > Self::MEMOISE_AFTER
            && Rc::strong_count(a) + Rc::strong_count(b) > 2
        {
            self.known.insert(pair);
        }
        Ok(is_equal)
    }
}

/// How many items must be compared. Two ranges agree throughout if their first items do.
pub(super) const fn items_that_decide(a: Sequence<'_>, b: Sequence<'_>) -> usize {
    if matches!((a, b), (Sequence::Range(_), Sequence::Range(_))) { 1 } else { usize::MAX }
}

fn steps_to_read(board: &Board) -> usize {
    board.rows() * board.cols() / BYTES_A_STEP
}

/// For values that are small, or have been compared already. A function equals nothing.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other, &mut Meter::unlimited()).unwrap_or(false)
    }
}

impl Value {
    /// Two different kinds are simply unequal.
    #[inline]
    pub fn equals(&self, other: &Self, meter: &mut Meter<'_>) -> Result<bool> {
        EqualityCheck::new(meter).of(self, other)
    }

    /// Its hash as a key.
    pub(super) fn digest(&self, meter: &mut Meter<'_>) -> Result<u64> {
        let mut hasher = FxHasher::default();
        self.feed(&mut hasher, meter).map(|()| hasher.finish())
    }

    fn feed(&self, hasher: &mut FxHasher, meter: &mut Meter<'_>) -> Result {
        match self {
            Self::None => hasher.write_u8(2),
            Self::Bool(it) => it.hash(hasher),
            Self::Integer(it) => it.hash(hasher),
            &Self::Decimal(it) => {
                decimal::as_integer(it).unwrap_or(it.to_bits().cast_signed()).hash(hasher);
            }
            Self::Player(it) => it.hash(hasher),
            Self::Direction(it) => it.hash(hasher),
            Self::Cell(it) => it.hash(hasher),
            Self::Text(it) => {
                meter.charge(it.len() / BYTES_A_STEP).map(|()| str::hash(it, hasher))?;
            }
            Self::Board(it) => meter.charge(steps_to_read(it)).map(|()| Board::hash(it, hasher))?,
            Self::Function(function) => return Err(function.cannot("be a key")),
            Self::List(list) => list
                .summary
                .hash_or(|| hash_items(list.iter(), list.len() as u64, meter))?
                .hash(hasher),
            Self::Range(range) => {
                // One too long to equal any list is told by its start and its length.
                let count = if range.len() > List::MAX_LEN as u64 { 1 } else { usize::MAX };
                let items = Sequence::Range(**range).iter().take(count);
                Summary::default().hash_or(|| hash_items(items, range.len(), meter))?.hash(hasher);
            }
            // Maps are equal in any order, so their entries' hashes are summed. Unmixed, those are
            // nearly linear in the key and the value, and swapping two values would keep the sum.
            Self::Map(map) => {
                let add = |sum: u64, (key, value): &(Self, Self)| {
                    hash_items([key, value], 2, meter).map(|hash| sum.wrapping_add(mixed(hash)))
                };
                map.summary.hash_or(|| map.entries().try_fold(0, add))?.hash(hasher);
            }
        }
        Ok(())
    }
}

/// The finaliser of `SplitMix64`.
const fn mixed(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}

fn hash_items(
    items: impl IntoIterator<Item = impl std::borrow::Borrow<Value>>,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<u64> {
    let (mut hasher, mut count) = (FxHasher::default(), 0);
    len.hash(&mut hasher);
    for item in items {
        match item.borrow() {
            Value::Integer(integer) => integer.hash(&mut hasher),
            other => other.feed(&mut hasher, meter)?,
        }
        count += 1;
    }
    meter.charge(1 + count / EqualityCheck::ITEMS_A_STEP).map(|()| hasher.finish())
}
