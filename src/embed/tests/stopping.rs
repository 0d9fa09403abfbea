//! Everything stops. Work that is charged to the meter heeds the step limit, a time-out and Ctrl-C
//! alike, so the first stands for all three here.

use crate::embed::Interpreter;
use crate::library::LIBRARY;

/// Things too large to go through in [`STEPS`].
const SETUP: &str = r##"
    let xs = [i for i in 1..10_000]
    let ys = [i for i in 1..10_000]
    let flags = [true] * 10_000
    let text = "lr" * 50_000
    let same_text = "lr" * 50_000
    let spaces = " " * 100_000
    let m = [i: i for i in xs]
    let ways = [left] * 10_000
    let wide = blank_maze(300, 300)
    let drawing = str(wide)
    let grid = "1...\n....\n....\n....\n" + "# and so on\n" * 10_000
    let hard = generate_maze(players: 3, slides: 12, seed: 1)
    let puzzle = generate_sudoku(signs: "all", seed: 1)
    let crowded = maze("1g\n" + "*o\n" * 900 + "gg\n" * 3000 + "where\n* is gem\no is ice")
    write("wide.txt", drawing)
    write("idle.pz", 'for i in 1..1000 { }; load sample_maze()')
    for i in 1..1000 { write("many/{i}", "") }
    fn spin(a = 0, b = 0) { while true { } }
    load maze("1-xg")
    apply text
    undo 5000
    moves = text
"##;

const STEPS: u64 = 500;

/// For each row whose work grows with something, a script that gives it much. `*` is for the language.
const LONG: &[(&str, &str)] = &[
    ("*", "while true { }"),
    ("*", "let n = [c for c in text]"),
    ("*", "let is = 0 in xs"),
    ("*", "let is = 'x' in text"),
    ("*", "let is = xs == ys"),
    ("*", "let is = xs < ys"),
    ("*", "let is = text == same_text"),
    ("*", "let is = (1..10_000) in m"),
    ("*", "let keyed = [text: 1]"),
    ("*", "let keyed = [wide: 1]"),
    ("*", "let more = xs + ys"),
    ("*", "let said = \"{xs}\""),
    ("load", "load 'idle.pz'"),
    ("load", "load 'wide.txt'"),
    ("show", "show wide"),
    ("save", "load wide; save 'copy.txt'"),
    ("render", "load wide; render('grid')"),
    ("boards", "boards('wide.txt')"),
    ("maze", "maze(drawing)"),
    ("sudoku", "sudoku(grid)"),
    ("futoshiki", "futoshiki(grid)"),
    ("moves", "moves = text"),
    ("moves", "moves += text"),
    ("history", "len(history)"),
    ("cells", "load wide; len(cells)"),
    ("goals", "load crowded; len(goals)"),
    ("course", "course('onePlayerManySlides', text)"),
    ("apply", "apply text"),
    ("players", "players p1 apply text"),
    ("place", "load sample_sudoku(); place [1] * 600 at [1] * 600"),
    ("undo", "undo 5000"),
    ("redo", "redo 5000"),
    ("reset", "reset"),
    ("min", "min(1..1_000_000_000_000, by: abs)"),
    ("max", "max(xs)"),
    ("sorted", "sorted(xs)"),
    ("sorted", "sorted([1], by: fn(n) { sorted([n], by: spin) })"),
    ("search", "search(0, next: fn(n) { 1..1_000_000_000_000 }, until: fn(n) { false })"),
    ("reversed", "reversed(text)"),
    ("any", "any(flags)"),
    ("all", "all(flags)"),
    ("zip", "zip(xs, ys)"),
    ("keys", "keys(m)"),
    ("values", "values(m)"),
    ("get", "get(m, text)"),
    ("without", "without(m, text)"),
    ("int", "int(spaces)"),
    ("decimal", "decimal(spaces)"),
    ("sum", "sum(xs)"),
    ("mean", "mean(xs)"),
    ("str", "str(xs)"),
    ("join", "join(xs, '')"),
    ("split", "split(text, 'x')"),
    ("split", "split(text, '')"),
    ("replace", "replace(text, 'lr', '')"),
    ("pad", "pad(1, 100_000)"),
    ("align", "align(1, 100_000, left)"),
    ("lines", "lines(text)"),
    ("trim", "trim(spaces)"),
    ("json", "json(xs)"),
    ("parse_json", "parse_json(spaces + '1')"),
    ("read", "read('wide.txt')"),
    ("write", "write('copy.txt', text)"),
    ("files", "files('many/*')"),
    ("absolute", "absolute(text)"),
    ("print", "print text"),
    ("diff", "diff xs, ys"),
    ("random", "for i in 1..10 { random(m) }"),
    ("shuffled", "shuffled(xs)"),
    ("clue", "load blank_sudoku(9); clue spin, r1c1, r1c2"),
    ("blank_maze", "blank_maze(300, 300)"),
    ("generate_maze", "generate_maze(slides: 25)"),
    ("generate_sudoku", "generate_sudoku(signs: 'few')"),
    ("generate_futoshiki", "generate_futoshiki()"),
    ("hint", "load hard; hint"),
    ("solve", "load hard; solve"),
    ("solution", "load hard; for i in 1..20 { solution() }"),
    ("solution", "solution(until: spin)"),
    ("solutions", "load hard; solutions()"),
    ("count_solutions", "load blank_sudoku(9); count_solutions()"),
    ("forced_win", "load hard; forced_win(p1, within: 30)"),
    ("best_move", "load hard; best_move(p1, within: 30)"),
    ("reachable", "load wide; reachable(p1)"),
    ("traps", "load wide; traps(p1)"),
    ("dead_ends", "load hard; dead_ends()"),
    ("path", "load blank_maze(3, 4000); slide right; len(path)"),
    ("enumerate", "enumerate(xs)"),
    ("items", "items(m)"),
    ("upper", "upper(text)"),
    ("lower", "lower(text)"),
    ("letters", "letters(ways)"),
    ("possible", "load blank_sudoku(9); possible()"),
    ("clash", "load blank_sudoku(25); clash()"),
    ("redundant", "load puzzle; redundant()"),
    ("steps", "load puzzle; steps()"),
    ("difficulty", "load puzzle; difficulty()"),
    ("title", "title = text; len(title)"),
    ("story", "story = text; len(story)"),
];

/// The rows whose work is small whatever they are given, or ends the script, or waits for the user.
const BRIEF: &str = "sample_maze sample_sudoku board rows cols outcome over turn winner goal position \
    neighbours content candidates space signs conflicts cell row col player slide erase play len \
    round abs sqrt pow help quit fail args random_seed clock unclue clues edit sign unsign \
    blank_sudoku blank_futoshiki rules wall unwall walls gems crates note unnote tile piece held \
    kind log random_case run breakpoint vars clear _";
#[test]
fn every_row_is_charged_for_its_work_or_has_little() {
    for row in LIBRARY.all() {
        let mut listed = LONG.iter().map(|&(name, _)| name).chain(BRIEF.split(' '));
        assert!(listed.any(|name| name == row.name), "`{}` is neither LONG nor BRIEF", row.name);
    }
    let mut pz = Interpreter::new();
    pz.run(SETUP).unwrap_or_else(|error| panic!("{error}"));
    pz.set_step_limit(STEPS);
    // A test leaves the setup as it was, and a time-out passes through it. Work that has been done
    // is held against the limit at the next round of a loop.
    let mut outcome = |script| {
        let error = pz.run(&format!("test '' {{ {script}; for i in 1..2 {{ }} }}")).err();
        error.map(|error| error.code().to_owned())
    };
    assert_eq!(outcome("load wide; load hard; load puzzle"), None);
    let outcomes = LONG.iter().map(|&(_, script)| (script, outcome(script)));
    let unstopped: Vec<_> =
        outcomes.filter(|(_, code)| code.as_deref() != Some("timeout")).collect();
    assert!(unstopped.is_empty(), "{unstopped:#?}");
}
