//! Finds the stretches of bytes that can be part of a word, 64 bytes at a time.
//!
//! A loop over single bytes mispredicts a branch at both ends of every word. Here each block
//! becomes a mask with one bit for each byte, and a stretch starts or ends wherever a bit differs
//! from the one before it.

use std::ops::Range;

const BLOCK: usize = u64::BITS as usize;

/// The stretches of ASCII letters and digits, `_`, `'`, and bytes outside ASCII.
pub fn stretches(text: &[u8]) -> Stretches<'_> {
    Stretches { text, next_block: 0, edges: 0, last_bit: 0 }
}

pub struct Stretches<'a> {
    text: &'a [u8],
    /// The offset of the first block that is not yet read.
    next_block: usize,
    /// The current block's offsets at which a stretch starts or ends, one bit for each. A bit is
    /// cleared once it is used.
    edges: u64,
    /// This is 1 if the last byte of the current block is in a stretch.
    last_bit: u64,
}

impl Stretches<'_> {
    #[inline(always)]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            // The last block is padded with zeros, even if it is empty, so every stretch ends.
            let rest = self.text.get(self.next_block..)?;
            let bits = rest.first_chunk().map_or_else(|| mask(&padded(rest)), mask);
            self.edges = bits ^ (bits << 1 | self.last_bit);
            (self.next_block, self.last_bit) = (self.next_block + BLOCK, bits >> (BLOCK - 1));
        }
        let edge = self.next_block - BLOCK + self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some(edge)
    }
}

impl Iterator for Stretches<'_> {
    type Item = Range<usize>;

    // This runs for every word of a tree, and a call would cost as much as its work.
    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        Some(self.next_edge()?..self.next_edge()?)
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..rest.len()].copy_from_slice(rest);
    block
}

fn mask(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying eight bytes that are each 0 or 1 by this gathers them in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    for (flag, &byte) in flags.iter_mut().zip(block) {
        *flag = u8::from(is_in_word(byte));
    }
    let eights = flags.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |mask, eight| mask << 8 | u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56)
}

/// Whether the byte can be part of a word. There is no branch here, so that the compiler can test a
/// whole block with vector instructions.
fn is_in_word(byte: u8) -> bool {
    let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
    is_letter | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'\'') | (byte > 127)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn blocks_give_what_single_bytes_give(bytes in prop::collection::vec(any::<u8>(), 200)) {
            let is_outside = |b: &u8| b.is_ascii() && !b.is_ascii_alphanumeric() && !b"_'".contains(b);
            for text in [0, 1, 63, 64, 65, 128, 200].map(|length| &bytes[..length]) {
                let expected: Vec<_> = text.split(is_outside).filter(|stretch| !stretch.is_empty()).collect();
                prop_assert_eq!(Vec::from_iter(stretches(text).map(|stretch| &text[stretch])), expected);
            }
        }
    }
}
