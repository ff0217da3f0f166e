//! Finds the judged sentences again in their file, and makes a finding of each mistake.

use super::confusions::Mistake;
use super::proof::is_proven;
use super::read::each_sentence;
use super::reason::reason;
use super::reviews::PhraseReviews;
use super::suspects::Usage;
use super::token::{self, Token};
use super::verdict::Verdict;
use crate::{Finding, FindingKind, Review};
use rustc_hash::FxHashMap;
use std::ops::Range;
use typomine_text::Rewrite;
use typomine_text::prose::sentences::{Shape, Word};
use typomine_text::prose::{Document, Form, Setting, folded, with_capitals_of};

pub struct Locator<'a> {
    pub usage: Usage<'a>,
    /// The mistakes of each sentence, by its fingerprint.
    pub verdicts: &'a FxHashMap<u64, Vec<Verdict>>,
    pub reviews: &'a PhraseReviews<'a>,
}

/// A mistake with its byte range in a file, before it is checked for standing in a code sample or
/// the like.
struct Located {
    bytes: Range<usize>,
    corrections: Vec<String>,
    probability: f32,
    /// How freely the correction may be applied, wherever the phrase stands.
    rewrite: Rewrite,
    reason: String,
}

impl Locator<'_> {
    pub fn findings(&self, document: &Document<'_>, text: &[u8], file: usize) -> Vec<Finding> {
        let mut mistakes = Vec::new();
        each_sentence(document, text, |words, tokens| {
            let verdicts = self.verdicts.get(&token::fingerprint(tokens)).into_iter().flatten();
            mistakes
                .extend(verdicts.filter_map(|verdict| self.judged(verdict, text, words, tokens)));
            mistakes.extend(self.reviewed(text, words, tokens));
        });
        let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text).collect();
        let finding = |mistake: Located| {
            let place = document.place(mistake.bytes.clone(), Form::Whole);
            let is_no_english = place.setting.intersects(Setting::SAMPLE | Setting::FOREIGN_LINE);
            (!place.is_no_word() && !is_no_english).then(|| Finding {
                file,
                line: line_ends.partition_point(|&end| end < mistake.bytes.start) as u32 + 1,
                text: String::from_utf8_lossy(&text[mistake.bytes.clone()]).into_owned(),
                bytes: mistake.bytes,
                corrections: mistake.corrections,
                kind: FindingKind::Phrase,
                context: place.context,
                probability: mistake.probability.into(),
                rewrite: mistake.rewrite.max(place.rewrite),
                reason: mistake.reason,
            })
        };
        mistakes.into_iter().filter_map(finding).collect()
    }

    /// Where a mistake that the model found stands, unless a review overrules it.
    ///
    /// A missing word has no bytes, so the word after it is reported, or else the word before it.
    fn judged(
        &self,
        verdict: &Verdict,
        text: &[u8],
        words: &[Word<'_>],
        tokens: &[Token],
    ) -> Option<Located> {
        let best = &verdict.suspects[0];
        let vocabulary = self.usage.vocabulary;
        let place = best.at..best.at + best.written.width;
        if self.reviews.overrule(tokens, place.clone(), vocabulary.word(best.confusion.right)) {
            return None;
        }
        let is_plain = |&at: &usize| {
            matches!(words[at].shape, Shape::Lower | Shape::Capitalised | Shape::Upper)
        };
        let at = if place.is_empty() {
            [best.at, best.at - 1].into_iter().find(is_plain)?
        } else {
            best.at
        };
        let written = str::from_utf8(words[at].text).ok()?;
        // Check that the written word is the one that the model judged. The model knows a word only
        // by its hash, which another word may share.
        let judged = match best.confusion.mistake {
            Mistake::Repeated => folded(str::from_utf8(words[at - 1].text).ok()?),
            _ => vocabulary.word(best.confusion.wrong).into(),
        };
        if !place.is_empty() && folded(written) != judged {
            return None;
        }
        let correction = |right: &str| match place.is_empty() {
            true if at == best.at => format!("{right} {written}"),
            true => format!("{written} {right}"),
            false => with_capitals_of(written, right),
        };
        let rights =
            verdict.suspects.iter().map(|suspect| vocabulary.word(suspect.confusion.right));
        Some(Located {
            bytes: words[at].start..words[at].start + written.len(),
            corrections: rights.map(correction).collect(),
            probability: verdict.probability,
            rewrite: match verdict.is_clear {
                true if is_proven(best.confusion.mistake, text, words, at) => Rewrite::Safe,
                true => Rewrite::Unsafe,
                false => Rewrite::Never,
            },
            reason: reason(best, &self.usage),
        })
    }

    /// The phrases of a sentence that a review has accepted as mistakes, if they stand on one line.
    fn reviewed(&self, text: &[u8], words: &[Word<'_>], tokens: &[Token]) -> Vec<Located> {
        let mistakes = self.reviews.find(tokens).filter_map(|(phrase, review)| {
            let right = review.correction.as_ref().filter(|_| review.accepted)?;
            let last = words[phrase.end - 1];
            let bytes = words[phrase.start].start..last.start + last.text.len();
            let written = str::from_utf8(&text[bytes.clone()])
                .ok()
                .filter(|phrase| !phrase.contains('\n'))?;
            let is_plain = written.split(' ').count() == phrase.len()
                && !written.contains(['<', '[', ']', '*', '{', '}']);
            Some(Located {
                bytes,
                corrections: vec![with_capitals_of(written, right)],
                probability: 1.0,
                rewrite: if is_plain { Rewrite::Safe } else { Rewrite::Never },
                reason: Review::REASON.into(),
            })
        });
        mistakes.collect()
    }
}
