//! `--base` and `--staged`.

use super::{OTHER_TYPO, RIGHT, TYPO, check, check_in, places, places_in, project};
use crate::repository::Repository;
use crate::support::{Run, Workspace};
use std::fs;

#[test]
fn base_reports_the_lines_added_since_the_merge_base() {
    let (work, repository) = project();
    repository.write("old.md", TYPO).commit("Add an old typo");
    repository.git(&["switch", "--create", "topic"]);
    repository.write("old.md", format!("{OTHER_TYPO}{TYPO}")).commit("Add a new typo");
    // That the main branch has since fixed the old typo does not make it new.
    repository.git(&["switch", "main"]);
    repository.write("old.md", RIGHT).commit("Fix it");
    repository.git(&["switch", "topic"]);
    assert_eq!(places(&work, "--base main"), "old.md:1");
    repository.write("old.md", format!("{OTHER_TYPO}{TYPO}\nAlso: {TYPO}")).write("new.md", TYPO);
    assert_eq!(places(&work, "--base main"), "new.md:1 old.md:1 old.md:4");
    assert_eq!(places(&work, "--base HEAD old.md"), "old.md:4");
    check(&work, "--base main...HEAD").said(1, &["--base takes one revision"]);
}

#[test]
fn a_moved_file_or_other_line_ends_add_no_lines() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("b.md", OTHER_TYPO).commit("Add typos");
    fs::rename(work.path("tree/a.md"), work.path("tree/moved.md")).unwrap();
    repository.write("b.md", OTHER_TYPO.replace('\n', "\r\n"));
    assert_eq!(places(&work, "--base HEAD"), "");
    repository.write("moved.md", format!("{TYPO}{OTHER_TYPO}")).git(&["add", "--all"]);
    assert_eq!(places(&work, "--base HEAD"), "moved.md:2");
    assert_eq!(places(&work, "--staged"), "moved.md:2");
}

#[test]
fn a_missing_base_says_what_to_fetch_and_that_works() {
    let (work, repository) = project();
    repository.git(&["switch", "--create", "topic"]);
    repository.write("a.md", TYPO).commit("Add a typo");
    repository.commit("Go on");
    let clone = repository.clone_as("shallow", &["--depth=1"]);
    let run = check_in(&work, "shallow", "--base origin/main");
    let advice = run.said(1, &["cannot find the revision origin/main"]).stderr.split('`').nth(1);
    clone.git(&advice.unwrap().split(' ').skip(1).collect::<Vec<_>>());
    assert_eq!(places_in(&work, "shallow", "--base origin/main"), "a.md:1");

    repository.clone_as("tips", &["--depth=1", "--no-single-branch"]);
    check_in(&work, "tips", "--base origin/main").said(1, &["merge base", "git fetch --unshallow"]);
}

#[test]
fn staged_judges_the_index_and_not_the_work_tree() {
    let (work, repository) = project();
    repository.write("old.md", TYPO).commit("Add an old typo");
    repository.write("a.md", TYPO).write("b.md", RIGHT).git(&["add", "--all"]);
    repository.write("a.md", RIGHT).write("b.md", TYPO).write("untracked.md", TYPO);
    assert_eq!(places(&work, "--staged"), "a.md:1");
    fs::remove_file(work.path("tree/a.md")).unwrap();
    assert_eq!(places(&work, "--staged a.md"), "a.md:1");
}

#[test]
fn staged_works_before_the_first_commit_and_during_a_merge() {
    let work = Workspace::new();
    let repository = Repository::new(&work, "tree");
    assert_eq!(places(&work, "--staged"), "");
    repository.write("a.md", TYPO).git(&["add", "--all"]);
    assert_eq!(places(&work, "--staged"), "a.md:1");
    repository.commit("Start");
    repository.git(&["switch", "--create", "topic"]);
    repository.write("b.md", OTHER_TYPO).commit("Add another");
    repository.git(&["switch", "main"]);
    repository.git(&["merge", "--no-ff", "--no-commit", "topic"]);
    assert_eq!(places(&work, "--staged"), "");
}

#[test]
fn staged_reads_the_index_that_git_gives_a_hook() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).git(&["add", "--all"]);
    fs::copy(work.path("tree/.git/index"), work.path("tree/.git/next-index")).unwrap();
    repository.git(&["reset"]);
    let mut command = work.command(&["check", "--staged"]);
    command.current_dir(work.path("tree")).env("GIT_INDEX_FILE", ".git/next-index");
    Run::from(command.output().unwrap()).said(3, &["1 mistake in 1 file on new lines"]);
}

#[test]
fn staged_writes_only_the_files_without_unstaged_changes() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("b.md", TYPO).write("c.md", TYPO).git(&["add", "--all"]);
    let edited = format!("{TYPO}More.\n");
    repository.write("b.md", &edited).write("c.md", TYPO.replace('\n', "\r\n"));
    let said = ["b.md is not corrected, because it has unstaged changes", "git add"];
    check(&work, "--staged --write").said(3, &said);
    let texts = ["a", "b", "c"].map(|name| work.read(&format!("tree/{name}.md")));
    assert_eq!(texts, [RIGHT.to_owned(), edited, RIGHT.replace('\n', "\r\n")]);
    assert_eq!(repository.git(&["show", ":a.md"]), TYPO.trim());
}

#[test]
fn staged_corrections_stop_a_commit_until_they_are_staged_too() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).git(&["add", "--all"]);
    check(&work, "--staged --write").said(3, &["and left 0", "git add"]);
    repository.git(&["add", "--all"]);
    check(&work, "--staged --write").said(0, &["Found no mistakes"]);
}

#[test]
fn both_need_a_repository() {
    let work = Workspace::new();
    work.write("tree/a.md", TYPO);
    check(&work, "--staged").said(1, &["--staged needs the work tree of a git repository"]);
    check(&work, "--base main").said(1, &["--base needs a git repository"]);
}
