//! The fitted model of phrases.

use super::confusions::Confusions;
use super::features::features;
use super::gaps::Gaps;
use super::habits::Habits;
use super::network::Network;
use super::ngrams::Ngrams;
use super::suspects::{Suspect, Usage};
use super::vocabulary::Vocabulary;
use crate::predict::Forest;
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
    network: Network<'static>,
    gaps: Gaps,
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
                gaps: Gaps::new(vocabulary.size()),
                forest: Forest::from_bytes(fitted_bytes!("phrases/forest.bin")),
            }
        });
        &MODEL
    }

    pub fn usage(&self) -> Usage<'_> {
        let Self { confusions, network, gaps, .. } = self;
        Usage { vocabulary: &VOCABULARY, confusions, ngrams: &NGRAMS, network, gaps }
    }

    /// Gives each suspect of a sentence its probability.
    pub fn weigh(&self, suspects: &[Suspect], habits: &Habits) -> Vec<(Suspect, f32)> {
        let usage = self.usage();
        let probability = |suspect| self.forest.probability(&features(suspect, &usage, habits).0);
        suspects.iter().map(|suspect| (*suspect, probability(suspect))).collect()
    }
}
