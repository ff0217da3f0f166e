//! History that git shows must be read, or named with the remedy.

use crate::repository::{Repository, text};
use crate::support::Workspace;
use std::fs;

const BOTH: [&str; 2] = ["lenght->length*1", "recieve->receive*1"];

#[test]
fn references_may_be_in_a_reftable() {
    let workspace = Workspace::new();
    let repository = Repository::with_options(&workspace, "tools", &["--ref-format=reftable"]);
    workspace.ok(&["ingest", "tools"]);
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    repository.git(&["tag", "--message", "First", "v1"]);
    repository.git(&["worktree", "add", "-b", "side", "../linked"]);
    Repository::at(workspace.path("linked")).fix("b.c", "lenght", "length", "Fix spelling");
    workspace.ok(&["ingest", "tools"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
    workspace.ok(&["ingest", "tools", "--rev", "v1..side"]);
    assert_eq!(workspace.dictionary(), BOTH);

    repository.git(&["checkout", "--detach", "side"]);
    for source in ["linked", "tools"] {
        fs::remove_file(workspace.path("typomine.db")).unwrap();
        workspace.ok(&["ingest", source]);
        assert_eq!(workspace.dictionary(), BOTH, "{source}");
    }
    let without_git = workspace.command(&["ingest", "tools"]).env("PATH", "/absent").output();
    crate::support::Run::from(without_git.unwrap()).said(1, &["reftable", "cannot run git"]);
}

/// `main` starts afresh with a commit that fixes a typo of the branch `old`. Gives their shas.
fn restarted(repository: &Repository) -> [String; 2] {
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    let old = repository.write("b.c", text("lenght")).commit("Add b.c");
    repository.git(&["branch", "--move", "old"]);
    repository.git(&["checkout", "--orphan", "main"]);
    let root = repository.write("b.c", text("length")).commit("Import, and fix spelling");
    repository.commit("Go on");
    [root, old]
}

#[test]
fn history_behind_a_replacement_or_graft_is_read_while_git_shows_it() {
    for (format, is_graft) in [("files", false), ("reftable", false), ("files", true)] {
        let workspace = Workspace::new();
        let format = format!("--ref-format={format}");
        let repository = Repository::with_options(&workspace, "tools", &[&format]);
        let [root, old] = restarted(&repository);
        let agrees_with_git = |entries: &[&str]| {
            workspace.ok(&["ingest", "tools", "--prune"]);
            assert_eq!(workspace.dictionary(), entries, "{format} {is_graft}");
            let mut shas: Vec<String> =
                repository.git(&["rev-list", "HEAD"]).lines().map(String::from).collect();
            shas.sort();
            assert_eq!(workspace.rows("SELECT sha FROM changes ORDER BY sha"), shas);
        };
        agrees_with_git(&[]);
        if is_graft {
            repository.write(".git/info/grafts", format!("# The old history\n{root} {old}\n"));
        } else {
            repository.git(&["replace", "--graft", &root, &old]);
        }
        agrees_with_git(&BOTH);
        repository.git(&["config", "core.useReplaceRefs", "false"]);
        agrees_with_git(if is_graft { &BOTH } else { &[] });
    }
}

#[test]
fn a_chain_of_relative_alternates_is_followed() {
    for [middle, fork] in [["middle.git", "a/b/fork.git"], ["a/b/c/d/e/f/g/middle.git", "fork.git"]]
    {
        let workspace = Workspace::new();
        let base = Repository::new(&workspace, "base");
        base.fix("a.c", "recieve", "receive", "Fix a typo");
        base.git(&["repack", "-ad"]);
        base.fix("b.c", "lenght", "length", "Fix spelling");
        for (lender, name) in [("base/.git", middle), (middle, fork)] {
            base.git(&["-C", "..", "clone", "--bare", "--shared", lender, name]);
            let up = "../".repeat(name.split('/').count() + 1);
            workspace.write(
                format!("{name}/objects/info/alternates"),
                format!("{up}{lender}/objects\n"),
            );
        }
        assert_eq!(Repository::at(workspace.path(fork)).git(&["rev-list", "--count", "HEAD"]), "4");
        workspace.ok(&["ingest", fork]);
        assert_eq!(workspace.dictionary(), BOTH, "{fork}");
        assert_eq!(workspace.count("problems"), 0);
    }
}

#[test]
fn a_shallow_remote_is_followed_when_its_boundary_moves() {
    let workspace = Workspace::new();
    let whole = Repository::new(&workspace, "whole");
    whole.fix("a.c", "wierd", "weird", "Fix a typo");
    whole.fix("b.c", "recieve", "receive", "Fix a typo");
    let remote = whole.clone_as("cut", &["--bare", "--depth=2"]);
    workspace.ok(&["ingest", &remote.url()]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);

    whole.commit("Out of sight");
    whole.fix("c.c", "lenght", "length", "Fix spelling");
    remote.git(&["fetch", "--depth=2", "origin", "+main:main"]);
    workspace.ok(&["ingest", &remote.url()]);
    assert_eq!(workspace.dictionary(), BOTH);

    remote.git(&["fetch", "--unshallow", "origin", "+main:main"]);
    workspace.ok(&["ingest", &remote.url()]);
    assert_eq!([workspace.count("dictionary"), workspace.count("sources")], [3, 1]);
}

#[test]
fn each_repository_needs_only_one_of_the_revisions() {
    let workspace = Workspace::new();
    Repository::new(&workspace, "all/new").fix("a.c", "recieve", "receive", "Fix a typo");
    let old = Repository::new(&workspace, "all/old");
    old.fix("b.c", "lenght", "length", "Fix spelling");
    old.git(&["branch", "--move", "master"]);
    let run = workspace.ok(&["ingest", "all", "--rev", "main", "--rev", "master"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(workspace.dictionary(), BOTH);

    let run = workspace.run(&["ingest", "all", "--rev", "main", "--rev", "mastre"]);
    run.said(1, &["old: cannot find the revision main", "no repository has the revision mastre"]);
    assert_eq!(workspace.dictionary(), BOTH);
}

#[test]
fn an_unborn_head_beside_remote_branches_is_named_with_one_of_them() {
    let workspace = Workspace::new();
    let origin = Repository::new(&workspace, "origin");
    origin.fix("a.c", "recieve", "receive", "Fix a typo");
    Repository::new(&workspace, "tools").git(&["remote", "add", "-f", "origin", &origin.url()]);
    workspace.run(&["ingest", "tools"]).said(1, &["tools: HEAD names", "--rev origin/main"]);
    workspace.ok(&["ingest", "tools", "--rev", "origin/main"]);
    assert_eq!(workspace.dictionary(), ["recieve->receive*1"]);
}

#[test]
fn a_clone_inside_a_work_tree_is_named_until_it_is_read() {
    let workspace = Workspace::new();
    Repository::new(&workspace, "home").fix("a.c", "recieve", "receive", "Fix a typo");
    let inner = Repository::new(&workspace, "home/src/tools");
    inner.fix("b.c", "lenght", "length", "Fix spelling");
    inner.clone_as("mirror.git", &["--bare"]);
    let advice = "a repository inside a work tree is not read; name it as a source too";
    let run = workspace.run(&["ingest", "home", "--quiet"]);
    run.said(0, &[&format!("src/tools: {advice}"), &format!("src/mirror.git: {advice}")]);
    for sources in [&["ingest", "home", "home/src"][..], &["ingest", "home"]] {
        assert!(!workspace.ok(sources).stderr.contains(advice));
        assert_eq!(workspace.dictionary(), BOTH);
    }
}
