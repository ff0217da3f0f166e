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
