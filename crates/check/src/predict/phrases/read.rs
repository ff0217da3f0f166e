//! Reads the sentences of a tree.

use super::token::{self, Sentences, Token};
use crate::tree::{self, Files, TextFile};
use rustc_hash::FxHashSet;
use typomine_text::prose::Document;
use typomine_text::prose::sentences::{Word, sentences};

/// The sentences of the files that a project wrote.
#[derive(Default)]
pub struct TreeText {
    /// The distinct sentences, in no fixed order. Their tokens are not yet looked up in the
    /// vocabulary.
    pub sentences: Sentences,
    /// How many sentences stand in code, and how many in documents.
    pub sentences_by_kind: [usize; 2],
    seen: FxHashSet<u64>,
}

impl TreeText {
    pub fn read(files: &dyn Files) -> Self {
        let mut workers = tree::visit(files, Self::default, Self::add_file).into_iter();
        let mut all = workers.next().unwrap_or_default();
        for worker in workers {
            all.sentences.add_unseen(worker.sentences.iter(), &mut all.seen, token::fingerprint);
            (0..2).for_each(|kind| all.sentences_by_kind[kind] += worker.sentences_by_kind[kind]);
        }
        all
    }

    fn add_file(&mut self, file: &TextFile<'_>) {
        if file.exclusion.is_some() {
            return;
        }
        each_sentence(&Document::new(&file.kind, file.text), file.text, |_, tokens| {
            let fingerprint = token::fingerprint(tokens);
            if self.seen.insert(fingerprint) {
                self.sentences.push(tokens.iter().copied());
            }
            self.sentences_by_kind
                [usize::from(file.kind.is_document() || file.kind.is_notebook)] += 1;
        });
    }
}

/// Calls `visit` with the words and the tokens of each sentence of a document, whose text is
/// `text`.
pub fn each_sentence(
    document: &Document<'_>,
    text: &[u8],
    mut visit: impl FnMut(&[Word<'_>], &[Token]),
) {
    let mut tokens = Vec::new();
    for passage in document.passages() {
        sentences(text, &passage, |words| {
            tokens.clear();
            tokens.extend(words.iter().map(Token::from));
            visit(words, &tokens);
        });
    }
}
