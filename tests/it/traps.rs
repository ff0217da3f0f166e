//! Edits that look like typo fixes, and whose entries would corrupt correct text.

use crate::support::{Workspace, commit_mail, diff};

/// Each edit is an announced fix of its own: a path, a line with `@`, and the old and new word.
fn dictionary(edits: &[(&str, &str, &str, &str)]) -> Vec<String> {
    let mails: Vec<String> = (1..)
        .zip(edits)
        .map(|(revision, (path, line, old, new))| {
            let diff = diff(path, &line.replace('@', old), &line.replace('@', new));
            commit_mail("kiln", revision, "2020-02-03", "Fix a typo", &diff)
        })
        .collect();
    let workspace = Workspace::new();
    workspace.ingest(&mails);
    workspace.dictionary()
}

#[test]
fn a_letter_before_a_word_may_make_a_name() {
    let line = "Every @ gets a new stack.";
    let edits = [("a.md", line, "vthread", "thread"), ("b.md", line, "wworker", "worker")];
    assert_eq!(dictionary(&edits), ["wworker->worker*1"]);
}

#[test]
fn people_keep_their_names() {
    let edits = [
        ("a.md", "Thanks to Erik @ for the patch.", "Carlsen", "Carlson"),
        ("AUTHORS", "Jane @ wrote the parser", "Millner", "Miller"),
        ("CREDITS", "This list is @ incomplete.", "probaly", "probably"),
        ("b.md", "It was released in @ this year.", "Febuary", "February"),
    ];
    assert_eq!(dictionary(&edits), ["febuary->February*1", "probaly->probably*1"]);
}

#[test]
fn jargon_is_not_corrected_to_english() {
    let edits = [
        ("a.c", "// The buffer is @ by the caller.", "alloced", "allocated"),
        ("b.c", "// Every @ has a name here.", "baseclass", "base class"),
        ("c.c", "// The buffer is @ by the caller.", "alocated", "allocated"),
    ];
    assert_eq!(dictionary(&edits), ["alocated->allocated*1"]);
}
