//! Bad input is named, and costs nothing else.

use super::{RIGHT, TYPO, check, places, project};
use std::fs;
use std::process::Stdio;

#[test]
fn a_missing_path_fails_and_the_others_are_checked() {
    let (work, repository) = project();
    repository.write("a.md", TYPO);
    let run = check(&work, "absent.md a.md");
    assert!(run.said(1, &["error: cannot read absent.md: "]).stdout.starts_with("a.md:1:17"));
    check(&work, "--format yaml").said(2, &["sarif"]);
}

#[test]
fn a_broken_configuration_is_named_and_holds_back_the_corrections_below_it() {
    let (work, repository) = project();
    repository.write("lib/_typos.toml", "[default.extend-words\nrecieve = 'recieve'\n");
    check(&work, "").said(1, &["lib/_typos.toml: line 1"]);
    assert_eq!(places(&work, "guide.md"), "");
    repository.write("a.md", TYPO).write("lib/b.md", TYPO);
    check(&work, "--write").said(3, &["lib/_typos.toml: line 1"]);
    assert_eq!([work.read("tree/a.md"), work.read("tree/lib/b.md")], [RIGHT, TYPO]);
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_is_checked() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("lost.md", "Lost.\n").git(&["add", "--all"]);
    fs::remove_file(repository.object_file(":lost.md")).unwrap();
    check(&work, "--staged").said(3, &["passed over lost.md: blob", "left out 1 unreadable"]);
    check(&work, "--staged lost.md").said(1, &["is missing"]);
}

#[test]
fn a_damaged_repository_is_named_and_its_folder_is_checked() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write(".git/index", "damaged");
    check(&work, "").said(3, &["cannot read the index"]);
    check(&work, "--staged").said(1, &["cannot read the index"]);
    check(&work, "guide.md").said(1, &["cannot read the index"]);
    fs::remove_dir_all(work.path("tree/.git")).unwrap();
    repository.write(".git", "gitdir: ../absent\n");
    check(&work, "").said(3, &["passed over .git"]);
}

#[test]
#[cfg(unix)]
fn looping_links_pipes_and_minified_files_cost_nothing_else() {
    use std::os::unix::fs::symlink;
    use std::process::Command;
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("app.js", "var recieve=1;".repeat(50_000));
    symlink(".", work.path("tree/again")).unwrap();
    symlink("self", work.path("tree/self")).unwrap();
    let pipes = ["pipe.md", ".valid-words"].map(|name| work.path("tree").join(name));
    assert!(Command::new("mkfifo").args(pipes).status().unwrap().success());
    assert_eq!(places(&work, ""), "a.md:1");
    assert_eq!(places(&work, "self pipe.md again/a.md"), "a.md:1");
}

#[test]
fn a_reader_that_stops_early_does_not_turn_findings_into_success() {
    let (work, repository) = project();
    repository.write("a.md", TYPO);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = work.command(&["check", "tree"]).stdout(writer).stderr(Stdio::null()).status();
    assert_eq!(status.unwrap().code(), Some(3));
}
