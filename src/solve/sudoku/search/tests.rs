use super::*;
use crate::rules::Shape;

#[test]
fn blank_grids_have_their_known_counts() {
    let count = |shape: Option<Shape>| {
        count_solutions(&Sudoku::blank(shape.unwrap()), None, Budget::default())
    };
    assert_eq!(count(Shape::sudoku(4)), Ok(288));
    assert_eq!(count(Shape::futoshiki(4)), Ok(576));
}
