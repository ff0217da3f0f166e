//! A database of each released format opens whole. The fixtures never change.

use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, fix};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// What later rules may judge otherwise. A rejected suspect's class follows its verdict.
const JUDGED: [&str; 5] = ["confidence", "verdict", "reason", "correction", "class"];

/// What later rules may judge otherwise of an entry, or of whatever else has these columns.
const WEIGHED: [&str; 3] = ["confidence", "automatic", "alternatives"];

/// Learning again by later rules finds the edits and pairs afresh, and gives them new keys.
const RENUMBERED: [&str; 2] = ["edit_id", "pair_id"];

/// Each format's database in a workspace, with the rows that its views gave when it was written.
fn released() -> Vec<(Workspace, BTreeMap<String, Vec<String>>)> {
    let fresh = Workspace::new();
    fresh.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    let newest: u32 = fresh.rows("PRAGMA user_version")[0].parse().unwrap();
    let open = |version| {
        let read = |kind| std::fs::read(format!("{FIXTURES}/format-{version}.{kind}")).unwrap();
        let workspace = Workspace::new();
        workspace.write("typomine.db", read("db"));
        (workspace, serde_json::from_slice(&read("json")).unwrap())
    };
    (1..=newest).map(open).collect()
}

#[test]
fn every_view_keeps_its_columns_and_rows() {
    for (workspace, answers) in released() {
        workspace.ok(&["stats"]);
        for (query, rows) in answers {
            assert!(!rows.is_empty(), "{query}");
            let (columns, view) = query["SELECT ".len()..].split_once(" FROM ").unwrap();
            let has_verdicts = ["pairs", "fixes", "edits"].contains(&view);
            let is_kept = |column: &str| {
                let is_renumbered =
                    RENUMBERED.contains(&column) || (view, column) == ("pairs", "id");
                let is_judged =
                    WEIGHED.contains(&column) || has_verdicts && JUDGED.contains(&column);
                !is_renumbered && !is_judged
            };
            let kept = |rows: &[String]| -> BTreeSet<String> {
                let cells = |row: &String| {
                    let named = row.split('|').zip(columns.split(", ").chain(repeat("")));
                    named
                        .filter(|(_, name)| is_kept(name))
                        .map(|(cell, _)| cell)
                        .collect::<Vec<_>>()
                        .join("|")
                };
                rows.iter().map(cells).collect()
            };
            let found = workspace.rows(&query);
            let lost = Vec::from_iter(kept(&rows).difference(&kept(&found)).cloned());
            assert_eq!(lost, [""; 0], "{query}");
            // A doubtful pair may have become an entry.
            assert!(
                found.len() == rows.len() || ["typos", "dictionary"].contains(&view),
                "{query}"
            );
        }
    }
}

/// The repository that `format-1-tree.db` was made from, by the release of that format.
fn kiln(workspace: &Workspace) -> Repository {
    let repository = Repository::new(workspace, "kiln");
    for file in 0..30 {
        repository.write(&format!("lib/{file}.c"), format!("int read_thermomter({file});\n"));
    }
    repository.fix("a.c", "regsiter", "register", "Fix a typo");
    repository.fix("b.c", "startswith", "starts with", "Fix a second typo");
    repository.fix("c.c", "thermomter", "thermometer", "Fix a third typo");
    repository.fix("d.c", "lenght", "length", "Fix a fourth typo");
    repository
}

#[test]
fn format_1_loses_its_unsafe_entries_and_gains_its_counts_at_the_next_ingest() {
    let workspace = Workspace::new();
    workspace.write("typomine.db", std::fs::read(format!("{FIXTURES}/format-1-tree.db")).unwrap());
    let path = kiln(&workspace).path.canonicalize().unwrap();
    let database = rusqlite::Connection::open(workspace.path("typomine.db")).unwrap();
    database.execute("UPDATE _source SET location = ?", [path.to_str()]).unwrap();
    drop(database);
    let safe = ["regsiter->register*1", "thermomter->thermometer*1"];
    assert_eq!(workspace.dictionary(), [safe[0], "startswith->starts with*1", safe[1]]);

    assert_eq!(workspace.ok(&["export"]).stdout, "regsiter->register\nthermomter->thermometer\n");
    workspace.ok(&["ingest", "kiln"]);
    assert_eq!(workspace.dictionary(), safe[..1]);
    assert_eq!(workspace.rows("SELECT misspelling, decision FROM reviews"), ["lenght|reject"]);
    assert_eq!(["sources", "changes", "fixes"].map(|view| workspace.count(view)), [1, 8, 4]);
}

#[test]
fn it_can_be_learned_again_added_to_and_merged() {
    for (workspace, _) in released() {
        let counts = || ["messages", "changes", "reviews"].map(|view| workspace.count(view));
        let [messages, changes, reviews] = counts();
        std::fs::copy(workspace.path("typomine.db"), workspace.path("old.db")).unwrap();
        workspace.ok(&["learn"]);
        let diff = fix("a.c", "regitser", "register");
        workspace.ingest(&[commit_mail("kiln", 1, "2025-02-03", "Fix a typo", &diff)]);
        workspace.ok(&["merge", "old.db"]);
        assert_eq!(counts(), [messages + 1, changes + 1, reviews]);
        for entry in ["regitser->register*1", "bufefr->buffer*1", "fo->of*0"] {
            assert!(workspace.dictionary().contains(&entry.to_owned()), "{entry}");
        }
    }
}
