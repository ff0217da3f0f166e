//! Matrices whose width is a whole number of blocks, and their products.

use crate::block::{Block, WIDTH};

/// This many rows of a product are summed at once, which fills the widest processors' registers.
const TILE: usize = 4;

/// A matrix that is stored in panels. A panel is one block of each row, so that a product reads
/// memory in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    rows: usize,
    pub blocks: Vec<Block>,
}

impl Matrix {
    /// Takes the blocks of one panel after another. There must be at least one row.
    pub fn new(rows: usize, blocks: Vec<Block>) -> Self {
        assert!(rows > 0 && blocks.len().is_multiple_of(rows));
        Self { rows, blocks }
    }

    pub fn zeros(rows: usize, panels: usize) -> Self {
        Self::new(rows, vec![Block::ZERO; rows * panels])
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn panels(&self) -> usize {
        self.blocks.len() / self.rows
    }

    pub fn block(&self, row: usize, panel: usize) -> &Block {
        &self.blocks[panel * self.rows + row]
    }

    pub fn block_mut(&mut self, row: usize, panel: usize) -> &mut Block {
        &mut self.blocks[panel * self.rows + row]
    }

    /// The columns of this matrix, followed by those of another with as many rows.
    pub fn beside(&self, other: &Self) -> Self {
        Self::new(self.rows, [&self.blocks[..], &other.blocks].concat())
    }

    pub fn add(&mut self, other: &Self) {
        self.blocks.iter_mut().zip(&other.blocks).for_each(|(sum, more)| sum.add_scaled(1.0, more));
    }

    /// The number of rows must be a multiple of [`WIDTH`].
    pub fn transposed(&self) -> Self {
        let mut turned = Self::zeros(self.panels() * WIDTH, self.rows / WIDTH);
        let squares_in_panel = self.rows / WIDTH;
        let panels = self.panels();
        let turned_squares = turned.blocks.as_chunks_mut::<WIDTH>().0;
        for (index, square) in self.blocks.as_chunks::<WIDTH>().0.iter().enumerate() {
            let turned_index = index % squares_in_panel * panels + index / squares_in_panel;
            for (column, block) in turned_squares[turned_index].iter_mut().enumerate() {
                block.0.iter_mut().zip(square).for_each(|(value, row)| *value = row.0[column]);
            }
        }
        turned
    }

    /// Adds `left` times `right`.
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        assert_eq!((self.rows, self.panels()), (left.rows, right.panels()));
        assert_eq!(left.panels() * WIDTH, right.rows);
        let rights = right.blocks.chunks_exact(right.rows);
        for (sums, right) in self.blocks.chunks_exact_mut(self.rows).zip(rights) {
            for (left, right) in left.blocks.chunks_exact(left.rows).zip(right.as_chunks().0) {
                add_panel_product(sums, left, right);
            }
        }
    }

    /// Adds the transpose of `left` times `right`.
    pub fn add_transposed_product(&mut self, left: &Self, right: &Self) {
        assert_eq!((self.rows, self.panels()), (left.panels() * WIDTH, right.panels()));
        assert_eq!(left.rows, right.rows);
        let rights = right.blocks.chunks_exact(right.rows);
        for (sums, right) in self.blocks.chunks_exact_mut(self.rows).zip(rights) {
            for (sums, left) in sums.as_chunks_mut().0.iter_mut().zip(left.blocks.chunks(left.rows))
            {
                add_transposed_panel_product(sums, left, right);
            }
        }
    }
}

/// This is compiled once for each width of vector instructions, and the processor's widest is used.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_panel_product(sums: &mut [Block], left: &[Block], right: &[Block; WIDTH]) {
    let (tiles, last_sums) = sums.as_chunks_mut::<TILE>();
    let (left_tiles, last_rows) = left.as_chunks::<TILE>();
    for (tile, [a, b, c, d]) in tiles.iter_mut().zip(left_tiles) {
        let mut sums = *tile;
        for (at, block) in right.iter().enumerate() {
            add_multiples(&mut sums, [a.0[at], b.0[at], c.0[at], d.0[at]], block);
        }
        *tile = sums;
    }
    for (last_sum, row) in last_sums.iter_mut().zip(last_rows) {
        let mut sum = *last_sum;
        for (&factor, block) in row.0.iter().zip(right) {
            add_multiple(&mut sum, factor, block);
        }
        *last_sum = sum;
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_transposed_panel_product(sums: &mut [Block; WIDTH], left: &[Block], right: &[Block]) {
    for (index, tile) in sums.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut sums = *tile;
        for (factors, block) in left.iter().zip(right) {
            add_multiples(&mut sums, factors.0.as_chunks().0[index], block);
        }
        *tile = sums;
    }
}

#[inline(always)]
fn add_multiples([a, b, c, d]: &mut [Block; TILE], factors: [f32; TILE], block: &Block) {
    add_multiple(a, factors[0], block);
    add_multiple(b, factors[1], block);
    add_multiple(c, factors[2], block);
    add_multiple(d, factors[3], block);
}

#[inline(always)]
fn add_multiple(sum: &mut Block, factor: f32, block: &Block) {
    for at in 0..WIDTH {
        sum.0[at] += factor * block.0[at];
    }
}
