//! `play` and `pz play` on a pseudo-terminal.

use crate::support::terminal::Terminal;
use crate::support::{Folder, PZ};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const PROGRESS: &str = ".local/state/pz/pz-progress.json";

const PACK: &str = "\
1--x
xxg-
where
  title First steps
  story The ice is thin.

1-s-
xxg-
where
  title Sand
  s is stop

1.3.
....
....
...1
where
  title Small grid
";

fn start(folder: &Folder, arguments: &[&str]) -> Terminal {
    let mut command = folder.command(PZ);
    command.args(arguments);
    Terminal::of(command)
}

fn with_pack() -> Folder {
    Folder::new().with("pack.txt", PACK)
}

#[test]
fn a_script_plays_level_after_level_and_reads_what_happened() {
    let folder = with_pack();
    let script = "for level in boards('pack.txt') { load level; play; print over, winner, letters(history); if not over { quit 3 } }";
    let terminal = start(&folder, &["-e", script]);
    terminal.wait_for("First steps").wait_for("The ice is thin.").wait_for("moves 0, par 2");
    terminal.press(RIGHT).press(DOWN).wait_for("Solved at par").press("\r");
    terminal.wait_for("Sand").wait_for(" s  ").press(RIGHT).press(RIGHT).press(DOWN).press("!");
    terminal.wait_for("can still be won").press("R").wait_for("moves 0").press(UP).press("q");
    terminal.wait_for("true p1 rd\nfalse none u");
    assert_eq!(terminal.status(), Some(3));
}

#[test]
fn with_no_terminal_it_is_an_error() {
    with_pack().eval("load sample_maze(); play").fails_with("misplaced").warns("at the prompt");
    with_pack().pz(&["play", "pack.txt"]).fails_with("usage");
}

#[test]
fn a_script_states_its_own_win() {
    let folder = Folder::new();
    let script = "load sample_maze(); play until: fn() { print 'asked'; len(history) == 2 }; letters(history)";
    let terminal = start(&folder, &["-e", script]);
    terminal.wait_for("Arrows slide").press(DOWN).press(UP).wait_for("asked\nasked\nasked\ndu");
    assert_eq!(terminal.status(), Some(0));
}

#[test]
fn the_computer_takes_its_win_and_undo_takes_back_both_moves() {
    let folder = Folder::new();
    let terminal = start(&folder, &["-e", r#"load maze("1-xx\n2--g"); play against: p2; winner"#]);
    terminal.wait_for("The computer moves p2").press(RIGHT).wait_for("The computer wins");
    terminal.press("u").wait_for("moves 0").press(UP).wait_for("The computer wins").press("\r");
    terminal.wait_until("the winner", |screen| screen.contents().trim() == "p2");
    folder.eval("load sample_maze(); rules mode: 'team'; play against: p2").fails_with("bad-value");
}

#[test]
fn a_team_picks_who_moves_and_the_setup_stays() {
    let folder = Folder::new();
    let script = "load sample_maze(); rules mode: 'team', within: 3; slide p1 down; play; history";
    let terminal = start(&folder, &["-e", script]);
    terminal
        .wait_for("2 left")
        .press("u")
        .wait_for("nothing to undo")
        .press("\t")
        .wait_for("slide p2");
    terminal.press(DOWN).press("1").press(UP).wait_for("Lost.").press("\r");
    terminal.wait_for("[[p1, down], [p2, down], [p1, up]]");
}

#[test]
fn a_clue_that_is_not_drawn_is_listed_and_lights_up_under_the_cursor() {
    let folder = Folder::new();
    let terminal =
        start(&folder, &["-e", "load blank_sudoku(4); clue 'thermo', [r1c2, r2c3, r3c3]; play"]);
    assert!(!terminal.wait_for("thermo r1c2 r2c3 r3c3").text().contains("*·*"));
    terminal
        .press(RIGHT)
        .wait_until("two lit cells", |screen| screen.contents().matches("*·*").count() == 2);
}

#[test]
fn check_marks_a_value_that_fits_but_is_wrong() {
    let folder = Folder::new().with("a.txt", "1...\n..2.\n.3..\n...4\n");
    let terminal = start(&folder, &["-e", "load 'a.txt'; play"]);
    terminal.wait_for("moves 0").press(RIGHT).press("4").press(RIGHT).press("!");
    terminal
        .wait_for("1 value is wrong")
        .wait_for("!4!")
        .press(LEFT)
        .press("2!")
        .wait_for("so far is right");
}

#[test]
fn what_is_off_the_screen_is_pointed_to_and_scrolled_to() {
    let folder = Folder::new();
    let terminal = start(&folder, &["-e", "load blank_maze(60, 60); play"]);
    terminal.wait_for("goal ↘ r59c59").press(&"\x1b[6~\x1b[1;2C".repeat(9)).wait_for("p1 ↖ r2c2");
    assert!(terminal.text().contains(" g"));
}

#[test]
fn progress_is_kept_by_content_and_shared_by_two_games() {
    let folder = with_pack();
    let [first, mut second] = [0, 1].map(|_| start(&folder, &["play", "pack.txt"]));
    first.wait_for("0 of 3 solved").press("\r").wait_for("1/3 First steps");
    second.wait_for("Small grid").press(DOWN).press(DOWN).press("\r").wait_for("3/3");
    second.press(RIGHT).press("2").press(DOWN).press(" 34").wait_for("³⁴");
    first.press(RIGHT).press(DOWN).press("\r").wait_for("2/3 Sand");
    first.press(LEFT).press(RIGHT).press(DOWN).wait_for("1 move over par").press("q");
    first.wait_for("2 of 3 solved, 1 at par").wait_for("solved in 3 moves, par 2").press("q");
    second.press(LEFT).wait_for("[·]");
    second.terminate();

    folder.write("renamed.txt", PACK.replace("title ", "title New "));
    let later = start(&folder, &["play", "renamed.txt"]);
    later
        .wait_for("2 of 3 solved, 1 at par")
        .wait_for("begun")
        .press("\r")
        .wait_for("(2)")
        .wait_for("³⁴");
}

#[test]
fn two_windows_on_one_grid_play_one_game() {
    let folder = with_pack();
    let [first, second] = [0, 1].map(|_| start(&folder, &["play", "pack.txt"]));
    for window in [&first, &second] {
        window.wait_for("Small grid").press(DOWN).press(DOWN).press("\r").wait_for("3/3");
    }
    first.press(RIGHT).press("2").press(DOWN).wait_for("(2)").wait_for("[·]");
    second.press(DOWN).press("4").press(DOWN).wait_for("(4)").wait_for("(2)");
    first.press("R").wait_for("moves 0");
    second.press("u").wait_for("took back").wait_for("moves 2");
}

#[test]
fn a_progress_file_that_is_newer_is_left_alone() {
    let kept = r#"{"version": 3}"#;
    let folder = with_pack().with(PROGRESS, kept);
    let terminal = start(&folder, &["play", "pack.txt"]);
    terminal.wait_for("will not be kept").press("\r").press(RIGHT).press(DOWN).press("q");
    terminal.wait_for("1 of 3 solved");
    assert_eq!(folder.read(PROGRESS), kept);
}

#[test]
fn a_damaged_progress_file_is_set_aside_and_saving_goes_on() {
    for kept in [r#"{"version": 1, "puz"#, r#"{"version": 2, "puzzles": 3}"#, "[]"] {
        let folder = with_pack().with(PROGRESS, kept);
        let terminal = start(&folder, &["play", "pack.txt"]);
        terminal.wait_for("was damaged").press("\r").press(RIGHT).press(DOWN).press("q");
        terminal.wait_for("1 of 3 solved");
        assert_eq!(folder.read(&PROGRESS.replace("json", "damaged-1.json")), kept);
        start(&folder, &["play", "pack.txt"]).wait_for("1 of 3 solved");
    }
}

#[test]
fn the_campaign_comes_with_pz() {
    let folder = Folder::new();
    start(&folder, &["play"]).wait_for("The pz campaign").press("\r").wait_for("moves 0, par");
}

#[test]
fn ctrl_c_ends_a_script_that_would_play_again() {
    let folder = Folder::new();
    let terminal = start(&folder, &["-e", "load sample_maze(); while true { play }"]);
    terminal.wait_for("Arrows slide").press("\x03").wait_for("[interrupted]");
    assert_eq!(terminal.status(), None);
    assert!(!terminal.is_raw());
}

#[test]
fn ctrl_z_suspends_and_undoes_nothing() {
    let folder = Folder::new();
    let mut command = folder.command("bash");
    command.args(["--norc", "-i"]);
    let terminal = Terminal::of(command);
    terminal.press("pz -e 'load sample_maze(); play'\r").wait_for("Arrows slide");
    terminal.press(DOWN).wait_for("moves 1").press("\x1a").wait_for("Stopped");
    assert!(!terminal.screen().alternate_screen());
    terminal.press("fg\r").wait_for("moves 1").press(DOWN).wait_for("moves 2").press("q");
}

#[test]
fn it_ends_when_its_terminal_is_closed_though_no_signal_says_so() {
    use std::io::Read;
    let folder = Folder::new();
    let mut command = folder.command("sh");
    let game = "timeout --foreground 60 pz -e 'load sample_maze(); play'; echo $? > draft; mv draft status";
    command.args(["-c", &format!("trap '' HUP; exec 3<&0; ({game}) <&3 & wait")]);
    let process = rexpect::process::PtyProcess::new(command).unwrap();
    process.get_file_handle().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(process);
    folder.shell("until test -e status; do sleep 0.05; done; cat status").prints("129\n");
}
