//! The fast path against `step`: random scripts must print and fail alike with and without it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::diagnostic::Source;
use crate::embed::Sandbox;
use crate::library::LIBRARY;
use crate::runtime::{RunMode, RunOutcome, Runtime, Settings};

/// Among them are the edges of what the fast path can finish.
const NUMBERS: &[&str] = &[
    "a",
    "b",
    "c",
    "g",
    "a",
    "b",
    "0",
    "1",
    "2",
    "-1",
    "-7",
    "3",
    "0.5",
    "-2.0",
    "0.0",
    "1.0e308",
    "3037000500",
    "9007199254740993",
    "9007199254740992.0",
    "9223372036854775807",
    "(-9223372036854775807 - 1)",
];

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![20 => select(NUMBERS), 1 => select(&["xs", "'s'", "true", "none"][..])];
    leaf.prop_map(String::from).prop_recursive(3, 12, 3, |inner| {
        let forms = &[
            "(X + Y)",
            "(X - Y)",
            "(X * Y)",
            "(X / Y)",
            "(X % Y)",
            "(X + Y * Z)",
            "(X * Y + Z)",
            "(X - Y * Z)",
            "(-X)",
            "xs[X]",
            "xs[2]",
            "[X, Y][Z]",
            "twice(X)",
            "pick(X, b)",
            "near(X)",
            "near(a)",
            "(fn(n) { n + a * c })(X)",
            "(if X < Y { Z } else { a })",
            "(if X >= Y or X == Z { 1 } else { 2 })",
            "(if X != Y and X <= Z { b } else { 0.5 })",
            "(if X > Y { c } else { Z })",
        ][..];
        (select(forms), [inner.clone(), inner.clone(), inner])
            .prop_map(|(form, [x, y, z])| form.replace('X', &x).replace('Y', &y).replace('Z', &z))
    })
}

fn statement() -> impl Strategy<Value = String> {
    let forms = &[
        "a = X",
        "b += X",
        "c -= X",
        "g = X",
        "g += X",
        "let c = X",
        "xs[2] = X",
        "xs[X] = a",
        "xs += [X]",
        "print X",
        "let ys = xs; xs[1] = X; print ys",
    ][..];
    let simple = (select(forms), expression()).prop_map(|(form, x)| form.replace('X', &x));
    simple.prop_recursive(2, 6, 2, |inner| {
        let forms = &[
            "for b in 1..3 { S }",
            "for a in xs[1..3] { S; if X > 1 { break } }",
            "if X < 2 { S }",
            "let n = 0; while n < 2 { n += 1; if X < n { continue }; S }",
        ][..];
        (select(forms), inner, expression())
            .prop_map(|(form, body, x)| form.replace('S', &body).replace('X', &x))
    })
}

/// What each statement printed and how it failed, and then the variables.
fn transcript(statements: &[String], has_fast_path: bool) -> String {
    let tests: String =
        statements.iter().map(|it| format!("test 't' {{ {it}; STATE }}\n")).collect();
    let script = format!(
        "let g = 5\nfn twice(n) {{ n = 2 * n; n }}\nfn pick(x, y) {{ if x < y {{ return y }}; x }}
        for [a, b, c, xs] in [[1, 2.5, -3, [4, 0.25, [6]]], [-8, 3, 2, [1, 2, 3]]] {{
          let near = fn(n) {{ n - b }}\n{tests}\ntest 'all' {{ {}; STATE }}
        }}",
        statements.join("\n")
    );
    let source = Source::new("", script.replace("STATE", "print a, b, c, g, xs"));
    let (mut interpreter, mut host) =
        (Runtime::new(LIBRARY, Settings::default()), Sandbox::default());
    if !has_fast_path {
        interpreter.disable_fast_path();
    }
    assert!(matches!(interpreter.run(&source, RunMode::File, &mut host), RunOutcome::Finished));
    let (output, failures) = host.take_results();
    let failures = failures.iter().map(|it| (&it.message, it.labels[0].span));
    format!("{output}{:?}", failures.collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_path_agrees_with_step(statements in prop::collection::vec(statement(), 1..8)) {
        prop_assert_eq!(transcript(&statements, true), transcript(&statements, false));
    }
}
