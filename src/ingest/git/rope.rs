//! An object in a delta chain, as pieces of the chain's root and of the text that deltas added.
//!
//! Applying a delta to pieces costs their number, not the object's size. So a chain of fifty
//! versions of a large file is followed without copying it fifty times, and all fifty fit in a
//! cache.

use crate::limits::BLOB_BYTES;

#[derive(Clone, Copy)]
struct Piece {
    /// Where it ends in the object. It starts where the piece before it ends.
    end: u32,
    /// Where it starts in the root or, if `is_added`, in the rope's own text.
    source: u32,
    is_added: bool,
}

#[derive(Default)]
pub struct Rope {
    pieces: Vec<Piece>,
    added: Vec<u8>,
}

impl Rope {
    pub fn whole_root(length: u32) -> Self {
        Self { pieces: vec![Piece { end: length, source: 0, is_added: false }], added: Vec::new() }
    }

    pub fn memory(&self) -> usize {
        self.pieces.capacity() * size_of::<Piece>() + self.added.capacity()
    }

    fn len(&self) -> u32 {
        self.pieces.last().map_or(0, |piece| piece.end)
    }

    /// Follows git's delta format. `None` if the delta is malformed or its result too large.
    pub fn apply(&self, mut delta: &[u8]) -> Option<Self> {
        let (base_length, length) = (take_size(&mut delta)?, take_size(&mut delta)?);
        if base_length != u64::from(self.len()) || length > BLOB_BYTES {
            return None;
        }
        let mut result = Self {
            pieces: Vec::with_capacity(self.pieces.len() + 8),
            added: Vec::with_capacity(self.added.len() + delta.len()),
        };
        while let Some(&instruction) = delta.split_off_first() {
            if instruction & 0x80 == 0 {
                result.add(
                    delta.split_off(..usize::from(instruction)).filter(|text| !text.is_empty())?,
                );
            } else {
                let start = take_masked(&mut delta, instruction & 0x0f)?;
                let count = take_masked(&mut delta, instruction >> 4 & 0x07)?;
                result.copy(
                    self,
                    start,
                    start.checked_add(if count == 0 { 0x10000 } else { count })?,
                )?;
            }
            if u64::from(result.len()) > length {
                return None;
            }
        }
        (u64::from(result.len()) == length).then_some(result)
    }

    /// Replaces `out` by the object's bytes.
    pub fn write(&self, root: &[u8], out: &mut Vec<u8>) -> Option<()> {
        out.clear();
        out.reserve(self.len() as usize);
        for piece in &self.pieces {
            let source = if piece.is_added { &self.added } else { root };
            let length = piece.end as usize - out.len();
            out.extend_from_slice(source.get(piece.source as usize..)?.get(..length)?);
        }
        Some(())
    }

    fn copy(&mut self, base: &Self, mut start: u32, end: u32) -> Option<()> {
        let mut at = base.pieces.partition_point(|piece| piece.end <= start);
        while start < end {
            let piece = base.pieces.get(at)?;
            let piece_start = base.pieces[..at].last().map_or(0, |before| before.end);
            let (source, length) =
                (piece.source + (start - piece_start), piece.end.min(end) - start);
            if piece.is_added {
                self.add(&base.added[source as usize..(source + length) as usize]);
            } else {
                self.push(source, length, false);
            }
            (start, at) = (start + length, at + 1);
        }
        Some(())
    }

    fn add(&mut self, text: &[u8]) {
        self.push(self.added.len() as u32, text.len() as u32, true);
        self.added.extend_from_slice(text);
    }

    fn push(&mut self, source: u32, length: u32, is_added: bool) {
        let end = self.len() + length;
        let last_start = self.pieces.iter().nth_back(1).map_or(0, |before| before.end);
        match self.pieces.last_mut() {
            Some(last)
                if last.is_added == is_added && last.source + (last.end - last_start) == source =>
            {
                last.end = end
            }
            _ => self.pieces.push(Piece { end, source, is_added }),
        }
    }
}

/// Seven bits to a byte, lowest first.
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

/// Each bit of `mask` says whether that byte of the number is present.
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
        let (mut instructions, mut result) = (Vec::new(), Vec::new());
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
            let (mut rope, mut expected, mut out) = (Rope::whole_root(60), root.clone(), Vec::new());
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
