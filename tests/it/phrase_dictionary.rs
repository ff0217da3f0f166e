//! The phrases that are wrong wherever they stand: their view, `show`, reviews and exports.

use crate::support::{Workspace, commit_mail, diff};
use serde_json::{Value, json};

/// A commit mail that fixes one word of a comment.
fn fix(revision: u32, old: &str, new: &str) -> String {
    let diff = diff(&format!("file{revision}.c"), &format!("// {old}"), &format!("// {new}"));
    commit_mail("kiln", revision, &format!("2020-02-0{revision}"), "Fix a typo", &diff)
}

fn mails() -> [String; 5] {
    [
        fix(1, "Fails if it is bigger then a page.", "Fails if it is bigger than a page."),
        fix(2, "No block is bigger then this one.", "No block is bigger than this one."),
        fix(3, "Take the lock form the queue.", "Take the lock from the queue."),
        fix(4, "Wait for the the writer.", "Wait for the writer."),
        fix(5, "Returns a empty list.", "Returns an empty list."),
    ]
}

fn workspace() -> Workspace {
    let work = Workspace::new();
    work.ingest(&mails());
    work
}

fn phrases(work: &Workspace) -> Vec<String> {
    work.rows("SELECT phrase || '->' || correction || '*' || fixes FROM phrases")
}

const LEARNED: [&str; 3] = ["a empty->an empty*1", "bigger then->bigger than*2", "the the->the*1"];

#[test]
fn the_shortest_phrase_that_is_never_right_is_learned() {
    let work = workspace();
    assert_eq!(phrases(&work), LEARNED);
    assert_eq!(
        work.rows("SELECT first_seen, last_seen FROM phrases WHERE phrase = 'bigger then'"),
        ["2020-02-01T10:00:00Z|2020-02-02T10:00:00Z"]
    );
    assert_eq!(work.dictionary(), [""; 0]);
}

#[test]
fn phrases_follow_the_sources_as_they_come_and_go() {
    let work = Workspace::new();
    work.ingest(&mails()[1..]);
    work.write("more.mbox", &mails()[0]);
    work.ok(&["ingest", "more.mbox"]);
    assert_eq!(phrases(&work), LEARNED);
    work.ok(&["forget", "list.mbox"]);
    assert_eq!(phrases(&work), ["bigger then->bigger than*1"]);
}

#[test]
fn show_gives_the_fixes_of_a_phrase_and_why_another_is_no_entry() {
    let work = workspace();
    let shown = work.ok(&["show", " Bigger  then"]).stdout;
    assert!(shown.starts_with("bigger then -> bigger than: accepted (phrase, 2 fixes"), "{shown}");
    let lines = "- // No block is bigger then this one.\n                       ^^^^^^^^^^^\n";
    assert!(shown.contains(lines) && !shown.contains("queue"), "{shown}");
    let shown = work.ok(&["show", "form the"]).stdout;
    assert!(shown.contains("rejected") && shown.contains("right in some sentences"), "{shown}");
}

#[test]
fn a_review_overrules_a_phrase_until_it_is_undone() {
    let work = workspace();
    work.ok(&["review", "reject", "bigger then"]);
    work.ok(&["review", "reject", "the the", "the"]);
    work.ok(&["review", "accept", "form the", "from the"]);
    work.ok(&["review", "accept", "git hub", "GitHub"]);
    let reviewed = ["a empty->an empty*1", "form the->from the*1", "git hub->GitHub*0"];
    assert_eq!(phrases(&work), reviewed);
    assert_eq!(work.dictionary(), [""; 0]);
    assert!(work.ok(&["show", "bigger then"]).stdout.contains("a review rejected it"));

    work.ok(&["review", "export", "-o", "reviews.txt"]);
    for phrase in ["bigger then", "the the", "form the", "git hub"] {
        work.ok(&["review", "undo", phrase]);
    }
    assert_eq!(phrases(&work), LEARNED);
    work.ok(&["review", "import", "reviews.txt"]);
    work.ok(&["learn"]);
    assert_eq!(phrases(&work), reviewed);
}

#[test]
fn csv_and_json_hold_the_view() {
    let work = workspace();
    let csv = work.ok(&["export", "--phrases"]).stdout;
    assert_eq!(csv, work.ok(&["sql", "--format", "csv", "SELECT * FROM phrases"]).stdout);
    let best = work.ok(&["export", "--phrases", "--format", "json", "--limit", "1"]).stdout;
    let best: Value = serde_json::from_str(&best).unwrap();
    assert_eq!((&best[0]["phrase"], &best[1]), (&json!("bigger then"), &Value::Null));
    assert_eq!(work.ok(&["export", "--phrases", "--min-fixes", "2"]).stdout.lines().count(), 2);
}

#[test]
fn a_format_that_cannot_hold_phrases_names_those_that_can() {
    let work = workspace();
    for format in ["codespell", "typos", "typos-words", "cspell", "vim", "typo-corpus"] {
        let run = work.run(&["export", "--phrases", "--format", format]);
        run.said(2, &["vale, lintian, harper, csv or json"]);
    }
    work.run(&["export", "--format", "harper"]).said(2, &["add --phrases"]);
}

#[test]
fn a_reviewed_phrase_never_becomes_a_checkers_syntax() {
    let work = workspace();
    work.ok(&["review", "accept", "a.* (b", "x||y"]);
    work.ok(&["review", "accept", "so so", "\"so\""]);
    for format in ["vale", "lintian", "harper"] {
        let run = work.ok(&["export", "--phrases", "--format", format]);
        run.said(0, &["left out 2 phrases", "exported 3 phrases"]);
    }
}
