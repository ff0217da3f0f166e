//! A source changes under typomine in a way that must cost nothing, or looks like another kind.

use crate::repository::{Repository, text};
use crate::support::{Workspace, commit_mail, fix};
use std::fs;

#[test]
fn a_clone_that_became_shallow_keeps_its_fix_when_read_again() {
    let workspace = Workspace::new();
    let origin = Repository::new(&workspace, "origin");
    origin.fix("a.c", "recieve", "receive", "Fix a typo");
    let clone = origin.clone_as("work", &[]);
    workspace.ok(&["ingest", "work"]);
    fs::remove_dir_all(clone.path).unwrap();
    origin.clone_as("work", &["--depth=1"]);
    for _ in 0..2 {
        workspace.ok(&["ingest", "work", "--all-commits"]);
        assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
        assert_eq!(workspace.count("problems"), 1);
    }
}

#[test]
fn repositories_that_take_turns_in_one_folder_are_all_kept() {
    let workspace = Workspace::new();
    for (wrong, right) in [("lenght", "length"), ("recieve", "receive"), ("widht", "width")] {
        Repository::new(&workspace, "work").fix("a.c", wrong, right, "Fix a typo");
        workspace.ok(&["ingest", "work"]);
        fs::remove_dir_all(workspace.path("work")).unwrap();
    }
    assert_eq!(
        workspace.dictionary(),
        ["lenght->length*1", "recieve->receive*1", "widht->width*1"]
    );
    let first = workspace.rows("SELECT location FROM sources ORDER BY id").remove(0);
    assert!(first.starts_with("former-1:/") && first.ends_with("/work"), "{first}");
    workspace.ok(&["forget", &first]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1", "widht->width*1"]);
}

#[test]
fn a_moved_repository_stays_one_project() {
    let workspace = Workspace::new();
    Repository::new(&workspace, "old").fix("a.c", "recieve", "receive", "Fix a typo");
    workspace.ok(&["ingest", "old"]);
    fs::rename(workspace.path("old"), workspace.path("new")).unwrap();
    workspace.ok(&["ingest", "new"]);
    Repository::at(workspace.path("new")).on("2020-03-01").commit("Revert \"Fix a typo\"");
    workspace.ok(&["ingest", "new"]);
    assert_eq!(workspace.rows("SELECT DISTINCT project FROM changes"), ["new"]);
    assert_eq!(workspace.dictionary(), [""; 0]);
}

#[test]
fn a_repository_that_moved_and_went_on_is_a_second_source_with_the_same_changes() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "old");
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    repository.fix("b.c", "lenght", "length", "Fix spelling");
    workspace.ok(&["ingest", "old"]);
    fs::rename(workspace.path("old"), workspace.path("new")).unwrap();
    Repository::at(workspace.path("new")).on("2020-03-01").commit("Revert \"Fix a typo\"");
    workspace.ok(&["ingest", "new"]);
    assert_eq!([workspace.count("sources"), workspace.count("changes")], [2, 5]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
}

#[test]
fn only_its_own_project_can_undo_a_fix() {
    let workspace = Workspace::new();
    let own = Repository::new(&workspace, "own");
    own.fix("a.c", "recieve", "receive", "Fix a typo");
    Repository::new(&workspace, "other").on("2021-01-01").fix(
        "a.c",
        "receive",
        "recieve",
        "Plant a typo",
    );
    workspace.ok(&["ingest", "own", "other"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
    own.write("a.c", text("recieve")).commit("That spelling was meant");
    workspace.ok(&["ingest", "own"]);
    assert_eq!(workspace.dictionary(), [""; 0]);
}

#[test]
fn a_missing_mail_of_an_inbox_is_tried_again() {
    let workspace = Workspace::new();
    let inbox = Repository::new(&workspace, "inbox");
    for (revision, wrong, right) in [(1, "lenght", "length"), (2, "widht", "width")] {
        let mail = commit_mail("kiln", revision, "2020-02-03", "Typo", &fix("a.c", wrong, right));
        inbox.write("m", mail.split_once('\n').unwrap().1).commit("Mail");
    }
    let blob = inbox.object_file("HEAD~1:m");
    let elsewhere = workspace.path("blob");
    fs::rename(&blob, &elsewhere).unwrap();
    workspace.ok(&["ingest", "inbox"]);
    assert_eq!(workspace.dictionary(), ["widht->width*1"]);
    fs::rename(elsewhere, blob).unwrap();
    workspace.ok(&["ingest", "inbox"]);
    assert_eq!((workspace.count("dictionary"), workspace.count("problems")), (2, 0));
}

#[test]
fn folder_names_do_not_hide_a_repository() {
    let workspace = Workspace::new();
    workspace.write("all/tmp/notes", "Buy milk.\n");
    Repository::new(&workspace, "all/new/tools").fix("d/a.c", "recieve", "receive", "Fix a typo");
    workspace.ok(&["ingest", "all"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
}

#[test]
fn a_pipe_does_not_inherit_the_options_of_another() {
    let workspace = Workspace::new();
    let mail = |revision, wrong, right| {
        commit_mail("kiln", revision, "2020-02-03", "Typo", &fix("a.c", wrong, right))
    };
    workspace.run_with_input(&["ingest", "-"], mail(1, "lenght", "length"));
    workspace.run_with_input(&["ingest", "-", "--exclude", "a.c"], mail(2, "widht", "width"));
    assert_eq!(workspace.count("messages"), 2);
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
}
