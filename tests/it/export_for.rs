//! `export --for TREE`.

use crate::planted::{GUIDE, PLANTED, plant};
use crate::repository::Repository;
use crate::support::{Workspace, commit_mail, fix};
use serde_json::{Value, json};

const PREDICTED: &str = "acknowledgemnet->acknowledgement\nconnectiion->connection\n\
                         recieve->receive\nschedluer->scheduler\n";

fn project() -> Workspace {
    let work = Workspace::new();
    plant(&work, "tree");
    work
}

/// `recieve` is in the tree, and `lenght` is not.
fn project_with_history() -> Workspace {
    let work = project();
    work.ingest(&[
        commit_mail("kiln", 1, "2020-02-03", "Fix a typo", &fix("a.c", "recieve", "receive")),
        commit_mail("lld", 2, "2020-02-04", "Typo", &fix("b.c", "lenght", "length")),
        commit_mail("lld", 3, "2020-02-05", "Spelling", &fix("c.c", "owner", "owned")),
    ]);
    work
}

fn export(work: &Workspace, options: &str) -> String {
    let arguments = ["export", "--for", "tree"].into_iter().chain(options.split_whitespace());
    work.ok(&arguments.collect::<Vec<_>>()).stdout
}

fn words(work: &Workspace, options: &str) -> Vec<String> {
    export(work, options).lines().map(|line| line.split_once("->").unwrap().0.into()).collect()
}

#[test]
fn it_needs_no_database_and_makes_none() {
    let work = project();
    let run = work.ok(&["export", "--for", "tree"]);
    assert_eq!(run.said(0, &["exported 4 misspellings (4 predicted)"]).stdout, PREDICTED);
    assert_eq!(work.files(), ["cache", "tree"]);
}

#[test]
fn predictions_are_in_every_dictionary_format() {
    let work = project();
    for format in ["typos", "typos-words", "cspell", "vale", "lintian", "vim", "csv", "json"] {
        let text = export(&work, &format!("-f {format}"));
        for (wrong, right) in PLANTED {
            let after =
                text.split_once(wrong).map(|(_, after)| after.lines().take(2).collect::<String>());
            assert!(after.is_some_and(|after| after.contains(right)), "{format}: {text}");
        }
    }
}

#[test]
fn data_and_evidence_tell_a_prediction_from_a_fix() {
    let work = project_with_history();
    let rows: Value = serde_json::from_str(&export(&work, "-f json --evidence pr.md")).unwrap();
    let predicted = &rows[1];
    let learned = &rows[2];
    assert_eq!((&predicted["predicted"], &predicted["fixes"]), (&json!(1), &json!(0)));
    assert_eq!((&learned["predicted"], &learned["fixes"]), (&json!(0), &json!(1)));
    assert_eq!(predicted["places"], json!([{ "path": "docs/guide.md", "line": 5 }]));
    let probability = &predicted["probability"];
    assert!((0.5..1.0).contains(&probability.as_f64().unwrap()));

    let table = export(&work, "-f csv");
    assert!(table.contains(",automatic,alternatives,predicted,probability,places\n"), "{table}");
    let row =
        format!("connectiion,connection,0,0,{probability},,,1,,1,{probability},docs/guide.md:5\n");
    assert!(table.contains(&row), "{table}");

    let evidence = work.read("pr.md");
    let row = format!("| predicted; 1 fix in the corpus | {probability} | `docs/guide.md:5` |\n");
    assert!(evidence.contains(&row), "{evidence}");
    assert_eq!(evidence.matches("| learned |").count(), 1, "{evidence}");
    assert_eq!(export(&work, "-f typo-corpus").lines().count(), 1);
    assert_eq!(work.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
}

#[test]
fn every_selection_applies() {
    let work = project_with_history();
    assert_eq!(export(&work, ""), PREDICTED);
    for options in ["--min-fixes 1", "--min-projects 1", "--limit 1"] {
        assert_eq!(words(&work, options), ["recieve"], "{options}");
    }
    for options in ["--project lld", "--since 2020-02-04"] {
        assert_eq!(words(&work, options), ["acknowledgemnet", "connectiion", "schedluer"]);
    }
    work.write("valid.txt", "Connectiion\n");
    work.write("theirs.txt", "schedluer->scheduler\n");
    let others = "--exclude-words valid.txt --new-to theirs.txt";
    assert_eq!(words(&work, others), ["acknowledgemnet", "recieve"]);
    assert_eq!(export(&work, "--class real-word"), "owner->owned,\n");

    work.ok(&["review", "accept", "connectiion", "connection"]);
    work.ok(&["review", "reject", "schedluer"]);
    assert!(words(&work, "--min-confidence 1").contains(&"connectiion".to_owned()));
    assert!(!words(&work, "--min-confidence 1").contains(&"acknowledgemnet".to_owned()));
    assert_eq!(words(&work, ""), ["acknowledgemnet", "connectiion", "recieve"]);
}

#[test]
fn an_export_saved_in_the_tree_does_not_feed_the_next() {
    let work = project();
    for format in "codespell typos typos-words cspell vale lintian vim csv json".split(' ') {
        export(&work, &format!("-f {format} -o tree/{format} --evidence tree/evidence.md"));
    }
    work.write("tree/docs/guide.md", GUIDE.replace("connectiion", "connection"));
    let rows: Value = serde_json::from_str(&export(&work, "-f json")).unwrap();
    let places = rows.as_array().unwrap().iter().map(|row| row["places"].as_array().unwrap().len());
    assert_eq!(places.collect::<Vec<_>>(), [1, 1, 1], "{rows}");
}

#[test]
fn an_empty_tree_gives_a_valid_file_and_a_missing_one_an_error() {
    let work = Workspace::new();
    work.run(&["export", "--for", "tree"]).said(1, &["cannot read the tree tree"]);
    std::fs::create_dir(work.path("tree")).unwrap();
    assert_eq!((&*export(&work, ""), &*export(&work, "-f json")), ("", "[]\n"));
    assert!(export(&work, "-f csv").ends_with(",places\n"));
}

#[test]
fn show_explains_a_prediction_or_why_there_is_none() {
    let work = project();
    let shown = |word| work.ok(&["show", word, "--for", "tree"]).stdout;
    let predicted = shown("connectiion");
    for text in [
        "connectiion -> connection",
        "how well the correction explains the word",
        "docs/guide.md:5",
    ] {
        assert!(predicted.contains(text), "{predicted}");
    }
    assert!(shown("the").contains("Not predicted in the tree: it is a valid word or term."));
    assert!(shown("lenght").contains("Not predicted in the tree: the word does not occur there."));
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    work.ok(&["review", "reject", "connectiion"]);
    assert!(shown("connectiion").contains("Not predicted in the tree: a review rejected it"));
}

#[test]
fn rejecting_one_correction_leaves_the_word_and_accepting_keeps_any_word() {
    let work = project();
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    work.ok(&["review", "reject", "connectiion", "collection"]);
    assert_eq!(export(&work, ""), PREDICTED);
    work.ok(&["review", "reject", "connectiion", "connection"]);
    work.write("tree/mail.md", "Send an e-mial.\n");
    work.ok(&["review", "accept", "e-mial", "e-mail"]);
    let exported = export(&work, "");
    let farther = exported.lines().find(|line| line.starts_with("connectiion->")).unwrap();
    assert!(farther.ends_with(',') && !farther.contains("connection,"), "{farther}");
    let expected =
        PREDICTED.replace("connectiion->connection", &format!("{farther}\ne-mial->e-mail,"));
    assert_eq!(exported, expected);
}

#[test]
fn an_ignore_file_above_the_project_hides_nothing() {
    let work = project();
    work.write(".gitignore", "*\n");
    assert_eq!(export(&work, ""), PREDICTED);
    Repository::new(&work, "tree");
    assert_eq!(export(&work, ""), PREDICTED);
}

#[test]
fn a_bare_repository_gives_what_its_checkout_gives() {
    let work = project();
    let repository = Repository::new(&work, "tree");
    repository.commit("Start");
    repository.clone_as("bare.git", &["--bare"]);
    assert_eq!(
        work.ok(&["export", "--for", "bare.git", "-f", "csv"]).stdout,
        export(&work, "-f csv")
    );
    assert_eq!(export(&work, ""), PREDICTED);
}

#[test]
fn an_entry_is_automatic_only_if_every_place_that_its_checker_touches_may_be_rewritten() {
    let large = format!("{}recieve\n", "1 2 3\n".repeat(500_000));
    // Each row ends with whether codespell and typos may still rewrite the word.
    for (path, text, expected) in [
        ("src/a.c", "int recieve;\n", [false, false]),
        ("src/a.c", "int recieveAll;\n", [true, false]),
        ("docs/recieve.md", "Nothing.\n", [true, false]),
        ("docs/a.md", "They will recieve it. <!-- typomine:ignore -->\n", [false, false]),
        ("po/de.po", "msgid \"recieve\"\nmsgstr \"empfangen\"\n", [false, false]),
        ("vendor/a.md", "They will recieve the answer.\n", [false, false]),
        ("data.txt", &large, [false, false]),
        ("out/a.py", "recieve = 1\n", [false, true]),
        ("out/.cache/a.py", "recieve = 1\n", [true, true]),
        ("module/a.py", "recieve = 1\n", [false, false]),
    ] {
        let work = project();
        Repository::new(&work, "tree").write(".gitignore", "out\n").write(path, text);
        Repository::new(&work, "tree/module");
        let entries = [("codespell", "recieve->receive\n"), ("typos", r#""recieve" = "receive""#)];
        let are_automatic = entries.map(|(format, automatic)| {
            let list = export(&work, &format!("-f {format}"));
            assert!(list.contains("recieve"), "{path}: {list}");
            list.contains(automatic)
        });
        assert_eq!(are_automatic, expected, "{path}: {text:.50}");
    }
}

#[test]
fn the_file_that_is_replaced_holds_no_entry_back() {
    let work = project();
    for _ in 0..2 {
        export(&work, "-o tree/list.txt");
        assert_eq!(work.read("tree/list.txt"), PREDICTED);
    }
}

#[test]
fn what_the_project_accepted_is_no_entry() {
    let work = project_with_history();
    work.write("tree/.codespellrc", "[codespell]\nignore-words-list = recieve,owner\n");
    work.write("tree/docs/.valid-words", "schedluer\n");
    assert_eq!(words(&work, ""), ["acknowledgemnet", "connectiion"]);
    assert_eq!(export(&work, "--class real-word"), "");
}
