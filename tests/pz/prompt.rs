use crate::support::terminal::Terminal;
use crate::support::{Folder, PZ, assert_is_current, picture};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const CTRL_C: &str = "\x03";

fn with_examples() -> Folder {
    Folder::new().with_copy("examples", "")
}

#[track_caller]
fn assert_has(screen: &str, texts: &[&str]) {
    for text in texts {
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
    }
}

#[test]
fn the_greeting_leads_to_a_board_with_no_file_at_hand() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    let greeting = terminal.text();
    for line in greeting.lines().filter(|line| line.contains(" then ")) {
        let words: Vec<&str> =
            line.split("  ").map(str::trim).filter(|word| !word.is_empty()).collect();
        assert_has(&terminal.enter(words[0]), &["·", "\na "]);
        assert!(!terminal.enter(words[2]).contains("Error"));
    }
    assert_has(&terminal.enter("history"), &["[[r1c2, 2]]"]);
    assert_has(&terminal.enter("help"), &["A maze", "A sudoku", "`help WORD`"]);
    terminal.press("\x04");
    assert_eq!(terminal.status(), Some(0));
}

#[test]
fn the_readme_picture_is_the_real_prompt() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &["-i", "-e", "load sample_maze()"]);
    terminal.enter("slide p1 right");
    terminal.run("hint");
    terminal.press("slide ").wait_for("DIRECTION");
    assert_is_current("docs/prompt.svg", &picture::svg(&terminal.screen()));
}

#[test]
fn a_move_is_drawn_once_and_explained() {
    let folder = with_examples();
    let terminal = Terminal::open(&folder, &["small-maze.txt"]);
    insta::assert_snapshot!(terminal.enter("slide p1 right; show"));
    assert_has(&terminal.enter("slide p1 right"), &["blocked by a barrier", "small-maze.txt p2> "]);
    for no_step in ["turn", "moves = 'ud'", "edit goal 'x'"] {
        assert!(!terminal.enter(no_step).contains('█'));
    }
}

#[test]
fn a_sudoku_shows_boxes_signs_givens_and_the_clash_without_colour() {
    let folder = with_examples();
    let terminal = Terminal::open(&folder, &["--color", "never", "sudoku.txt"]);
    terminal.enter("place 2 at r1c2");
    insta::assert_snapshot!(terminal.enter("place 4 at r1c3"));
    assert!(!terminal.screen().contents_formatted().contains("1m"));
}

#[test]
fn a_16_by_16_sudoku_fits_the_window() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &["-i", "-e", "load blank_sudoku(16); edit r16c16 12"]);
    insta::assert_snapshot!(terminal.enter("place 7 at r1c5"));
}

#[test]
fn a_large_board_is_shown_around_the_last_move() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &["-i", "-e", "load blank_maze(300, 200)"]);
    assert_has(
        &terminal.enter("slide down"),
        &["*1", "299 ", "of 300, columns 1-", "moved down to r299c2"],
    );
}

#[test]
fn tab_completes_by_the_place_in_the_command() {
    let folder = with_examples().with("levels/first level.txt", "1-g");
    let terminal = Terminal::open(&folder, &["small-maze.txt"]);
    terminal.enter("let fortune = 1; fn forecast() { }");
    for (typed, completed) in [
        ("sli\t", "slide "),
        ("slide p2 ri\t", "slide p2 right"),
        ("slide p\t", "p1  p2"),
        ("show as tu\t", "show as tuple"),
        ("load \"levels\tf\t", "load \"levels/first level.txt\""),
        ("load sud\t", "load \"sudoku.txt\""),
        ("print fort\t, forec\t", "print fortune, forecast("),
        ("whi\t", "while"),
        ("generate_maze(sli\t", "generate_maze(slides: "),
        ("generate_sudoku(difficulty: \"m\t", "difficulty: \"medium\""),
        ("for zeta in 1..2 {\rprint ze\t", "...   print zeta"),
        ("help unsi\t", "help unsign"),
    ] {
        terminal.press("\x0c").press(typed).wait_for(completed).press(CTRL_C).wait_for_prompt();
    }
}

#[test]
fn input_is_highlighted_and_its_form_is_hinted() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal.press("\x0cplace 3 ").wait_for("pz> place 3 at CELL");
    let screen = terminal.screen();
    let colours = [4, 10, 12].map(|col| screen.cell(0, col).unwrap().fgcolor());
    assert_eq!(colours, [12, 6, 8].map(vt100::Color::Idx));
}

#[test]
fn open_input_goes_on_and_pasted_or_early_input_runs() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal
        .press("fn f(n) {\r  n +\r  1\r}\rprint f(41)\rprint f(f(98))\r")
        .wait_for("42\n")
        .wait_for("100\n");
    terminal.press("\x1b[200~if false { print 1 }\relse { print 7 * 11 }\rload maze(\"\"\"\r1-g\r\"\"\")\x1b[201~\r");
    terminal.wait_for("77\n").wait_for("a 1x3 maze");
}

#[test]
fn a_continued_input_has_a_prompt_and_an_indent_but_a_block_of_text_stays_as_typed() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal.press("if true {\rprint [\"\"\"\r  }\rb\r\"\"\"]\r}\r").wait_for(r#"["  \}\nb\n"]"#);
    let typed = "pz> if true {\n...   print [\"\"\"\n...   }\n... b\n... \"\"\"]\n... }\n";
    assert_has(&terminal.text(), &[typed]);
    terminal.wait_for_prompt();
    terminal.press("\x0c").press(UP).wait_for("pz> if true {\n  print [");
}

#[test]
fn tabs_in_a_paste_that_the_terminal_does_not_mark_are_kept() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal
        .press("if\ttrue {\r\tlet\ts =\t\"\"\"\r1\t\t2\r\"\"\"\r\tprint\t[s, \"a\tb\"]\t# c\r}\r");
    terminal.wait_for(r#"["1\t\t2\n", "a\tb"]"#);
}

#[test]
fn each_move_of_a_short_list_is_told_and_a_long_list_is_summed_up() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &["-i", "-e", "load blank_maze(4, 5)"]);
    assert_eq!(terminal.enter("apply 'rlrlr'").matches("p1 moved").count(), 5);
    assert_has(
        &terminal.enter("apply 'uu' + 'lr' * 10"),
        &["after 19 steps (blocked: 2, moved: 17):"],
    );
}

#[test]
fn a_bad_byte_in_the_history_costs_only_itself() {
    let folder =
        Folder::new().with(".local/state/pz/history", b"#V2\nprint 'old'\nprint '\xff!'\n");
    let terminal = Terminal::open(&folder, &[]);
    terminal.press(UP).wait_for("!'").press(UP).wait_for("'old'").press(CTRL_C).wait_for_prompt();
    assert!(!terminal.text().contains("Warning"));
    terminal.enter("print 'new'");
    assert!(
        folder.read(".local/state/pz/history").ends_with("'old'\nprint '\u{fffd}!'\nprint 'new'\n")
    );
}

#[test]
fn none_is_printed_where_it_answers_a_question() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &["-i", "-e", "load maze('1xg'); fn act() { }"]);
    for question in ["solution()", "winner", "with board { solution() }", "[none][1]"] {
        assert_has(&terminal.enter(question), &["\nnone\n"]);
    }
    for action in ["write('a', '')", "random_seed(1)", "act()", "hint", "print(1)", "if true { }"] {
        assert!(!terminal.enter(action).contains("none"), "{action}");
    }
    folder.eval("load maze('1xg'); solution()").prints("");
}

#[test]
fn a_let_or_a_fn_may_be_given_again() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal.enter("let n = 1; fn inner() { n }; fn outer() { inner() }");
    terminal.enter("let n = n + 20; fn inner() { n * 2 }");
    assert_has(&terminal.enter("fn inner() { oops }"), &["unknown-name"]);
    assert_has(&terminal.enter("outer()"), &["\n42\n"]);
}

#[test]
fn history_is_shared_by_two_prompts_and_kept() {
    let folder = Folder::new();
    let (first, second) = (Terminal::open(&folder, &[]), Terminal::open(&folder, &[]));
    first.enter("print 'one'");
    second.enter("print 'two'");
    first.enter("print 'three'");
    let later = Terminal::open(&folder, &[]);
    for line in ["'three'", "'two'", "'one'"] {
        later.press(UP).wait_for(line);
    }
}

#[test]
fn an_unwritable_history_is_one_warning() {
    let folder = Folder::new().with(".local", "a file, where a folder is needed");
    let terminal = Terminal::open(&folder, &[]);
    terminal.run("6 * 7");
    assert_eq!(terminal.wait_for("42").text().matches("Warning").count(), 1);
}

#[test]
fn a_missing_home_folder_is_a_warning_and_stays_missing() {
    let folder = Folder::new();
    let mut command = folder.command(PZ);
    command.env("HOME", folder.path("missing"));
    Terminal::of(command).wait_for("no home folder").wait_for_prompt();
    assert!(!folder.path("missing").exists());
}

#[test]
fn nothing_loses_the_game() {
    let folder = with_examples();
    let terminal = Terminal::open(&folder, &["small-maze.txt"]);
    terminal.enter("apply 'du'");
    assert_has(&terminal.enter("slide p3 up"), &["absent-player"]);
    terminal.press("with blank_sudoku(4) { print 8 * 8; while true { } }\r").wait_for("\n64");
    terminal.press(CTRL_C).wait_for("interrupted").wait_for_prompt();
    terminal.press("half a line").wait_for("half a line").press(CTRL_C).wait_for_prompt();
    terminal.enter("load 'sudoku.txt'");
    assert_has(&terminal.enter("undo"), &["back to the maze", "small-maze.txt p1> "]);
    terminal.enter("save 'game.pz'");
    folder.eval("load 'game.pz'; letters(history)").prints("du\n");
}

#[test]
fn long_work_shows_progress_and_stops_at_ctrl_c() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal.press("with blank_sudoku(9) { count_solutions() }\r").wait_for("(Ctrl-C stops)");
    terminal.press(CTRL_C).wait_for("interrupted (").wait_for_prompt();
    assert!(!terminal.text().contains("Ctrl-C stops"));

    // The terminal echoes `^C` after the line, which must not push that onto the next.
    let terminal = Terminal::open(&folder, &["-i", "-e", ""]);
    terminal.press("load blank_sudoku(9); count_solutions()\r").wait_for("(Ctrl-C stops)");
    assert!(terminal.screen().cursor_position().1 < 78);
}

#[test]
fn play_slides_by_turn_and_restores_the_terminal() {
    let folder = with_examples();
    let mut terminal = Terminal::open(&folder, &["small-maze.txt"]);
    terminal.press("play\r").wait_for("Arrows slide p1");
    terminal.press(DOWN).wait_for("Arrows slide p2").press(DOWN).wait_for("p2 moved down");
    terminal
        .press("u")
        .wait_for("took back")
        .press(UP)
        .wait_for("p2 can't move up")
        .press("\x1b")
        .wait_for_prompt();
    assert_has(&terminal.enter("letters(history)"), &["\ndu\n"]);

    terminal.press("play\r").wait_for("Arrows slide");
    terminal.terminate();
    terminal.wait_until("the first screen", |screen| {
        !screen.alternate_screen() && !screen.hide_cursor()
    });
    assert_eq!(terminal.status(), None);
    assert!(!terminal.is_raw());
}

#[test]
fn play_places_digits_under_a_cursor() {
    let folder = with_examples();
    let terminal = Terminal::open(&folder, &["sudoku.txt"]);
    terminal
        .press("play\r")
        .wait_for("[4]")
        .press(RIGHT)
        .press("4")
        .wait_for("its row has that value at r1c1");
    terminal.press("2").wait_for("2 placed at r1c2").press(CTRL_C).wait_for_prompt();
    assert_has(&terminal.enter("content(r1c2)"), &["\n2\n"]);
}

#[test]
fn a_bare_direction_gets_its_command() {
    let folder = Folder::new();
    assert_has(&Terminal::open(&folder, &[]).enter("up"), &["`slide up`"]);
}

#[test]
fn no_color_and_a_dumb_terminal_get_plain_text() {
    let folder = with_examples();
    for (name, value, barrier) in [("NO_COLOR", "1", "███"), ("TERM", "dumb", "###")] {
        let mut command = folder.command(PZ);
        command.arg("small-maze.txt").env(name, value);
        let terminal = Terminal::of(command);
        terminal.wait_for("p1> ").press("shwo\r").wait_for("did you mean").wait_for(barrier);
        let screen = terminal.screen();
        let is_plain = |cell: &vt100::Cell| {
            cell.fgcolor() == vt100::Color::Default && !cell.bold() && !cell.dim()
        };
        assert!((0..24).all(|row| (0..80).all(|col| is_plain(screen.cell(row, col).unwrap()))));
    }
}

#[test]
fn a_pasted_figure_is_loaded_and_shown_as_it_was_pasted() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    terminal.press("“Result”\r“xxxxxx”\r“x1—x”\r“x –xgx”\r“END”\r").wait_for("a 3x6 maze");
    terminal
        .press("\x1b[200~“Result”\r“4—“\r“3—“\r“–24”\r“2-3-”\r“”\x1b[201~\r")
        .wait_for("a 4x4 sudoku");
    assert!(!terminal.text().contains("load sudoku"));
}

#[test]
fn a_pasted_drawing_is_loaded_and_code_is_not_taken_for_one() {
    let folder = Folder::new();
    let terminal = Terminal::open(&folder, &[]);
    let paste = |text: &str| terminal.press(&format!("\x1b[200~{text}\x1b[201~\r"));
    paste(&folder.eval("show sample_sudoku()").stdout).wait_for("a 4x4 sudoku").wait_for_prompt();
    assert!(terminal.enter("board == sample_sudoku()").contains("true"));
    paste("xxxxx\nx1-gx").wait_for("a 2x5 maze").wait_for_prompt();
    paste(&".".repeat(81)).wait_for("a 9x9 sudoku").wait_for_prompt();
    assert!(terminal.enter("1-g").contains("no variable named `g`"));
    terminal.enter("let g = 7");
    paste("1-g\n2-g").wait_for("-6\n-5");
}

#[test]
fn a_long_help_line_breaks_between_words() {
    let folder = Folder::new();
    let screen = Terminal::open(&folder, &[]).enter("show");
    assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
}

#[test]
fn a_diff_says_when_only_the_signs_differ() {
    let diff = |other: &str| Folder::new().eval(&format!("diff sample_sudoku(), {other}"));
    diff("sudoku('4---3-----242-3-')")
        .prints("the grids differ only in their signs: the right one has none\n");
    diff("with sample_sudoku() { unsign r1c1 r1c2; board }").says("only in their signs:\nleft");
    assert!(!diff("blank_sudoku(4)").stdout.contains("signs"));
}
