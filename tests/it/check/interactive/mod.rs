//! `check --interactive`, in a real pseudo-terminal.

mod rename;
mod terminal;

use super::{OTHER_TYPO, RIGHT, TYPO, check, objects, project};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use terminal::Terminal;

#[test]
fn without_a_terminal_it_is_a_usage_error() {
    let (work, repository) = project();
    repository.write("a.md", TYPO);
    check(&work, "--interactive").said(2, &["--interactive needs a terminal"]);
    check(&work, "--interactive --write").said(2, &["cannot be used with"]);
    assert_eq!(work.read("tree/a.md"), TYPO);
}

#[test]
fn the_end_of_a_key_with_a_long_sequence_is_no_answer() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("b.md", TYPO);
    let mut terminal = Terminal::start(&work, "");
    terminal.shows("(1 of 2) ");
    terminal.end_with("\x1b[1;5A\x1bOA\x1b[1;2Aq", 3).shows("Changed nothing.");
    assert_eq!(work.read("tree/a.md"), TYPO);
}

#[test]
fn the_surest_come_first_with_their_lines_and_reasons() {
    let (work, repository) = project();
    let text =
        format!("# Answers\nKeep the the answer here.\n{TYPO}A \x1b[2J lenght is in the queue.\n");
    repository.write("a.md", &text).write("b.md", OTHER_TYPO);
    let mut findings = objects(&check(&work, "-f json"));
    let mut terminal = Terminal::start(&work, "");
    let mut probabilities = Vec::new();
    for number in 1..=4 {
        terminal.shows(&format!("({number} of 4) "));
        let screen = terminal.screen();
        assert!(!screen.contains('\x1b'), "{screen:?}");
        let is_shown = |found: &mut serde_json::Value| {
            screen.contains(&format!("{}:{}:", found["path"].as_str().unwrap(), found["line"]))
        };
        let finding = findings.extract_if(.., is_shown).next().unwrap();
        probabilities.push(finding["probability"].as_f64().unwrap());
        let reason = finding["reason"].as_str().unwrap();
        terminal.shows(&format!("^^^ {reason}\n"));
        if finding["kind"] == "phrase" {
            let marks = format!("{}^^^", " ".repeat(13));
            terminal.shows(&format!(
                "    # Answers\n    Keep the the answer here.\n{marks} {reason}\n    {TYPO}"
            ));
        }
        match number {
            4 => terminal.end_with("\r", 3).shows("Changed nothing.").shows("Found 4 mistakes"),
            _ => terminal.press("s"),
        };
    }
    assert!(probabilities.is_sorted_by(|a, b| a >= b), "{probabilities:?}");
    assert_eq!(work.read("tree/a.md"), text);
}

#[test]
fn each_correction_changes_only_its_word_whatever_went_before() {
    let (work, repository) = project();
    let bytes = |text: &str| {
        Vec::from_iter(text.bytes().map(|byte| if byte == b'@' { 0xe9 } else { byte }))
    };
    let wrong = "// Caf@\r\n\r\n// Keep the\r\n// the\r\n// answer of the server.\r\n\r\n\
                 // Each seperate worker will recieve the lenght of the queue.\r\n";
    repository.write("a b.c", bytes(wrong));
    let mut terminal = Terminal::start(&work, "");
    terminal.press("1").press("y").press("1").press("1").shows("That was the last finding.");
    terminal.end_with("q", 0).shows("Corrected 4 places in 1 file.").shows("Found no mistakes.");
    let right = "// Caf@\r\n\r\n// Keep the\r\n// answer of the server.\r\n\r\n\
                 // Each separate worker will receive the length of the queue.\r\n";
    assert_eq!(fs::read(work.path("tree/a b.c")).unwrap(), bytes(right));
}

#[test]
fn one_key_corrects_every_place_of_the_word_but_no_name_and_no_test_data() {
    let (work, repository) = project();
    let code = "// Recieve the answer of the server here.\nint recieve_all;\n";
    repository.write("a.md", format!("😀 {TYPO}")).write("b.c", code).write("testdata/c.md", TYPO);
    let mut terminal = Terminal::start(&work, "");
    while !terminal.screen().contains("[a]ll 2 places") {
        terminal.press("s");
    }
    terminal.press("a").end_with("q", 3).shows("Corrected 2 places in 2 files.");
    assert_eq!(work.read("tree/a.md"), format!("😀 {RIGHT}"));
    assert_eq!(work.read("tree/b.c"), code.replace("Recieve", "Receive"));
    assert_eq!(work.read("tree/testdata/c.md"), TYPO);
}

#[test]
fn another_correction_can_be_typed() {
    let (work, repository) = project();
    repository.write("a.md", TYPO);
    let mut terminal = Terminal::start(&work, "");
    terminal.press("x").shows("That is not one of the answers.");
    terminal.press("t").press("\r").shows("(1 of 1)");
    terminal.press("t").press("gex\x7ft “all”\r").end_with("q", 0);
    assert_eq!(work.read("tree/a.md"), TYPO.replace("recieve", "get “all”"));
}

#[test]
fn a_typed_correction_is_offered_for_the_other_places_that_were_not_skipped() {
    let (work, repository) = project();
    repository.write("a.md", [TYPO; 4].join("\n"));
    let mut terminal = Terminal::start(&work, "");
    terminal.shows("[a]ll 4 places").press("s").press("t").press("get\r");
    terminal.shows("[1] get, [2] receive, [a]ll 2 places get [1]").press("a").end_with("q", 3);
    assert_eq!(work.read("tree/a.md").matches("will get the answer").count(), 3);
}

#[test]
fn a_typed_correction_that_would_damage_the_file_is_refused() {
    let (work, repository) = project();
    let cell = serde_json::json!({"cell_type": "markdown", "metadata": {}, "source": [TYPO]});
    let notebook = format!("{:#}", serde_json::json!({"cells": [cell], "nbformat": 4}));
    repository.write("a.ipynb", notebook).write("b.md", [b"Caf\xe9. ", TYPO.as_bytes()].concat());
    repository.write("c.c", "int recieve_all;\n").commit("Add");
    Terminal::start(&work, "a.ipynb")
        .press("t")
        .press("\"\r")
        .shows("a notebook takes no double quote");
    Terminal::start(&work, "b.md").press("t").press("é\r").shows("b.md is not UTF-8");
    Terminal::start(&work, "c.c").press("t").press("a b\r").shows("a name takes only letters");
    assert_eq!(repository.git(&["status", "--porcelain"]), "");
}

#[test]
fn a_kept_word_is_accepted_for_the_project_and_not_asked_about_again() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("docs/b.md", "Recieve the answer of the server here.\n");
    let mut terminal = Terminal::start(&work, "");
    terminal.shows("[k]eep `recieve`").press("k").shows("Added it to .typomine.toml.");
    terminal
        .shows("That was the last finding.")
        .end_with("q", 0)
        .shows("Accepted 1 word or phrase.");
    assert_eq!(work.read("tree/.typomine.toml"), "accept = [\"recieve\"]\n");
}

#[test]
fn every_answer_can_be_undone() {
    let (work, repository) = project();
    repository.write("a.md", format!("{TYPO}{OTHER_TYPO}Keep the the lenght of the queue.\n"));
    repository.commit("Add");
    let mut terminal = Terminal::start(&work, "");
    let first = terminal.screen();
    terminal.press("u").shows("there is nothing to undo");
    terminal.press("1").press("k").press("s").press("1");
    assert_eq!(repository.git(&["status", "--porcelain"]), "M a.md\n?? .typomine.toml");
    terminal.press("u").shows("(4 of 4)").press("u").press("u").press("u").shows(&first);
    assert_eq!(repository.git(&["status", "--porcelain"]), "");
    terminal.press("1").press("1").press("1").press("1").end_with("q", 0);
}

#[test]
fn the_answers_before_ctrl_c_or_a_signal_are_kept() {
    let (work, repository) = project();
    let text = format!("{TYPO}{OTHER_TYPO}Keep the lenght of the queue.\n");
    repository.write("a.md", text);
    Terminal::start(&work, "")
        .press("1")
        .end_with("\x03", 130)
        .shows("Corrected 1 place in 1 file.");
    let mut terminal = Terminal::start(&work, "");
    terminal.shows("(1 of 2)").press("1").press("t");
    Command::new("sh").args(["-c", &format!("kill {}", terminal.program.id())]).status().unwrap();
    terminal.end_with("", 143);
    assert_eq!(objects(&check(&work, "-f json")).len(), 1);
}

#[test]
fn a_file_that_cannot_be_rewritten_offers_no_correction() {
    let (work, repository) = project();
    let utf16 = Vec::from_iter(format!("\u{feff}{TYPO}").encode_utf16().flat_map(u16::to_le_bytes));
    repository.write("a.md", TYPO).write("b.md", utf16).write("seperate_queue.md", RIGHT);
    fs::set_permissions(work.path("tree/a.md"), PermissionsExt::from_mode(0o444)).unwrap();
    for (path, cause) in [
        ("a.md", "it is read-only.\n"),
        ("b.md", "it is in UTF-16.\n"),
        ("seperate_queue.md", "The name of a file is never changed.\n"),
    ] {
        Terminal::start(&work, path)
            .shows(&format!("{cause}[k]eep"))
            .press("1")
            .shows("not one of");
    }
}

#[test]
fn a_file_that_changes_on_disk_keeps_its_new_text() {
    let (work, repository) = project();
    repository.write("a.md", format!("{TYPO}{OTHER_TYPO}"));
    let mut terminal = Terminal::start(&work, "");
    terminal.press("1");
    repository.write("a.md", "Rewritten.\n");
    terminal.press("1").shows("That could not be done: a.md changed meanwhile.");
    terminal.press("u").shows("That could not be done: a.md changed meanwhile.").end_with("q", 0);
    assert_eq!(work.read("tree/a.md"), "Rewritten.\n");
}

#[test]
fn with_base_only_the_new_lines_are_asked_about() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).commit("Add");
    repository.write("a.md", format!("{TYPO}{OTHER_TYPO}"));
    Terminal::start(&work, "--base HEAD").shows("(1 of 1) a.md:2:").press("1").end_with("q", 0);
    assert_eq!(work.read("tree/a.md"), format!("{TYPO}{}", OTHER_TYPO.replace("seper", "separ")));
}
