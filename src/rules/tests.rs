use proptest::prelude::*;

use super::samples::{any_direction, any_maze, any_sudoku, maze, seeded};
use super::*;

#[test]
fn boxes_are_as_near_square_as_the_size_allows() {
    let boxes = [4, 6, 7, 8, 9, 12, 16, 25].map(|size| Shape::sudoku(size).unwrap().boxes());
    let wanted = [(2, 2), (2, 3), (0, 0), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)];
    assert_eq!(boxes.map(Option::unwrap_or_default), wanted);
    assert_eq!([Shape::sudoku(1), Shape::sudoku(26)], [None, None]);
}

#[test]
fn a_won_maze_equals_its_drawing_but_keeps_its_goal() {
    let mut won = maze("1-g-");
    won.slide(Slide { player: Player::FIRST, direction: Direction::Right });
    assert_eq!(won, maze("--1-"));
    assert_eq!((won.goal(), won.winner()), (Some(Cell::new(1, 3)), Some(Player::FIRST)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_slide_crosses_only_floor_and_stops_for_a_reason(
        mut maze in any_maze(3..=7, 1..=4),
        directions in prop::collection::vec(any_direction(), 1..20),
    ) {
        for direction in directions {
            let before = maze.clone();
            let slid = maze.slide(Slide { player: maze.turn(), direction }).unwrap();
            if before.is_over() {
                prop_assert_eq!((slid.outcome, &maze, maze.turn()), (SlideOutcome::Over, &before, before.turn()));
                continue;
            }
            let Glide { from: mut at, to, .. } = slid.glide().unwrap();
            while at != to {
                at = at.step(direction);
                let won_here = at == to && slid.outcome == SlideOutcome::Won;
                prop_assert_eq!(before.tile(at), if won_here { Tile::Goal } else { Tile::Floor });
            }
            let ahead = at.step(direction);
            let open_ahead = before.contains(ahead) && matches!(before.tile(ahead), Tile::Floor | Tile::Goal);
            prop_assert!(maze.is_over() || !open_ahead);
            prop_assert_eq!(maze.turn(), before.player_after(before.turn()));
        }
    }

    #[test]
    fn a_refused_value_changes_nothing_and_a_placed_one_breaks_no_rule(
        mut sudoku in any_sudoku(2..=9),
        moves in prop::collection::vec((0..40i64, 0..8i64), 1..60),
    ) {
        for (space, value) in moves {
            let before = sudoku.clone();
            let placed = sudoku.place(Placement { address: Address::Space(space), value });
            prop_assert_eq!(sudoku != before, placed.outcome == PlaceOutcome::Placed);
            prop_assert_eq!(sudoku.conflicts(), []);
        }
    }
}
