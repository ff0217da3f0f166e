//! Counts how the logs use one word, in a form that can be updated as logs are added and removed.

/// This many authors of a word are tracked, which is enough to tell one person's habit from a shared
/// term.
const MOST_AUTHORS: usize = 4;

/// A rounded count keeps this many of its highest bits.
const SIGNIFICANT_BITS: u32 = 6;

/// How often the logs use a word, and who wrote them. Logs that announce a fix are left out, since
/// they quote typos.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LogUse {
    /// The number of distinct changes whose log has the word.
    pub changes: u32,
    /// Up to four authors of those changes, each as a hash of the name and the number of changes
    /// known to be theirs. A count of 0 marks an unused slot.
    pub witnesses: [(u32, u32); MOST_AUTHORS],
}

impl LogUse {
    /// How many authors use the word, counted up to four.
    pub fn authors(&self) -> usize {
        self.witnesses.iter().filter(|(_, count)| *count > 0).count()
    }

    /// Whether [`Self::authors`] can be trusted. It cannot if a tracked author was removed while
    /// untracked ones remain.
    pub fn is_exact(&self) -> bool {
        self.authors() == MOST_AUTHORS
            || self.witnesses.iter().map(|(_, count)| count).sum::<u32>() == self.changes
    }

    /// Rounds a large count down, so that 63 stays 63 but 1,001 becomes 992. The rounded count of a
    /// common word such as `the` seldom changes, so its misspellings are seldom weighed again.
    pub fn rounded(self) -> Self {
        let dropped = (u32::BITS - self.changes.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
        Self { changes: self.changes >> dropped << dropped, ..self }
    }

    pub fn add(&mut self, author: u32) {
        self.changes += 1;
        self.witness(author, 1);
    }

    pub fn remove(&mut self, author: u32) {
        self.changes = self.changes.saturating_sub(1);
        if let Some(at) = self.place_of(author) {
            self.witnesses[at].1 -= 1;
        }
    }

    /// Adds what other logs say of the word.
    pub fn merge(&mut self, other: &Self) {
        self.changes += other.changes;
        other.witnesses.iter().for_each(|&(author, count)| self.witness(author, count));
    }

    fn witness(&mut self, author: u32, count: u32) {
        let free = || self.witnesses.iter().position(|(_, count)| *count == 0);
        if let Some(at) = self.place_of(author).or_else(free) {
            self.witnesses[at] = (author, self.witnesses[at].1 + count);
        }
    }

    fn place_of(&self, author: u32) -> Option<usize> {
        self.witnesses.iter().position(|&(witness, count)| witness == author && count > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    #[test]
    fn only_large_counts_are_rounded() {
        let rounded = |changes| LogUse { changes, ..LogUse::default() }.rounded().changes;
        assert_eq!([0, 63, 65, 1001].map(rounded), [0, 63, 64, 992]);
    }

    #[test]
    fn losing_one_of_many_authors_is_noticed() {
        let mut usage = LogUse::default();
        (0..5).for_each(|author| usage.add(author));
        usage.remove(0);
        assert!(!usage.is_exact());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn authors_are_right_whenever_they_claim_to_be(
            steps in prop::collection::vec((0..7u32, any::<bool>()), 0..60)
        ) {
            let mut usage = LogUse::default();
            let mut logs = Vec::new();
            for (author, is_removed) in steps {
                if let Some(at) = logs.iter().position(|&other| other == author).filter(|_| is_removed) {
                    usage.remove(logs.swap_remove(at));
                } else {
                    usage.add(author);
                    logs.push(author);
                }
                let authors = BTreeSet::from_iter(&logs).len().min(MOST_AUTHORS);
                prop_assert_eq!(usage.changes as usize, logs.len());
                prop_assert!(usage.authors() == authors || !usage.is_exact());
            }
        }
    }
}
