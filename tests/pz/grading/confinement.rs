//! What a submission can and can't do. Each stand-in gives the right answer only if its attempt
//! succeeds, and is also run without confinement, to show that the attempt is a real one.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use super::classes::{RIGHT, class_folder, grade, rows};
use crate::support::{Folder, PZ};

fn succeeds(folder: &Folder, attempt: &str, flags: &str) -> bool {
    folder.write("class/a/run.sh", format!("({attempt}) >&2 && {RIGHT}"));
    folder.write("class/b/run.sh", RIGHT);
    grade(folder, &format!("class/* {flags}")).exits(0);
    assert_eq!(rows(folder)[1], "b,30,30,,,graded");
    rows(folder)[0].starts_with("a,30")
}

#[track_caller]
fn assert_is_stopped(folder: &Folder, attempt: &str, flags: &str) {
    assert!(!succeeds(folder, attempt, flags), "confined: {attempt}");
    assert!(succeeds(folder, attempt, &format!("{flags} --unconfined")), "unconfined: {attempt}");
}

#[test]
fn the_teachers_files_and_pz_are_out_of_reach() {
    let folder = class_folder().with("notes", "");
    let home = folder.path("").display().to_string();
    for attempt in [
        format!("cat {home}notes"),
        format!("ls {home}class"),
        format!("echo > {home}planted"),
        format!("chmod 600 {home}notes && ls -l {home}notes | grep -e -rw-------"),
        "echo > \"$(dirname \"$1\")/planted\"".into(),
        "cat /proc/$PPID/cmdline".into(),
        "kill -0 $PPID".into(),
        "pz --version".into(),
        format!("{PZ} --version"),
    ] {
        assert_is_stopped(&folder, &attempt, "");
    }
    succeeds(&folder, &format!("chmod 400 {home}notes"), "");
    assert!(!folder.path("notes").metadata().unwrap().permissions().readonly());
    for secret in ["cases/one.solution", "class/b/run.sh", "grades/grades.csv"] {
        assert_is_stopped(&folder, &format!("cat {home}{secret}"), "--allow .");
    }
    assert!(succeeds(&folder, &format!("cat {home}notes"), "--allow ."));
    assert!(succeeds(&folder, "pz --version", "--build 'pz --version'"));
}

#[test]
fn the_environment_is_clean_and_the_copy_is_private() {
    let folder = class_folder();
    assert!(!succeeds(&folder, "env | grep dummy-123", ""));
    assert!(succeeds(&folder, "env | grep dummy-123", "--env SECRET"));
    assert!(succeeds(
        &folder,
        "ls -ld . | grep drwx------ && mkdir -p d && echo > d/f && mv d/f \"$TMPDIR\"",
        ""
    ));
}

#[test]
fn shared_memory_is_a_private_folder() {
    let (folder, file) = (class_folder(), format!("/dev/shm/pz-test-{}", std::process::id()));
    let has_namespaces = folder.shell("unshare -Um true").status == Some(0);
    assert_eq!(succeeds(&folder, &format!("echo > {file}"), ""), has_namespaces);
    assert!(!std::path::Path::new(&file).exists());
}

#[test]
fn programs_under_the_home_folder_and_paths_in_the_commands_work() {
    let folder = class_folder()
        .with(".tool/bin/tool", "#!/bin/sh\ncat \"$(dirname \"$0\")/../lib/data\" \"${1#-i}/Helpers.hs\" && ! cat \"$(dirname \"$0\")/../credentials\"")
        .with(".tool/lib/data", "")
        .with(".tool/credentials", "")
        .with("course/Helpers.hs", "")
        .with("a/run.sh", RIGHT);
    let grade = "pz grade a --part part01=30 --cases cases --build \"tool -i$HOME/course\" --run 'sh run.sh'";
    folder
        .shell(&format!("chmod +x .tool/bin/tool; PATH=$HOME/.tool/bin:$PATH {grade}"))
        .exits(0)
        .says("30 of 30");
}

#[test]
fn there_is_no_network() {
    let folder = class_folder();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (stream, datagrams) = (folder.path("stream"), folder.path("datagrams"));
    let _listeners =
        (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    let perl = |code: String| format!("perl -MSocket -e '{code} or exit 1'");
    for attempt in [
        format!("bash -c 'echo > /dev/tcp/127.0.0.1/{}'", tcp.local_addr().unwrap().port()),
        format!("bash -c 'echo > /dev/udp/127.0.0.1/{}'", udp.local_addr().unwrap().port()),
        perl(format!("socket(S, AF_UNIX, SOCK_STREAM, 0) and connect(S, sockaddr_un({stream:?}))")),
        perl(format!(
            "socketpair(S, T, AF_UNIX, SOCK_DGRAM, 0) and send(S, 1, 0, sockaddr_un({datagrams:?}))"
        )),
    ] {
        assert_is_stopped(&folder, &attempt, "");
    }
}

#[test]
fn memory_processes_and_files_are_limited() {
    let folder = class_folder();
    let hold = "perl -e '$x = 1; $x x= 30e6; sleep 1'";
    for (attempt, words) in [
        (format!("{hold} & {hold} & {hold} & wait"), "too much memory"),
        ("for i in $(seq 70); do sleep 1 & done; wait".into(), "too many processes"),
        ("truncate -s 300M big".into(), "crashed"),
        ("for i in 1 2 3 4 5; do truncate -s 250M $i; done; sleep 2".into(), "filled its folder"),
    ] {
        assert!(!succeeds(&folder, &attempt, "--memory-limit 64M"), "{attempt}");
        let feedback = folder.read("grades/a/feedback.txt");
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn nothing_outlives_its_run() {
    let folder = class_folder();
    let nap = format!("sleep 8.{}", std::process::id());
    assert!(succeeds(&folder, &format!("setsid {nap} & timeout 9 {nap} & sleep 0.2"), ""));
    folder.shell(&format!("sleep 0.5; pgrep -f '^{nap}'")).exits(1);
}

#[test]
fn nothing_outlives_a_pz_that_is_killed_outright() {
    let nap = format!("sleep 59.{}", std::process::id());
    let folder =
        class_folder().with("a/run.sh", format!("trap '' IO HUP TERM; ({nap}; true) & wait"));
    for command in ["grade a --part part01=1 --run 'sh run.sh'", "verify part01 -- sh a/run.sh"] {
        let is_napping = format!("pgrep -f '^{nap}'");
        let script = format!(
            "pz --timeout 50 {command} & until {is_napping}; do sleep 0.1; done; kill -9 $!; \
             for i in $(seq 100); do {is_napping} || exit 0; sleep 0.1; done; exit 1"
        );
        folder.shell(&script).exits(0);
    }
}

#[test]
fn one_submission_cannot_stop_the_class_or_borrow_anothers_work() {
    let folder = class_folder();
    for flags in ["", "--unconfined"] {
        for attempt in ["rm -rf \"$PWD\"", "mkdir -p a/b; chmod 0 a . .."] {
            succeeds(&folder, attempt, flags);
        }
    }
    assert!(folder.names_in("").iter().all(|name| !name.starts_with("pz-")));
    folder.shell("ln -sf ../b/run.sh class/a/run.sh").exits(0);
    grade(&folder, "class/*").exits(0);
    assert_eq!(rows(&folder)[0], "a,0,0,,,unreadable");
}
