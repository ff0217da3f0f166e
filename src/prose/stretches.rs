//! Finds the stretches of bytes that can be part of a word, 64 bytes at a time.
//!
//! A loop over single bytes mispredicts a branch at both ends of every word. Here each block
//! becomes a mask with one bit for each byte, and a stretch starts or ends wherever a bit differs
//! from the one before it.

use std::ops::Range;

const BLOCK: usize = u64::BITS as usize;

/// The stretches of ASCII letters and digits, `_`, `'`, and bytes outside ASCII.
pub fn stretches(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut next_block, mut edges, mut last_bit) = (0, 0u64, 0);
    let mut next_edge = move || {
        while edges == 0 {
            // The last block is padded with zeros, even if it is empty, so every stretch ends.
            let rest = text.get(next_block..)?;
            let bits = rest.first_chunk().map_or_else(|| mask(&padded(rest)), mask);
            edges = bits ^ (bits << 1 | last_bit);
            (next_block, last_bit) = (next_block + BLOCK, bits >> (BLOCK - 1));
        }
        let edge = next_block - BLOCK + edges.trailing_zeros() as usize;
        edges &= edges - 1;
        Some(edge)
    };
    std::iter::from_fn(move || Some(next_edge()?..next_edge()?))
}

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
                let expected: Vec<_> = text.split(is_outside).filter(|it| !it.is_empty()).collect();
                prop_assert_eq!(Vec::from_iter(stretches(text).map(|it| &text[it])), expected);
            }
        }
    }
}
