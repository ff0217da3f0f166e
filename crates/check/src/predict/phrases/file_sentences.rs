//! The sentences of one file, as far as the habits of its tree need them.

use super::token::{Id, Token};
use serde::{Deserialize, Serialize};

/// The tokens of all the sentences of a file, with an edge before, between and after them. Each has
/// only its key and its id, in six bytes.
#[derive(Serialize, Deserialize)]
pub struct FileSentences(#[serde(with = "serde_bytes")] Box<[u8]>);

impl FileSentences {
    /// Gathers the sentences that `read` passes on. The vocabulary must have looked up their tokens.
    pub fn gather(read: impl FnOnce(&mut dyn FnMut(&[Token]))) -> Self {
        let mut bytes = Vec::new();
        push(&mut bytes, &[]);
        read(&mut |sentence| push(&mut bytes, sentence));
        Self(bytes[..].into())
    }

    pub fn count(&self) -> usize {
        self.0.len() / 6
    }

    /// The key and the id of the token at this position, or of an edge if there is none.
    #[inline(always)]
    pub fn get(&self, position: usize) -> (u32, Id) {
        match self.0.as_chunks().0.get(position) {
            Some(&[a, b, c, d, e, f]) => {
                (u32::from_le_bytes([a, b, c, d]), Id::from_le_bytes([e, f]))
            }
            None => (Token::EDGE.key, Token::EDGE.id),
        }
    }
}

fn push(bytes: &mut Vec<u8>, sentence: &[Token]) {
    for token in sentence.iter().chain([&Token::EDGE]) {
        bytes.extend_from_slice(
            &(u64::from(token.id) << 32 | u64::from(token.key)).to_le_bytes()[..6],
        );
    }
}
