//! A script's own names hide the built-in ones, so no row that is added can break a script.

use crate::embed::Interpreter;
use crate::library::LIBRARY;
use crate::syntax::KEYWORDS;

/// Each prints 7, whatever `NAME` is.
const SCRIPTS: &[&str] = &[
    "fn gap(a, b) { let NAME = a - b; NAME }; print gap(9, 2)",
    "fn same(NAME) { NAME }; print same(7)",
    "fn second() { let [_, NAME] = [0, 7]; if true { NAME } }; print second()",
    "print if true { let NAME = 3; NAME += 4; NAME }",
    "let seen = [NAME for NAME in [7]]; for NAME in seen { print NAME }",
    "let NAME = [6]; fn get_it() { NAME }; NAME[1] += 1; print get_it()[1]",
    "fn NAME(n) { n + 1 }; fn last() { NAME(6) }; let n = last(); print n",
    "fn use_it(NAME) { NAME(-7) }; print use_it(fn(n) { -n })",
    "let NAME = fn(n) { print n }; NAME(7)",
    "fn keep(NAME = 0) { fn() { NAME } }; print keep(NAME: 7)()",
];

#[test]
fn every_name_in_the_table_can_be_a_scripts_own() {
    for name in LIBRARY.all().map(|row| row.name).filter(|name| !KEYWORDS.contains(name)) {
        for script in SCRIPTS.iter().map(|script| script.replace("NAME", name)) {
            let printed = Interpreter::new().run(&script).map_err(|error| error.to_string());
            assert_eq!(printed.as_deref(), Ok("7\n"), "{script}");
        }
    }
}
