//! Backtracking over one bit mask of candidates for each cell.

use super::tally::{Halt, Tally};
use crate::rules::{Cell, Sudoku};

pub fn search(sudoku: &Sudoku, exclude: Option<(Cell, u8)>, tally: &mut Tally) -> Result<(), Halt> {
    let (shape, size) = (sudoku.shape(), sudoku.size());
    let all = (1 << size) - 1;
    let mut masks: Vec<u32> = sudoku
        .squares()
        .iter()
        .map(|square| square.value().map_or(all, |v| 1 << (v - 1)))
        .collect();
    if let Some((cell, value)) = exclude {
        masks[cell.index(size)] &= !(1 << (value - 1));
    }
    let mut units = vec![Vec::new(); 3 * size];
    for (index, cell) in shape.cells().enumerate() {
        units[index / size].push(index);
        units[size + index % size].push(index);
        shape.box_of(cell).into_iter().for_each(|unit| units[2 * size + unit].push(index));
    }
    units.retain(|unit| !unit.is_empty());
    let signs = sudoku.signs().map(|(low, high)| (low.index(size), high.index(size))).collect();
    Constraints { all, units, signs }.descend(masks, tally)
}

struct Constraints {
    all: u32,
    units: Vec<Vec<usize>>,
    signs: Vec<(usize, usize)>,
}

impl Constraints {
    fn descend(&self, mut masks: Vec<u32>, tally: &mut Tally) -> Result<(), Halt> {
        loop {
            let before = masks.clone();
            tally.spend(masks.len() as u64)?;
            if self.sweep(&mut masks).is_none() {
                return Ok(());
            } else if masks != before {
                continue;
            }
            let open = (0..masks.len()).filter(|&cell| !masks[cell].is_power_of_two());
            let Some(cell) = open.min_by_key(|&cell| masks[cell].count_ones()) else {
                return tally.record(|| masks.iter().map(|mask| mask.ilog2() as u8 + 1).collect());
            };
            let mut guessed = before;
            guessed[cell] &= masks[cell].wrapping_neg();
            masks[cell] ^= guessed[cell];
            tally.guess();
            self.descend(guessed, tally)?;
        }
    }

    fn sweep(&self, masks: &mut [u32]) -> Option<()> {
        for &(low, high) in &self.signs {
            masks[low] &= (1 << masks[high].checked_ilog2()?) - 1;
            masks[high] &= masks[low] ^ masks[low].wrapping_neg();
        }
        for unit in &self.units {
            let (mut once, mut twice, mut taken) = (0, 0, 0);
            for mask in unit.iter().map(|&cell| masks[cell]) {
                twice |= once & mask;
                once |= mask;
                taken |= if mask.is_power_of_two() { mask } else { 0 };
            }
            if once != self.all {
                return None;
            }
            for &cell in unit {
                let mask = &mut masks[cell];
                if *mask & !twice != 0 {
                    *mask &= !twice;
                    mask.is_power_of_two().then_some(())?;
                } else if !mask.is_power_of_two() {
                    *mask &= !taken;
                }
            }
        }
        (!masks.contains(&0)).then_some(())
    }
}
