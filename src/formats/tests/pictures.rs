use super::{SIGNS_TUPLE, board};
use crate::formats::{SvgOptions, svg};
use crate::rules::{CourseFunction, Direction, Played, Player, Slide};

fn picture_of_moves(moves: &str, rows: &str) -> String {
    let start = board(&format!("(\"{moves}\", [{rows}])"));
    let mut trail = Vec::new();
    CourseFunction::OnePlayerManySlides.play(&start, |played| {
        if let Played::Slid(slid) = played {
            trail.push(slid.slide);
        }
    });
    svg(&start, &trail, &SvgOptions::default())
}

fn texts(picture: &str) -> Vec<&str> {
    let mut texts: Vec<&str> =
        picture.split("</text>").filter_map(|part| part.rsplit('>').next()).collect();
    texts.pop();
    texts
}

#[test]
fn arrows_have_the_numbers_of_their_slides() {
    let picture = picture_of_moves("rulrd", r#""1--", "--g""#);
    assert_eq!(
        texts(&picture),
        ["G", "1", "5", "1", "3", "Arrow 1 is also 4. Went", "nowhere: 2."]
    );
}

#[test]
fn a_long_trail_is_cut_short_and_says_so() {
    let picture = picture_of_moves(&"rl".repeat(50_000), r#""1--", "xxg""#);
    assert!(
        texts(&picture)
            .join(" ")
            .ends_with("998 and 1000. These are the first 1000 of 100000 slides.")
    );
}

#[test]
fn placed_values_look_different_from_givens() {
    let played =
        CourseFunction::OnePlayerOneMove.result(&board(&SIGNS_TUPLE.replace("[2,4]", "[1,4]")));
    let picture = svg(&played.unwrap(), &[], &SvgOptions::default());
    assert_eq!((picture.matches("bold").count(), picture.matches("italic").count()), (6, 1));
}

fn picture_of_a_slide(maze: &str) -> String {
    let slide = Slide { player: Player::FIRST, direction: Direction::Right };
    svg(&board(maze), &[slide], &SvgOptions::default())
}

#[test]
fn an_arrow_bends_with_its_slide_and_breaks_at_a_portal() {
    let bent = picture_of_a_slide("1-v\n--g\nwhere\nv is down");
    assert!(bent.contains(r#"<path d="M30 30 150 30 150 57" fill="none""#), "{bent}");
    let broken = picture_of_a_slide("1@x@-c-g\nwhere\n@ is portal\nc is crate");
    assert_eq!(broken.matches("<circle").count(), 3);
    let key = ["Slide onto the goal.", "A", "portal to its twin", "crate: slides when hit"];
    assert!(texts(&broken).ends_with(&key), "{broken}");
}

#[test]
fn a_story_stands_under_its_board() {
    let picture = svg(&board("1-g\nwhere\nstory Go <east>"), &[], &SvgOptions::default());
    assert_eq!(texts(&picture), ["G", "1", "Go &lt;east&gt;"]);
}
