//! Fits the model of mistakes that are made of real words. `docs/phrases.md` has the method.

mod counts;
mod examples;
mod fixes;
mod forest;
mod network;
mod score;
#[cfg(test)]
mod tests;
mod usage;

use super::{Corpus, DataFile, Options};
use anyhow::Result;
use fixes::Fix;
use rayon::prelude::*;
use typomine::training::EditInContext;
use typomine_check::predict::phrases::confusions::Confusions;
use typomine_check::predict::phrases::network::Network;
use typomine_check::predict::phrases::read::TreeText;
use typomine_check::predict::phrases::suspects::Usage;
use typomine_check::predict::phrases::token::{Sentences, Token};

pub fn train(corpus: &Corpus, options: &Options<'_>) -> Result<Vec<DataFile>> {
    let mut trees = Vec::new();
    for project in &corpus.projects {
        (options.note)(&format!("reading the sentences of {}", project.name()));
        trees.push(TreeText::read(&project.tree(&project.today)?).sentences);
    }
    let project = |edit: &EditInContext| corpus.project_of_source.get(&edit.source_id).copied();
    let edits = corpus.edits_in_context.iter();
    let fixes: Vec<Fix<'_>> = edits.filter_map(|edit| Fix::of(edit, project(edit))).collect();
    Ok(fit(trees, &fixes, options.note))
}

/// Fits the model on the sentences of each project's tree and on the fixes of all projects.
fn fit(mut trees: Vec<Sentences>, fixes: &[Fix<'_>], note: &dyn Fn(&str)) -> Vec<DataFile> {
    let is_fixing = usage::fixing_projects(&trees, fixes);
    let (fixing, usual): (Vec<usize>, Vec<usize>) =
        (0..trees.len()).partition(|&project| is_fixing[project]);
    let vocabulary =
        counts::vocabulary(&Vec::from_iter(usual.iter().map(|&project| &trees[project])), fixes);
    usage::identify(&mut trees, &vocabulary);
    let usual: Vec<&Sentences> = usual.into_iter().map(|project| &trees[project]).collect();
    let confusions = counts::confusions(fixes.iter(), &vocabulary);

    let sentences: Vec<&[Token]> = usual.iter().flat_map(|tree| tree.iter()).collect();
    let tokens: usize = usual.iter().map(|tree| tree.tokens.len()).sum();
    note(&format!("fitting the network on {tokens} tokens of {} projects", usual.len()));
    let (weights, ngrams) = rayon::join(
        || network::fit(&sentences, &vocabulary, &confusions, tokens).to_bytes(),
        || counts::ngrams(&usual, &vocabulary),
    );
    // The boosted trees are fitted to the network as it will be embedded, with its weights rounded.
    let network = Network::from_bytes(&weights, vocabulary.size());

    note(&format!("fitting the boosted trees on the fixes of {} other projects", fixing.len()));
    let examples_of = |&project: &usize| {
        let (own, others): (Vec<_>, Vec<_>) =
            fixes.iter().partition(|fix| fix.project == Some(project));
        let confusions =
            &Confusions::new(counts::confusions(others.into_iter(), &vocabulary), &vocabulary);
        let usage =
            Usage { vocabulary: &vocabulary, confusions, ngrams: &ngrams, network: &network };
        examples::examples(
            &trees[project],
            &fixes::undo(&own, &trees[project], &vocabulary),
            &usage,
        )
    };
    let examples: Vec<_> = fixing.par_iter().map(examples_of).collect();
    let fitted = forest::fit(&examples);
    score::table(&examples, &fitted).iter().for_each(|line| note(line));
    vec![
        ("crates/check/data/phrases/vocabulary.tsv", vocabulary.to_text().into()),
        (
            "crates/check/data/phrases/confusions.tsv",
            Confusions::to_text(&confusions, &vocabulary).into(),
        ),
        ("crates/check/data/phrases/ngrams.bin", ngrams.0.into_owned()),
        ("crates/check/data/phrases/network.bin", weights),
        ("crates/check/data/phrases/forest.bin", fitted.forest.to_bytes()),
    ]
}
