//! A set of hashes that may answer yes for one that it lacks. A search of a whole tree asks it
//! first, since it is small enough to stay in the processor's cache.

#[derive(Clone)]
pub struct HashFilter {
    bits: Vec<u64>,
    /// A hash is shifted right by this much to give its index in `bits`.
    shift: u32,
}

impl HashFilter {
    /// An empty set with room for about this many hashes, whose high bits must be well mixed.
    pub fn with_capacity(hashes: usize) -> Self {
        let length = (hashes / 4).next_power_of_two().max(512);
        Self { bits: vec![0; length], shift: u64::BITS - length.trailing_zeros() }
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> (usize, u64) {
        let bit = |from: u32| 1 << (hash >> from & 63);
        ((hash >> self.shift) as usize, bit(26) | bit(32) | bit(38))
    }

    pub fn insert(&mut self, hash: u64) {
        let (at, bits) = self.slot(hash);
        self.bits[at] |= bits;
    }

    #[inline(always)]
    pub fn may_hold(&self, hash: u64) -> bool {
        let (at, bits) = self.slot(hash);
        self.bits[at] & bits == bits
    }
}
