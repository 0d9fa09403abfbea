//! Cuts a draft's grid into cages.

use std::ops::RangeInclusive;

use super::draft::GridDraft;
use crate::rules::{Cell, Direction};
use crate::solve::Random;
use crate::solve::sudoku::Difficulty;

/// The numbers of cells that cages are cut to. The larger they are, the less they tell.
pub(crate) fn sizes_for(grade: Option<Difficulty>, has_signs: bool) -> RangeInclusive<usize> {
    match (grade, has_signs) {
        (Some(Difficulty::Easy), false) => 2..=3,
        (None | Some(Difficulty::Medium), false) | (Some(Difficulty::Easy), true) => 2..=4,
        (Some(_), false) => 2..=5,
        (None, true) => 3..=6,
        (Some(_), true) => 4..=6,
    }
}

/// The draft with a cage around every cell that is in none.
pub(crate) fn cover(
    draft: GridDraft,
    sizes: &RangeInclusive<usize>,
    random: &mut Random,
) -> Option<GridDraft> {
    let cages = draft.puzzle.clues().iter().filter(|clue| clue.kind().name == "cage");
    let mut loose: Vec<Cell> = draft.puzzle.shape().cells().collect();
    cages.for_each(|cage| loose.retain(|cell| !cage.cells().contains(cell)));
    let cages = cut(loose, Vec::new(), &draft, sizes, random);
    draft.with_cages(cages.iter().map(Vec::as_slice))
}

/// The draft with a cell's cage, and one or two beside it, cut in another way.
pub(crate) fn recut(
    draft: &GridDraft,
    cell: Cell,
    sizes: &RangeInclusive<usize>,
    random: &mut Random,
) -> Option<GridDraft> {
    let mut kept: Vec<Vec<Cell>> = draft.cages().map(<[Cell]>::to_vec).collect();
    let mut loose = kept.swap_remove(kept.iter().position(|cage| cage.contains(&cell))?);
    for _ in 0..=random.below(2) {
        let beside = |at: &usize| kept[*at].iter().any(|&cell| touches(&loose, cell));
        let &next = random.pick(&(0..kept.len()).filter(beside).collect::<Vec<_>>())?;
        loose.extend(kept.swap_remove(next));
    }
    let cages = cut(loose, kept, draft, sizes, random);
    let lone = |cages: &mut dyn Iterator<Item = usize>| cages.filter(|&len| len == 1).count();
    let is_tidy =
        lone(&mut cages.iter().map(Vec::len)) <= lone(&mut draft.cages().map(<[Cell]>::len));
    is_tidy.then(|| draft.clone().with_cages(cages.iter().map(Vec::as_slice)))?
}

/// Adds cages that hold the loose cells. A cell that is left over joins a cage if it can.
fn cut(
    mut loose: Vec<Cell>,
    mut cages: Vec<Vec<Cell>>,
    draft: &GridDraft,
    sizes: &RangeInclusive<usize>,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let fits = |cage: &[Cell], cell: Cell| {
        touches(cage, cell) && cage.iter().all(|&other| draft.answer(other) != draft.answer(cell))
    };
    random.shuffle(&mut loose);
    // Starting where there is least room leaves fewest cells on their own.
    while let Some(start) = (0..loose.len()).min_by_key(|&at| neighbours_among(&loose, loose[at])) {
        let mut cage = vec![loose.remove(start)];
        let wanted = sizes.start() + random.below(sizes.end() - sizes.start() + 1);
        while cage.len() < wanted
            && let Some(next) = loose.iter().position(|&cell| fits(&cage, cell))
        {
            cage.push(loose.remove(next));
        }
        let hosts = cages.iter_mut().filter(|host| cage.len() == 1 && fits(host, cage[0]));
        match hosts.min_by_key(|host| host.len()) {
            Some(host) => host.extend(cage),
            None => cages.push(cage),
        }
    }
    cages
}

fn neighbours_among(cells: &[Cell], cell: Cell) -> usize {
    Direction::ALL.into_iter().filter(|&way| cells.contains(&cell.step(way))).count()
}

fn touches(cage: &[Cell], cell: Cell) -> bool {
    neighbours_among(cage, cell) > 0
}
