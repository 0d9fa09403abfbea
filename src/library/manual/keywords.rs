//! Help on the statements, which are grammar and so have no rows in the table.

/// A keyword, its form, its help, and an example with what that prints.
pub(crate) type Keyword = (&'static str, &'static str, &'static str, (&'static str, &'static str));

pub(crate) const KEYWORDS: &[Keyword] = &[
    (
        "let",
        "let NAME = VALUE",
        "Makes a variable, which lasts to the end of its block. `let [a, b] = pair` takes a list apart. Later, `=`, `+=` and `-=` change it.",
        ("let [a, b] = [1, 2]\na += b\nprint a", "3\n"),
    ),
    (
        "if",
        "if CONDITION { … } else { … }",
        "Runs the first block if the condition is true, and otherwise the second. Its value is that block's last expression. Combine conditions with `and`, `or` and `not`.",
        ("print if 1 < 2 and not false { \"yes\" } else { \"no\" }", "yes\n"),
    ),
    (
        "for",
        "for NAME in ITEMS { … }",
        "Runs a block for each item of a list, a range or a string, or each key of a map. Inside `[ ]` it builds a list.",
        ("for n in 1..2 { print [n * x for x in 1..4 if x != 2] }", "[1, 3, 4]\n[2, 6, 8]\n"),
    ),
    (
        "while",
        "while CONDITION { … }",
        "Runs a block as long as the condition holds.",
        ("let n = 1\nwhile n < 50 { n = n * 2 }\nprint n", "64\n"),
    ),
    (
        "break",
        "break",
        "Leaves the innermost loop.",
        ("for n in 1..9 { if n > 2 { break }; print n }", "1\n2\n"),
    ),
    (
        "continue",
        "continue",
        "Skips to the next round of the innermost loop.",
        ("for n in 1..3 { if n == 2 { continue }; print n }", "1\n3\n"),
    ),
    (
        "fn",
        "fn [NAME](PARAMETERS) { … }",
        "Defines a function, which returns its last expression. A named function must be at the top level. A function without a name is a value, and gets a copy of each local variable that it uses. A parameter may have a default.",
        ("fn times(n = 2) { fn(x) { n * x } }\nprint times()(7), times(n: 3)(7)", "14 21\n"),
    ),
    (
        "return",
        "return [VALUE]",
        "Leaves a function at once, with that value or `none`.",
        ("fn sign_of(n) {\n  if n < 0 { return \"-\" }\n  \"+\"\n}\nprint sign_of(-3)", "-\n"),
    ),
    (
        "import",
        "import \"PATH\" [as NAME]",
        "Runs another file once, and gives you the functions and variables that it defines. With `as NAME`, you write `NAME.f(x)` and `NAME.v`. The path starts at this file's folder.",
        ("import \"helpers.pz\"  # holds: fn twice(n) { 2 * n }\nprint twice(21)", "42\n"),
    ),
    (
        "with",
        "with BOARD { … }",
        "Runs a block on that board, then puts the former game back. `with board { … }` tries moves without making them.",
        (
            "load sample_maze()\nprint with board { slide p1 right; position(p1) }, position(p1)",
            "r2c8 r2c2\n",
        ),
    ),
    (
        "capture",
        "capture { … }",
        "What a block printed, as a string.",
        ("print [capture { print 1, 2 }]", "[\"1 2\\n\"]\n"),
    ),
    (
        "try",
        "try { … } catch [NAME] { … }",
        "Runs the first block, and the second if the first raises an error. Its value is the last expression of the last block that ran. `NAME` is a map with the error's `code` and `message`. A failed `expect`, a time-out, Ctrl-C and `quit` are not caught.",
        ("print try { 1 / 0 } catch e { e.code }", "division-by-zero\n"),
    ),
    (
        "test",
        "test \"NAME\" [, runs: N] [, skip: \"WHY\"] { … }",
        "Runs a block on a copy of the variables and the game. If the test fails, the script continues, but its exit status is 1. With `runs`, it is a property test: it runs that many times with different `random` choices, and a failure is shrunk to the smallest run. With `skip`, it is reported and not run.",
        ("let n = 1\ntest \"doubling\" { n += n; expect n == 2 }\nprint n", "1\n"),
    ),
    (
        "expect",
        "expect CONDITION [, NOTE]",
        "Fails unless the condition holds. `expect error \"text\" { … }` fails unless the block raises an error whose code or message contains that text.",
        ("expect 1 + 1 == 2, \"sums work\"\nexpect error \"no-board\" { show }", ""),
    ),
];
