//! Whatever was done to a database, and in whatever order, `learn` finds nothing to change.

use crate::repository::{Repository, text};
use crate::support::{Workspace, commit_mail, fix, mail};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

const SOURCES: [&str; 6] =
    ["tools", "fork", "commits.mbox", "reverts.mbox", "sent.mbox", "terms.mbox"];

const REVIEWS: [&[&str]; 6] = [
    &["reject", "recieve"],
    &["reject", "helpfull", "helpful"],
    &["accept", "helpful", "useful"],
    &["accept", "fo", "of"],
    &["accept", "lenght", "Length"],
    &["import", "--replace", "none.txt"],
];

/// Sources that tell of one another's changes, and a shard of each.
fn sources() -> Workspace {
    let work = Workspace::new();
    let tools = Repository::new(&work, "tools");
    let trailer = "git-svn-id: https://example.org/svn/tools/trunk@1001 0000";
    tools.fix("a.c", "recieve", "receive", &format!("Fix a typo\n\n{trailer}"));
    let sha = tools.fix("b.c", "helpfull", "helpful", "Spelling");
    let fork = tools.clone_as("fork", &[]);
    fork.write("b.c", text("helpfull")).commit(&format!("Revert {sha}"));
    fork.fix("c.c", "lenght", "length", "Tidy");

    let commit = |revision, log: &str, file, wrong, right| {
        commit_mail("tools", revision, "2020-01-01", log, &fix(file, wrong, right))
    };
    let commits = [
        commit(1001, "Fix a typo", "a.c", "recieve", "receive"),
        commit(1002, "Another typo", "d.c", "helpfl", "helpfull"),
        commit(1003, "Typo in a comment", "e.c", "regsiter", "register"),
    ];
    work.write("commits.mbox", commits.concat());
    let revert = commit(1004, "Revert r1001", "a.c", "receive", "recieve");
    work.write("reverts.mbox", revert + &commits[1]);
    let patch = mail("1", "2019-12-31", "[PATCH] A typo", &fix("c.c", "lenght", "length"));
    work.write("sent.mbox", patch);
    let term = |at: u32| {
        commit(at, &format!("Move regsiter {at}"), "f.c", "old", "new")
            .replace("Author: dev", &format!("Author: dev{at}"))
    };
    work.write("terms.mbox", (2001..2006).map(term).collect::<String>());
    work.write("none.txt", "");
    for source in SOURCES {
        work.ok(&["--db", &format!("{source}.db"), "ingest", "--all-commits", source]);
    }
    work.ok(&["--db", "sent.mbox.db", "review", "reject", "helpfl"]);
    work
}

fn command() -> impl Strategy<Value = Vec<String>> {
    let words = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
    let source = || select(&SOURCES[..]);
    prop_oneof![
        3 => source().prop_map(move |source| words(&["ingest", "--all-commits", source])),
        1 => source().prop_map(move |source| words(&["ingest", source])),
        2 => source().prop_map(move |source| words(&["forget", source])),
        2 => source().prop_map(move |source| words(&["merge", &format!("{source}.db")])),
        2 => select(&REVIEWS[..]).prop_map(move |review| words(&[&["review"], review].concat())),
    ]
}

#[test]
fn any_order_of_ingest_forget_merge_and_review_ends_as_learn_does() {
    let work = sources();
    let results = || {
        let pairs =
            "SELECT old_word, new_word, class, fixes, confidence, verdict, reason, correction
                     FROM pairs ORDER BY 1, 2";
        (work.results(), work.rows(pairs), work.dictionary())
    };
    let config = ProptestConfig {
        cases: 8,
        max_shrink_iters: 20,
        rng_seed: RngSeed::Fixed(314_519),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let entries = std::cell::Cell::new(0);
    let check = |commands: Vec<Vec<String>>| {
        std::fs::copy(work.path("tools.db"), work.path("typomine.db")).unwrap();
        for command in &commands {
            let run = work.run(&command.iter().map(String::as_str).collect::<Vec<_>>());
            prop_assert!(
                run.code == Some(0) || run.stderr.contains("not a source"),
                "{}",
                run.stderr
            );
        }
        let updated = results();
        work.ok(&["learn"]);
        prop_assert_eq!(&updated, &results());
        entries.set(entries.get() + updated.2.len());
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(command(), 4..12), check).unwrap();
    assert!(entries.get() >= 8);
}
