//! Something else takes a source's place, or only looks like a source that is gone.

use crate::repository::Repository;
use crate::support::{Workspace, typo_mails};
use std::fs;

const ALL: [&str; 3] = ["lenght->length*1", "recieve->receive*1", "widht->width*1"];

/// Two forks that share the fix of `recieve`, and have one fix each.
pub fn forks(workspace: &Workspace) -> [Repository; 2] {
    let base = Repository::new(workspace, "base");
    base.fix("a.c", "recieve", "receive", "Fix a typo");
    [("one", "lenght", "length"), ("two", "widht", "width")].map(|(name, wrong, right)| {
        let fork = base.clone_as(name, &[]);
        fork.fix(&format!("{name}.c"), wrong, right, "Fix spelling");
        fork
    })
}

/// Replaces the folder `work` by a clone.
pub fn clone_into_work(workspace: &Workspace, origin: &Repository, options: &[&str]) -> Repository {
    if workspace.path("work").exists() {
        fs::remove_dir_all(workspace.path("work")).unwrap();
    }
    origin.clone_as("work", options)
}

#[test]
fn forks_that_take_turns_in_one_folder_are_one_source_each() {
    let workspace = Workspace::new();
    let forks = forks(&workspace);
    for _night in 0..2 {
        for fork in &forks {
            clone_into_work(&workspace, fork, &[]);
            workspace.ok(&["ingest", "work"]);
            fork.commit("Go on");
        }
        assert_eq!(workspace.dictionary(), ALL);
        assert_eq!(workspace.count("sources"), 2);
    }
    workspace.ok(&["forget", "work"]);
    assert_eq!(workspace.dictionary(), ALL[..2]);
}

#[test]
fn forks_without_an_origin_keep_their_fixes_too() {
    let workspace = Workspace::new();
    for fork in forks(&workspace) {
        clone_into_work(&workspace, &fork, &[]).git(&["remote", "remove", "origin"]);
        workspace.ok(&["ingest", "work"]);
    }
    assert_eq!(workspace.dictionary(), ALL);
}

#[test]
fn a_new_clone_of_the_same_origin_is_the_same_source_even_if_rewritten() {
    let workspace = Workspace::new();
    let [origin, _] = forks(&workspace);
    clone_into_work(&workspace, &origin, &[]);
    workspace.ok(&["ingest", "work"]);
    origin.git(&["reset", "--hard", "HEAD~1"]);
    let clone = clone_into_work(&workspace, &origin, &[]);
    clone.git(&["remote", "set-url", "origin", &format!("{}/.git", origin.path.display())]);
    workspace.ok(&["ingest", "work"]);
    assert_eq!(workspace.dictionary(), ALL[..2]);
    workspace.ok(&["ingest", "work", "--prune"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
    assert_eq!(workspace.count("sources"), 1);
}

#[test]
fn a_shallow_clone_of_the_same_origin_is_the_same_source_whatever_its_history() {
    let workspace = Workspace::new();
    for (wrong, right) in [("recieve", "receive"), ("lenght", "length")] {
        let origin = Repository::new(&workspace, "origin");
        origin.fix("a.c", wrong, right, "Fix a typo");
        let clone = clone_into_work(&workspace, &origin, &["--depth=1"]);
        workspace.ok(&["ingest", "work"]);
        clone.git(&["fetch", "--unshallow"]);
        workspace.ok(&["ingest", "work"]);
        fs::remove_dir_all(origin.path).unwrap();
    }
    assert_eq!(workspace.dictionary(), ALL[..2]);
    assert_eq!(workspace.count("sources"), 1);
}

#[test]
fn an_inbox_that_takes_the_folder_of_another_is_another_source() {
    let workspace = Workspace::new();
    for mail in typo_mails(1..=2) {
        let inbox = Repository::new(&workspace, "inbox");
        inbox.write("m", mail.split_once('\n').unwrap().1).commit("Mail");
        workspace.ok(&["ingest", "inbox"]);
        fs::remove_dir_all(inbox.path).unwrap();
    }
    assert_eq!(workspace.count("dictionary"), 2);
}

#[test]
fn a_fork_is_not_taken_for_a_deleted_clone() {
    for has_own_commits in [true, false] {
        let workspace = Workspace::new();
        let [one, _] = forks(&workspace);
        let fork = one.clone_as("fork", &[]);
        if has_own_commits {
            fork.fix("c.c", "widht", "width", "Fix a typo");
            for repository in [&one, &fork] {
                repository.git(&["remote", "remove", "origin"]);
            }
        }
        workspace.ok(&["ingest", "one"]);
        fs::remove_dir_all(one.path).unwrap();
        workspace.ok(&["ingest", "fork"]);
        workspace.ok(&["forget", "fork"]);
        assert_eq!(workspace.dictionary(), ALL[..2], "{has_own_commits}");
    }
}

#[test]
fn a_volume_with_the_start_and_size_of_a_deleted_one_is_not_taken_for_it() {
    let workspace = Workspace::new();
    let start = typo_mails(100..150).concat();
    for (name, revision) in [("first", 200), ("second", 203)] {
        let file = workspace.write(name, start.clone() + &typo_mails([revision])[0]);
        workspace.ok(&["ingest", name]);
        fs::remove_file(file).unwrap();
    }
    assert_eq!([workspace.count("sources"), workspace.count("messages")], [2, 52]);
}
