//! Signals, pipes, links and the shell: pz among other programs.

use std::os::unix::fs::{MetadataExt, symlink};

use crate::support::terminal::Terminal;
use crate::support::{Folder, PZ, Run};

fn bash(folder: &Folder, script: &str) -> Run {
    folder.write(".script", script);
    folder.shell("bash .script")
}

#[test]
fn a_script_cut_off_by_a_closed_pipe_dies_of_it_and_a_verdict_stands() {
    let folder = Folder::new().with("good.pz", "expect true").with("bad.pz", "expect false");
    let status = |command: &str| {
        bash(&folder, &format!("mkfifo p; exec 3<>p 4>p 3>&-; rm p; {command} >&4; echo $?"))
    };
    status("pz -e 'while true { print 1 }'").prints("141\n");
    status("pz -e 'print 1'").prints("141\n");
    status("pz test good.pz").prints("0\n");
    status("pz test bad.pz").prints("1\n");
}

#[test]
fn ctrl_c_ends_the_loop_of_a_shell() {
    let folder = Folder::new();
    let mut command = folder.command("bash");
    command.args([
        "-c",
        "for n in 1 2; do pz --timeout 30 -e 'print \"round\", args; while true { }' $n; done",
    ]);
    let terminal = Terminal::of(command);
    terminal.wait_for("round [\"1\"]").press("\x03").wait_for("[interrupted]");
    assert_eq!(terminal.status(), None);
}

#[test]
fn term_at_the_prompt_restores_the_terminal() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    assert!(terminal.is_raw());
    terminal.terminate();
    terminal.wait_until("no bracketed paste", |screen| !screen.bracketed_paste());
    assert_eq!(terminal.status(), None);
    assert!(!terminal.is_raw());
}

#[test]
fn a_signal_leaves_no_folder_and_no_child_and_nohup_is_heeded() {
    let folder = Folder::new();
    let signalled = |launcher: &str, signal: &str, seconds: &str| {
        let program = format!("sh -c 'kill -{signal} $PPID; sleep {seconds}; echo survived >&3'");
        let verify = format!("pz verify onePlayerOneSlide --count 1 --out out -- {program}");
        let script =
            format!("{{ {launcher} {verify} 3>&1 >/dev/null; echo $?; }} 2>/dev/null | sort -u");
        bash(&folder, &script)
    };
    for (signal, status) in [("TERM", "143\n"), ("HUP", "129\n"), ("INT", "130\n")] {
        signalled("env --default-signal", signal, "20").prints(status);
        assert_eq!(folder.names_in(""), [".script"]);
    }
    signalled("nohup", "HUP", "0").prints("1\nsurvived\n");
}

#[test]
fn a_killed_write_tears_no_file_and_leaves_no_draft() {
    let folder = Folder::new().with("out/.pz-draft-AbC123", "left by a writer that was killed");
    let script = "for signal in TERM KILL KILL; do
        echo old > out/a; ln -f out/a out/b
        pz -e 'let s = \"x\" * 3000000; while true { write(\"out/a\", s) }' &
        until [ $(wc -c < out/a) != 4 ]; do sleep 0.01; done; kill -$signal $!; wait $!; wc -c < out/a
        done 2> /dev/null; pz -e 'write(\"out/c\", \"\")'";
    bash(&folder, script).prints(&"3000000\n".repeat(3));
    assert_eq!(
        (folder.names_in("out"), folder.read("out/b")),
        (["a", "b", "c"].map(String::from).into(), "old\n".into())
    );
}

#[test]
fn a_pipe_that_nobody_reads_heeds_the_time_out() {
    let folder = Folder::new();
    folder
        .shell("mkfifo p; pz --timeout 0.1 -e 'expect error { write(\"p\", \"x\") }'")
        .fails_with("timeout");
    folder
        .shell("exec 3<>p; pz --timeout 0.1 -e 'while true { print \"x\" * 9999 }' >&3")
        .fails_with("timeout");
}

#[test]
fn a_stream_that_pz_was_handed_is_added_to_in_order() {
    let folder = Folder::new().with("log", "old\n").with("other", "old\n");
    let code = r#"print 1; write("/dev/stdout", "2\n"); write("/dev/stderr", "3\n"); print 4; write("/dev/fd/5", "5\n")"#;
    folder.shell(&format!("pz -e '{code}' >> log 2>&1 5>> other")).prints("");
    assert_eq!([folder.read("log"), folder.read("other")], ["old\n1\n2\n3\n4\n", "old\n5\n"]);
}

#[test]
fn a_write_goes_through_links_of_every_kind() {
    let folder = Folder::new().with("sub/first", "a long old text");
    symlink("sub/hop", folder.path("link")).unwrap();
    symlink("not-yet", folder.path("sub/hop")).unwrap();
    symlink("circle", folder.path("circle")).unwrap();
    std::fs::hard_link(folder.path("sub/first"), folder.path("second")).unwrap();
    folder.eval("write('link', 'new'); write('second', 'short')").prints("");
    assert_eq!([folder.read("sub/not-yet"), folder.read("second")], ["new", "short"]);
    folder
        .shell("ulimit -f 4; pz -e 'write(\"second\", \"x\" * 99999)'")
        .fails_with("cannot-write");
    assert_eq!([folder.read("second"), folder.read("sub/first")], ["short", "a long old text"]);
    folder.eval("write('circle', '')").fails_with("cannot-write");
    assert_eq!(folder.names_in(""), ["circle", "link", "second", "sub"]);
}

#[test]
fn a_rewritten_file_keeps_its_owner() {
    let folder = Folder::new().with("a.txt", "old");
    // Only root may give a file away; for others this holds the owner that it has.
    std::os::unix::fs::chown(folder.path("a.txt"), Some(1234), Some(5678)).ok();
    let owner = || folder.path("a.txt").metadata().map(|about| (about.uid(), about.gid())).unwrap();
    let before = owner();
    folder.eval("write('a.txt', 'new')").prints("");
    assert_eq!((owner(), folder.read("a.txt")), (before, "new".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_listed_and_opens() {
    let folder = Folder::new().with(".hidden.txt", "");
    bash(&folder, r"mkdir $'d\xff'; printf 1-g > $'d\xff/caf\xe9.txt'; touch $'\xe9'").prints("");
    folder.pz(&["solve", "typo.txt"]).fails_with("cannot-read");
    folder
        .eval("for f in files('**/*.txt') { print f, read(f) }; files('.h*')")
        .prints("d�/caf�.txt 1-g\n[\".hidden.txt\"]\n");
}

#[test]
fn folders_that_link_to_each_other_are_not_walked_without_end() {
    let folder = Folder::new().with("g/a/one.pz", "expect true").with("elsewhere/two.pz", "");
    symlink("..", folder.path("g/a/up")).unwrap();
    symlink("../elsewhere", folder.path("g/aside")).unwrap();
    folder.eval("files('g/**/*.pz')").prints("[\"g/a/one.pz\", \"g/aside/two.pz\"]\n");
    for from in 0..12 {
        folder.write(&format!("web/{from}/.keep"), "");
        for to in 0..12 {
            symlink(format!("../{to}"), folder.path(&format!("web/{from}/to{to}"))).unwrap();
        }
    }
    folder.eval("files('web/**/*.pz')").prints("[]\n");
    folder.pz(&["test", "web", "g"]).prints("1 passed, 0 failed\n");
}

#[test]
fn colour_reaches_the_help() {
    let folder = Folder::new();
    folder.pz(&["--color", "always", "--help"]).says("\x1b[");
    folder.pz(&["solve", "-h", "--color=always"]).says("\x1b[");
    let mut command = folder.command(PZ);
    command.args(["--color", "never", "solve", "-h"]);
    let terminal = Terminal::of(command);
    let screen = terminal.wait_for("Print help").screen();
    assert!((0..24).all(|row| (0..80).all(|col| !screen.cell(row, col).unwrap().bold())));
}

#[test]
fn the_manual_page_and_zsh_know_the_subcommands() {
    let folder = Folder::new();
    assert!(
        !folder.pz(&["man"]).says(".SH \"PZ SOLVE\"").says("\\-\\-limit").stdout.contains("(1)")
    );
    folder
        .pz(&["completions", "zsh"])
        .says("case $line[1] in\n            (*[./]*) _files")
        .says("{_pz_commands; _files}");
}
