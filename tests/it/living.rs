//! The words of each repository's tree: how they are counted, and what they do to the dictionary.

use crate::repository::Repository;
use crate::support::Workspace;

// The corpus has neither, so only the stored trees can speak for them.
const TERM: &str = "kilnnote";
const SLIP: &str = "thermomter";

/// Fixes `regsiter` and [`SLIP`].
fn project(workspace: &Workspace, name: &str) -> Repository {
    let repository = Repository::new(workspace, name);
    repository.write("NAME", name).commit(&format!("Start {name}"));
    repository.fix("a.c", "regsiter", "register", "Fix a typo");
    repository.fix("b.c", SLIP, "thermometer", "Fix another typo");
    repository
}

fn use_in_files(repository: &Repository, word: &str, files: usize) {
    for file in 0..files {
        repository.write(&format!("lib/{file}.c"), format!("int read_{word}({file});\n"));
    }
    repository.commit("Add the drivers");
}

/// The figures that `show` gives for the stored trees.
fn stored(workspace: &Workspace, word: &str) -> String {
    let shown = workspace.ok(&["show", word]).stdout;
    let figures = shown.lines().find_map(|line| line.trim().strip_prefix("This database:"));
    figures.unwrap().trim().to_owned()
}

const BOTH: [&str; 2] = ["regsiter->register*1", "thermomter->thermometer*1"];

#[test]
fn an_entry_goes_while_the_tree_keeps_using_its_word() {
    let workspace = Workspace::new();
    let repository = project(&workspace, "kiln");
    workspace.ok(&["ingest", "kiln"]);
    assert_eq!(workspace.dictionary(), BOTH);

    use_in_files(&repository, SLIP, 30);
    workspace.ok(&["ingest", "kiln"]);
    assert_eq!(workspace.dictionary(), BOTH[..1]);
    assert_eq!(stored(&workspace, SLIP), "30 files (30 uses) in 1 project, 1 fix");
    assert_eq!(workspace.count("typos"), 2);

    use_in_files(&repository, TERM, 28);
    workspace.ok(&["ingest", "kiln"]);
    assert_eq!(stored(&workspace, SLIP), "2 files (2 uses) in 1 project, 1 fix");
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn a_review_outranks_living_code() {
    let workspace = Workspace::new();
    use_in_files(&project(&workspace, "kiln"), SLIP, 30);
    workspace.ok(&["ingest", "kiln"]);
    workspace.ok(&["review", "accept", SLIP, "thermometer"]);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn the_tree_is_that_of_the_revision() {
    let workspace = Workspace::new();
    let repository = project(&workspace, "kiln");
    use_in_files(&repository, TERM, 3);
    use_in_files(&repository, TERM, 9);
    workspace.ok(&["ingest", "--rev", "HEAD~1", "kiln"]);
    assert_eq!(stored(&workspace, TERM), "3 files (3 uses) in 1 project, 0 fixes");
}

#[test]
fn forks_are_one_project_and_others_add_up() {
    let workspace = Workspace::new();
    let repository = project(&workspace, "kiln");
    use_in_files(&repository, TERM, 3);
    use_in_files(&repository.clone_as("fork", &[]), TERM, 4);
    use_in_files(&project(&workspace, "rivet"), TERM, 2);
    workspace.ok(&["ingest", "kiln", "fork"]);
    assert_eq!(stored(&workspace, TERM), "4 files (4 uses) in 1 project, 0 fixes");
    workspace.ok(&["ingest", "rivet"]);
    assert_eq!(stored(&workspace, TERM), "6 files (6 uses) in 2 projects, 0 fixes");
}

#[test]
fn counts_merge_once_and_are_forgotten_with_their_source() {
    let workspace = Workspace::new();
    project(&workspace, "kiln");
    let user = Repository::new(&workspace, "rivet");
    use_in_files(&user, SLIP, 30);
    workspace.ok(&["ingest", "kiln"]);
    workspace.ok(&["--db", "shard.db", "ingest", "rivet"]);
    for _ in 0..2 {
        workspace.ok(&["merge", "shard.db"]);
        assert_eq!(stored(&workspace, SLIP), "30 files (30 uses) in 1 project, 1 fix");
        assert_eq!(workspace.dictionary(), BOTH[..1]);
    }
    workspace.ok(&["forget", "rivet"]);
    assert_eq!(workspace.dictionary(), BOTH);
}
