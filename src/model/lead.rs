//! The hashes by which an update finds the other items that may belong to the same change.

/// A hash of a sha, a title or the like, and the item that has it. Two items are linked if they
/// have the same hash and at least one of them *seeks* it, that is, looks for other items with it.
/// A revert seeks the title that it quotes, but two commits called "Fix a typo" are not linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    /// The code has 31 bits of the hash, and a last bit that is set if the item seeks the key.
    pub code: u32,
    pub item: u32,
}

impl Lead {
    pub fn new(hash: u64, seeks: bool, item: u32) -> Self {
        Self { code: hash as u32 & !1 | u32::from(seeks), item }
    }

    pub fn links(self, other: Self) -> bool {
        self.code >> 1 == other.code >> 1 && (self.code | other.code) & 1 == 1
    }
}
