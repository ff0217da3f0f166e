//! Fits the model of mistakes that are made of real words. `docs/fitting.md` has the method.

mod confusions;
mod counts;
mod examples;
mod fixes;
mod forest;
mod network;
mod noticing;
mod planted;
mod score;
#[cfg(test)]
mod tests;
mod usage;

use crate::fitted::{Fitted, require};
use crate::origin::Origin;
use crate::progress::with_progress;
use anyhow::Result;
use fixes::Fix;
use planted::Planter;
use typomine::training::{Corpus, EditInContext};
use typomine_check::predict::phrases::confusions::Confusions;
use typomine_check::predict::phrases::gaps::Gaps;
use typomine_check::predict::phrases::network::Network;
use typomine_check::predict::phrases::read::TreeText;
use typomine_check::predict::phrases::schema::Feature;
use typomine_check::predict::phrases::suspects::Usage;
use typomine_check::predict::phrases::token::Sentences;

/// The fewest suspects that the boosted trees are fitted on, of those that were fixed and of the
/// others.
const FEWEST_SUSPECTS: usize = 100;

/// The fewest projects in each of the two groups. An n-gram must be in two projects, and a project
/// is scored by a fit on another.
const FEWEST_PROJECTS: usize = 2;

pub fn train(corpus: &Corpus) -> Result<Fitted> {
    let mut trees = Vec::new();
    let mut is_prose = Vec::new();
    for project in with_progress(corpus, "reading the sentences of") {
        let text = TreeText::read(&project.tree(&project.today)?);
        let [in_code, in_documents] = text.sentences_by_kind;
        is_prose.push(in_documents > 3 * in_code);
        trees.push(text.sentences);
    }
    let project = |edit: &EditInContext| corpus.project_of_source.get(&edit.source_id).copied();
    let edits = corpus.edits_in_context.iter();
    let fixes: Vec<Fix<'_>> = edits.filter_map(|edit| Fix::of(edit, project(edit))).collect();
    fit(trees, &is_prose, &fixes)
}

/// Fits the model on the sentences of each project's tree and on the fixes of all projects.
fn fit(mut trees: Vec<Sentences>, is_prose: &[bool], fixes: &[Fix<'_>]) -> Result<Fitted> {
    let is_fixing = usage::fixing_projects(&trees, is_prose, fixes);
    let (fixing, usual): (Vec<usize>, Vec<usize>) =
        (0..trees.len()).partition(|&project| is_fixing[project]);
    require(usual.len(), FEWEST_PROJECTS, "projects to count n-grams in")?;
    require(fixing.len(), FEWEST_PROJECTS, "other projects to take fixed phrases from")?;
    let vocabulary =
        counts::vocabulary(&Vec::from_iter(usual.iter().map(|&project| &trees[project])), fixes);
    usage::identify(&mut trees, &vocabulary);
    let usual: Vec<&Sentences> = usual.into_iter().map(|project| &trees[project]).collect();
    let confusions = confusions::of(fixes.iter(), &vocabulary);

    let ngrams = counts::ngrams(&usual, &vocabulary);
    let weights = network::fit(&usual, &vocabulary, &confusions);
    // The boosted trees are fitted to the network as it will be embedded, with its weights rounded.
    let network = Network::from_bytes(&weights, vocabulary.size());

    eprintln!("  fitting the boosted trees on the fixes of {} other projects", fixing.len());
    let planter =
        Planter::new(&Confusions::new(confusions.iter().copied(), &vocabulary), &vocabulary);
    let examples_of = |&project: &usize| {
        let (own, others): (Vec<_>, Vec<_>) =
            fixes.iter().partition(|fix| fix.project == Some(project));
        let of_others = confusions::of(others.into_iter(), &vocabulary);
        let confusions = &Confusions::new(of_others, &vocabulary);
        let usage = Usage {
            vocabulary: &vocabulary,
            confusions,
            ngrams: &ngrams,
            network: &network,
            gaps: &Gaps::new(vocabulary.size()),
        };
        let tree = &trees[project];
        let fixed = fixes::undo(&own, tree, &vocabulary);
        examples::examples(tree, &fixed, &planter.plant(tree), &usage, is_prose[project])
    };
    let examples: Vec<_> = fixing.iter().map(examples_of).collect();
    let count = |origin: Origin| {
        let all = examples.iter().flat_map(|project| &project.all);
        all.filter(|example| example.origin == origin).count()
    };
    require(count(Origin::Fixed), FEWEST_SUSPECTS, "suspected phrases that were fixed")?;
    require(count(Origin::Standing), FEWEST_SUSPECTS, "suspected phrases that were never fixed")?;
    let boosted = forest::fit(&examples);
    let files = vec![
        ("vocabulary.tsv", vocabulary.to_text().into()),
        ("confusions.tsv", Confusions::to_text(&confusions, &vocabulary).into()),
        ("ngrams.bin", ngrams.0.into_owned()),
        ("network.bin", weights),
        ("features.tsv", Feature::to_text().into()),
        ("forest.bin", boosted.forest.to_bytes()),
    ];
    Ok(Fitted { files, scores: score::tables(&examples, &boosted) })
}
