//! Reads the sentences of one file, and finds those that hold suspects.

use super::file_sentences::FileSentences;
use super::model::{Model, VOCABULARY};
use super::read::each_sentence;
use super::suspects::Suspect;
use super::token::{self, Token};
use crate::cache::{Key, Memo};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};
use typomine_text::prose::Document;

/// The suspects are kept in this many maps, so that workers seldom wait for one another.
const SHARDS: usize = 32;

/// The sentences of a file that have suspects, each with its [`token::fingerprint`].
pub type Suspected = Vec<(u64, Vec<Suspect>)>;

/// The suspects of each sentence that a run has searched, by its fingerprint. A tree repeats many of
/// its sentences, and the search is slow.
#[derive(Default)]
pub struct Suspicions([Mutex<FxHashMap<u64, Box<[Suspect]>>>; SHARDS]);

/// Reads the sentences of a document. If its file will be judged, their suspects go into the memo
/// under the file's key.
pub fn read_sentences(
    document: &Document<'_>,
    text: &[u8],
    judged: Option<(&Suspicions, &Memo, Key)>,
) -> FileSentences {
    let mut suspected = Suspected::new();
    let sentences = FileSentences::gather(|add| {
        each_identified_sentence(document, text, |tokens| {
            add(tokens);
            suspected.extend(judged.and_then(|(suspicions, ..)| suspicions.of(tokens)));
        });
    });
    if let Some((_, memo, file)) = judged {
        memo.put(suspected_key(file), &suspected);
    }
    sentences
}

/// The key in the memo of the [`Suspected`] sentences of the file with this key.
pub fn suspected_key(file: Key) -> Key {
    Key::of(&("suspects", file))
}

impl Suspicions {
    pub fn in_document(&self, document: &Document<'_>, text: &[u8]) -> Suspected {
        let mut suspected = Suspected::new();
        each_identified_sentence(document, text, |tokens| suspected.extend(self.of(tokens)));
        suspected
    }

    /// The fingerprint and the suspects of a sentence, if it has any.
    fn of(&self, sentence: &[Token]) -> Option<(u64, Vec<Suspect>)> {
        let fingerprint = token::fingerprint(sentence);
        let shard = &self.0[(fingerprint >> 32) as usize % SHARDS];
        let searched = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        let known = searched().get(&fingerprint).map(|suspects| suspects.to_vec());
        let suspects = known.unwrap_or_else(|| {
            let suspects = Model::embedded().usage().suspects(sentence);
            searched().insert(fingerprint, suspects[..].into());
            suspects
        });
        (!suspects.is_empty()).then_some((fingerprint, suspects))
    }
}

/// Calls `visit` with the tokens of each sentence, once the vocabulary has looked them up.
fn each_identified_sentence(document: &Document<'_>, text: &[u8], mut visit: impl FnMut(&[Token])) {
    let vocabulary = &*VOCABULARY;
    let mut identified = Vec::new();
    each_sentence(document, text, |_, tokens| {
        identified.clear();
        identified.extend(tokens.iter().map(|token| vocabulary.identify(*token)));
        visit(&identified);
    });
}
