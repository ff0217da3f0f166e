//! Text that is no file of the tree: standard input, commit messages and the names of files.

use super::{OTHER_TYPO, RIGHT, TYPO, check, check_in, command_in, objects, places, project};
use crate::support::{Run, Workspace};
use serde_json::{Value, json};
use std::fs::{self, File};

fn check_input(work: &Workspace, options: &str, text: &str) -> Run {
    let input = File::open(work.write("input", text)).unwrap();
    command_in(work, "tree", options).stdin(input).output().unwrap().into()
}

#[test]
fn standard_input_is_prose_in_the_current_project() {
    let (work, repository) = project();
    repository.write(".valid-words", "seperate\n");
    let run = check_input(&work, "-", &format!("{OTHER_TYPO}{TYPO}"));
    assert!(
        run.said(3, &["Checked 1 file.\nFound 1 mistake"]).stdout.starts_with("<stdin>:2:17: ")
    );
    check_input(&work, "-", "").said(0, &[]);
    check_input(&work, "- --write", TYPO).said(2, &["--format patch"]);
    check(&work, "--stdin-filename a.md").said(2, &["needs the PATH -"]);
}

#[test]
fn standard_input_with_a_name_is_judged_as_that_file_would_be() {
    let (work, repository) = project();
    let code = format!("// {TYPO}int seperate_count;\n");
    repository.write("lib/a.c", "// Nothing yet.\n");
    for name in ["lib/a.c", "new/folder/b.c"] {
        let unsaved = check_input(&work, &format!("-f json - --stdin-filename {name}"), &code);
        repository.write(name, &code);
        assert_eq!(unsaved.said(3, &[]).stdout, check(&work, &format!("-f json {name}")).stdout);
    }
    check_input(&work, "-q - --stdin-filename vendor/a.c", &code).said(0, &["taken for vendored"]);
}

#[test]
fn a_commit_message_is_checked_without_its_comments_trailers_and_diff() {
    let (work, repository) = project();
    let message = |body: &str, mark: &str| {
        format!(
            "Keep the answers\n\n{body}\nReviewed-by: {OTHER_TYPO}  {OTHER_TYPO}{mark} {OTHER_TYPO}\
             {mark} ------------------------ >8 ------------------------\n{OTHER_TYPO}"
        )
    };
    repository.write(".git/COMMIT_EDITMSG", message(TYPO, "#"));
    assert_eq!(places(&work, ".git/COMMIT_EDITMSG"), ".git/COMMIT_EDITMSG:3");
    check(&work, "--write .git/COMMIT_EDITMSG").said(0, &["Corrected 1 mistake"]);
    assert_eq!(work.read("tree/.git/COMMIT_EDITMSG"), message(RIGHT, "#"));

    repository.git(&["config", "core.commentChar", ";"]);
    work.write("draft", message(&format!("#12: {TYPO}"), ";").replace('\n', "\r\n"));
    assert_eq!(places(&work, "--commit-msg ../draft"), "../draft:3");
    check_input(&work, "--commit-msg -", &message(RIGHT, ";")).said(0, &["Checked 1 file."]);
}

#[test]
fn a_commit_message_may_name_the_typo_that_it_fixes() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).commit("Add a typo");
    repository.write("a.md", RIGHT).git(&["add", "--all"]);
    for message in ["Fix the typo recieve in the notes\n", "Rename the seperate flag to separate\n"]
    {
        check_input(&work, "--commit-msg -", message).said(0, &[]);
    }
    check_input(&work, "--commit-msg -", "Fix a typo in a seperate file\n").said(3, &[]);
}

#[test]
fn the_name_of_a_file_is_checked_and_never_changed() {
    let (work, repository) = project();
    repository.write("docs/how-to-recieve.md", RIGHT).write("seperateQueues.png", "\0");
    repository.write("vendor/recieve.png", "\0");
    let found = objects(check(&work, "--write -f json").said(3, &[]));
    let keys = ["path", "line", "column", "text", "context", "automatic"];
    assert_eq!(
        Vec::from_iter(
            found.iter().map(|finding| Value::from_iter(keys.map(|key| finding[key].clone())))
        ),
        [
            json!(["docs/how-to-recieve.md", 1, 1, "recieve", "identifier", false]),
            json!(["seperateQueues.png", 1, 1, "seperate", "identifier", false]),
        ]
    );
    assert!(
        check_in(&work, "tree/docs", "")
            .stdout
            .contains("    how-to-recieve.md\n           ^^^^^^^ It is in")
    );
    assert_eq!(places(&work, "--accept seperate"), "docs/how-to-recieve.md:1");
}

#[test]
fn only_a_new_name_is_reported_among_new_lines() {
    let (work, repository) = project();
    repository.write("recieve.md", RIGHT).write("seperate.md", RIGHT).commit("Add notes");
    repository.write("recieve.md", "Other words.\n").write("docs/max-lenght.md", RIGHT);
    fs::rename(work.path("tree/seperate.md"), work.path("tree/docs/seperate.md")).unwrap();
    assert_eq!(places(&work, "--base HEAD"), "docs/max-lenght.md:1");
    repository.git(&["add", "--all"]);
    assert_eq!(places(&work, "--staged"), "docs/max-lenght.md:1");
}

#[test]
fn sarif_has_what_github_needs_to_follow_a_finding() {
    let (work, repository) = project();
    let log = |text: String| {
        repository.write("a.md", text);
        serde_json::from_str::<Value>(&check(&work, "-f sarif").stdout).unwrap()["runs"][0].take()
    };
    let fingerprints =
        |log: &Value| [0, 1].map(|at| log["results"][at]["partialFingerprints"].clone());
    let first = log(format!("{TYPO}\n{TYPO}"));
    let [one, other] = fingerprints(&first);
    assert!(one.is_object() && other.is_object() && one != other);
    assert_eq!(fingerprints(&log(format!("# Title\n\n{TYPO}\n{TYPO}"))), [one, other]);
    for rule in first["tool"]["driver"]["rules"].as_array().unwrap() {
        assert!(rule["fullDescription"]["text"].is_string() && rule["help"]["text"].is_string());
    }
}
