//! What the docs of the last release offered to scripts and programs is still offered.

use std::fs;

use crate::support::{Folder, repository};

/// A line is `help WORD` with the names of its arguments, or `flags SUBCOMMAND` with its flags.
#[test]
fn every_word_argument_code_and_flag_is_still_offered() {
    let names = fs::read_to_string(repository("tests/fixtures/documented-names.txt"));
    let folder = Folder::new();
    for line in names.unwrap().lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let run = match words[..2] {
            ["help", word] => folder.eval(&format!("help {word}")),
            ["flags", "pz"] => folder.pz(&["--help"]),
            _ => folder.pz(&[words[1], "--help"]),
        };
        // A word's forms are the lines that have no indent, and a flag starts its line.
        let is_form = |line: &&str| !line.starts_with(' ') || line.trim_start().starts_with('-');
        let offered: Vec<&str> = (run.stdout.lines().filter(is_form))
            .flat_map(|form| form.split(|c: char| !(c.is_alphanumeric() || "-_".contains(c))))
            .collect();
        assert!(words[1..].iter().all(|word| offered.contains(word)), "{line}\n{}", run.stdout);
    }
}

#[test]
fn the_rust_interface_works() {
    fn is_an_error<E: std::error::Error + Clone + Send + Sync + 'static>(_: &E) {}

    let mut pz = pz::Interpreter::default();
    pz.add_file("maze.txt", fs::read(repository("tests/fixtures/release-0.1/maze.txt")).unwrap());
    pz.set_step_limit(1_000_000);
    let printed: String = pz.run("load 'maze.txt'; write('a', 'b'); len(solution())").unwrap();
    assert_eq!((&*printed, pz.file("a")), ("7\n", Some(b"b".to_vec())));

    let error: pz::Error = pz::Interpreter::new().run("print 1; show").unwrap_err();
    assert_eq!((error.code(), error.output()), ("no-board", "1\n"));
    is_an_error(&error);
    assert_eq!(pz.run("while true { }").unwrap_err().code(), "timeout");
}
