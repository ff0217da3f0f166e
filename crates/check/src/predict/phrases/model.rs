//! The fitted model of phrases, and how it judges the sentences of a tree.

use super::confusions::Confusions;
use super::features::features;
use super::habits::Habits;
use super::network::Network;
use super::ngrams::Ngrams;
use super::suspects::{Suspect, Usage};
use super::token::{self, Sentences};
use super::verdict::{Verdict, verdicts};
use super::vocabulary::Vocabulary;
use crate::predict::Forest;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::LazyLock;
use typomine_text::{fitted_bytes, fitted_text};

/// The words of the embedded model. Learning needs only these and [`NGRAMS`], so they load apart
/// from the rest.
pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::parse(fitted_text!("phrases/vocabulary.tsv")));

pub static NGRAMS: LazyLock<Ngrams> =
    LazyLock::new(|| Ngrams(Cow::Borrowed(fitted_bytes!("phrases/ngrams.bin"))));

pub struct Model {
    confusions: Confusions,
    network: Network,
    forest: Forest,
}

impl Model {
    /// The model in `data/phrases`, which `crates/train` fits.
    pub fn embedded() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            let vocabulary = &*VOCABULARY;
            let confusions = fitted_text!("phrases/confusions.tsv");
            let network = fitted_bytes!("phrases/network.bin");
            Model {
                confusions: Confusions::parse(confusions, vocabulary),
                network: Network::from_bytes(network, vocabulary.size()),
                forest: Forest::from_bytes(fitted_bytes!("phrases/forest.bin")),
            }
        });
        &MODEL
    }

    pub fn usage(&self) -> Usage<'_> {
        let Self { confusions, network, .. } = self;
        Usage { vocabulary: &VOCABULARY, confusions, ngrams: &NGRAMS, network }
    }

    /// The mistakes in all the sentences of one tree, by the fingerprint of their sentence.
    pub fn judge(&self, sentences: &Sentences) -> FxHashMap<u64, Vec<Verdict>> {
        let usage = self.usage();
        let suspected = (0..sentences.count()).into_par_iter().filter_map(|index| {
            let sentence = sentences.get(index);
            let suspects = usage.suspects(sentences.get(index));
            (!suspects.is_empty()).then(|| (token::fingerprint(sentence), suspects))
        });
        let suspected: Vec<(u64, Vec<Suspect>)> = suspected.collect();
        let suspects = suspected.iter().flat_map(|(_, suspects)| suspects);
        let windows =
            suspects.flat_map(|suspect| [suspect.written, suspect.corrected(usage.vocabulary)]);
        let habits = Habits::count(sentences, windows);
        let weigh = |suspect: Suspect| {
            (suspect, self.forest.probability(&features(&suspect, &usage, &habits).0))
        };
        let judged = suspected.into_par_iter().map(|(fingerprint, suspects)| {
            (fingerprint, verdicts(suspects.into_iter().map(weigh).collect()))
        });
        judged.filter(|(_, verdicts)| !verdicts.is_empty()).collect()
    }
}
