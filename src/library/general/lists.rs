//! Numbers, lists and maps.

use std::cmp::Ordering;

use crate::diagnostic::Code;
use crate::runtime::Role::Function;
use crate::runtime::{
    Argument, Arguments, Builtin, Context, List, Parameter, Result, Sequence, Stop, Topic, Value,
};

const XS: Parameter = Parameter::new("xs");
const MAP: Parameter = Parameter::new("m");
const KEY: Parameter = Parameter::new("key");
const NUMBER: Parameter = Parameter::new("n");
const DEFAULT: Parameter = Parameter::new("default").optional();

pub const TOPIC: Topic = Topic {
    title: "Lists and maps",
    taste: "",
    builtins: &[
        Builtin {
            name: "len",
            role: Function(&[XS]),
            help: "How many items a list or a map has, or how many characters a string has.",
            example: ("print len([1, 2]), len(\"héé\")", "2 3\n"),
            run: |_, args| {
                args.get(XS)
                    .value
                    .count()
                    .map(|len| Value::Integer(len as i64))
                    .ok_or_else(|| args.get(XS).is_not("a list, a string or a map"))
            },
        },
        Builtin {
            name: "sum",
            role: Function(&[XS]),
            help: "The sum of a list of integers.",
            example: ("print sum(1..100)", "5050\n"),
            run: sum,
        },
        Builtin {
            name: "min",
            role: Function(&[XS.repeated()]),
            help: "The least of a list, or of several values.",
            example: ("print min([3, 1, 2]), min(\"b\", \"a\")", "1 a\n"),
            run: |_, args| extreme(args, Ordering::Less),
        },
        Builtin {
            name: "max",
            role: Function(&[XS.repeated()]),
            help: "The greatest of a list, or of several values.",
            example: ("print max([3, 1, 2]), max(r1c9, r2c1)", "3 r2c1\n"),
            run: |_, args| extreme(args, Ordering::Greater),
        },
        Builtin {
            name: "abs",
            role: Function(&[NUMBER]),
            help: "An integer without its sign.",
            example: ("print abs(-4)", "4\n"),
            run: |_, args| {
                args.get(NUMBER)
                    .integer()?
                    .checked_abs()
                    .map(Value::from)
                    .ok_or_else(Value::overflow)
            },
        },
        Builtin {
            name: "sorted",
            role: Function(&[XS]),
            help: "The items in rising order. Lists are ordered by their first items, then their second, and so on.",
            example: ("print sorted([[2, \"a\"], [1, \"b\"]])", "[[1, \"b\"], [2, \"a\"]]\n"),
            run: sorted,
        },
        Builtin {
            name: "reversed",
            role: Function(&[XS]),
            help: "A list or a string, backwards.",
            example: ("print reversed(1..3), reversed(\"dlr\")", "[3, 2, 1] rld\n"),
            run: |_, args| match args.get(XS).value {
                Value::Text(text) => Ok(text.chars().rev().collect::<String>().into()),
                _ => Value::list(args.get(XS).built()?.into_iter().rev()),
            },
        },
        Builtin {
            name: "any",
            role: Function(&[XS]),
            help: "Whether a list of booleans has a `true`.",
            example: ("print any([x > 2 for x in 1..3])", "true\n"),
            run: |_, args| Ok(has_boolean(args.get(XS), true)?.into()),
        },
        Builtin {
            name: "all",
            role: Function(&[XS]),
            help: "Whether a list of booleans has no `false`.",
            example: ("print all([x > 2 for x in 1..3])", "false\n"),
            run: |_, args| Ok((!has_boolean(args.get(XS), false)?).into()),
        },
        Builtin {
            name: "zip",
            role: Function(&[XS, Parameter::new("ys").repeated()]),
            help: "The first items of each together, then the second, as far as the shortest goes.",
            example: ("print zip(1..9, \"ab\")", "[[1, \"a\"], [2, \"b\"]]\n"),
            run: zip,
        },
        Builtin {
            name: "keys",
            role: Function(&[MAP]),
            help: "A map's keys, in the order they came.",
            example: ("print keys([\"b\": 1, \"a\": 2])", "[\"b\", \"a\"]\n"),
            run: |_, args| Value::list(args.get(MAP).map()?.keys().cloned()),
        },
        Builtin {
            name: "values",
            role: Function(&[MAP]),
            help: "A map's values, in the same order.",
            example: ("print values([\"b\": 1, \"a\": 2])", "[1, 2]\n"),
            run: |_, args| {
                Value::list(args.get(MAP).map()?.entries().iter().map(|(_, value)| value.clone()))
            },
        },
        Builtin {
            name: "get",
            role: Function(&[MAP, KEY, DEFAULT]),
            help: "A map's value for a key, or the default if it has none.",
            example: ("print get([\"a\": 1], \"z\", 0)", "0\n"),
            run: |_, args| {
                Ok(args
                    .get(MAP)
                    .map()?
                    .get(args.get(KEY).value)
                    .unwrap_or(args.get(DEFAULT).value)
                    .clone())
            },
        },
        Builtin {
            name: "without",
            role: Function(&[MAP, KEY]),
            help: "A copy of a map without that key.",
            example: ("print without([\"a\": 1, \"b\": 2], \"a\")", "[\"b\": 2]\n"),
            run: without,
        },
    ],
};

fn sum(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let list = args.get(XS);
    let total: i128 = match list.sequence()? {
        Sequence::Range(range) if !range.of_players => {
            (i128::from(range.first) + i128::from(range.last)).saturating_mul(range.len().into())
                / 2
        }
        items => items
            .iter()
            .map(|item| list.item(&item, "an integer", Argument::integer).map(i128::from))
            .sum::<Result<_>>()?,
    };
    i64::try_from(total).map(Value::from).map_err(|_| Value::overflow())
}

fn extreme(args: Arguments<'_>, wanted: Ordering) -> Result<Value> {
    let first = args.get(XS);
    let mut items: Box<dyn Iterator<Item = Value>> = match first.value.sequence() {
        _ if args.all().len() > 1 => Box::new(args.all().map(|argument| argument.value.clone())),
        Some(range @ Sequence::Range(_)) => {
            Box::new(range.iter().take(1).chain(range.iter().next_back()))
        }
        _ => first.items()?,
    };
    let best = items.next().ok_or_else(|| {
        first.error(Code::BadValue, "this is empty, so it has no least and no greatest item")
    })?;
    items.try_fold(best, |best, item| Ok(if item.order(&best)? == wanted { item } else { best }))
}

fn sorted(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let mut items = args.get(XS).built()?;
    if items.iter().all(|item| matches!(item, Value::Integer(_))) {
        items.sort_unstable_by_key(|item| if let Value::Integer(n) = item { *n } else { 0 });
        return Value::list(items);
    }
    Value::list(merge_sort(items, &cx.settings.stop)?)
}

/// The standard sorts can't stop at an error, and may panic on items that have no order.
fn merge_sort(mut items: Vec<Value>, stop: &Stop) -> Result<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items);
    }
    stop.check()?;
    let mut merged = Vec::with_capacity(items.len());
    let mut later = merge_sort(items.split_off(items.len() / 2), stop)?.into_iter().peekable();
    for item in merge_sort(items, stop)? {
        while let Some(next) = later.peek()
            && next.order(&item)?.is_lt()
        {
            merged.extend(later.next());
        }
        merged.push(item);
    }
    merged.extend(later);
    Ok(merged)
}

fn has_boolean(list: Argument<'_>, wanted: bool) -> Result<bool> {
    list.sequence()?.iter().try_fold(false, |found, item| {
        Ok(list.item(&item, "a boolean", Argument::boolean)? == wanted || found)
    })
}

fn zip(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let mut lists = args.all().map(Argument::items).collect::<Result<Vec<_>>>()?;
    let len = args.all().filter_map(|list| list.value.count()).min().unwrap_or(0);
    List::check_len(len)?;
    let rows =
        (0..len).map(|_| Value::list(lists.iter_mut().map(|list| list.next().unwrap_or_default())));
    Value::list(rows.collect::<Result<Vec<_>>>()?)
}

fn without(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let mut map = args.get(MAP).map()?.clone();
    map.remove(args.get(KEY).value);
    Ok(map.into())
}
