//! The learned clauses: unit propagation with two watched literals, and deletion by glue (LBD).

use std::cmp::Reverse;
use std::ops::Range;

use super::antecedent::{Antecedent, ClauseId};
use super::literal::DomainLiteral;
use super::trail::{Conflict, Trail};
use super::watches::{Watcher, Watches};
use crate::solve::sudoku::search::bits::ones;

/// How many clauses are kept at first, and how many more each time that half are forgotten.
const FIRST_ROOM: usize = 2000;
const MORE_ROOM: usize = 100;

/// What has been learnt. A clause is some literals, about different cells, of which one must hold.
///
/// A clause can force nothing while two of its literals are allowed, so only its first two are
/// watched.
pub(crate) struct Clauses {
    literals: Vec<DomainLiteral>,
    headers: Vec<Header>,
    /// The watch list of each cell.
    watches: Vec<Watches>,
    room: usize,
}

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    len: u16,
    glue: u16,
    /// Whether it has had a part in a conflict since clauses were last forgotten.
    used: bool,
}

impl Header {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

impl Clauses {
    pub(crate) fn new(cell_count: usize) -> Self {
        let watches = vec![Watches::default(); cell_count];
        Self { literals: Vec::new(), headers: Vec::new(), watches, room: FIRST_ROOM }
    }

    pub(crate) fn literals(&self, id: ClauseId) -> &[DomainLiteral] {
        &self.literals[self.headers[id as usize].range()]
    }

    pub(crate) fn note_use(&mut self, id: ClauseId) {
        self.headers[id as usize].used = true;
    }

    pub(crate) fn add(&mut self, literals: &[DomainLiteral], glue: usize) -> ClauseId {
        let (start, len) = (self.literals.len() as u32, literals.len() as u16);
        self.literals.extend(literals);
        self.enrol(Header { start, len, glue: glue as u16, used: true })
    }

    /// Visits the clauses whose watched literal a loss has made false.
    pub(crate) fn follow(
        &mut self,
        lost: DomainLiteral,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        let cell = lost.cell();
        let left = trail.candidates()[cell];
        // Backwards, so that a watcher that leaves is replaced by one that has been seen.
        for start in (0..self.watches[cell].len()).step_by(Watches::BATCH).rev() {
            let broken = self.watches[cell].broken(start, lost.values, left);
            *work += 1 + 3 * broken.count_ones() as usize;
            for offset in ones(broken.reverse_bits()) {
                self.visit(cell, start + Watches::BATCH - 1 - offset, trail)?;
            }
        }
        Ok(())
    }

    /// Finds another literal for a watcher to watch, or else enforces the only one that is left.
    fn visit(&mut self, cell: usize, index: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let watcher = self.watches[cell].watcher(index);
        let clause = watcher.clause;
        if trail.implies(watcher.blocker) {
            return Ok(());
        }
        let literals = &mut self.literals[self.headers[clause as usize].range()];
        let [other, broken, rest @ ..] = literals else {
            unreachable!("a lone literal is not watched")
        };
        if other.cell() == cell {
            std::mem::swap(other, broken);
        }
        if trail.implies(*other) {
            watcher.blocker = *other;
            return Ok(());
        }
        match rest.iter_mut().find(|spare| trail.allows(**spare)) {
            None => trail.enforce(*other, Antecedent::Clause(clause))?,
            Some(spare) if trail.implies(*spare) => watcher.blocker = *spare,
            Some(spare) => {
                self.watches[cell].remove(index);
                self.watches[spare.cell()].push(spare.values, Watcher { clause, blocker: *other });
                std::mem::swap(broken, spare);
            }
        }
        Ok(())
    }

    /// When there are too many, forgets the less useful half, but none that a removal rests on.
    pub(crate) fn make_room(&mut self, trail: &mut Trail) {
        if self.headers.len() < self.room {
            return;
        }
        self.room += MORE_ROOM;
        let headers = std::mem::take(&mut self.headers);
        let mut ranking: Vec<usize> = (0..headers.len()).collect();
        ranking.sort_unstable_by_key(|&id| (!headers[id].used, headers[id].glue, Reverse(id)));
        ranking.truncate(headers.len() / 2);
        let mut kept = ranking;
        kept.extend(trail.clauses_mut().map(|id| *id as usize));
        kept.sort_unstable();
        kept.dedup();

        self.watches.fill_with(Watches::default);
        let mut end = 0;
        for header in kept.iter().map(|&id| headers[id]) {
            self.literals.copy_within(header.range(), end);
            self.enrol(Header { start: end as u32, used: false, ..header });
            end += usize::from(header.len);
        }
        self.literals.truncate(end);
        for id in trail.clauses_mut() {
            *id = kept.partition_point(|&other| other < *id as usize) as ClauseId;
        }
    }

    fn enrol(&mut self, header: Header) -> ClauseId {
        let clause = self.headers.len() as ClauseId;
        self.headers.push(header);
        if let [first, second, ..] = self.literals[header.range()] {
            self.watches[first.cell()].push(first.values, Watcher { clause, blocker: second });
            self.watches[second.cell()].push(second.values, Watcher { clause, blocker: first });
        }
        clause
    }
}
