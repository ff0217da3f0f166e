//! Fits the two forests of the extended dictionary.
//!
//! The dictionary is extended from most of the corpus, as if that were all. The projects that were
//! held out then show which candidates a new project writes, and which of those it means.

use crate::boosting::{self, Example, Settings};
use crate::counts::{Counts, HeldOut, Meeting};
use crate::fitted::Fitted;
use anyhow::Result;
use std::path::Path;
use typomine::training::{self, Candidate, Corpus, Entry, Evidence, Fixed, PastFix};
use typomine_text::WordUse;
use typomine_text::lexicon::{self, Meaning};
use xxhash_rust::xxh3::xxh3_64;

/// The projects are dealt into this many groups, and one group is held out at a time.
const GROUPS: usize = 4;

/// Of the candidates that no held-out project met, one in this many is kept, with that much weight.
const UNMET_ONE_IN: u64 = 6;

/// A word of at least this length, with the right letters in the wrong order, is a typo beyond doubt.
const LETTERS_BEYOND_DOUBT: usize = 10;

/// A project that has a word as a name weighs this many times as much against it as one that has it
/// in text, since a name has many uses.
const WEIGHT_OF_NAME: f32 = 2.0;

#[derive(Default)]
struct Examples {
    /// One for each candidate: whether a held-out project fixed it or has it in text.
    met: Vec<Example>,
    /// The meetings with the candidates that no other tree has, and with those that one has. The
    /// latter often stand in copied files, so far fewer of them get fixed.
    meetings: [Meetings; 2],
}

/// The meetings of held-out projects with some candidates.
#[derive(Default)]
struct Meetings {
    /// One for each meeting: whether the project fixed the word.
    examples: Vec<Example>,
    /// The weight of the meetings with typos beyond doubt, and of those of them that were fixes.
    beyond_doubt: f32,
    fixed_beyond_doubt: f32,
}

pub fn train(corpus: &Corpus, counts: &Counts<'_>, database: &Path) -> Result<Fitted> {
    let mut examples = Examples::default();
    for turn in 0..GROUPS {
        eprintln!("  extending the dictionary without group {} of the projects", turn + 1);
        let is_held = |project: usize| project % GROUPS == turn;
        let projects = corpus.projects.iter().enumerate().filter(|(at, _)| is_held(*at));
        let held_out = HeldOut::of(counts, &projects.collect::<Vec<_>>())?;
        let sources = corpus.project_of_source.iter().filter(|(_, project)| !is_held(**project));
        let sources: Vec<i64> = sources.map(|(source, _)| *source).collect();
        let fixes = corpus.fixes.iter().filter(|fix| !fix.project.is_some_and(is_held));
        let entries = entries(&fixes.collect::<Vec<_>>(), &held_out);
        let evidence = Evidence {
            fixed: &Fixed::of(&entries),
            writings: &training::writings(database, &sources)?,
            corpus: &|word| held_out.usage(word),
        };
        for candidate in evidence.candidates() {
            let is_in_a_tree = evidence.writings.trees.contains_key(&candidate.word);
            examples.add(&candidate, &held_out.meetings(&candidate.word), is_in_a_tree);
        }
    }
    let met = forest(&examples.met, 6);
    let meetings = Vec::from_iter(examples.meetings.into_iter().flat_map(Meetings::noticed));
    // Only the candidates that were met show which are meant, and they are too few for deep trees.
    let typo = forest(&meetings, 4);
    Ok(Fitted { files: vec![("met.forest", met), ("typo.forest", typo)], scores: Vec::new() })
}

impl Examples {
    fn add(&mut self, candidate: &Candidate, meetings: &[Meeting], is_in_a_tree: bool) {
        let example = |is_positive: bool, weight: f32| Example {
            features: candidate.features.clone(),
            is_positive,
            noticed: 1.0,
            weight,
        };
        if meetings.iter().any(|meeting| *meeting != Meeting::Meant) {
            self.met.push(example(true, 1.0));
        } else if xxh3_64(candidate.word.as_bytes()).is_multiple_of(UNMET_ONE_IN) {
            self.met.push(example(false, UNMET_ONE_IN as f32));
        }
        let all = &mut self.meetings[usize::from(is_in_a_tree)];
        for &meeting in meetings {
            let weight = if meeting == Meeting::Meant { WEIGHT_OF_NAME } else { 1.0 };
            all.examples.push(example(meeting == Meeting::Fixed, weight));
            if is_beyond_doubt(candidate) {
                all.beyond_doubt += weight;
                all.fixed_beyond_doubt += f32::from(meeting == Meeting::Fixed);
            }
        }
    }
}

impl Meetings {
    /// The examples, each with the chance that a typo would have been fixed.
    fn noticed(self) -> impl Iterator<Item = Example> {
        let noticed = (self.fixed_beyond_doubt + 1.0) / (self.beyond_doubt + 2.0);
        self.examples.into_iter().map(move |example| Example { noticed, ..example })
    }
}

fn is_beyond_doubt(Candidate { word, correction, forecast, .. }: &Candidate) -> bool {
    forecast.is_prediction()
        && word.len() >= LETTERS_BEYOND_DOUBT
        && lexicon::slip::is_jumble(word, correction)
}

/// The entries that these fixes give. They are sorted by misspelling and then by correction.
fn entries(fixes: &[&PastFix], held_out: &HeldOut<'_>) -> Vec<Entry> {
    let pairs = fixes.chunk_by(|a, b| a.wrong == b.wrong && a.right == b.right);
    let entries = pairs.map(|same| Entry {
        misspelling: same[0].wrong.clone(),
        correction: same[0].right.clone(),
        fixes: same.len(),
        ..Entry::default()
    });
    let is_entry = |Entry { misspelling, .. }: &Entry| {
        let usage = held_out.usage(misspelling);
        let own = WordUse { fixes: usage.fixes, millions_of_changes: 1, ..WordUse::default() };
        lexicon::meaning(misspelling, usage, own) != Meaning::Meant
    };
    entries.filter(is_entry).collect()
}

fn forest(examples: &[Example], depth: usize) -> Vec<u8> {
    let settings = Settings {
        trees: 200,
        depth,
        learning_rate: 0.12,
        least_curvature: 8.0,
        monotone: Vec::new(),
    };
    boosting::fit(&Vec::from_iter(examples), &settings).to_bytes()
}
