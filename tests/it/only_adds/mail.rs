//! Files and Maildirs that lose mail.

use crate::support::{Workspace, commit_mail, fix, gzip, typo_mails};
use std::fs;

fn fresh_results(name: &str, content: &[u8]) -> Vec<String> {
    let fresh = Workspace::new();
    fresh.write(name, content);
    fresh.ok(&["ingest", name]);
    fresh.results()
}

#[test]
fn a_volume_that_is_cut_or_overwritten_keeps_its_fixes_until_it_is_pruned() {
    let whole = typo_mails(1..=30).concat().into_bytes();
    let mut zeroed = whole.clone();
    zeroed[whole.len() / 3..whole.len() / 2].fill(0);
    let packed = gzip(&whole);
    let cut = |bytes: &[u8]| bytes[..bytes.len() * 4 / 5].to_vec();
    for (before, after) in [(&whole, cut(&whole)), (&whole, zeroed), (&packed, cut(&packed))] {
        let work = Workspace::new();
        work.write("list", before);
        work.ok(&["ingest", "list"]);
        let dictionary = work.dictionary();

        work.write("list", &after);
        work.run(&["ingest", "-q", "list"]).said(0, &["warning: ", "/list no longer", "--prune"]);
        assert_eq!((work.dictionary(), work.count("messages")), (dictionary, 30));

        let pruned = work.ok(&["ingest", "--prune", "list"]);
        assert!(work.count("messages") < 30 && !pruned.stderr.contains("no longer holds"));
        let removed = work.rows("SELECT removed_items FROM runs ORDER BY id DESC").remove(0);
        pruned.said(0, &[&format!("Removed {removed} messages and commits")]);
        assert_eq!(work.results(), fresh_results("list", &after));
    }
}

#[test]
fn mine_keeps_lost_mail_too() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    work.write("list.mbox", typo_mails([1]).concat());
    work.run(&["mine", "-q", "list.mbox"]).said(0, &["no longer holds 2 messages"]);
    assert_eq!(work.read("typomine-out/dictionary.txt").lines().count(), 3);
}

#[test]
fn a_maildir_that_lost_mail_is_named() {
    let work = Workspace::new();
    let files = [1, 2, 3].map(|at| work.write(format!("box/cur/{at}"), &typo_mails([at])[0]));
    work.ok(&["ingest", "box"]);
    for (file, lost) in files.iter().zip(["1 message ", "2 messages", "3 messages"]) {
        fs::remove_file(file).unwrap();
        work.run(&["ingest", "-q", "box"]).said(0, &["/box no longer holds", lost, "--prune"]);
        assert_eq!(work.count("dictionary"), 3);
    }
    let removed = "Removed 3 messages and commits, and 3 dictionary entries.";
    work.run(&["ingest", "--prune", "box"]).said(0, &[removed]);
    assert_eq!(work.count("messages"), 0);
}

#[test]
fn an_emptied_volume_is_an_error_until_it_is_pruned() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    work.write("list.mbox", "");
    work.run(&["ingest", "-q", "list.mbox"]).said(1, &["list.mbox", "--prune"]);
    assert_eq!(work.count("dictionary"), 3);
    work.run(&["ingest", "--prune", "list.mbox"]).said(0, &["Removed 3 messages and commits"]);
    assert_eq!([work.count("dictionary"), work.count("sources")], [0, 0]);
}

#[test]
fn a_header_that_a_mail_reader_adds_is_no_loss() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let dictionary = work.dictionary();
    work.write("list.mbox", work.read("list.mbox").replace("\nSubject:", "\nStatus: RO\nSubject:"));
    assert_eq!(work.ok(&["ingest", "-q", "list.mbox"]).stderr, "");
    assert_eq!((work.dictionary(), work.count("messages")), (dictionary, 3));
}

/// A mail whose diff ends with the added line, and its start up to the `s` of `receives`.
fn whole_and_half() -> (String, String) {
    let patch =
        "--- a.c\n+++ a.c\n@@ -7 +7 @@\n-// All that it recieves\n+// All that it receives\n";
    let whole = commit_mail("tools", 1, "2020-02-04", "Fix a typo", patch);
    let half = whole[..whole.rfind("receives").unwrap() + 7].to_owned();
    (whole, half)
}

#[test]
fn a_word_that_is_cut_in_two_leaves_no_false_fix() {
    let (whole, half) = whole_and_half();
    for order in [[&whole, &half, &half], [&half, &whole, &whole], [&whole, &half, &whole]] {
        let work = Workspace::new();
        for content in order {
            work.ingest(std::slice::from_ref(content));
        }
        assert_eq!(work.results(), fresh_results("list.mbox", whole.as_bytes()));
    }
}

#[test]
fn a_message_that_is_completed_was_not_lost() {
    let mail = typo_mails([2]).concat();
    for kept in [5, mail.find("Subject").unwrap() + 3, mail.len() - 20] {
        let work = Workspace::new();
        work.ingest(&[typo_mails([1]).concat(), mail[..kept].to_owned()]);
        work.write("list.mbox", typo_mails(1..=3).concat());
        assert_eq!(work.ok(&["ingest", "-q", "list.mbox"]).stderr, "", "{kept}");
        assert_eq!(["messages", "fixes", "problems"].map(|view| work.count(view)), [3, 3, 0]);
    }
}

#[test]
fn zeros_do_not_join_one_mails_log_to_anothers_diff() {
    let work = Workspace::new();
    let silent = commit_mail("tools", 2, "2020-02-04", "Rename", &fix("b.c", "lenght", "length"));
    let announced = typo_mails([3]).concat();
    let diff = silent.find("Modified: ").unwrap();
    let log = &announced[..announced.find("Modified: ").unwrap()];
    work.write("list", format!("{log}{}\n{}", "\0".repeat(4096), &silent[diff..]));
    work.run(&["ingest", "list"]).said(0, &["overwritten with zero bytes"]);
    assert_eq!([work.count("messages"), work.count("edits")], [1, 0]);
}
