/// Which cells must differ from which.
pub(crate) struct Peers {
    /// A row of bits for each cell, its own among them.
    bits: Vec<u64>,
    words: usize,
}

impl Peers {
    pub(crate) fn new<'a>(
        cell_count: usize,
        regions: impl Iterator<Item = &'a Vec<usize>>,
    ) -> Self {
        let words = cell_count.div_ceil(64);
        let mut bits = vec![0; cell_count * words];
        for region in regions {
            for &cell in region {
                region.iter().for_each(|peer| bits[cell * words + peer / 64] |= 1 << (peer % 64));
            }
        }
        Self { bits, words }
    }

    pub(crate) fn differ(&self, a: usize, b: usize) -> bool {
        a != b && self.bits[a * self.words + b / 64] >> (b % 64) & 1 == 1
    }
}
