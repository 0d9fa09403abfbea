use crate::course::FUNCTIONS;
use crate::support::{Folder, PZ, Run};

fn verify(folder: &Folder, function: &str, fault: &str) -> Run {
    let student = crate::support::repository("tests/fixtures/student.pz");
    // Only the fault of needing a full round lies beyond the assignment.
    let reach = if fault == "full-round" { "--beyond" } else { "--seed=0" };
    folder.pz(&[
        "verify",
        function,
        reach,
        "--out",
        fault,
        "--",
        PZ,
        student.to_str().unwrap(),
        function,
        fault,
    ])
}

/// Each fault is caught, on an input of at most `most_moves` moves.
fn assert_caught(function: &str, faults: &str, most_moves: usize) {
    let folder = Folder::new();
    for fault in faults.split_whitespace() {
        let run = verify(&folder, function, fault);
        assert_eq!(run.status, Some(1), "{function} with the fault {fault}: {run:?}");
        run.says("gave a wrong answer").says("To run this case again");
        let moves = folder.eval(&format!("load files('{fault}/*.??[ms]')[1]; len(moves)")).stdout;
        assert!(moves.trim().parse::<usize>().unwrap() <= most_moves, "{}", run.stdout);
    }
}

const SLIDE_FAULTS: &str = "one-step past-goal goal-blocks goal-stays";
const TURN_FAULTS: &str =
    "through-players after-win only-p1-wins blocked-ends blocked-again turn-order two-players";
const VALUE_FAULTS: &str = "full row column box box-size numbering look-ahead sign-up sign-down sign-left sign-right \
    one-up one-down one-left one-right top-up top-down top-left top-right";

#[test]
fn a_right_program_passes() {
    for (function, ..) in FUNCTIONS {
        verify(&Folder::new(), function, "none").exits(0).says("all 100 cases right");
    }
}

#[test]
fn planted_faults_for_one_player_are_caught() {
    assert_caught("onePlayerOneSlide", &format!("{SLIDE_FAULTS} every-move"), 2);
    assert_caught(
        "onePlayerManySlides",
        &format!("{SLIDE_FAULTS} after-win blocked-ends last-move"),
        2,
    );
}

#[test]
fn planted_faults_in_turns_are_caught() {
    assert_caught(
        "manyPlayersOneSlide",
        &format!("{SLIDE_FAULTS} {TURN_FAULTS} every-move full-round"),
        4,
    );
    assert_caught(
        "manyPlayersManySlides",
        &format!("{SLIDE_FAULTS} {TURN_FAULTS} last-move full-round"),
        4,
    );
}

#[test]
fn planted_faults_in_sudoku_are_caught() {
    assert_caught("onePlayerOneMove", &format!("{VALUE_FAULTS} every-move"), 2);
    assert_caught("onePlayerManyMoves", &format!("{VALUE_FAULTS} stops forgets"), 3);
}

#[test]
fn a_program_that_misbehaves_gets_a_verdict() {
    let folder = Folder::new();
    let verify = |timeout, code| {
        folder.pz(&["verify", "onePlayerOneSlide", "--timeout", timeout, "--", PZ, "-e", code])
    };
    verify("0.2", "while true { }").exits(1).says("timed out");
    verify("60", "fail('out of cheese')").exits(1).says("crashed").says("out of cheese");
    verify("60", "while true { print 'x' * 9999 }").exits(1).says("flooded");
    folder
        .pz(&["verify", "onePlayerOneSlide", "--", "no-such-program; true"])
        .fails_with("usage")
        .warns("not found");
}

#[cfg(unix)]
#[test]
fn no_child_is_left_running() {
    let folder = Folder::new();
    // The pipe to `cat` closes only when every process that inherited it has ended.
    folder.shell("pz verify onePlayerOneSlide --timeout 0.2 -- sh -c '(sleep 20; echo survived >&3) & wait' 3>&1 >/dev/null | cat").prints("");
}

#[cfg(unix)]
#[test]
fn a_run_that_fails_leaves_no_earlier_green_report() {
    let folder = Folder::new().with("a.pz", "expect true");
    let verify = "verify onePlayerOneSlide --count 1 --junit r.xml";
    for failing in [
        format!("{verify} -- no-such-program"),
        format!("{verify} --size 1 -- true"),
        format!("{verify} --no-such-flag -- true"),
        format!("{verify} -- sh -c 'kill -9 $PPID'"),
        "test --junit=r.xml missing.pz".into(),
    ] {
        folder.shell(&format!("pz {verify} -- pz course onePlayerOneSlide")).exits(0);
        assert!(!folder.read("r.xml").contains("<failure"));
        folder.shell(&format!("pz {failing}"));
        assert!(folder.read("r.xml").contains("<failure"), "{failing}");
    }
}

#[cfg(unix)]
#[test]
fn a_flood_through_a_non_blocking_pipe_ends() {
    let flood =
        "dd if=/dev/null oflag=nonblock 2>&-; while :; do head -c 99999 /dev/zero 2>&-; done";
    Folder::new().pz(&["verify", "onePlayerOneSlide", "--", "sh", "-c", flood]).says("flooded");
}
