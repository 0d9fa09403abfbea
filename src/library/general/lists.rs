//! Lists and maps.

use std::cmp::Ordering;

use super::{order, search};
use crate::runtime::Role::Function;
use crate::runtime::{
    Argument, Arguments, Builtin, Context, List, ParamType, Parameter, Result, Text, Topic, Value,
};

const XS: Parameter = Parameter::new("xs");
const MAP: Parameter = Parameter::new("m");
const KEY: Parameter = Parameter::new("key");
const BY: Parameter = Parameter::option("by").takes(ParamType::Function);
const DESCENDING: Parameter = Parameter::option("descending");
const DEFAULT: Parameter = Parameter::new("default").optional();

pub(crate) const TOPIC: Topic = Topic {
    title: "Lists and maps",
    samples: "",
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
            name: "min",
            role: Function(&[XS.repeated(), BY]),
            help: "The smallest item of a list, or of several arguments. With `by: f`, it is the first item with the smallest `f(item)`.",
            example: ("print min([3, 1, 2]), min(\"bb\", \"c\", \"a\", by: len)", "1 c\n"),
            run: |cx, args| order::extreme(cx, args.each(XS), args.optional(BY), Ordering::Less),
        },
        Builtin {
            name: "max",
            role: Function(&[XS.repeated(), BY]),
            help: "The largest item of a list, or of several arguments. With `by: f`, it is the first item with the largest `f(item)`.",
            example: ("print max([3, 1, 2]), max(r1c9, r2c1, by: col)", "3 r1c9\n"),
            run: |cx, args| order::extreme(cx, args.each(XS), args.optional(BY), Ordering::Greater),
        },
        Builtin {
            name: "sorted",
            role: Function(&[XS, BY, DESCENDING]),
            help: "The items from smallest to largest. `by: f` sorts by `f(item)`, and `descending: true` puts the largest first. Equal items keep their order. Lists are compared by their first items, then by their second, and so on.",
            example: (
                "print sorted([[2, \"a\"], [1, \"b\"]]), sorted(1..3, by: fn(n) { -n })",
                "[[1, \"b\"], [2, \"a\"]] [3, 2, 1]\n",
            ),
            run: |cx, args| {
                let is_descending =
                    args.optional(DESCENDING).map_or(Ok(false), Argument::boolean)?;
                order::sorted(cx, args.get(XS), args.optional(BY), is_descending)
            },
        },
        Builtin {
            name: "search",
            role: Function(search::PARAMETERS),
            help: "Solves a puzzle of your own: returns the shortest path from `start` to a position where `until(position)` is true, or `none`. `next(position)` lists the positions that are one step further. With `cost(from, to)`, the cost of a step, it returns the cheapest path. `estimate(position)` makes that faster (A*), but must never exceed the true remaining cost.",
            example: (
                "print search(1, next: fn(n) { [n + 1, n * 3] }, until: fn(n) { n == 19 })",
                "[1, 2, 6, 18, 19]\n",
            ),
            run: search::search,
        },
        Builtin {
            name: "reversed",
            role: Function(&[XS]),
            help: "A list or a string, backwards.",
            example: ("print reversed(1..3), reversed(\"dlr\")", "[3, 2, 1] rld\n"),
            run: |cx, args| match args.get(XS).value {
                Value::Text(text) => Text::afford(text.len() as u64)
                    .map(|()| String::from_iter(text.chars().rev()).into()),
                _ => Value::list(cx.items(args.get(XS))?.into_iter().rev()),
            },
        },
        Builtin {
            name: "any",
            role: Function(&[XS]),
            help: "Whether at least one item of a list of booleans is `true`.",
            example: ("print any([x > 2 for x in 1..3])", "true\n"),
            run: |cx, args| Ok(has_boolean(cx, args.get(XS), true)?.into()),
        },
        Builtin {
            name: "all",
            role: Function(&[XS]),
            help: "Whether every item of a list of booleans is `true`.",
            example: ("print all([x > 2 for x in 1..3])", "false\n"),
            run: |cx, args| Ok((!has_boolean(cx, args.get(XS), false)?).into()),
        },
        Builtin {
            name: "zip",
            role: Function(&[XS, Parameter::new("ys").repeated()]),
            help: "Pairs up lists: their first items, then their second items, and so on until the shortest ends.",
            example: ("print zip(1..9, \"ab\")", "[[1, \"a\"], [2, \"b\"]]\n"),
            run: zip,
        },
        Builtin {
            name: "enumerate",
            role: Function(&[XS]),
            help: "Each item with its position, as `[position, item]`.",
            example: ("print enumerate(\"ab\")", "[[1, \"a\"], [2, \"b\"]]\n"),
            run: |cx, args| {
                let items = (1_i64..).zip(args.get(XS).items()?);
                cx.list(items.map(|(position, item)| Value::list([position.into(), item])))
            },
        },
        Builtin {
            name: "items",
            role: Function(&[MAP]),
            help: "A map's entries, each as `[key, value]`.",
            example: ("for [key, value] in items([\"a\": 1]) { print key, value }", "a 1\n"),
            run: |cx, args| {
                cx.list(
                    args.get(MAP)
                        .map()?
                        .entries()
                        .cloned()
                        .map(|(key, value)| Value::list([key, value])),
                )
            },
        },
        Builtin {
            name: "keys",
            role: Function(&[MAP]),
            help: "A map's keys, in the order they were added.",
            example: ("print keys([\"b\": 1, \"a\": 2])", "[\"b\", \"a\"]\n"),
            run: |_, args| args.get(MAP).map()?.key_list(),
        },
        Builtin {
            name: "values",
            role: Function(&[MAP]),
            help: "A map's values, in the order of its keys.",
            example: ("print values([\"b\": 1, \"a\": 2])", "[1, 2]\n"),
            run: |_, args| args.get(MAP).map()?.value_list(),
        },
        Builtin {
            name: "get",
            role: Function(&[MAP, KEY, DEFAULT]),
            help: "A map's value for a key, or `default` if the key is missing. Without a default, that is `none`.",
            example: ("print get([\"a\": 1], \"z\", 0)", "0\n"),
            run: |cx, args| {
                let found = args.get(MAP).map()?.get_cloned(args.get(KEY).value, &mut cx.meter)?;
                Ok(found.unwrap_or_else(|| args.get(DEFAULT).value.clone()))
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

fn has_boolean(cx: &mut Context<'_>, list: Argument<'_>, wanted: bool) -> Result<bool> {
    list.sequence()?.iter().try_fold(false, |found, item| {
        cx.meter.charge(1)?;
        Ok(list.item(&item, "a boolean", Argument::boolean)? == wanted || found)
    })
}

fn zip(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let mut lists = args.all().map(Argument::items).collect::<Result<Vec<_>>>()?;
    let len = args.all().filter_map(|list| list.value.count()).min().unwrap_or(0);
    List::afford(len)?;
    let rows =
        (0..len).map(|_| Value::list(lists.iter_mut().map(|list| list.next().unwrap_or_default())));
    cx.list(rows)
}

fn without(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    args.get(MAP).map()?.without(args.get(KEY).value, &mut cx.meter).map(Value::Map)
}
