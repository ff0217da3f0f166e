use super::clues::{Clue, Clues};
use super::*;
use crate::tree::{self, tests::Texts};
use rustc_hash::FxHashSet;
use strum::VariantArray;

fn predictions(files: &[(&str, &str)]) -> Vec<Prediction> {
    let files = Texts::of(files);
    let (counts, knowledge) = (tree::count(&files), CorpusAndOwn::default());
    let predictor =
        Predictor { counts: &counts, knowledge: &knowledge, slips: SlipRates::embedded() };
    let suspects = predictor.suspects(&FxHashSet::default());
    let mentions = predictor.mentions(&files, &suspects);
    suspects.iter().filter_map(|suspect| predictor.judge(suspect, &mentions)).collect()
}

#[test]
fn a_slip_that_nobody_fixed_is_likely_in_a_sentence_and_less_so_as_a_name() {
    assert_eq!(corpus::usage("temperatrue"), Default::default());
    let known = ("a.md", "Read the temperature of the kiln before it is opened.");
    let probability = |path, line| {
        let [prediction] = &predictions(&[known, (path, line)])[..] else { panic!("{line}") };
        assert_eq!(prediction.corrections[0].0, "temperature");
        prediction.probability
    };
    let in_sentence = probability("b.md", "Keep the temperatrue of the kiln in a log.");
    assert!(in_sentence > 0.9, "{in_sentence}");
    assert!(probability("b.c", "#include <a/TEMPERATRUE/b.h>") < in_sentence - 0.3);
}

#[test]
fn the_trees_own_words_are_corrections() {
    let own = "The glazometer is read by the glazometer driver.\n".repeat(9);
    let found = predictions(&[("a.md", &own), ("b.md", "The glazomteer is read twice.")]);
    assert_eq!(
        found.iter().map(|it| (&*it.word, &*it.corrections[0].0)).collect::<Vec<_>>(),
        [("glazomteer", "glazometer")]
    );
}

#[test]
fn the_embedded_weights_are_for_these_clues() {
    assert_eq!(MODEL.to_text(), include_str!("../../data/corpus/weights.tsv"));
    assert_eq!(MODEL.to_text().lines().count(), Clue::VARIANTS.len() + 1);
}

/// Every marked word is a typo, and the project fixes one typo in three.
#[test]
fn fitting_sees_through_typos_that_nobody_fixed() {
    let example = |at: usize| {
        let is_typo = at.is_multiple_of(2);
        let mut word = Clues::default();
        word.add(Clue::Base, 1.0);
        word.add_if(Clue::BetweenWords, is_typo);
        word.add_if(Clue::OftenFixed, at.is_multiple_of(4));
        let corrections = vec![Clues(vec![(Clue::Swapped, 1.0)]), Clues::default()];
        let was_fixed = is_typo && at.is_multiple_of(3);
        Example {
            case: Case { word, corrections },
            project: 0,
            was_fixed,
            correction: was_fixed.then_some(0),
        }
    };
    let examples: Vec<Example> = (0..6000).map(example).collect();
    let model = fit(&examples);
    let probability = |at: usize| fit::logistic(examples[at].case.clues_with(0).score(&model.typo));
    assert!(probability(2) > 0.5 && probability(1) < 0.1, "{} {}", probability(2), probability(1));
    assert!(examples[0].case.shares(&model.choice)[0] > 0.95);
}
