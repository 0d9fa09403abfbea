//! Advice for names that come from other languages and tools, such as `null` and `echo`.

use crate::rules::CourseFunction;

/// What people type who know another tool, and what to write in pz.
const OTHER_WORDS: &[(&[&str], &str)] = &[
    (&["exit", "q", "bye", "stop"], "quit"),
    (&["move", "go"], "slide"),
    (&["put", "fill"], "place"),
    (&["open"], "load"),
    (&["echo", "puts", "println", "printf", "putStrLn", "say"], "print"),
    (&["display", "draw", "view"], "show"),
    (&["back"], "undo"),
    (&["restart"], "reset"),
    (&["man", "h"], "help"),
    (&["assert"], "expect"),
    (&["null", "nil", "Nothing", "undefined"], "none"),
    (&["length", "size"], "len(xs)"),
    (&["dict", "Map"], "[:]"),
    (&["float", "double"], "decimal(x)"),
    (&["average", "avg"], "mean(xs)"),
    (&["floor"], "int(x - x % 1)"),
    (&["power"], "pow(x, n)"),
    (&["ljust", "rjust"], "align(x, width, left)"),
    (&["time", "now"], "clock()"),
    (&["lambda"], "fn(x) { … }"),
    (&["append", "push"], "xs += [x]"),
    (&["range"], "1..n"),
    (&["type", "typeof", "typeOf"], "kind(x)"),
    (&["toUpper", "uppercase"], "upper(s)"),
    (&["toLower", "lowercase"], "lower(s)"),
    (&["raise", "throw"], "fail(message)"),
    (&["system", "exec"], "run([program, argument])"),
    (&["cls"], "clear"),
    (&["sort"], "sorted(xs)"),
    (&["head", "first"], "xs[1]"),
    (&["last"], "xs[-1]"),
    (&["tail"], "xs[2..-1]"),
    (&["contains", "elem"], "x in xs"),
    (&["map", "filter"], "[f(x) for x in xs if x > 0]"),
    (&["mod"], "a % b"),
    (&["neighbors"], "neighbours"),
    (&["column"], "col"),
];

pub(super) fn other_word(name: &str) -> Option<String> {
    Some(match name {
        "count" => "`len(xs)` counts all items, and `len([x for x in xs if x == 1])` some".into(),
        "set" | "Set" => {
            "a map serves as a set: start with `[:]`, add with `m[x] = true`, and ask `x in m`"
                .into()
        }
        _ if CourseFunction::named(name).is_some() => {
            format!("for the course's function, write `show course(\"{name}\", moves)`")
        }
        _ => {
            let (_, ours) = OTHER_WORDS.iter().find(|(theirs, _)| theirs.contains(&name))?;
            format!("in pz, that is `{ours}`")
        }
    })
}
