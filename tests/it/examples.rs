//! `export --format examples`, and the confidence of each edit.

use crate::support::{Workspace, commit_mail, diff};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// One announced commit for each old and new line, in a file of its own.
fn mails(first_revision: u32, lines: &[(&str, &str)]) -> Vec<String> {
    let mail = |(revision, (old, new)): (u32, &(&str, &str))| {
        let patch = diff(&format!("file{revision}.c"), old, new);
        commit_mail("kiln", revision, "2020-02-03", &format!("Fix typo {revision}"), &patch)
    };
    (first_revision..).zip(lines).map(mail).collect()
}

fn fixed(lines: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.ingest(&mails(1, lines));
    workspace
}

fn examples(workspace: &Workspace, options: &[&str]) -> Vec<Value> {
    let lines = workspace.ok(&[&["export", "--format", "examples"], options].concat()).stdout;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(examples: &[Value], key: &str) -> Vec<String> {
    examples.iter().map(|example| example[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_edit_of_a_line_is_applied_alone_and_located_in_characters() {
    let workspace =
        fixed(&[("// Café: Recieve the full lenght.", "// Café: Receive the full length.")]);
    let mut found = examples(&workspace, &[]);
    assert_eq!(found[1]["after"], "// Café: Recieve the full length.");
    let first = found[0].as_object_mut().unwrap();
    assert!(first["confidence"].as_f64().unwrap() > 0.9);
    assert!(["train", "test"].contains(&first["split"].as_str().unwrap()));
    first.retain(|key, _| key != "confidence" && key != "split");
    let expected = json!({
        "before": "// Café: Recieve the full lenght.", "after": "// Café: Receive the full lenght.",
        "start": 9, "end": 16, "old_word": "Recieve", "new_word": "Receive",
        "class": "misspelling", "context": "comment", "project": "kiln", "commit": "r1",
        "path": "file1.c", "date": "2020-02-03T10:00:00Z",
        "corrected": "// Café: Receive the full length.",
        "new_line": "// Café: Receive the full length.", "lines_above": [""], "lines_below": [""],
        "repository": null, "url": null, "list": null, "message_id": "kiln.1@example.org",
    });
    assert_eq!(found[0], expected);
}

#[test]
fn an_inserted_or_dropped_word_brings_or_takes_its_space() {
    let lines = [
        ("// Now we wait for lock to open.", "// Now we wait for the lock to open."),
        ("// Then we must call \"close\" hook.", "// Then we must call the \"close\" hook."),
        ("// Take the lock and hold, then go.", "// Take the lock and hold it, then go."),
        ("// This is what we are waiting", "// This is what we are waiting for"),
        ("// Close the the file at once.", "// Close the file at once."),
        ("// That is all there is to it it.", "// That is all there is to it."),
    ];
    let found = examples(&fixed(&lines), &[]);
    assert_eq!(column(&found, "after"), lines.map(|(_, new)| new));
    let span = |example: &Value| {
        json!([example["start"], example["end"], example["old_word"], example["new_word"]])
    };
    assert_eq!(span(&found[0]), json!([19, 19, "", "the"]));
    assert_eq!(span(&found[4]), json!([13, 16, "the", ""]));
}

#[test]
fn an_edit_that_was_made_many_times_is_one_example() {
    let line = ("// We recieve a whole packet.", "// We receive a whole packet.");
    let workspace = fixed(&[line; 5]);
    assert_eq!(workspace.count("typos"), 5);
    assert_eq!(column(&examples(&workspace, &[]), "commit"), ["r1"]);
}

#[test]
fn each_edit_of_a_pair_has_the_confidence_of_its_own_place() {
    let workspace = fixed(&[
        ("// It opens an socket for us.", "// It opens a socket for us."),
        ("// It needs an buffer of its own.", "// It needs a buffer of its own."),
        ("// It starts an SSL session for us.", "// It starts a SSL session for us."),
        ("// It waits for an hour at most.", "// It waits for a hour at most."),
        ("// It is read form the file.", "// It is read from the file."),
        ("// Bytes form one stream arrive here.", "// Bytes from two peers arrive here."),
    ]);
    let sure = examples(&workspace, &["--min-confidence", "0.8"]);
    assert_eq!(column(&sure, "commit"), ["r1", "r2", "r5"]);
    let wrong =
        "edits WHERE (new_line LIKE '%SSL%' OR new_line LIKE '%hour%') AND confidence < 0.1";
    assert_eq!(workspace.count(wrong), 2);
}

#[test]
fn a_change_of_style_or_a_part_of_a_rewording_is_no_confident_example() {
    let workspace = fixed(&[
        ("// Return the length of the list.", "// Returns the length of the list."),
        ("// It is the queueing of the jobs.", "// It is the queuing of the jobs."),
        ("// Send a mail to all of the users.", "// Send a email to all of the users."),
        ("// We must create a file for the app.", "// We must create an empty file for the app."),
        ("// The list return its length to us.", "// The list returns its length to us."),
    ]);
    assert_eq!(column(&examples(&workspace, &["--min-confidence", "0.8"]), "commit"), ["r5"]);
}

#[test]
fn each_edit_of_a_pair_has_the_confidence_of_its_own_change() {
    let workspace = Workspace::new();
    let patch =
        |path| diff(path, "// Keep the bufer for the run.", "// Keep the buffer for the run.");
    let announced = commit_mail("kiln", 1, "2020-02-03", "Fix a typo", &patch("a.c"));
    let silent =
        commit_mail("kiln", 2, "2021-02-03", "Tidy", &patch("b.c").replace("// Keep the", "x = "));
    workspace.write("list.mbox", announced + &silent);
    workspace.ok(&["ingest", "--all-commits", "list.mbox"]);
    let by_confidence =
        "SELECT group_concat(path) FROM edits GROUP BY confidence ORDER BY confidence";
    assert_eq!(workspace.rows(by_confidence), ["b.c", "a.c"]);
}

#[test]
fn a_fix_that_wrote_another_misspelling_is_no_confident_example() {
    let workspace = fixed(&[
        ("// The data is trasnfered at once.", "// The data is transfered at once."),
        ("// The file is transfered by mail.", "// The file is transferred by mail."),
    ]);
    assert_eq!(column(&examples(&workspace, &["--min-confidence", "0.5"]), "commit"), ["r2"]);
}

#[test]
fn a_short_word_is_an_example_in_a_sentence_but_not_as_a_renamed_variable() {
    let workspace = fixed(&[
        ("// Read the rest fo the file first.", "// Read the rest of the file first."),
        ("total = qn.exp(value);", "total = qm.exp(value);"),
        ("mask = shuffle_zq(first, second);", "mask = shuffle_zw(first, second);"),
    ]);
    assert_eq!(workspace.count("edits WHERE class = 'misspelling'"), 3);
    assert_eq!(column(&examples(&workspace, &[]), "old_word"), ["fo"]);
}

#[test]
fn classes_reviews_and_limits_select_the_edits() {
    let workspace = fixed(&[
        ("// We recieve a whole packet.", "// We receive a whole packet."),
        ("// It is read form the file.", "// It is read from the file."),
        ("// The loop run twice a day.", "// The loop runs twice a day."),
        ("// We pick a colour for it.", "// We pick a color for it."),
    ]);
    let classes = |options: &[&str]| column(&examples(&workspace, options), "class");
    assert_eq!(classes(&[]), ["misspelling", "real-word", "grammar"]);
    assert_eq!(classes(&["--class", "variant", "--class", "grammar"]), ["grammar", "variant"]);
    assert_eq!(classes(&["--limit", "1"]), ["misspelling"]);
    assert_eq!(classes(&["--since", "2021"]), [""; 0]);
    workspace.ok(&["review", "reject", "form", "from"]);
    assert_eq!(classes(&[]), ["misspelling", "grammar"]);
    for option in
        [["--for", "."], ["--new-to", "typos"], ["--new-in", "last"], ["--evidence", "a.md"]]
    {
        let run = workspace.run(&[&["export", "--format", "examples"], &option[..]].concat());
        run.said(2, &[option[0], "examples"]);
    }
}

#[test]
fn the_split_holds_out_a_tenth_of_the_lines_and_stays_as_the_database_grows() {
    let words = ["red", "blue", "long", "short", "last", "first", "open", "main", "next", "empty"];
    let lines: Vec<(String, String)> = (0..400)
        .map(|n| {
            let [a, b, c] = [n % 10, n / 10 % 10, n / 100].map(|digit| words[digit]);
            let line = |typos| format!("// The {a} {b} {c} peers {typos}.");
            (line("recieve its lenght"), line("receive its length"))
        })
        .collect();
    let lines: Vec<(&str, &str)> = lines.iter().map(|(old, new)| (&**old, &**new)).collect();
    let workspace = fixed(&lines[200..]);
    let splits = || {
        let found = examples(&workspace, &[]);
        let mut splits = BTreeMap::new();
        for (before, split) in column(&found, "before").into_iter().zip(column(&found, "split")) {
            assert_eq!(*splits.entry(before).or_insert(split.clone()), split);
        }
        splits
    };
    let early = splits();
    workspace.write("more.mbox", mails(1000, &lines[..200]).concat());
    workspace.ok(&["ingest", "more.mbox"]);
    let late = splits();
    assert_eq!((early.len(), late.len()), (200, 400));
    assert!(early.iter().all(|(before, split)| late[before] == *split));
    assert!((25..=55).contains(&late.values().filter(|split| *split == "test").count()));
}

#[test]
fn edits_typos_and_origins_join_one_to_one() {
    let workspace = fixed(&[("// We recieve and recieve it.", "// We receive and receive it.")]);
    let joined = "typos JOIN origins USING (edit_id) JOIN edits USING (edit_id)";
    assert_eq!([workspace.count("typos"), workspace.count(joined)], [2, 2]);
}

#[test]
fn an_example_has_its_neighbours_and_its_line_with_every_correction() {
    let workspace = Workspace::new();
    let patch = "--- a.c\n+++ a.c\n@@ -7,4 +7,4 @@\n int a;\n\
                 -// We recieve the the lenght of\n-// a new packet.\n\
                 +// We receive the\n+// length of a new packet.\n int b;\n";
    workspace.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Fix typos", patch)]);
    let found = examples(&workspace, &["--class", "misspelling"]);
    assert_eq!(column(&found, "corrected"), ["// We receive the length of"; 2]);
    assert_eq!(column(&found, "new_line"), ["// We receive the", "// length of a new packet."]);
    assert_eq!(found[1]["lines_above"], json!(["int a;"]));
    assert_eq!(found[1]["lines_below"], json!(["// a new packet.", "int b;"]));
}

#[test]
fn addresses_are_masked_and_the_edit_keeps_its_place() {
    let workspace = Workspace::new();
    let line = |word| format!("// Ask dév.one@example.org for the {word}, or <bo at example.org>.");
    let patch = diff("a.c", &line("lenght"), &line("length"));
    let patch = patch.replace("@@\n \n", "@@\n // By cy@example.org\n");
    workspace.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Fix a typo", &patch)]);
    let mut found = examples(&workspace, &[]).remove(0);
    assert_eq!(found["before"], "// Ask [address] for the lenght, or <[address]>.");
    assert_eq!((&found["start"], &found["end"]), (&json!(25), &json!(31)));
    assert_eq!(found["lines_above"], json!(["// By [address]"]));
    found["message_id"].take();
    assert!(!found.to_string().contains("example.org"), "{found}");
}

/// Sixty changes in five projects, each of which fixes two lines.
fn projects() -> Workspace {
    let words = ["red", "blue", "long", "short", "last", "first", "open", "main", "next", "empty"];
    let mail = |revision: usize| {
        let [a, b] = [revision % 10, revision / 10].map(|digit| words[digit]);
        let lines = |mark: char, typos: [&str; 2]| {
            typos.map(|word| format!("{mark}// The {a} {b} peers {word} it.\n")).concat()
        };
        let patch = format!(
            "--- f{revision}.c\n+++ f{revision}.c\n@@ -7,2 +7,2 @@\n{}{}",
            lines('-', ["recieve", "seperate"]),
            lines('+', ["receive", "separate"])
        );
        let project = format!("kiln{}", revision % 5);
        let log = format!("Fix typo {revision}");
        commit_mail(&project, revision as u32, "2020-02-03", &log, &patch)
    };
    let workspace = Workspace::new();
    workspace.ingest(&(1..=60).map(mail).collect::<Vec<_>>());
    workspace
}

#[test]
fn a_split_keeps_the_examples_of_a_change_or_a_project_together() {
    let workspace = projects();
    let shared = |split_by: &str, key: &str| {
        let found = examples(&workspace, &["--split-by", split_by]);
        let rows = Vec::from_iter(column(&found, key).into_iter().zip(column(&found, "split")));
        let tested = Vec::from_iter(rows.iter().filter(|(_, split)| split == "test"));
        assert!(!tested.is_empty() && tested.len() < rows.len() / 3, "{}", tested.len());
        tested.iter().filter(|(name, _)| rows.contains(&(name.clone(), "train".into()))).count()
    };
    assert!(shared("line", "commit") > 0 && shared("change", "project") > 0);
    assert_eq!([shared("change", "commit"), shared("project", "project")], [0, 0]);
}

#[test]
fn the_card_has_the_sources_the_counts_and_the_licence() {
    let workspace = projects();
    examples(
        &workspace,
        &["--split-by", "project", "--min-confidence", "0.5", "--card", "card.md"],
    );
    let card = workspace.read("card.md");
    for text in [
        "120 examples from 60 changes in 5 projects, dated 2020-02-03 to 2020-02-03",
        "| `misspelling` | 96 | 24 |",
        "| `kiln3` | ",
        "The split is by project",
        "have a confidence of at least 0.5",
        "keeps the licence",
        "## Limits",
    ] {
        assert!(card.contains(text), "{text} is not in {card}");
    }
    workspace.run(&["export", "--card", "card.md"]).said(2, &["add --format examples"]);
    let to_one_file = ["export", "-f", "examples", "-o", "a.md", "--card", "./a.md"];
    workspace.run(&to_one_file).said(1, &["--card needs a file of its own"]);
}
