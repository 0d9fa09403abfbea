//! Sorting, and the least and the greatest.

use std::cmp::Ordering;

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Meter;
use crate::runtime::{Argument, Callback, Context, Result, Sequence, Value};

/// The first item with the least key, or the greatest if `wanted` is `Greater`.
pub(crate) fn extreme<'a>(
    cx: &mut Context<'_>,
    mut arguments: impl Iterator<Item = Argument<'a>> + Clone + 'a,
    by: Option<Argument<'_>>,
    wanted: Ordering,
) -> Result<Value> {
    let by = key_function(cx, by)?;
    let several = arguments.clone().map(|argument| argument.value.clone());
    let (Some(only), None) = (arguments.next(), arguments.next()) else {
        return best_of(cx, several, by, wanted).map(Value::from);
    };
    let best = match only.value.sequence() {
        Some(range @ Sequence::Range(_)) if by.is_none() => {
            best_of(cx, range.iter().take(1).chain(range.iter().next_back()), by, wanted)?
        }
        _ => best_of(cx, only.items()?, by, wanted)?,
    };
    best.ok_or_else(|| {
        only.error(Code::BadValue, "this is empty, so it has no least and no greatest item")
    })
}

fn best_of(
    cx: &mut Context<'_>,
    items: impl Iterator<Item = Value>,
    by: Option<Callback<'_>>,
    wanted: Ordering,
) -> Result<Option<Value>> {
    let mut best: Option<(Value, Option<Value>)> = None;
    for item in items {
        cx.meter.charge(1)?;
        let key = by.map(|by| cx.call(by, std::slice::from_ref(&item))).transpose()?;
        if let Some((best_item, best_key)) = &best {
            let (ours, theirs) = key.as_ref().zip(best_key.as_ref()).unwrap_or((&item, best_item));
            if ours.order(theirs, &mut cx.meter).map_err(|error| blame(by, error))? != wanted {
                continue;
            }
        }
        best = Some((item, key));
    }
    Ok(best.map(|(item, _)| item))
}

pub(crate) fn sorted(
    cx: &mut Context<'_>,
    list: Argument<'_>,
    by: Option<Argument<'_>>,
    is_descending: bool,
) -> Result<Value> {
    let (by, mut items) = (key_function(cx, by)?, cx.items(list)?);
    let keys = by.map(|by| {
        items.iter().map(|item| cx.call(by, std::slice::from_ref(item))).collect::<Result<Vec<_>>>()
    });
    let mut keys = keys.transpose()?;
    // Reversing both before and after the sort keeps ties in their order.
    if is_descending {
        keys.iter_mut().chain([&mut items]).for_each(|list| list.reverse());
    }
    let order = order_of(keys.as_deref().unwrap_or(&items), &mut cx.meter);
    let mut order = order.map_err(|error| blame(by, error))?;
    if is_descending {
        order.reverse();
    }
    Value::list(order.into_iter().map(|index| std::mem::take(&mut items[index as usize])))
}

fn key_function<'a>(cx: &Context<'_>, by: Option<Argument<'a>>) -> Result<Option<Callback<'a>>> {
    let Some(by) = by.map(Argument::function).transpose()? else { return Ok(None) };
    cx.check_arity(by, 1).map(|()| Some(by))
}

/// Keys that have no order are the fault of the function that gave them.
fn blame(by: Option<Callback<'_>>, error: Diagnostic) -> Diagnostic {
    match by.filter(|_| error.code == Code::WrongKind) {
        Some(by) => error.label(by.span, "this gave the keys"),
        None => error,
    }
}

/// The indexes of the keys, in the order that sorts them.
fn order_of(keys: &[Value], meter: &mut Meter<'_>) -> Result<Vec<u32>> {
    let all = |rank: fn(&Value) -> Option<i64>| {
        keys.iter()
            .zip(0..)
            .map(|(key, index)| Some((rank(key)?, index)))
            .collect::<Option<Vec<_>>>()
    };
    let Some(mut ranked) = all(integer_rank).or_else(|| all(decimal_rank)) else {
        let mut order: Vec<u32> = (0..keys.len() as u32).collect();
        merge_sort(&mut order, &mut Vec::new(), &mut |a, b| {
            meter.charge(1)?;
            Ok(keys[a as usize].order(&keys[b as usize], meter)?.is_lt())
        })?;
        return Ok(order);
    };
    meter.charge(keys.len())?;
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, index)| index).collect())
}

const fn integer_rank(key: &Value) -> Option<i64> {
    if let Value::Integer(integer) = *key { Some(integer) } else { None }
}

/// An integer that is ordered as the decimal is.
fn decimal_rank(key: &Value) -> Option<i64> {
    let Value::Decimal(decimal) = *key else { return None };
    let size = decimal.abs().to_bits().cast_signed();
    Some(if decimal < 0.0 { -size } else { size })
}

/// The standard sorts can't stop at an error, and may panic on items that have no order.
fn merge_sort(
    items: &mut [u32],
    scratch: &mut Vec<u32>,
    is_less: &mut impl FnMut(u32, u32) -> Result<bool>,
) -> Result {
    if items.len() < 2 {
        return Ok(());
    }
    let mut later = items.len() / 2;
    merge_sort(&mut items[later..], scratch, is_less)?;
    merge_sort(&mut items[..later], scratch, is_less)?;
    scratch.clear();
    scratch.extend(&items[..later]);
    let mut merged = 0;
    for &item in &*scratch {
        while later < items.len() && is_less(items[later], item)? {
            items[merged] = items[later];
            (merged, later) = (merged + 1, later + 1);
        }
        items[merged] = item;
        merged += 1;
    }
    Ok(())
}
