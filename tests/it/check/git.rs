//! What only git knows of a repository: its merges, filters, partial clones and settings.

use super::{OTHER_TYPO, RIGHT, TYPO, check, check_in, command_in, places, places_in, project};
use crate::repository::Repository;
use crate::support::{Run, Workspace};
use std::fs;

#[test]
fn lines_that_move_out_of_a_file_that_remains_are_not_new() {
    let (work, repository) = project();
    repository.write("a.py", format!("# {TYPO}run()\n# {OTHER_TYPO}")).commit("Add typos");
    repository.write("a.py", "run()\n").write("b.py", format!("def f():\n    # {TYPO}    pass\n"));
    repository.write("c.py", format!("# {OTHER_TYPO}go()\n# {OTHER_TYPO}")).git(&["add", "--all"]);
    // One of the two lines in c.py is a copy.
    assert_eq!(places(&work, "--staged"), "c.py:3");
    assert_eq!(places(&work, "--base HEAD"), "c.py:3");
}

#[test]
fn a_line_copied_from_outside_a_sparse_checkout_is_new() {
    let (work, repository) = project();
    repository.write("away/a.md", TYPO).write("here/b.md", RIGHT).commit("Add a typo");
    repository.git(&["sparse-checkout", "set", "here"]);
    repository.write("here/b.md", format!("{RIGHT}\n{TYPO}")).git(&["add", "--all"]);
    assert_eq!(places(&work, "--staged"), "here/b.md:3");
    assert_eq!(places(&work, "--base HEAD"), "here/b.md:3");
    check(&work, "--staged away/a.md").said(0, &["the sparse checkout leaves it out"]);
}

/// Two branches that have each added a typo. `main` is checked out, and `topic` is the other.
fn diverged() -> (Workspace, Repository) {
    let (work, repository) = project();
    repository.git(&["switch", "--create", "topic"]);
    repository.write("theirs.md", TYPO).commit("Add a typo");
    repository.git(&["switch", "main"]);
    repository.write("ours.md", OTHER_TYPO).commit("Add another");
    (work, repository)
}

#[test]
fn during_a_merge_only_what_neither_side_has_is_new() {
    let (work, repository) = diverged();
    repository.git(&["merge", "--no-commit", "topic"]);
    assert_eq!(places(&work, "--base topic"), "ours.md:1");
    repository.write("theirs.md", format!("{TYPO}\nAlso: {TYPO}")).git(&["add", "--all"]);
    assert_eq!(places(&work, "--staged"), "theirs.md:3");
}

#[test]
#[cfg(unix)]
fn the_hook_before_a_merge_commit_passes_the_typos_of_the_other_side() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;
    let (work, repository) = diverged();
    let script = format!(
        "#!/bin/sh\nTYPOMINE_CACHE=../cache XDG_CONFIG_HOME=../config '{}' check --staged 2>../said\n",
        env!("CARGO_BIN_EXE_typomine")
    );
    let hook = work.write("tree/.git/hooks/pre-merge-commit", script);
    fs::set_permissions(hook, Permissions::from_mode(0o755)).unwrap();
    repository.git(&["merge", "--no-edit", "topic"]);
    assert!(work.read("said").contains("Found no mistakes on new lines."));
}

#[test]
fn under_the_from_ref_of_pre_commit_the_commits_since_then_are_new() {
    let (work, _repository) = diverged();
    let mut command = command_in(&work, "tree", "--staged -- ours.md guide.md");
    let run = Run::from(command.env("PRE_COMMIT_FROM_REF", "topic").output().unwrap());
    assert!(run.said(3, &["1 mistake in 1 file"]).stdout.starts_with("ours.md:1:"));
}

#[test]
fn a_filter_or_an_encoding_makes_no_old_line_new() {
    let (work, repository) = project();
    let attributes =
        "secret.md filter=turn\nstamped.md filter=strip\nold.md working-tree-encoding=ISO-8859-1\n";
    repository.write(".gitattributes", attributes);
    for (name, program) in [
        ("turn.clean", "tr a-z n-za-m"),
        ("turn.smudge", "tr a-z n-za-m"),
        ("strip.clean", "sed s/Draft.//"),
    ] {
        repository.git(&["config", &format!("filter.{name}"), program]);
    }
    let write = |added: &str| {
        repository.write("secret.md", format!("{TYPO}\n{added}"));
        repository.write("stamped.md", format!("Draft. {TYPO}\n{added}"));
        repository.write("old.md", [b"Caf\xe9. ", format!("{TYPO}\n{added}").as_bytes()].concat());
    };
    write("");
    repository.commit("Add typos");
    assert_eq!(places(&work, "--base HEAD"), "");
    write(OTHER_TYPO);
    assert_eq!(places(&work, "--base HEAD"), "old.md:3 secret.md:3 stamped.md:3");
}

#[test]
fn a_partial_clone_fetches_the_old_versions() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).commit("Add an old typo");
    repository.write("a.md", format!("{TYPO}\n{OTHER_TYPO}")).commit("Add a new one");
    repository.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = repository.clone_as("partial", &["--filter=blob:none"]);
    assert!(clone.git(&["rev-list", "--objects", "--missing=print", "HEAD"]).contains('?'));
    assert_eq!(places_in(&work, "partial", "--base HEAD~1"), "a.md:3");
}

#[test]
fn the_users_excludes_are_found_through_includes_and_the_home_folder() {
    let (work, repository) = project();
    work.write("gitconfig", "[include]\npath = ~/more\n");
    work.write("home/more", "[core]\nexcludesFile = \"~/my files/ignored\"\n");
    work.write("home/my files/ignored", "mine.md\n");
    repository.write("mine.md", TYPO).write("a.md", TYPO);
    assert_eq!(places(&work, ""), "a.md:1");
}

#[test]
fn gits_own_attributes_and_its_way_with_case_are_followed() {
    let (work, repository) = project();
    for path in ["Made.md", "LOCAL.md", "lib/a.md", "own/b.md"] {
        repository.write(path, TYPO);
    }
    repository.write(".gitignore", "local.md\n");
    repository.write(".gitattributes", "made.md linguist-generated\nown/* linguist-vendored\n");
    repository.write(".git/info/attributes", "lib/* linguist-vendored\nown/* -linguist-vendored\n");
    assert_eq!(places(&work, ""), "LOCAL.md:1 Made.md:1 own/b.md:1");
    repository.git(&["config", "core.ignoreCase", "true"]);
    assert_eq!(places(&work, ""), "own/b.md:1");
}

#[test]
fn the_environment_may_name_a_repository_that_lies_apart_from_its_work_tree() {
    let (work, repository) = project();
    repository.write("docs/old.md", TYPO).commit("Add an old typo");
    repository.write("docs/new.md", OTHER_TYPO).git(&["add", "--all"]);
    fs::rename(work.path("tree/.git"), work.path("tree/store")).unwrap();
    // The work tree also lies in another repository, which ignores it.
    Repository::new(&work, "").write(".gitignore", "tree\n");
    for (options, expected) in
        [("--staged", "1 mistake in"), ("--base HEAD", "1 mistake in"), ("..", "Checked 3 files.")]
    {
        let mut command = command_in(&work, "tree/docs", options);
        command.env("GIT_DIR", "../store").env("GIT_WORK_TREE", "..");
        Run::from(command.output().unwrap()).said(3, &[expected]);
    }
}

#[test]
fn staged_follows_only_the_configuration_that_is_staged() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).git(&["add", "--all"]);
    repository.write(".valid-words", "recieve\n");
    assert_eq!(places(&work, "--staged"), "a.md:1");
    repository.git(&["add", "--all"]);
    repository.write(".valid-words", "");
    assert_eq!(places(&work, "--staged"), "");
}

#[test]
fn staged_refuses_a_path_that_is_nowhere_and_names_one_that_is_not_staged() {
    let (work, repository) = project();
    repository.write("new.md", TYPO).git(&["rm", "guide.md"]);
    check(&work, "--staged absent.md").said(1, &["error: cannot read absent.md"]);
    check(&work, "--staged --quiet new.md")
        .said(0, &["new.md is not checked, because it is not staged"]);
    assert_eq!(check(&work, "--staged --quiet guide.md").said(0, &[]).stderr, "");
}

#[test]
fn without_git_a_work_tree_is_read_as_a_folder() {
    let (work, repository) = project();
    repository.write("a.md", TYPO).write("out/b.md", TYPO).write(".gitignore", "out\n");
    let without_git = |options| {
        Run::from(
            command_in(&work, "tree", options).env("PATH", work.path("none")).output().unwrap(),
        )
    };
    assert_eq!(without_git("").said(3, &[]).stderr, check_in(&work, "tree", "").stderr);
    without_git("--staged").said(1, &["cannot run git"]);
}
