use proptest::prelude::*;

use super::strings::block_text;
use super::*;

/// The tree, without the places that formatting moves.
fn meaning(source: &str) -> String {
    let tree = format!("{:?}", parse(source).statements);
    let words: Vec<&str> = tokens(source)
        .iter()
        .filter(|token| token.kind != TokenKind::Newline)
        .map(|token| token.text(source).trim_end())
        .collect();
    let shape: String = tree
        .split("Span {")
        .map(|part| part.split_once('}').map_or(part, |(_, rest)| rest))
        .collect();
    format!("{shape} {words:?}")
}

fn gap() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["", "", " ", " ", "   ", "\t"][..])
}

fn loose_gap() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["", " ", " ", "\n", "\r\n\n   ", " # note { \" \n"][..])
}

fn expression() -> impl Strategy<Value = String> {
    let atom = prop::sample::select(
        &[
            "a",
            "1",
            "-1",
            "- a",
            "1.5",
            "-2.0e-3",
            "p1",
            "r2c3",
            "up",
            "none",
            "[:]",
            "'#'",
            "\"a {  b+1 } \\{\"",
            "\"\"\"\n   x \n  \"\"\"",
            "“é”",
        ][..],
    );
    atom.prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let operator = prop::sample::select(&["+", "-", "*", "..", "==", " and ", " not  in "][..]);
        prop_oneof![
            (inner.clone(), gap(), operator, loose_gap(), inner.clone())
                .prop_map(|(a, g, op, h, b)| format!("({a}){g}{op}{h}({b})")),
            (inner.clone(), gap(), gap()).prop_map(|(a, g, h)| format!("a{g}-{h}({a})")),
            (inner.clone(), loose_gap(), inner.clone(), loose_gap())
                .prop_map(|(a, g, b, h)| format!("[{h}{a},{g}{b}{h}]")),
            (inner.clone(), loose_gap()).prop_map(|(a, g)| format!("f({g}size{g}:{a})[1]")),
            (inner.clone(), gap(), inner.clone(), loose_gap())
                .prop_map(|(a, g, b, h)| format!("fn{g}(x,{h}y{g}={a}){g}{{{h}{b}}}(1)[2](3)")),
            (inner.clone(), loose_gap(), inner.clone())
                .prop_map(|(a, g, b)| format!("try{g}{{{a}}}{g}catch e{{({b}).up.x}}")),
            (inner.clone(), loose_gap(), inner)
                .prop_map(|(a, g, b)| format!("if {a}{{{g}{b}{g}}}{g}else {{}}")),
        ]
    })
}

fn script() -> impl Strategy<Value = String> {
    let start = prop::sample::select(
        &[
            "",
            "print ",
            "print a ",
            "let x=",
            "x +=",
            "expect ",
            "show as grid ",
            "rules mode:",
            "return ",
        ][..],
    );
    let simple = (start, expression()).prop_map(|(start, value)| format!("{start}{value}"));
    simple.prop_recursive(3, 12, 3, |inner| {
        let separator =
            prop::sample::select(&[";", " ; ", "\n", "\n\n\n", "  # why\n", "\n# alone\n\n"][..]);
        prop_oneof![
            (inner.clone(), separator, inner.clone())
                .prop_map(|(a, between, b)| format!("{a}{between}{b}")),
            (inner, loose_gap())
                .prop_map(|(body, g)| format!("for [a,b] in xs{g}{{{g}{body}{g}}}")),
        ]
    })
}

fn config() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(322);
    ProptestConfig { cases: 600, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn formatting_keeps_the_meaning_and_the_comments_and_is_idempotent(source in script()) {
        prop_assume!(parse(&source).errors.is_empty());
        let tidy = format(&source).unwrap();
        prop_assert_eq!(meaning(&tidy), meaning(&source), "{}", tidy);
        prop_assert_eq!(format(&tidy).unwrap(), tidy);
    }

    #[test]
    fn a_damaged_script_gives_errors_inside_the_text(source in script(), cut in any::<prop::sample::Index>(), junk in "[(){}\\[\\]\"'&=\\\\ \n]{0,2}") {
        let at = source.floor_char_boundary(cut.index(source.len()));
        let damaged = format!("{}{junk}{}", &source[..at], &source[source.ceil_char_boundary(at + 1)..]);
        for error in format(&damaged).err().unwrap_or_default() {
            prop_assert!(damaged.get(error.labels[0].span.range()).is_some());
        }
    }

    #[test]
    fn a_written_literal_reads_back(text in "[a \n\r\t\0\x1b\u{85}\"'{}\\\\é“]{0,12}") {
        for literal in [Some(as_quoted(&text)), as_block(&text, "    ", "  ", "\r\n")].into_iter().flatten() {
            prop_assert!(!literal.replace("\r\n", "").contains(needs_escape));
            let parsed = parse(&literal);
            let tree::StatementKind::Expression(value) = &parsed.statements[0].kind else { panic!("{literal}") };
            prop_assert_eq!(value.as_text(), Some(text.as_str()));
            for (offset, _) in text.match_indices('a') {
                prop_assert!(literal[offset_in_literal(&literal, offset)..].starts_with('a'));
            }
        }
    }
}

/// The text of each top-level statement.
fn outline(source: &str) -> Vec<&str> {
    parse(source).statements.iter().map(|statement| source[statement.span.range()].trim()).collect()
}

#[test]
fn an_unclosed_block_ends_where_its_indent_does() {
    let source = "fn f(a) {\n  if a {\n    print a\n  print 2\n\nfn g() { 1 }\nlet b = 2";
    assert_eq!(
        outline(source),
        ["fn f(a) {\n  if a {\n    print a\n  print 2", "fn g() { 1 }", "let b = 2"]
    );
    let parsed = parse(source);
    let tree::StatementKind::Function(f) = &parsed.statements[0].kind else { panic!() };
    assert_eq!(f.body.statements.len(), 2);
    assert_eq!(f.body.span.range(), 8..source.find("\nfn g").unwrap());
    assert_eq!(parsed.errors.count(), 2);
}

#[test]
fn a_broken_statement_keeps_what_could_be_read_and_has_one_error() {
    for (source, kept) in [
        ("let total =", "Let((Name("),
        ("let [a, b = 1", "Let((List([Name("),
        ("fn f(a, b", "parameters: [Parameter"),
        ("fn f(a b) { return a }", "Return(Some("),
        ("for x in { print x }", "Command("),
        ("if f(x { print x }", "Command("),
        ("if x = 1 { print x }", "Command("),
        ("print len(xs, size: ", "label: Some("),
        ("load \"unfinished", "Command("),
    ] {
        let parsed = parse(source);
        let [statement] = &parsed.statements[..] else { panic!("{source}") };
        assert!(statement.is_broken && parsed.errors.count() == 1, "{source}");
        assert!(format!("{statement:?}").contains(kept), "{source}: {statement:?}");
    }
}

#[test]
fn formatting_sets_indents_and_spaces() {
    let messy = "\n\nfn f( a,b ){\n\n\nif a>b and\nb> -1{return [ 1 ..2,\n- a ]}#why\n\n\n      print -a;show\n\n}";
    let tidy = "fn f(a, b) {\n  if a > b and\n    b > -1 { return [1..2,\n      -a] }  #why\n\n  print -a; show\n}\n";
    assert_eq!(format(messy).unwrap(), tidy);
}

#[test]
fn a_block_string_loses_its_frame_and_its_common_indent() {
    assert_eq!(block_text("\"\"\"  \r\n    a\r\n\r\n      b \r\n  \"\"\""), "a\n\n  b \n");
    assert_eq!(block_text("\"\"\"a\"\"\""), "a\n");
    assert_eq!(block_text("\"\"\"\n\"\"\""), "");
}

#[test]
fn only_input_that_more_lines_could_complete_is_unfinished() {
    for open in ["if a {", "f(1,", "1 +  # more", "load maze(\"\"\"\nxx", "fn f() {\n  if a { }\n"]
    {
        assert!(is_unfinished(open), "{open}");
    }
    for done in ["", "print 1", "print \"(", "f(1]", "if a { }", "print(\"a)", "# (", "1 -\n\n"] {
        assert!(!is_unfinished(done), "{done}");
    }
}
