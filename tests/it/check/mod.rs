//! `typomine check`, and the language server that gives the same findings.

mod cache;
mod configuration;
mod faults;
mod files;
mod git;
#[cfg(unix)]
mod interactive;
mod library;
mod lsp;
mod new_lines;
mod other_text;
mod unread;
mod write;

use crate::repository::Repository;
use crate::support::{Run, Workspace, commit_mail, fix};
use serde_json::{Value, json};
use std::process::Command;

const TYPO: &str = "The client will recieve the answer of the server.\n";
const OTHER_TYPO: &str = "Each worker has a seperate buffer for its requests.\n";
const RIGHT: &str = "The client will receive the answer of the server.\n";

/// A repository in the folder `tree`, with one commit of a correct file.
fn project() -> (Workspace, Repository) {
    let work = Workspace::new();
    let repository = Repository::new(&work, "tree");
    let guide = format!("{RIGHT}\nThe server keeps a separate queue for each of its clients.\n");
    repository.write("guide.md", guide).commit("Start");
    (work, repository)
}

/// The command `check` in a folder of the workspace, with these options between spaces.
fn command_in(work: &Workspace, folder: &str, options: &str) -> Command {
    typomine_in(work, folder, &format!("check {options}"))
}

/// typomine in a folder of the workspace, with none of the settings of the user or of git.
fn typomine_in(work: &Workspace, folder: &str, arguments: &str) -> Command {
    let mut command = work.command(&Vec::from_iter(arguments.split_whitespace()));
    command.env("GIT_CONFIG_GLOBAL", work.path("gitconfig")).env_remove("GIT_INDEX_FILE");
    command.env("XDG_CONFIG_HOME", work.path("")).env("HOME", work.path("home"));
    command.env("GIT_CONFIG_NOSYSTEM", "1").current_dir(work.path(folder));
    command
}

fn check_in(work: &Workspace, folder: &str, options: &str) -> Run {
    command_in(work, folder, options).output().unwrap().into()
}

fn check(work: &Workspace, options: &str) -> Run {
    check_in(work, "tree", options)
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The place of each finding as `path:line`, with spaces between them.
#[track_caller]
fn places_in(work: &Workspace, folder: &str, options: &str) -> String {
    let run = check_in(work, folder, &format!("-f json {options}"));
    run.said(if run.stdout.is_empty() { 0 } else { 3 }, &[]);
    let place =
        |finding: &Value| format!("{}:{}", finding["path"].as_str().unwrap(), finding["line"]);
    objects(&run).iter().map(place).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn places(work: &Workspace, options: &str) -> String {
    places_in(work, "tree", options)
}

#[test]
fn a_clean_tree_passes_and_nothing_is_written() {
    let (work, repository) = project();
    assert_eq!(check(&work, "").said(0, &["Checked 1 file.\nFound no mistakes.\n"]).stdout, "");
    assert_eq!(check(&work, "--quiet --write").said(0, &[]).stderr, "");
    assert_eq!(repository.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn a_person_sees_the_place_the_line_and_the_correction() {
    let (work, repository) = project();
    repository.write("docs/a.md", format!("# Answers\n\n{TYPO}"));
    let run = check(&work, "");
    run.said(3, &["Found 1 mistake in 1 file; --write may correct up to 1."]);
    let marks = format!("{}^^^^^^^ People made this correction in ", " ".repeat(20));
    let start = format!("docs/a.md:3:17: `recieve` should be `receive`\n    {TYPO}{marks}");
    let fixes = run.stdout.strip_prefix(&start).and_then(|rest| rest.strip_suffix(" fixes.\n"));
    assert!(fixes.is_some_and(|fixes| fixes.parse::<u32>().is_ok()), "{}", run.stdout);
}

#[test]
fn a_program_gets_the_same_finding_in_each_format() {
    let (work, repository) = project();
    repository.write("docs/a.md", TYPO);
    let mut object = objects(check_in(&work, "tree/docs", "-f json").said(3, &[])).remove(0);
    assert!(object["probability"].take().as_f64() > Some(0.5));
    assert!(object["reason"].take().as_str().unwrap().starts_with("People made this correction"));
    let expected = json!({
        "path": "a.md", "line": 1, "column": 17, "end_column": 24, "text": "recieve",
        "corrections": ["receive"], "kind": "word", "context": "prose", "probability": null,
        "automatic": true, "reason": null,
    });
    assert_eq!(object, expected);

    let annotation = check_in(&work, "tree/docs", "-f github").stdout;
    assert!(annotation.starts_with("::warning file=docs/a.md,line=1,col=17,"), "{annotation}");
    let log: Value =
        serde_json::from_str(&check_in(&work, "tree/docs", "-f sarif").stdout).unwrap();
    let expected = json!({
        "artifactLocation": {"uri": "docs/a.md"},
        "region": {"startLine": 1, "startColumn": 17, "endLine": 1, "endColumn": 24},
    });
    assert_eq!(log["runs"][0]["results"][0]["locations"][0]["physicalLocation"], expected);
    assert_eq!(places(&work, "--only phrase"), "");
}

#[test]
fn what_the_project_accepted_is_not_reported() {
    let (work, repository) = project();
    let marked = TYPO.replace('\n', " <!-- typomine:ignore -->\n");
    repository.write("a.md", format!("{marked}{TYPO}{OTHER_TYPO}")).write("old/b.md", TYPO);
    assert_eq!(places(&work, ""), "a.md:2 a.md:3 old/b.md:1");
    repository.write(".codespellrc", "[codespell]\nskip = old\n");
    // A list that git ignores is still the user's word.
    repository.write(".valid-words", "seperate\n").write(".gitignore", ".valid-words\n");
    assert_eq!(places(&work, ""), "a.md:2");
    check(&work, "").said(3, &["left out 1 word list, 1 excluded by configuration."]);
}

#[test]
fn a_database_adds_its_reviews() {
    let (work, repository) = project();
    repository.write("a.md", format!("{TYPO}{OTHER_TYPO}"));
    work.ingest(&[commit_mail("kiln", 1, "2020-02-03", "Typo", &fix("a.c", "bufer", "buffer"))]);
    work.ok(&["review", "reject", "seperate"]);
    assert_eq!(places(&work, "--db ../typomine.db"), "a.md:1");
}
