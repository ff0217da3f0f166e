use super::model::MODEL;
use super::*;
use crate::Finding;
use crate::predict::CorpusAndOwn;
use crate::tree::Texts;
use typomine_text::Rewrite;
use typomine_text::lexicon::{SlipRates, corpus};

fn findings(files: &[(&str, &str)]) -> Vec<Finding> {
    let files = Texts::of(files);
    let policy = Policy::default();
    let tree = WholeTree::of(&files);
    let knowledge = CorpusAndOwn::default();
    let judge = WordJudge::new(
        tree.scope(),
        (&knowledge, SlipRates::embedded()),
        &Asked::default(),
        |_| true,
    );
    judge.judge_all().iter().flat_map(|word| policy.findings(word, |_| None)).collect()
}

fn fixes(files: &[(&str, &str)]) -> Vec<(String, String, Rewrite)> {
    findings(files)
        .into_iter()
        .map(|finding| (finding.text, finding.corrections[0].clone(), finding.rewrite))
        .collect()
}

fn fix(wrong: &str, right: &str, rewrite: Rewrite) -> (String, String, Rewrite) {
    (wrong.to_owned(), right.to_owned(), rewrite)
}

#[test]
fn a_slip_that_nobody_fixed_is_found_in_a_sentence() {
    assert_eq!(corpus::usage("temperatrue"), Default::default());
    let known = ("a.md", "Read the temperature of the kiln before it is opened.");
    assert_eq!(
        fixes(&[known, ("b.md", "Keep the temperatrue of the kiln in a log.")]),
        [fix("temperatrue", "temperature", Rewrite::Safe)]
    );
}

#[test]
fn the_trees_own_words_are_corrections() {
    let own = "The glazometer is read by the glazometer driver.\n".repeat(9);
    let found = findings(&[("a.md", &own), ("b.md", "The glazomteer is read twice.")]);
    assert_eq!(Vec::from_iter(found.iter().map(|finding| &finding.corrections[0])), ["glazometer"]);
}

#[test]
fn a_typo_in_a_name_is_reported_with_its_capitals_and_never_rewritten() {
    let code = "int max_length = 2;\nint minLenght = 1;\n// Recieve the rest of it.\n";
    assert_eq!(
        fixes(&[("a.c", code)]),
        [fix("Lenght", "Length", Rewrite::Never), fix("Recieve", "Receive", Rewrite::Safe)]
    );
}

#[test]
fn a_sentence_keeps_a_name_that_its_file_or_a_link_uses() {
    let rewrites =
        |files: &[(&str, &str)]| findings(files).iter().map(|finding| finding.rewrite).min();
    let comment = "// Returns the seperator of the fields.\n";
    assert_eq!(rewrites(&[("a.c", comment)]), Some(Rewrite::Safe));
    assert_eq!(
        rewrites(&[("a.c", &format!("{comment}int f(int seperator);"))]),
        Some(Rewrite::Never)
    );
    let label = ("a.md", "Packets to recieve\n");
    assert_eq!(rewrites(&[label]), Some(Rewrite::Safe));
    assert_eq!(rewrites(&[label, ("b.md", "[It](a.md#packets-to-recieve)")]), Some(Rewrite::Never));
}

#[test]
fn rare_english_names_and_terms_are_no_typos() {
    for text in [
        "Water runs through the pervious layer and not through the previous one.",
        "The office in Tacoma sends the report to the office in Tallinn.",
        "The rows are subsorted by date, and the radio was retuned.",
        "The time grows polynomially, and the polynomial is keyworded by a keyword.",
        "The caller waits until the awaitee and the debuggee have both stopped.",
    ] {
        assert_eq!(fixes(&[("a.md", text)]), [], "{text}");
    }
}

fn reported(files: &[(&str, &str)]) -> Vec<String> {
    findings(files).into_iter().map(|finding| finding.text).collect()
}

#[test]
fn a_word_that_is_spelled_by_its_sound_is_found() {
    for (wrong, right) in
        [("embarased", "embarrassed"), ("neccesarry", "necessary"), ("garanteeing", "guaranteeing")]
    {
        let found = fixes(&[("a.md", &format!("They said that it was {wrong} at the time."))]);
        assert_eq!(Vec::from_iter(found.iter().map(|(_, first, _)| first)), [right]);
    }
}

#[test]
fn fixes_outrank_a_regular_form() {
    let text = "The old rule is superceded by this one, and more informations are in the guide.";
    assert_eq!(reported(&[("a.md", text)]), ["informations", "superceded"]);
}

#[test]
fn fixes_outrank_a_listed_spelling_of_a_long_word() {
    let text = "Each dependancy of the cluster runs on heterogenous machines.";
    assert_eq!(reported(&[("a.md", text)]), ["dependancy", "heterogenous"]);
}

#[test]
fn a_careless_sentence_has_its_typos_found() {
    let text = "It was a realy wonderfull vacaton in the mountians.";
    assert_eq!(reported(&[("a.md", text)]), ["mountians", "realy", "vacaton", "wonderfull"]);
    let text = "We have recieved sevral seperate answers from them.";
    assert_eq!(reported(&[("a.md", text)]), ["recieved", "seperate", "sevral"]);
}

#[test]
fn the_phrases_of_the_corpus_choose_among_corrections_that_the_tree_lacks() {
    for (text, right) in [
        ("This is definatly a problem for the other users.", "definitely"),
        ("Turn to the right hande side of the page.", "hand"),
        ("Please do not change anytying in this folder.", "anything"),
    ] {
        assert_eq!(fixes(&[("a.md", text)])[0].1, right, "{text}");
    }
}

#[test]
fn the_counterpart_of_an_agent_is_no_slip_of_it() {
    for text in [
        "The debugger then resumes the debuggee and waits for it.",
        "The watcher is told when the watchee has changed.",
        "Each mocker records the calls that the mockee has made.",
    ] {
        assert_eq!(reported(&[("a.md", text)]), [""; 0], "{text}");
    }
}

#[test]
fn a_typo_in_a_name_is_found_in_a_file_by_itself() {
    for (path, text, typo) in [
        (
            "a.c",
            "#define DEFAULT_TIMEUOT 30\nint wait(void) { return DEFAULT_TIMEUOT; }\n",
            "TIMEUOT",
        ),
        ("a.py", "MAX_CONECTIONS = 3\n", "CONECTIONS"),
        ("a.js", "const requestHanlder = make();\n", "Hanlder"),
    ] {
        assert_eq!(reported(&[(path, text)]).first().map(String::as_str), Some(typo));
    }
}

#[test]
fn a_correction_that_a_farther_word_rivals_is_not_automatic() {
    let text = "You administer the site. Ask the administor of the site for a key.";
    let found = fixes(&[("a.md", text)]);
    assert_eq!(Vec::from_iter(found.iter().map(|(_, _, rewrite)| *rewrite)), [Rewrite::Never]);
}

#[test]
fn a_typo_in_a_constant_is_found() {
    for (path, code, wrong) in [
        ("a.c", "// The timeout is in seconds.\n#define DEFAULT_TIMEUOT 30\n", "TIMEUOT"),
        ("a.py", "MAX_CONECTIONS = 8\n", "CONECTIONS"),
        ("a.rs", "pub const RETRY_INTERAVL: u64 = 5;\n", "INTERAVL"),
    ] {
        assert_eq!(reported(&[(path, code)]), [wrong]);
    }
}

#[test]
fn encoded_data_elsewhere_in_a_file_changes_no_probability() {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digit =
        |at: u32| char::from(DIGITS[xxhash_rust::xxh3::xxh3_64(&at.to_le_bytes()) as usize % 64]);
    let data: String = (0..30_000).map(digit).collect();
    let wrapped =
        Vec::from_iter((0..data.len()).step_by(75).map(|at| &data[at..at + 75])).join("\n");
    let comment = "# Keep the temperatrue of the kiln in a log.\nlimit = 3\n";
    let probabilities = |text: &str| {
        Vec::from_iter(findings(&[("a.py", text)]).iter().map(|found| found.probability))
    };
    let alone = probabilities(comment);
    assert_eq!(alone.len(), 1);
    for data in [data.as_str(), &wrapped] {
        let beside = probabilities(&format!("{comment}\nkey = \"\"\"{data}\"\"\"\n"));
        assert!(beside.len() == 1 && (beside[0] - alone[0]).abs() < 0.05, "{alone:?} {beside:?}");
    }
}

#[test]
fn pieces_of_a_word_that_a_mark_cut_are_no_typos() {
    for text in
        ["Open a new C_onnection to the server.", "<p><u>R</u>eceive the rest of the file.</p>"]
    {
        assert_eq!(reported(&[("a.html", text)]), [""; 0], "{text}");
    }
}

#[test]
fn the_embedded_model_is_for_these_features() {
    assert_eq!(MODEL.choice.to_text(), include_str!("../../../data/words/choice.tsv"));
}

#[test]
fn a_correction_that_only_its_spelling_supports_is_not_automatic() {
    let rewrite = |text: &str| findings(&[("a.md", text)])[0].rewrite;
    let typo = "The driver selects an accelertaor for the task.\n";
    assert_eq!(rewrite(&format!("{typo}\nEach accelerator has a queue.\n")), Rewrite::Safe);
    assert_eq!(rewrite(typo), Rewrite::Never);
}
