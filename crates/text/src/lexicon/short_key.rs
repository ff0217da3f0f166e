//! A text of a few letters as the key of a map. It lies in the map itself and is compared in one step, which
//! makes a lookup several times quicker than with a string.

use std::hash::{Hash, Hasher};

const MOST_BYTES: usize = 16;

/// The bytes of the text, filled up with zeros. So keys sort as their texts do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShortKey([u8; MOST_BYTES]);

impl ShortKey {
    /// The key for these parts in a row, unless they are too long.
    #[inline]
    pub fn of(parts: &[&str]) -> Option<Self> {
        let mut bits = 0_u128;
        for part in parts.iter().rev() {
            bits = part.bytes().rfold(bits, |bits, byte| bits << 8 | u128::from(byte));
        }
        let length: usize = parts.iter().map(|part| part.len()).sum();
        (length <= MOST_BYTES).then_some(Self(bits.to_le_bytes()))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Hash for ShortKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from_le_bytes(self.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_the_text_of_its_parts_if_they_fit() {
        assert_eq!(ShortKey::of(&["c[", "", "ié]"]).unwrap().text(), "c[ié]");
        assert!(ShortKey::of(&["ab"]) < ShortKey::of(&["a", "bc"]));
        assert!(ShortKey::of(&["abcdefgh", "ijklmnopq"]).is_none());
    }
}
