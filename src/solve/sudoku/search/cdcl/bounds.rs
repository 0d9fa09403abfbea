//! Bounds consistency for a sum whose MDD would be too large.

use crate::solve::sudoku::search::model::Sum;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Keeps of each cell's open values those that leave the total within reach. False if it is not.
pub(crate) fn narrow(sum: &Sum, open: &mut [ValueMask]) -> bool {
    let (short, over) = leeway(sum, open);
    if short < 0 || over < 0 {
        return false;
    }
    for (&weight, values) in sum.weights.iter().zip(open) {
        let (rise, fall) = if weight > 0 { (short, over) } else { (over, short) };
        *values &= up_to(least(*values) + rise / weight.abs())
            & !up_to(greatest(*values) - fall / weight.abs() - 1);
    }
    true
}

/// Generalises a failure: `open` can't reach the total, and gets back as many of `others` as keep it so.
pub(crate) fn widen(sum: &Sum, open: &mut [ValueMask], others: &[ValueMask]) {
    let (short, over) = leeway(sum, open);
    let mut spare = -short.min(over) - 1;
    for ((&weight, values), others) in sum.weights.iter().zip(open).zip(others) {
        let (before, reach) = (*values, spare / weight.abs());
        if (weight > 0) == (short < over) {
            *values |= others & !up_to(least(before) - reach - 1);
            spare -= weight.abs() * (least(before) - least(*values));
        } else {
            *values |= others & up_to(greatest(before) + reach);
            spare -= weight.abs() * (greatest(*values) - greatest(before));
        }
    }
}

/// How far the least that the cells can come to is short of the total, and the most is over it.
fn leeway(sum: &Sum, open: &[ValueMask]) -> (i32, i32) {
    let (mut low, mut high) = (0, 0);
    for (&weight, &values) in sum.weights.iter().zip(open) {
        let (a, b) = (weight * least(values), weight * greatest(values));
        low += a.min(b);
        high += a.max(b);
    }
    (sum.total - low, high - sum.total)
}

fn least(values: ValueMask) -> i32 {
    values.trailing_zeros() as i32 + 1
}

fn greatest(values: ValueMask) -> i32 {
    (ValueMask::BITS - values.leading_zeros()) as i32
}

fn up_to(last: i32) -> ValueMask {
    !ValueMask::MAX.unbounded_shl(last.max(0) as u32)
}
