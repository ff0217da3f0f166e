//! A database of each released format opens whole. The fixtures never change.

use crate::support::{Workspace, commit_mail, fix};
use std::collections::BTreeMap;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Each format's database in a workspace, with the rows that its views gave when it was written.
fn released() -> Vec<(Workspace, BTreeMap<String, Vec<String>>)> {
    let fresh = Workspace::new();
    fresh.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    let newest: u32 = fresh.rows("PRAGMA user_version")[0].parse().unwrap();
    assert!(newest >= 1);
    let open = |version| {
        let read = |kind| std::fs::read(format!("{FIXTURES}/format-{version}.{kind}")).unwrap();
        let workspace = Workspace::new();
        workspace.write("typomine.db", read("db"));
        (workspace, serde_json::from_slice(&read("json")).unwrap())
    };
    (1..newest).map(open).collect()
}

#[test]
fn every_view_keeps_its_columns_and_rows() {
    for (workspace, answers) in released() {
        workspace.ok(&["stats"]);
        for (query, rows) in answers {
            assert!(!rows.is_empty(), "{query}");
            let mut found = workspace.rows(&query);
            found.sort();
            assert_eq!(found, rows, "{query}");
        }
    }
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
