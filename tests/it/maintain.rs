//! `typomine forget` and `learn`.

use crate::repository::Repository;
use crate::sources::two_mails;
use crate::support::{Workspace, sample};
use std::fs;

#[test]
fn forget_keeps_what_another_source_saw() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("both", first.clone() + &second);
    workspace.write("both-not", first);
    workspace.ok(&["ingest", "both", "both-not"]);
    workspace.ok(&["forget", "./both"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
    for view in ["sources", "messages", "changes", "sightings", "edits", "pairs"] {
        assert_eq!(workspace.count(view), 1, "{view}");
    }
    workspace.ok(&["ingest", "both"]);
    assert_eq!(workspace.count("dictionary"), 2);
}

#[test]
fn forget_takes_a_folder_that_is_gone() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("old/a/first", first);
    workspace.write("older/second", second);
    Repository::new(&workspace, "old/tools").fix("c.c", "wierd", "weird", "Fix a typo");
    workspace.ok(&["ingest", "old", "older"]);
    fs::remove_dir_all(workspace.path("old")).unwrap();
    assert!(workspace.ok(&["forget", "older/../old/"]).stderr.contains("(2 sources)"));
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
}

#[test]
fn forgetting_a_repository_keeps_the_sources_in_its_work_tree() {
    let workspace = Workspace::new();
    let repository = Repository::new(&workspace, "tools");
    repository.fix("c.c", "wierd", "weird", "Fix a typo");
    repository.write("list", &two_mails()[0]);
    workspace.ok(&["ingest", "tools", "tools/list"]);
    workspace.ok(&["forget", "tools"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
}

#[test]
fn forget_names_an_unknown_source_and_goes_on() {
    let workspace = Workspace::new();
    workspace.ingest(&two_mails());
    for unknown in ["absent", "list.mbox.gz", ""] {
        assert_eq!(workspace.run(&["forget", unknown]).code, Some(1), "{unknown}");
        assert_eq!(workspace.count("sources"), 1, "{unknown}");
    }
    let run = workspace.run(&["forget", "absent", "list.mbox"]);
    assert!(run.stderr.contains("absent: it is not a source"), "{}", run.stderr);
    assert_eq!((run.code, workspace.count("sources")), (Some(1), 0));
}

#[test]
fn forgetting_a_source_twice_in_one_command_is_no_error() {
    let workspace = Workspace::new();
    workspace.write("lists/first", &two_mails()[0]);
    workspace.ok(&["ingest", "lists"]);
    workspace.ok(&["forget", "lists", "lists/first"]);
    assert_eq!(workspace.count("sources"), 0);
}

#[test]
fn learn_finds_everything_again_without_the_sources() {
    let workspace = Workspace::new();
    Repository::new(&workspace, "gone/tools").fix("c.c", "wierd", "weird", "Tidy");
    for volume in fs::read_dir(sample()).unwrap().map(Result::unwrap) {
        fs::copy(volume.path(), workspace.path("gone").join(volume.file_name())).unwrap();
    }
    workspace.ok(&["ingest", "gone", "--all-commits"]);
    let learned = || {
        ["edits ORDER BY pair_id, change_id, path, line, old_column", "pairs", "dictionary"]
            .map(|view| workspace.rows(&format!("SELECT * FROM {view}")))
    };
    let before = learned();
    assert!(before[2].len() > 24);

    fs::remove_dir_all(workspace.path("gone")).unwrap();
    workspace.rows("DELETE FROM _edit");
    workspace.ok(&["learn"]);
    assert_eq!(learned(), before);
}

#[test]
fn neither_makes_a_database() {
    let workspace = Workspace::new();
    for arguments in [&["learn"][..], &["forget", "list"]] {
        let run = workspace.run(arguments);
        assert!(run.code == Some(1) && run.stderr.contains("does not exist"), "{}", run.stderr);
    }
    assert_eq!(fs::read_dir(workspace.path("")).unwrap().count(), 0);
}
