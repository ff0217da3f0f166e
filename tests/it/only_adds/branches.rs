//! Branches that move, vanish or are rewritten. That is normal, so nothing warns of it.

use crate::repository::{Repository, text};
use crate::strangers::clone_into_work;
use crate::support::Workspace;

const ALL: [&str; 3] = ["lenght->length*1", "recieve->receive*1", "widht->width*1"];

/// `main` fixes `recieve`. Its branches `one` and `two` also fix `lenght` and `widht`.
fn two_branches(work: &Workspace) -> Repository {
    let repository = Repository::new(work, "tools");
    repository.fix("a.c", "recieve", "receive", "Fix a typo");
    for (branch, wrong, right) in [("one", "lenght", "length"), ("two", "widht", "width")] {
        repository.git(&["checkout", "-b", branch, "main"]);
        repository.fix(&format!("{branch}.c"), wrong, right, &format!("Fix a typo in {branch}"));
    }
    repository.git(&["checkout", "main"]);
    repository
}

#[track_caller]
fn ingest_in_silence(work: &Workspace, arguments: &[&str]) {
    assert_eq!(work.ok(&[&["ingest", "-q"], arguments].concat()).stderr, "");
}

#[test]
fn a_fresh_clone_of_another_branch_keeps_the_first() {
    for depth in [&[][..], &["--depth=9"]] {
        let work = Workspace::new();
        let origin = two_branches(&work);
        for branch in ["one", "two", "one", "two"] {
            let options = [&["--single-branch", "--branch", branch], depth].concat();
            clone_into_work(&work, &origin, &options);
            ingest_in_silence(&work, &["work"]);
        }
        assert_eq!((work.dictionary(), work.count("sources")), (ALL.map(String::from).into(), 1));
        let removed = "Removed 2 messages and commits, and 1 dictionary entry.";
        work.run(&["ingest", "--prune", "work"]).said(0, &[removed]);
        assert_eq!(work.dictionary(), ALL[1..]);
    }
}

#[test]
fn a_branch_that_is_renamed_or_squashed_and_deleted_keeps_its_fixes() {
    let work = Workspace::new();
    let repository = two_branches(&work);
    ingest_in_silence(&work, &["tools", "--rev", "one", "--rev", "two"]);
    repository.git(&["branch", "--move", "one", "first"]);
    repository.git(&["merge", "--squash", "two"]);
    repository.commit("Take the branch");
    repository.git(&["branch", "-D", "two"]);
    ingest_in_silence(&work, &["tools"]);
    assert_eq!(work.dictionary(), ALL);
}

#[test]
fn fetch_head_reads_two_branches_in_turn() {
    let work = Workspace::new();
    let clone = two_branches(&work).clone_as("work", &["--single-branch"]);
    for branch in ["one", "two"] {
        clone.git(&["fetch", "origin", branch]);
        ingest_in_silence(&work, &["work", "--rev", "FETCH_HEAD"]);
    }
    assert_eq!(work.dictionary(), ALL);
}

#[test]
fn prune_keeps_the_branches_of_earlier_runs_that_still_exist() {
    let work = Workspace::new();
    two_branches(&work);
    work.ok(&["ingest", "tools", "--rev", "one"]);
    work.run(&["ingest", "--prune", "tools", "--rev", "two"]).said(0, &["Removed 0 "]);
    assert_eq!(work.dictionary(), ALL);
}

#[test]
fn a_rebased_copy_of_a_kept_commit_is_one_fix() {
    for (day, log) in [("2020-01-20", "Fix a typo in one"), ("2023-06-01", "Mend the spelling")] {
        let work = Workspace::new();
        let repository = two_branches(&work);
        ingest_in_silence(&work, &["tools", "--rev", "one"]);
        repository.on(day).commit("Go on");
        repository.git(&["rebase", "main", "one"]);
        repository.git(&["commit", "--amend", "--message", log]);
        ingest_in_silence(&work, &["tools", "--rev", "one"]);
        assert_eq!(work.count("changes WHERE announced"), 3);
        assert_eq!(work.dictionary(), ALL[..2], "{day}");
    }
}

#[test]
fn history_behind_a_kept_commit_is_read_when_that_commit_comes_back() {
    let work = Workspace::new();
    let origin = two_branches(&work);
    origin.git(&["checkout", "one"]);
    origin.commit("Go on");
    origin.commit("Go further");
    clone_into_work(&work, &origin, &["--depth=2"]);
    work.ok(&["ingest", "work"]);
    let clone = clone_into_work(&work, &origin, &["--branch", "main"]);
    work.ok(&["ingest", "work"]);
    clone.git(&["merge", "origin/one"]);
    work.ok(&["ingest", "work"]);
    assert_eq!(work.dictionary(), ALL[..2]);
}

#[test]
fn a_graft_that_hides_a_commits_parent_costs_no_fix() {
    let work = Workspace::new();
    let repository = Repository::new(&work, "tools");
    let fix = repository.fix("a.c", "recieve", "receive", "Fix a typo");
    repository.write("b.c", text("length")).commit("Go on");
    work.ok(&["ingest", "tools"]);
    repository.git(&["replace", "--graft", &fix]);
    for options in [&["tools"][..], &["tools", "--all-commits"]] {
        ingest_in_silence(&work, options);
        assert_eq!(work.dictionary(), [ALL[1]]);
    }
    work.ok(&["ingest", "--prune", "tools"]);
    assert_eq!((work.count("dictionary"), work.count("changes")), (0, 2));
}

#[test]
fn a_damaged_repository_is_not_pruned() {
    let work = Workspace::new();
    let repository = two_branches(&work);
    work.ok(&["ingest", "tools", "--rev", "one"]);
    std::fs::remove_file(repository.object_file("one~1")).unwrap();
    work.run(&["ingest", "--prune", "tools", "--rev", "one"]).said(0, &["was not pruned"]);
    assert_eq!(work.dictionary(), ALL[..2]);
}
