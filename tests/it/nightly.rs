//! A job that runs with `--quiet --json` hears of every failure, and can retire a dead source.

use crate::support::{Run, Workspace, commit_mail, diff, gzip, typo_mails};
use serde_json::Value;
use std::fs;

const ERROR_PAGE: &str = "<!DOCTYPE html>\n<html><title>503 Service Unavailable</title></html>\n";

fn night(work: &Workspace, arguments: &[&str]) -> Run {
    work.run(&[&["--quiet", "ingest", "--json"], arguments].concat())
}

fn file_name(location: &str) -> String {
    location.rsplit(['/', '\\']).next().unwrap().to_owned()
}

fn failing(work: &Workspace) -> Vec<String> {
    let answer = work.ok(&["sql", "--name", "failing-sources", "--format", "json"]).stdout;
    let rows: Vec<Value> = serde_json::from_str(&answer).unwrap();
    rows.iter().map(|row| file_name(row["location"].as_str().unwrap())).collect()
}

/// Checks that exactly these files failed: on standard error, in the JSON and in the run's record.
#[track_caller]
fn assert_failed(work: &Workspace, run: &Run, names: &[&str]) {
    run.said(i32::from(!names.is_empty()), names);
    let summary: Value = serde_json::from_str(&run.stdout).unwrap();
    let failed = summary["failed"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(failed.map(|row| file_name(row["location"].as_str().unwrap()))),
        names
    );
    let recorded = work.rows(&format!(
        "SELECT location FROM run_sources WHERE run_id = {} AND status = 'failed'",
        summary["id"]
    ));
    assert_eq!(Vec::from_iter(recorded.iter().map(|location| file_name(location))), names);
}

fn archive() -> Workspace {
    let work = Workspace::new();
    work.write("lists/tools/2020-January.txt", typo_mails([1]).concat());
    work.write("lists/tools/2020-February.txt.gz", gzip(typo_mails([2]).concat()));
    work.write("lists/tools/index.html", ERROR_PAGE);
    work.write("lists/tools/README.txt", "The volumes of the list.\n");
    work.write("lists/empty.mbox", "");
    work.write("lists/notes/2020.txt", "A diary.\n");
    assert_failed(&work, &night(&work, &["lists"]), &[]);
    work
}

#[test]
fn a_new_volume_that_holds_no_mail_fails() {
    let work = archive();
    for (name, content) in [
        ("tools/2020-March.txt", ERROR_PAGE.as_bytes().to_vec()),
        ("tools/2020-April.txt.gz", gzip(ERROR_PAGE)),
        ("tools/2020q3.txt.gz", b"{\"error\": \"slow down\"}".to_vec()),
        ("tools/2020-May.txt", Vec::new()),
        ("tools/latest.txt", ERROR_PAGE.as_bytes().to_vec()),
        ("other/Week-of-Mon-20200203.txt", ERROR_PAGE.as_bytes().to_vec()),
        ("other/dev.mbox", b"Not Found\n".to_vec()),
    ] {
        let path = work.write(format!("lists/{name}"), content);
        assert_failed(&work, &night(&work, &["lists"]), &[&file_name(name)]);
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_volume_that_vanished_fails_until_it_is_back_and_one_that_moved_does_not() {
    let work = archive();
    let january = work.read("lists/tools/2020-January.txt");
    fs::remove_file(work.path("lists/tools/2020-January.txt")).unwrap();
    for _ in 0..2 {
        assert_failed(&work, &night(&work, &["lists"]), &["2020-January.txt"]);
    }
    assert_eq!((failing(&work), work.count("messages")), (vec!["2020-January.txt".to_owned()], 2));
    work.write("lists/tools/2020-January.txt", &january);
    assert_failed(&work, &night(&work, &["lists"]), &[]);
    assert_eq!(failing(&work), [""; 0]);

    fs::remove_file(work.path("lists/tools/2020-January.txt")).unwrap();
    work.write("lists/tools/2020-January.txt.gz", gzip(january));
    fs::rename(work.path("lists/tools/2020-February.txt.gz"), work.write("old/2020-02.gz", ""))
        .unwrap();
    assert_failed(&work, &night(&work, &["lists", "old"]), &[]);
}

#[test]
fn a_list_of_sources_that_cannot_be_read_is_a_failed_run_with_nothing_new() {
    let work = Workspace::new();
    work.write("list", typo_mails([1]).concat());
    let from_list = || night(&work, &["--from", "sources.txt"]);
    for spoiled in [None, Some("# Nothing yet\n")] {
        work.write("sources.txt", "list\n");
        assert_failed(&work, &from_list(), &[]);
        assert_eq!(failing(&work), [""; 0]);
        fs::remove_file(work.path("sources.txt")).unwrap();
        spoiled.map(|text| work.write("sources.txt", text));
        assert_failed(&work, &from_list(), &["sources.txt"]);
        assert_eq!(work.ok(&["export", "--new-in", "last"]).stdout, "");
        assert_eq!(failing(&work), ["sources.txt"]);
    }
}

#[test]
fn a_retired_source_keeps_its_fixes_and_fails_no_run_until_it_is_read_again() {
    let work = archive();
    let dictionary = work.dictionary();
    fs::rename(work.path("lists"), work.path("away")).unwrap();
    assert_failed(&work, &night(&work, &["lists", "typo"]), &["lists", "typo"]);
    work.run(&["retire", "lists", "typo", "unheard-of"])
        .said(1, &["Retired", "unheard-of: it is not"]);
    assert_eq!((failing(&work), work.count("sources WHERE retired")), (Vec::new(), 2));
    assert_failed(&work, &night(&work, &["lists", "typo"]), &[]);
    assert_eq!((failing(&work), work.dictionary()), (Vec::new(), dictionary));

    let merged = Workspace::new();
    merged.ok(&["merge", work.path("typomine.db").to_str().unwrap()]);
    assert_eq!(merged.count("sources WHERE retired"), 2);

    fs::remove_file(work.path("away/tools/2020-January.txt")).unwrap();
    fs::rename(work.path("away"), work.path("lists")).unwrap();
    assert_failed(&work, &night(&work, &["lists"]), &[]);
    assert_eq!(work.count("sources WHERE retired"), 1);
    fs::remove_dir_all(work.path("lists")).unwrap();
    assert_failed(&work, &night(&work, &["lists"]), &["lists"]);
}

#[test]
fn no_secret_of_a_mistyped_line_is_printed_or_stored() {
    let lines = [
        "\"https://dev:HUSH42@HOST/a",
        "'https://dev:HUSH42@HOST/a',",
        "* https://dev:HUSH42@HOST/a",
        "url = \"https://HOST/a?token=HUSH42\"",
        "git clone https://HUSH42@HOST/a.git",
        "curl -u dev:HUSH42 https://HOST/a",
        "https:/dev:HUSH42@HOST/a",
        "https//dev:HUSH42@HOST/a",
        "https:\\\\dev:HUSH42@HOST\\a",
        "dev:HUSH42@HOST/a",
        "HUSH42HUSH42HUSH42HUSH42@HOST/a",
        "HOST/a?key=HUSH42",
        "https://https://dev:HUSH42@HOST/a",
        "https://dev:HUSH42/x@HOST/a",
        "https://dev:12/HUSH42@HOST/a",
        "https://dev:HUSH42#x@HOST/a",
        "https://dev:HUSH42HOST/a",
        "https://HOST/a&token=HUSH42",
        "https://HOST/a?page=1?token=HUSH42",
        "https://HOST/a dev HUSH42",
        "https://HOST/a https://dev:HUSH42@HOST/b",
        "https://HOST/a,https://dev:HUSH42@HOST/b",
        "\"https://dev:my HUSH42@HOST/a",
        "git@HOST:a.git HUSH42",
        "https://HOST/a%3Ftoken=HUSH42",
        "https://HOST/a/password=HUSH42",
        "API_KEY=HUSH42",
    ];
    let work = Workspace::new();
    // None of these lines is a URL that is asked for, and the host's name never resolves.
    work.write("sources.txt", lines.join("\n").replace("HOST", "lists.invalid"));
    let run = night(&work, &["--from", "sources.txt"]);
    run.said(1, &["https://lists.invalid/a: ", "not a valid URL"]);
    assert_eq!(work.count("run_sources WHERE error LIKE '%not a valid URL%'"), lines.len() as u64);
    let stored = String::from_utf8_lossy(&fs::read(work.path("typomine.db")).unwrap()).into_owned();
    let printed = (run.stderr + &run.stdout).to_uppercase();
    assert!(!printed.contains("HUSH42"), "{printed}");
    assert!(!stored.to_uppercase().contains("HUSH42"));
}

#[test]
fn a_run_records_its_phrases_beside_its_words() {
    let work = Workspace::new();
    work.ingest(&typo_mails([1]));
    let diff = diff("a.c", "// It is bigger then a page.", "// It is bigger than a page.");
    work.write("more", commit_mail("kiln", 7, "2020-02-03", "Fix a typo", &diff));
    let summary: Value = serde_json::from_str(&night(&work, &["more"]).stdout).unwrap();
    assert_eq!([&summary["phrases_added"], &summary["entries_added"]], [1, 0]);
    assert!(work.ok(&["sql", "--name", "new-entries"]).stdout.contains("bigger then"));
    let new_in =
        |run| work.ok(&["export", "--phrases", "--new-in", run]).stdout.contains("bigger then");
    assert_eq!(["1", "last"].map(new_in), [false, true]);
    work.ok(&["forget", "more"]);
    let phrases = "SELECT run_id, misspelling, change FROM run_entries WHERE kind = 'phrase'";
    assert_eq!(work.rows(phrases), ["2|bigger then|added", "3|bigger then|removed"]);
}
