//! Small sets, kept as the bits of a word.

/// The indices of the set bits, lowest first.
pub(crate) fn ones(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

/// Whether a set has at most one member.
pub(crate) fn is_single(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

pub(crate) fn lowest(set: u32) -> u32 {
    set & set.wrapping_neg()
}

/// Everything above the lowest member of a set that has one.
pub(crate) fn above_lowest(set: u32) -> u32 {
    set ^ set.wrapping_neg()
}

/// Everything below the highest member of a set that has one.
pub(crate) fn below_highest(set: u32) -> u32 {
    (1 << (set | 1).ilog2()) - 1
}
