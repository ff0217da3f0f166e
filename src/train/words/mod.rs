//! Fits the model of misspelled words to what each history did with the suspects of its old trees.

mod fit;

use super::corpus::{Corpus, PastFix, Project};
use super::counts::{Counts, OtherProjects};
use super::{DataFile, Options};
use crate::model::WordUse;
use crate::predict::{Knowledge, Predictor, Suspect};
use crate::tree;
use anyhow::Result;
use fit::Example;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Where in each history its old trees are taken, as shares of its commits.
const OLD_TREES_AT: [f64; 2] = [0.65, 0.3];

pub fn train(corpus: &Corpus, counts: &Counts<'_>, options: &Options<'_>) -> Result<Vec<DataFile>> {
    let mut all = Vec::new();
    for (index, project) in corpus.projects.iter().enumerate() {
        (options.note)(&format!("reading the old trees of {}", project.name()));
        all.extend(examples(index, project, counts, options)?);
    }
    Ok(vec![("corpus/weights.tsv", fit::fit(&all).to_text().into())])
}

/// The suspects of a project's old trees that it later fixed, or still has. Each is taken once.
fn examples(
    index: usize,
    project: &Project,
    corpus: &Counts<'_>,
    options: &Options<'_>,
) -> Result<Vec<Example>> {
    let others = corpus.without(project, options)?;
    let (mut examples, mut taken) = (Vec::new(), FxHashSet::<String>::default());
    for share in OLD_TREES_AT {
        let commit = project.commit_at(share);
        let files = project.tree(&commit.sha)?;
        let knowledge =
            KnowledgeAtDate { corpus, others: &others, project: index, date: commit.date };
        let counts = tree::count(&files);
        let predictor = Predictor { counts: &counts, knowledge: &knowledge, slips: &corpus.slips };
        let suspects = predictor.suspects(&FxHashSet::default());
        let mentions = predictor.mentions(&files, &suspects);
        let example = |suspect: &Suspect| {
            let fix = corpus.fixes(&suspect.word).iter().find(|fix| knowledge.is_to_come(fix));
            if taken.contains(&suspect.word)
                || fix.is_none() && !others.is_still_used(&suspect.word)
            {
                return None;
            }
            let correction = fix.and_then(|fix| {
                suspect.corrections.iter().position(|(right, _)| *right == fix.right)
            });
            let case = predictor.case(suspect, &mentions)?;
            let example = Example { case, project: index, was_fixed: fix.is_some(), correction };
            Some((suspect.word.clone(), example))
        };
        let found: Vec<(String, Example)> = suspects.par_iter().filter_map(example).collect();
        for (word, example) in found {
            taken.insert(word);
            examples.push(example);
        }
    }
    Ok(examples)
}

/// What a project's owners could have known at `date`, had their project not been in the corpus:
/// the other projects, and their own fixes so far.
struct KnowledgeAtDate<'a> {
    corpus: &'a Counts<'a>,
    others: &'a OtherProjects<'a>,
    project: usize,
    date: i64,
}

impl KnowledgeAtDate<'_> {
    fn known_fixes(&self, word: &str) -> impl Iterator<Item = &PastFix> {
        self.corpus.fixes(word).iter().filter(|fix| !self.is_to_come(fix))
    }

    fn is_to_come(&self, fix: &PastFix) -> bool {
        fix.project == Some(self.project) && fix.date > Some(self.date)
    }
}

impl Knowledge for KnowledgeAtDate<'_> {
    fn usage(&self, word: &str) -> WordUse {
        self.others.usage(word, self.known_fixes(word))
    }

    fn corrections(&self, word: &str) -> Vec<(String, u32)> {
        let known: Vec<&PastFix> = self.known_fixes(word).collect();
        let same = known.chunk_by(|a, b| a.right == b.right);
        same.map(|same| (same[0].right.clone(), same.len() as u32)).collect()
    }
}
