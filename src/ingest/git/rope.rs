//! A rope: an object in a delta chain, held as a list of slices of the chain's root and of the text
//! that deltas added.
//!
//! Applying a delta takes time in proportion to the number of these pieces, not to the object's
//! size. So a chain of fifty versions of a large file is followed without copying it fifty times,
//! and all fifty fit in a cache.

use crate::limits::BLOB_BYTES;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Piece {
    /// Where the piece ends in the object. It starts where the piece before it ends.
    end: u32,
    /// Which text the piece is from: 0 is the root, and 1 is what the first delta added.
    level: u32,
    /// Where the piece starts in that text.
    source: u32,
}

pub struct Rope {
    pieces: Vec<Piece>,
    /// What the last delta of the chain added. It is `None` for the root.
    added: Option<Arc<Added>>,
    /// How many deltas lead from the root to this object.
    depth: u32,
    added_bytes: usize,
}

/// The text that one delta added. It links to that of the delta before it, so that applying a delta
/// costs the same at any depth.
struct Added {
    text: Box<[u8]>,
    earlier: Option<Arc<Added>>,
}

/// Frees a long chain in a loop, where the default would recurse once for each delta.
impl Drop for Added {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl Rope {
    pub fn whole_root(length: u32) -> Self {
        let pieces = vec![Piece { end: length, level: 0, source: 0 }];
        Self { pieces, added: None, depth: 0, added_bytes: 0 }
    }

    /// The bytes that this rope keeps alive, though it may share some with other ropes.
    pub fn memory(&self) -> usize {
        size_of_val(&self.pieces[..]) + self.added_bytes
    }

    fn len(&self) -> u32 {
        length_of(&self.pieces)
    }

    /// Applies a delta in git's format. Returns `None` if it is malformed or its result too large.
    pub fn apply(&self, mut delta: &[u8]) -> Option<Self> {
        let base_length = take_size(&mut delta)?;
        let length = take_size(&mut delta)?;
        if base_length != u64::from(self.len()) || length.max(self.memory() as u64) > BLOB_BYTES {
            return None;
        }
        let mut pieces: Vec<Piece> = Vec::with_capacity(self.pieces.len() + delta.len() / 4);
        let mut text = Vec::with_capacity(delta.len());
        let level = self.depth + 1;
        while let Some(&instruction) = delta.split_off_first() {
            if instruction & 0x80 == 0 {
                let end = length_of(&pieces) + u32::from(instruction);
                match pieces.last_mut() {
                    // One instruction adds at most 127 bytes, so a longer text takes several.
                    Some(last) if last.level == level => last.end = end,
                    _ => pieces.push(Piece { end, level, source: text.len() as u32 }),
                }
                let added = delta.split_off(..usize::from(instruction))?;
                text.extend_from_slice(Some(added).filter(|added| !added.is_empty())?);
            } else {
                let start = take_masked(&mut delta, instruction & 0x0f)?;
                let count = take_masked(&mut delta, instruction >> 4 & 0x07)?;
                let end = start.checked_add(if count == 0 { 0x10000 } else { count })?;
                self.copy(start, end, &mut pieces)?;
            }
            if u64::from(length_of(&pieces)) > length {
                return None;
            }
        }
        (u64::from(length_of(&pieces)) == length).then(|| Self {
            pieces,
            depth: level,
            added_bytes: self.added_bytes + text.len() + size_of::<Added>(),
            added: Some(Arc::new(Added { text: text.into(), earlier: self.added.clone() })),
        })
    }

    /// Replaces `out` by the object's bytes.
    pub fn write(&self, root: &[u8], out: &mut Vec<u8>) -> Option<()> {
        out.clear();
        out.reserve(self.len() as usize);
        let mut texts = vec![root; self.depth as usize + 1];
        let chain = std::iter::successors(self.added.as_deref(), |added| added.earlier.as_deref());
        texts.iter_mut().rev().zip(chain).for_each(|(text, added)| *text = &added.text);
        for piece in &self.pieces {
            let text = texts[piece.level as usize];
            let length = piece.end as usize - out.len();
            out.extend_from_slice(text.get(piece.source as usize..)?.get(..length)?);
        }
        Some(())
    }

    /// Appends the pieces that make up a stretch of this object.
    fn copy(&self, start: u32, end: u32, out: &mut Vec<Piece>) -> Option<()> {
        let (before, rest) = self.pieces.split_at(self.pieces.partition_point(|p| p.end <= start));
        // Most stretches are a few pieces long, so a second binary search would cost more.
        let last = rest.iter().position(|piece| piece.end >= end)?;
        let first = out.len();
        let offset = length_of(out);
        let moved = |piece: &Piece| Piece { end: piece.end.min(end) - start + offset, ..*piece };
        out.extend(rest[..=last].iter().map(moved));
        out[first].source += start - length_of(before);
        Some(())
    }
}

fn length_of(pieces: &[Piece]) -> u32 {
    pieces.last().map_or(0, |piece| piece.end)
}

/// Reads a size, which git writes with seven bits in each byte, the lowest first.
fn take_size(delta: &mut &[u8]) -> Option<u64> {
    let mut size = 0;
    for shift in (0..63).step_by(7) {
        let byte = *delta.split_off_first()?;
        size |= u64::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(size);
        }
    }
    None
}

/// Reads a number of up to four bytes. Each bit of `mask` says whether that byte of the number is
/// present.
fn take_masked(delta: &mut &[u8], mask: u8) -> Option<u32> {
    let mut present = (0..4).filter(|byte| mask >> byte & 1 == 1);
    present.try_fold(0, |number, byte| {
        Some(number | u32::from(*delta.split_off_first()?) << (8 * byte))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Each step copies a stretch of the base, then adds some text.
    fn delta_and_result(base: &[u8], steps: &[(u8, u8, Vec<u8>)]) -> (Vec<u8>, Vec<u8>) {
        let mut instructions = Vec::new();
        let mut result = Vec::new();
        for (start, count, text) in steps {
            let start = usize::from(*start) % base.len();
            let count = 1 + usize::from(*count) % (base.len() - start);
            instructions.extend([0x91, start as u8, count as u8, text.len() as u8]);
            instructions.extend(text);
            result.extend(&base[start..start + count]);
            result.extend(text);
        }
        ([vec![base.len() as u8, result.len() as u8], instructions].concat(), result)
    }

    #[test]
    fn additions_in_a_row_are_one_piece() {
        let delta = [&[3, 5, 2][..], b"ab", &[1], b"c", &[0x91, 1, 1, 1], b"d"].concat();
        let rope = Rope::whole_root(3).apply(&delta).unwrap();
        let mut out = Vec::new();
        rope.write(b"xyz", &mut out).unwrap();
        assert_eq!((&out[..], rope.pieces.len()), (&b"abcyd"[..], 3));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_chain_gives_what_plain_copying_gives(
            chain in prop::collection::vec(
                prop::collection::vec((any::<u8>(), 0..20u8, prop::collection::vec(any::<u8>(), 1..4)), 1..5),
                1..6,
            )
        ) {
            let root: Vec<u8> = (0..60).collect();
            let mut rope = Rope::whole_root(60);
            let mut expected = root.clone();
            let mut out = Vec::new();
            for steps in chain {
                let delta;
                (delta, expected) = delta_and_result(&expected, &steps);
                rope = rope.apply(&delta).unwrap();
                rope.write(&root, &mut out).unwrap();
                prop_assert_eq!(&out, &expected);
            }
        }

        #[test]
        fn a_damaged_delta_is_refused_or_has_its_stated_size(size in 0..99u8, rest in prop::collection::vec(any::<u8>(), 0..9)) {
            if let Some(rope) = Rope::whole_root(60).apply(&[vec![60, size], rest].concat()) {
                prop_assert_eq!(rope.len(), u32::from(size));
            }
        }
    }
}
