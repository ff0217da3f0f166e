//! `export --extended`: what the fixes of a database imply.

use crate::support::{Workspace, commit_mail, diff, fix};
use serde_json::Value;

/// `achieve` is misspelled in one way, and `configuration` in six. One log has a typo that no
/// change fixed.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let slips = "confguration configration configuartion configuraton cofiguration configuratoin";
    let slips = slips.split(' ').map(|wrong| (wrong, "configuration"));
    let pairs = [("acheive", "achieve"); 3].into_iter().chain(slips);
    let mail = |(revision, (wrong, right))| {
        let patch = fix(&format!("file{revision}.c"), wrong, right);
        commit_mail("kiln", revision, "2020-02-03", &format!("Fix typo {revision}"), &patch)
    };
    let mut mails: Vec<String> = (1..).zip(pairs).map(mail).collect();
    let patch = diff("a.c", "int a = 1;", "int a = 2;");
    mails.push(commit_mail("kiln", 50, "2020-02-04", "Set the enviromnent up first", &patch));
    work.ingest(&mails);
    work
}

fn export(work: &Workspace, options: &str) -> String {
    work.ok(&Vec::from_iter(["export"].into_iter().chain(options.split_whitespace()))).stdout
}

fn rows(work: &Workspace, options: &str) -> Vec<Value> {
    serde_json::from_str(&export(work, &format!("--extended --format json {options}"))).unwrap()
}

fn has(list: &str, word: &str) -> bool {
    list.lines().any(|line| line.starts_with(&format!("{word}->")))
}

#[test]
fn each_source_adds_entries_that_say_where_they_come_from() {
    let work = workspace();
    let rows = rows(&work, "");
    let origin = |word: &str| {
        let row = rows.iter().find(|row| row["misspelling"] == word).expect(word);
        let keys = ["correction", "fixes", "predicted", "source", "based_on", "support"];
        keys.map(|key| row[key].to_string().replace('"', "")).join(" ")
    };
    assert_eq!(origin("acheive"), "achieve 3 0 fixed null null");
    assert_eq!(origin("acheiving"), "achieving 0 1 form acheive 3");
    assert_eq!(origin("enviromnent"), "environment 0 1 written environment 1");
    assert_eq!(origin("configuation"), "configuration 0 1 slip configuration 6");
    let table = export(&work, "--extended --format csv");
    assert!(table.lines().next().unwrap().ends_with(",predicted,source,based_on,support,chance"));
}

#[test]
fn the_default_export_and_the_view_keep_to_observed_fixes() {
    let work = workspace();
    let extended = export(&work, "--extended");
    let plain = export(&work, "");
    assert!(has(&extended, "acheiving") && plain.lines().all(|line| extended.contains(line)));
    assert_eq!((plain.lines().count(), work.count("dictionary")), (7, 7));
    assert_eq!(export(&work, "--extended --min-fixes 1"), plain);
    assert_eq!(export(&work, "--extended -f typo-corpus"), export(&work, "-f typo-corpus"));
}

#[test]
fn every_checkers_format_holds_the_predictions() {
    let work = workspace();
    for format in ["codespell", "typos", "typos-words", "cspell", "vale", "lintian", "vim"] {
        let count =
            |option| export(&work, &format!("{option} -f {format}")).matches("conf").count();
        assert!(count("--extended") > count(""), "{format}");
    }
}

#[test]
fn a_limit_keeps_those_that_are_likeliest_to_be_met() {
    let work = workspace();
    let chances = |options| {
        Vec::from_iter(rows(&work, options).iter().map(|row| row["chance"].as_f64().unwrap()))
    };
    let all = chances("--best-first");
    assert!(all.len() > 20 && all.is_sorted_by(|a, b| a >= b) && all[0] > all[20], "{all:?}");
    let mut kept = chances("--limit 10");
    kept.sort_by(|a, b| b.total_cmp(a));
    assert_eq!(kept, all[..10]);
}

#[test]
fn show_and_the_evidence_explain_a_prediction() {
    let work = workspace();
    let explanation = "a form of `acheive`, which was fixed 3 times";
    let shown = work.ok(&["show", "acheiving"]).stdout;
    assert!(shown.contains("Implied by the fixes") && shown.contains(explanation), "{shown}");
    let shown = work.ok(&["show", "enviromnent"]).stdout;
    assert!(shown.contains("`environment` that stands in 1 commit log or file"), "{shown}");
    assert!(!work.ok(&["show", "acheive"]).stdout.contains("Implied"));
    export(&work, "--extended --evidence pr.md");
    assert!(work.read("pr.md").contains(&format!("| predicted: {explanation} |")));
}

#[test]
fn a_word_that_is_rejected_or_is_an_authors_name_is_not_predicted() {
    let work = workspace();
    let words = ["acheiving", "enviromnent", "configuation"];
    let present = || {
        let extended = export(&work, "--extended");
        words.map(|word| has(&extended, word))
    };
    assert_eq!(present(), [true; 3]);
    work.ok(&["review", "reject", "acheiving"]);
    let mail = commit_mail("kiln", 60, "2020-03-04", "Tidy", &diff("b.c", "int b;", "int c;"));
    work.write("more.mbox", mail.replace("Author: dev", "Author: Ada Enviromnent"));
    work.ok(&["ingest", "more.mbox"]);
    assert_eq!(present(), [false, false, true]);
    assert!(!work.ok(&["show", "acheiving"]).stdout.contains("Implied"));
}

#[test]
fn options_that_predictions_cannot_honour_are_refused() {
    let work = workspace();
    for option in ["--for=.", "--phrases", "--project=kiln", "--new-in=last", "--format=examples"] {
        work.run(&["export", "--extended", option]).said(2, &["--extended"]);
    }
}
