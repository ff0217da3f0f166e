//! The record of runs, and the ways to question it.

use crate::support::{Workspace, commit_mail, fix, typo_mails};
use serde_json::{Value, json};
use std::fs;

const RUNS: &str = "SELECT command, outcome, sources, sources_failed, new_items, removed_items,
                           entries_added, entries_removed FROM runs ORDER BY id";

/// The rows of a query, with paths relative to the workspace.
fn rows(work: &Workspace, query: &str) -> Vec<String> {
    let folder = format!("{}/", work.path("").canonicalize().unwrap().display());
    work.rows(query).iter().map(|row| row.replace(&folder, "")).collect()
}

/// Some columns of a query of the library.
fn answer(work: &Workspace, name: &str, columns: &str) -> Vec<String> {
    let sql = work.ok(&["sql", "--show", name]).stdout;
    rows(work, &format!("SELECT {columns} FROM ({})", sql.trim_end().trim_end_matches(';')))
}

/// Two nights. By the second, one source grew, one shrank, one was emptied and one is missing.
fn two_nights() -> (Workspace, Value) {
    const INGEST: [&str; 7] = ["ingest", "--json", "grew", "same", "shrank", "emptied", "missing"];
    let work = Workspace::new();
    for (name, revision) in INGEST[2..].iter().zip([3, 9, 15, 21, 27]) {
        work.write(name, typo_mails([revision, revision + 3]).concat());
    }
    work.ok(&INGEST);
    work.write("grew", work.read("grew") + &typo_mails([100]).concat());
    work.write("shrank", typo_mails([15]).concat());
    work.write("emptied", "");
    fs::remove_file(work.path("missing")).unwrap();
    let summary = serde_json::from_str(&work.run(&INGEST).said(1, &[]).stdout).unwrap();
    (work, summary)
}

#[test]
fn a_run_records_each_of_its_sources_and_entries() {
    let (work, _) = two_nights();
    assert_eq!(work.rows(RUNS), ["ingest|ok|5|0|10|0|1|0", "ingest|failed|5|2|1|0|1|0"]);
    let sources = "SELECT location, status, new_items, error IS NOT NULL FROM run_sources
                   WHERE run_id = 2 ORDER BY 1";
    let expected =
        "emptied|failed|0|1 grew|read|1|0 missing|failed|0|1 same|unchanged|0|0 shrank|shrunk|0|0";
    assert_eq!(rows(&work, sources).join(" "), expected);
    let entries = ["1|recieve|receive|added|word", "2|seperate|separate|added|word"];
    assert_eq!(work.rows("SELECT * FROM run_entries"), entries);
    let stamps = "SELECT DISTINCT version, started <= finished, started GLOB '20*T*Z' FROM runs";
    assert_eq!(work.rows(stamps), [concat!(env!("CARGO_PKG_VERSION"), "|1|1")]);
}

#[test]
fn json_gives_the_summary_also_when_a_source_failed() {
    let (_, summary) = two_nights();
    let keys =
        ["id", "outcome", "error", "entries_added", "entries_removed", "new_messages", "options"];
    let expected = json!([2, "failed", "2 sources could not be read", 1, 0, 1, {}]);
    assert_eq!(Value::from_iter(keys.map(|key| summary[key].clone())), expected);
    assert!(summary["failed"][1]["error"].as_str().unwrap().contains("No such file"));
    assert!(summary["shrunk"][0]["location"].as_str().unwrap().ends_with("shrank"));
    assert_eq!(summary["shrunk"][0]["lost_messages"], 1);
}

#[test]
fn the_library_says_what_is_new_what_fails_and_what_is_quiet() {
    let (work, _) = two_nights();
    assert_eq!(answer(&work, "new-entries", "misspelling, fixes"), ["seperate|1"]);
    let database = rusqlite::Connection::open(work.path("typomine.db")).unwrap();
    database.execute("UPDATE _run SET started = 86400 * id", []).unwrap();
    work.write("emptied", typo_mails([21, 24]).concat());
    work.run(&["ingest", "emptied", "missing", "same", "folder"]).said(1, &[]);
    database.execute("UPDATE _run SET started = 86400 * 9 WHERE id = 3", []).unwrap();
    let failing = || answer(&work, "failing-sources", "location, failing_since, failures");
    assert_eq!(failing(), ["missing|1970-01-03T00:00:00Z|2", "folder|1970-01-10T00:00:00Z|1"]);
    let quiet = answer(&work, "quiet-sources", "location, quiet_runs, quiet_days");
    assert_eq!(quiet, ["same|2|8", "emptied|1|8", "shrank|1|1"]);

    work.write("folder/list", typo_mails([2]).concat());
    work.ok(&["ingest", "folder"]);
    work.ok(&["forget", "missing"]);
    assert_eq!(failing(), [""; 0]);
}

#[test]
fn a_source_that_only_ever_failed_can_be_forgotten() {
    let work = Workspace::new();
    work.write("good", typo_mails([1]).concat());
    work.write("notes", "This is no mail.\n");
    work.run(&["ingest", "good", "notes", "misspelt"]).said(1, &[]);
    work.run(&["forget", "misspelt"]).said(0, &["Forgot"]);
    assert_eq!(answer(&work, "failing-sources", "location"), ["notes"]);
    work.run(&["forget", "notes"]).said(0, &["Forgot"]);
    assert_eq!(answer(&work, "failing-sources", "location"), [""; 0]);
    for name in ["notes", "unheard-of", "unheard-of"] {
        work.run(&["forget", name]).said(1, &["it is not a source"]);
    }

    work.write("lists/a", typo_mails([2]).concat());
    work.run(&["ingest", "lists", "lists/b"]).said(1, &[]);
    work.run(&["forget", "lists"]).said(0, &["(2 sources)"]);
    assert_eq!(answer(&work, "failing-sources", "location"), [""; 0]);
}

#[test]
fn new_in_keeps_the_entries_that_a_run_added() {
    let (work, _) = two_nights();
    let new_in = |run: &str| work.ok(&["export", "--new-in", run]).stdout;
    assert_eq!([new_in("1"), new_in("last")], ["recieve->receive\n", "seperate->separate\n"]);
    work.ok(&["ingest", "same"]);
    assert_eq!(new_in("last"), "");
    work.run(&["export", "--new-in", "9"]).said(1, &["there is no run 9"]);
    work.run(&["export", "--new-in", "yesterday"]).said(2, &["`last`"]);
}

#[test]
fn mine_forget_and_a_revert_are_recorded_and_learn_is_not() {
    let work = Workspace::new();
    work.write("a", typo_mails(1..=2).concat());
    let undone = fix("file1.c", "separate", "seperate");
    work.write("b", commit_mail("tools", 9, "2020-02-04", "Revert r1", &undone));
    work.write("taken", "");
    work.ok(&["mine", "a", "--since", "2019", "--until", "2020-06", "--keyword", "x"]);
    work.ok(&["ingest", "b"]);
    work.ok(&["learn"]);
    work.ok(&["forget", "a"]);
    work.run(&["mine", "b", "--out", "taken"]).said(1, &["taken"]);
    let expected = [
        "mine|ok|1|0|2|0|2|0",
        "ingest|ok|1|0|1|0|0|1",
        "forget|ok|1|0|0|2|0|1",
        "mine|failed|1|0|0|0|0|0",
    ];
    assert_eq!(work.rows(RUNS), expected);
    let options = r#"{"since":"2019-01-01","until":"2020-06-30","keyword":["x"]}"#;
    assert_eq!(work.rows("SELECT options FROM runs WHERE id = 1"), [options]);
}

#[test]
fn merge_keeps_the_runs_of_its_shards_once_and_is_itself_the_last() {
    let (shard, _) = two_nights();
    let work = Workspace::new();
    let path = shard.path("typomine.db");
    work.ingest(&typo_mails([2]));
    work.ok(&["merge", path.to_str().unwrap()]);
    assert_eq!(work.ok(&["export", "--new-in", "last"]).stdout.lines().count(), 2);
    shard.ok(&["ingest", "same"]);
    work.run(&["merge", path.to_str().unwrap(), "absent.db"]).said(1, &[]);
    let own = "SELECT command, outcome, sources, new_items, id = (SELECT max(id) FROM runs)
               FROM runs WHERE shard IS NULL ORDER BY id";
    assert_eq!(work.rows(own), ["ingest|ok|1|1|0", "merge|ok|1|11|0", "merge|failed|2|0|1"]);
    assert_eq!(work.rows(&RUNS.replace("ORDER", "WHERE shard NOT NULL ORDER")), shard.rows(RUNS));
    let sources = "SELECT location, status, s.new_items FROM run_sources s JOIN runs ON id = run_id
                   WHERE command = 'ingest' AND location NOT LIKE '%.mbox' ORDER BY id, 1";
    assert_eq!(work.rows(sources), shard.rows(sources));
}

#[test]
fn a_rerun_with_nothing_new_stores_one_row_and_changes_no_result() {
    let work = Workspace::new();
    for revision in 1..=20 {
        work.write(format!("lists/{revision}"), typo_mails([revision]).concat());
    }
    work.ok(&["ingest", "lists"]);
    let stored = || ["_run", "_roster", "_run_source", "_run_entry"].map(|table| work.count(table));
    let outputs = || ["export", "report", "stats"].map(|command| work.ok(&[command]).stdout);
    let before = outputs();
    assert_eq!(stored(), [1, 20, 20, 3]);
    work.ok(&["ingest", "lists"]);
    assert_eq!(stored(), [2, 20, 20, 3]);
    assert_eq!(work.count("run_sources WHERE run_id = 2 AND status = 'unchanged'"), 20);
    assert!(outputs() == before);
}

#[test]
#[cfg(unix)]
fn the_nightly_recipe_of_the_manual_reports_what_is_new_and_what_failed() {
    let (_, page) = include_str!("../../docs/reruns.md").split_once("# Nightly runs").unwrap();
    let script = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let work = Workspace::new();
    work.write("list", typo_mails([1]).concat());
    work.write("sources.txt", "list\nabsent\n");
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_typomine")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script])
        .current_dir(work.path(""))
        .env("PATH", path)
        .env_remove("TYPOMINE_DB");
    let run = crate::support::Run::from(shell.output().unwrap());
    let report = &run.said(1, &[]).stdout;
    assert!(report.contains("seperate") && report.contains("No such file"), "{report}");
}
