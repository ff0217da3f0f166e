//! The options of `ingest`, and what a second run reads.

use crate::repository::{Repository, text};
use crate::support::{Workspace, commit_mail, fix};
use std::fs;

/// Day, file, wrong word, right word and log.
const FIXES: [[&str; 5]; 5] = [
    ["2018-12-31", "src/a.c", "recieve", "receive", "Fix a typo"],
    ["2019-06-30", "src/vendor/b.c", "lenght", "length", "Fix spelling"],
    ["2019-07-01", "src/c.c", "seperate", "separate", "Fix a misspelled word"],
    ["2020-01-01", "src/d.c", "definately", "definitely", "Correct the wording"],
    ["2020-02-01", "src/e.c", "neccessary", "necessary", "Tidy a comment"],
];

/// The same history as a repository, `tools`, and as its commit mail, `tools.mbox`.
fn history(workspace: &Workspace) -> Repository {
    let repository = Repository::new(workspace, "tools");
    let mut mails = String::new();
    for ([day, file, wrong, right, log], revision) in FIXES.into_iter().zip(1..) {
        repository.on(day).fix(file, wrong, right, log);
        mails += &commit_mail("tools", revision, day, log, &fix(file, wrong, right));
    }
    workspace.write("tools.mbox", mails);
    repository
}

/// Ingests, and gives the misspellings in the dictionary.
#[track_caller]
fn words_after(workspace: &Workspace, arguments: &str) -> String {
    workspace.ok(&format!("ingest {arguments}").split_whitespace().collect::<Vec<_>>());
    workspace.rows("SELECT misspelling FROM dictionary").join(" ")
}

#[test]
fn options_choose_the_same_fixes_from_git_and_mail() {
    let workspace = Workspace::new();
    history(&workspace);
    for source in ["tools", "tools.mbox"] {
        for (options, words) in [
            ("", "lenght recieve seperate"),
            ("--since 2019", "lenght seperate"),
            ("--until 2019-06", "lenght recieve"),
            ("--since 2019-07-01 --until 2019-07-01", "seperate"),
            ("--keyword WORDING", "definately lenght recieve seperate"),
            ("--exclude vendor --exclude a.*", "seperate"),
            ("--all-commits --since 2020", "definately neccessary"),
        ] {
            let arguments = format!("{source} {options}");
            assert_eq!(words_after(&workspace, &arguments), words, "{arguments}");
            fs::remove_file(workspace.path("typomine.db")).unwrap();
        }
    }
}

#[test]
fn wider_options_add_and_narrower_ones_remove_nothing() {
    for (source, changes) in [("tools", 10), ("tools.mbox", 5)] {
        let workspace = Workspace::new();
        history(&workspace);
        let all = "definately lenght neccessary recieve seperate";
        for (options, words) in [
            ("--since 2019 --exclude vendor", "seperate"),
            ("--until 2018", "recieve seperate"),
            ("--since 2020", "recieve seperate"),
            ("", "lenght recieve seperate"),
            ("--keyword wording", "definately lenght recieve seperate"),
            ("--all-commits", all),
            ("--since 2021 --exclude src", all),
        ] {
            let arguments = format!("{source} {options}");
            assert_eq!(words_after(&workspace, &arguments), words, "{arguments}");
        }
        assert_eq!(workspace.count("sightings"), changes);
        assert_eq!(workspace.count("dictionary WHERE fixes = 1"), 5);
        assert_eq!(
            workspace.rows("SELECT old_word FROM fixes WHERE NOT announced"),
            ["neccessary"]
        );
    }
}

#[test]
fn a_rerun_reads_only_what_is_new() {
    let workspace = Workspace::new();
    let repository = history(&workspace);
    let read = || workspace.ok(&["ingest", "tools", "tools.mbox"]).stderr;
    assert!(read().starts_with("Read 2 sources: 5 new messages, 10 new commits."));
    assert!(read().starts_with("Read 2 sources: nothing new."));

    // Reading an old commit again would now be a problem.
    fs::remove_file(repository.object_file("HEAD~8")).unwrap();
    repository.fix("f.c", "wierd", "weird", "Fix a typo");
    let mail = commit_mail("tools", 6, "2020-03-01", "Typo", &fix("g.c", "begining", "beginning"));
    workspace.write("tools.mbox", workspace.read("tools.mbox") + &mail);
    assert!(read().starts_with("Read 2 sources: 1 new message, 2 new commits."));
    assert_eq!((workspace.count("dictionary"), workspace.count("problems")), (5, 0));
}

#[test]
fn rev_takes_branches_tags_and_ranges_and_is_remembered() {
    let workspace = Workspace::new();
    let repository = history(&workspace);
    repository.git(&["tag", "--message", "First", "v1", "HEAD~8"]);
    repository.git(&["checkout", "-b", "side", "v1"]);
    repository.fix("f.c", "wierd", "weird", "Fix a typo");
    repository.git(&["checkout", "main"]);
    assert_eq!(words_after(&workspace, "tools --rev main..side"), "wierd");
    assert_eq!(words_after(&workspace, "tools --rev v1"), "recieve wierd");

    repository.git(&["checkout", "side"]);
    repository.fix("g.c", "begining", "beginning", "Fix a typo");
    repository.git(&["checkout", "main"]);
    assert_eq!(words_after(&workspace, "tools"), "begining lenght recieve seperate wierd");

    let run = workspace.run(&["ingest", "tools", "--rev", "absent"]);
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("tools: cannot find the revision absent"), "{}", run.stderr);
    assert_eq!(workspace.count("dictionary"), 5);
}

#[test]
fn a_narrower_revision_removes_nothing() {
    let workspace = Workspace::new();
    let repository = history(&workspace);
    let all = words_after(&workspace, "tools");
    assert_eq!(words_after(&workspace, "tools --rev HEAD~8"), all);
    assert_eq!(words_after(&workspace, "tools --rev HEAD~2..HEAD"), all);
    repository.git(&["checkout", "--detach", "HEAD~8"]);
    assert_eq!(words_after(&workspace, "tools"), all);
    repository.git(&["checkout", "--orphan", "pages"]);
    repository.commit("Publish");
    assert_eq!(words_after(&workspace, "tools"), all);
}

#[test]
fn a_relative_revision_keeps_what_it_once_stood_for() {
    let workspace = Workspace::new();
    let repository = history(&workspace);
    assert_eq!(words_after(&workspace, "tools --rev HEAD~6..HEAD"), "seperate");
    repository.fix("f.c", "wierd", "weird", "Fix a typo");
    assert_eq!(words_after(&workspace, "tools --rev HEAD~6..HEAD"), "seperate wierd");
    repository.git(&["checkout", "--detach", "HEAD~4"]);
    assert_eq!(words_after(&workspace, "tools --rev HEAD~6..HEAD"), "lenght seperate wierd");
}

#[test]
fn a_rewritten_branch_keeps_the_commits_that_it_dropped_until_it_is_pruned() {
    let workspace = Workspace::new();
    let repository = history(&workspace);
    workspace.ok(&["ingest", "tools"]);
    repository.git(&["reset", "--hard", "HEAD~7"]);
    repository.write("src/vendor/b.c", text("length")).commit("Fix a typo, reworded");
    repository.git(&["reflog", "expire", "--expire=now", "--all"]);
    repository.git(&["gc", "--prune=now"]);
    workspace.run(&["ingest", "tools"]).said(0, &["1 new commit.", "has 3 entries"]);
    workspace.run(&["ingest", "tools", "--prune"]).said(0, &["Removed 7 messages and commits"]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
    assert_eq!(workspace.count("changes"), 4);
}

#[test]
fn a_replaced_volume_keeps_the_mail_that_it_dropped_until_it_is_pruned() {
    let workspace = Workspace::new();
    history(&workspace);
    workspace.ok(&["ingest", "tools.mbox"]);
    let mail = commit_mail("tools", 6, "2020-03-01", "Typo", &fix("g.c", "begining", "beginning"));
    workspace.write("tools.mbox", mail);
    assert_eq!(words_after(&workspace, "tools.mbox"), "begining lenght recieve seperate");
    assert_eq!(words_after(&workspace, "tools.mbox --prune"), "begining");
}

#[test]
fn a_moved_source_is_the_same_source() {
    let workspace = Workspace::new();
    history(&workspace);
    workspace.ok(&["ingest", "tools", "tools.mbox"]);
    let before = workspace.dictionary();
    fs::create_dir(workspace.path("moved")).unwrap();
    for name in ["tools", "tools.mbox"] {
        fs::rename(workspace.path(name), workspace.path("moved").join(name)).unwrap();
    }
    assert!(workspace.ok(&["ingest", "moved"]).stderr.contains("Read 2 sources: nothing new."));
    assert_eq!(workspace.rows("SELECT location LIKE '%moved%' FROM sources"), ["1", "1"]);
    assert_eq!(workspace.dictionary(), before);
}

#[test]
fn bad_options_are_wrong_usage() {
    let workspace = Workspace::new();
    for options in [
        &["--since", "yesterday"][..],
        &["--since", "2020", "--until", "2019"],
        &["--keyword", "("],
        &["--exclude", "["],
    ] {
        assert_eq!(workspace.run(&[&["ingest", "tools"], options].concat()).code, Some(2));
    }
    assert!(!workspace.path("typomine.db").exists());
}
