//! Scripts and programs written against release 0.1. They must work for good: never change one.

use std::fs;

use crate::support::manual::run_page;
use crate::support::{Folder, files_under, repository};

const RELEASE: &str = "tests/fixtures/promised-0.1";

fn release() -> Folder {
    Folder::new().with_copy(RELEASE, "")
}

#[test]
fn its_suites_pass() {
    release().pz(&["test", "scripts", "examples"]).prints("86 passed, 0 failed\n");
}

#[test]
fn its_examples_commands_functions_and_flags_work() {
    for page in files_under(&format!("{RELEASE}/manual")) {
        run_page(&page, &format!("{RELEASE}/examples"));
    }
}

#[test]
fn its_error_codes_are_raised_by_the_same_causes() {
    let folder = release();
    for name in folder.names_in("errors") {
        let Some(code) = name.strip_suffix(".pz") else { continue };
        let timeout = if code == "timeout" { "0.2" } else { "60" };
        let run =
            folder.pz(&["--max-memory", "16M", "--timeout", timeout, &format!("errors/{name}")]);
        let status = match code {
            "scratch-text" | "pasted-text" | "move-out-of-range" | "clashing-givens" => 0,
            "expect-failed" => 1,
            _ => 2,
        };
        run.exits(status).warns(&format!("[{code}]"));
    }
    Folder::new().pz(&["test"]).fails_with("usage");
    Folder::new().with("a.pz", "quit\nexpect true").pz(&["test"]).exits(1).says("[quit]");
    let interrupted = Folder::new()
        .with("a.pz", "write('up', '')\nwhile true { }")
        .with("run", "(until test -e up; do :; done; kill -INT $$) & exec pz a.pz")
        .shell("trap : INT; sh run; echo $?");
    interrupted.says("130").warns("[interrupted]");
}

#[test]
fn its_rust_interface_works() {
    fn is_an_error<E: std::error::Error + Clone + Send + Sync + 'static>(_: &E) {}

    let mut pz = pz::Interpreter::default();
    pz.add_file("maze.txt", fs::read(repository(RELEASE).join("examples/small-maze.txt")).unwrap());
    pz.set_step_limit(1_000_000);
    let printed: String = pz.run("load 'maze.txt'; write('a', 'b'); len(solution())").unwrap();
    assert_eq!((&*printed, pz.file("a")), ("7\n", Some(b"b".to_vec())));

    let error: pz::Error = pz::Interpreter::new().run("print 1; show").unwrap_err();
    assert_eq!((error.code(), error.output()), ("no-board", "1\n"));
    is_an_error(&error);
    assert_eq!(pz.run("while true { }").unwrap_err().code(), "timeout");
}
