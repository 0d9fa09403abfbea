use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::resolve::Sources;
use crate::syntax;

/// Files in memory, each with its text.
struct Folder(&'static [(&'static str, &'static str)]);

const FILES: Folder = Folder(&[
    ("helpers.pz", "# Two of it.\nfn twice(n) { 2 * n }\nlet shared = 1"),
    ("maze.txt", ""),
    ("levels/one.txt", ""),
    (".hidden", ""),
]);

impl Sources for Folder {
    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|&(name, text)| Source::new(name, text))
            .ok_or_else(|| Diagnostic::new(Code::CannotRead, "there is no such file"))
    }
}

impl Workspace for Folder {
    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        let inside =
            self.0.iter().filter_map(|(name, _)| Path::new(name).strip_prefix(folder).ok());
        inside
            .map(|path| FolderEntry {
                name: path.iter().next().unwrap().to_str().unwrap().into(),
                is_folder: path.iter().count() > 1,
            })
            .collect()
    }
}

fn environment() -> Environment {
    Environment::of_file(Path::new("main.pz"))
}

/// The text without its `‸`, and where that stood.
fn at_mark(marked: &str) -> (String, usize) {
    (marked.replace('‸', ""), marked.find('‸').unwrap())
}

/// What the prompt would offer.
fn offered(marked: &str) -> Vec<String> {
    let (text, offset) = at_mark(marked);
    let found = complete(&text, offset, &environment(), &FILES);
    let best = if found.fitting.is_empty() { found.others } else { found.fitting };
    best.into_iter().map(|candidate| candidate.insert).collect()
}

#[test]
fn an_argument_is_completed_by_what_its_parameter_takes() {
    for (marked, expected) in [
        ("slide p2 ‸", &["down", "left", "right", "up"][..]),
        ("slide p‸", &["p1 ", "p2 ", "p3 ", "p4 "]),
        ("place 3 ‸", &["at "]),
        ("show as tu‸", &["tuple"]),
        ("load 'a' as fut‸", &["futoshiki"]),
        ("render(\"tu‸", &["tuple\""]),
        ("generate_maze(seed: 1, sli‸", &["slides: "]),
        ("generate_sudoku(difficulty: \"‸", &["easy\"", "expert\"", "hard\"", "medium\""]),
        ("generate_sudoku(difficulty: 'e‸')", &["easy", "expert"]),
        ("generate_sudoku(difficulty: m‸)", &["\"medium\""]),
        ("print len(solution(p1, mode: \"te‸\"))", &["team"]),
        ("print \"‸", &[]),
        ("load \"‸", &["helpers.pz\"", "levels/", "maze.txt\""]),
        ("load \"levels/‸\"", &["levels/one.txt"]),
        ("load ma‸", &["\"maze.txt\""]),
        ("rules mode: \"te‸", &["team\""]),
        ("fn f(a, bound = 1) { }\nf(1, bou‸", &["bound: "]),
        ("sorted(words, by: rever‸", &["reversed"]),
        ("generate_maze(\n  sli‸", &["slides: "]),
        ("test 't', ‸", &["runs: ", "skip: "]),
        ("test 't', runs: 9, sk‸ { }", &["skip: "]),
        ("import 'helpers.pz' as h\nprint h.‸", &["h.shared", "h.twice("]),
        ("import 'helpers.pz' as h\nh.tw‸", &["h.twice("]),
        ("let m = [:]\nprint m.le‸", &[]),
        ("try { } catch oops { print oo‸ }", &["oops"]),
        ("breakp‸", &["breakpoint"]),
        ("import \"h‸", &["helpers.pz\""]),
    ] {
        assert_eq!(offered(marked), expected, "{marked}");
    }
}

#[test]
fn a_name_is_offered_where_it_is_in_scope_however_broken_the_file() {
    for (marked, expected) in [
        ("fn f(zeta) {\n  let zed = 1\n  print ze‸\n\nfn g(zero) { }", &["zed", "zeta"][..]),
        ("fn f(zeta) { }\nprint ze‸", &[]),
        ("for zeta in 1..3 { if len(zeta { print ze‸ } }", &["zeta"]),
        ("print [ze‸ for zeta in 1..3]", &["zeta"]),
        ("let zeta = 1\nprint \"is {ze‸", &["zeta"]),
        ("let zeta = 1\nprint \"is {ze‸}\"", &["zeta"]),
        ("import \"helpers.pz\"\nprint twi‸", &["twice("]),
        ("fn zip(a) { }\nprint zi‸", &["zip("]),
        ("let zeta = 1\nlet ze‸", &[]),
        ("let zeta = ze‸", &[]),
        ("let zeta = 1  # ze‸", &[]),
        ("sorted([], by: fn(zeta) { 1.5 * ze‸ })", &["zeta"]),
        ("if true { sli‸ }", &["slide "]),
        ("print sli‸", &[]),
    ] {
        assert_eq!(offered(marked), expected, "{marked}");
    }
}

#[test]
fn the_rest_of_a_form_follows_what_has_been_typed() {
    for (text, rest) in [
        ("slide", Some(" [PLAYER] DIRECTION")),
        ("slide p1 ", Some("DIRECTION")),
        ("slide up ", Some("")),
        ("place 1 + 2 at ", Some("CELL")),
        ("print forced_win(p1, ", Some("within:)")),
        ("fn add(a, b) { }; print add(1, ", Some("b)")),
        ("fn add(a, b = 1) { }; print add(b: 1, ", Some("a)")),
        ("place 1 + ", None),
        ("print \"a ", None),
    ] {
        assert_eq!(rest_of_form(text, &environment(), &FILES).as_deref(), rest, "{text}");
    }
}

#[test]
fn a_name_is_classed_by_what_it_stands_for() {
    let text = "fn f(show) { show }\nshow; print len(turn)";
    let classes = classify(&environment().resolve(text, &FILES));
    let classes: Vec<TokenClass> = classes.into_iter().map(|(_, class)| class).collect();
    let [own, builtin] = [false, true].map(|is_builtin| TokenClass::Function { is_builtin });
    let (parameter, command) = (TokenClass::Parameter, TokenClass::Command);
    assert_eq!(
        classes,
        [
            TokenClass::Keyword,
            own,
            parameter,
            parameter,
            command,
            command,
            builtin,
            TokenClass::Query
        ]
    );
}

fn jumble() -> impl Strategy<Value = String> {
    let pieces = "let |fn |f|(|)|[|]|{|}|\"|'|\"\"\"|“|é|😀|\n|\r|  |,|:|=|+|#|\\|slide |load |as |\
        help |p1|1|r1c|maze(|import |for | in |if |not |test |size: |generate_sudoku(|-|.";
    let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_place_in_any_text_gets_an_answer_inside_it(text in jumble()) {
        let environment = environment();
        for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
            let start = complete(&text, offset, &environment, &FILES).start;
            prop_assert!(text.get(start..offset).is_some());
            rest_of_form(&text[..offset], &environment, &FILES);
        }
        for (span, _) in classify(&environment.resolve(&text, &FILES)) {
            prop_assert!(text.get(span.range()).is_some());
        }
    }
}

#[test]
fn the_editors_grammar_has_the_lexers_keywords() {
    let grammar = include_str!("../../editors/vscode/pz.tmLanguage.json");
    let grammar: serde_json::Value = serde_json::from_str(grammar).unwrap();
    let rules = grammar["repository"]["keywords"]["patterns"].as_array().unwrap();
    let lists = rules.iter().map(|rule| rule["match"].as_str().unwrap().split(['(', ')']).nth(1));
    let mut words: Vec<&str> = lists.flat_map(|list| list.unwrap().split('|')).collect();
    let mut keywords = syntax::KEYWORDS.to_vec();
    words.sort_unstable();
    keywords.sort_unstable();
    assert_eq!(words, keywords);
    assert!(words.iter().all(|word| syntax::tokens(word)[0].kind != syntax::TokenKind::Name));
}
