//! Several processes and one database.

use super::background::{Background, wait_until};
use crate::support::{READERS, Run, Workspace, typo_mails};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

const NOBODY: u32 = 65534;

#[test]
fn a_second_writer_says_that_it_waits_and_then_adds_its_mail() {
    let work = Workspace::new();
    let mut first = Background::ingest(&work);
    work.write("second.mbox", typo_mails(3..=5).concat());
    std::os::unix::fs::symlink("typomine.db", work.path("link.db")).unwrap();
    let second = Background::start(work.command(&["--db", "link.db", "ingest", "second.mbox"]));
    wait_until(|| second.stderr().contains("waiting for another typomine to finish writing"));
    first.feed(&typo_mails([6]).concat());
    first.finish().said(0, &[]);
    second.finish().said(0, &[]);
    assert_eq!(
        work.dictionary(),
        ["lenght->length*2", "recieve->receive*2", "seperate->separate*2"]
    );
}

#[test]
fn writers_that_start_together_on_a_new_database_all_succeed() {
    let work = Workspace::new();
    let start = |number: u32| {
        let name = format!("{number}.mbox");
        work.write(&name, typo_mails([number]).concat());
        Background::start(work.command(&["ingest", &name]))
    };
    for writer in [1, 2, 3, 4, 5, 6].map(start) {
        writer.finish().said(0, &[]);
    }
    assert_eq!(work.count("fixes"), 6);
}

#[test]
fn readers_see_the_last_dictionary_during_an_ingest() {
    let work = Workspace::new();
    work.ingest(&typo_mails([3]));
    let mut ingest = Background::ingest(&work);
    for arguments in READERS {
        work.run(arguments).said(0, &["the dictionary is out of date"]);
    }
    assert_eq!(work.ok(&["export"]).stdout, "recieve->receive\n");
    ingest.feed(&typo_mails([4]).concat());
    ingest.finish().said(0, &["has 3 entries"]);
}

#[test]
fn a_shard_that_an_ingest_starts_to_write_is_merged_with_all_that_it_claims() {
    let target = Workspace::new();
    let shard = Workspace::new();
    target.ingest(&typo_mails([1]));
    shard.ingest(&typo_mails([2]));
    // A query on the target holds the merge up after it has opened the shard.
    let query = rusqlite::Connection::open(target.path("typomine.db")).unwrap();
    query.execute_batch("BEGIN; SELECT count(*) FROM sources").unwrap();
    let path = shard.path("typomine.db");
    let merge = Background::start(target.command(&["merge", path.to_str().unwrap()]));
    wait_until(|| target.path("typomine.db-lock").exists());
    std::thread::sleep(std::time::Duration::from_millis(500));
    let _ingest = Background::ingest(&shard);
    drop(query);
    merge.finish().said(0, &[]);
    assert_eq!([target.count("sources"), target.count("messages")], [3, 3]);
}

/// Runs typomine as a user whom permissions bind.
fn unprivileged(work: &Workspace) -> impl Fn(&[&str]) -> Run {
    // Permissions do not bind root, and the user who stands in may not reach the checkout.
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_typomine")).arg(work.path("")).status().unwrap().success()
    );
    allow(work, "typomine", 0o555);
    |arguments| {
        let mut command = Command::new(work.path("typomine"));
        if fs::metadata(work.path("")).unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(arguments).current_dir(work.path("")).env_remove("TYPOMINE_DB");
        Run::from(command.output().unwrap())
    }
}

fn allow(work: &Workspace, name: &str, mode: u32) {
    fs::set_permissions(work.path(name), Permissions::from_mode(mode)).unwrap()
}

#[test]
fn an_older_format_stays_as_it_is_when_read_only_or_a_shard() {
    let work = Workspace::new();
    let old = include_bytes!("../../fixtures/format-1.db");
    work.write("typomine.db", old);
    work.ok(&["--db", "all.db", "merge", "typomine.db"]);
    let run = unprivileged(&work);
    allow(&work, "typomine.db", 0o444);
    allow(&work, "", 0o555);
    assert!(run(&["export"]).said(0, &[]).stdout.contains("bufefr->buffer"));
    allow(&work, "", 0o755);
    assert!(fs::read(work.path("typomine.db")).unwrap() == old);
}

#[test]
fn a_shard_in_wal_mode_is_merged_from_a_read_only_folder() {
    let work = Workspace::new();
    let shard = Workspace::new();
    shard.ingest(&typo_mails(1..=3));
    shard.rows("PRAGMA journal_mode = wal");
    allow(&shard, "", 0o555);
    allow(&work, "", 0o777);
    let path = shard.path("typomine.db");
    unprivileged(&work)(&["merge", path.to_str().unwrap()]).said(0, &["has 3 entries"]);
    allow(&shard, "", 0o755);
}

#[test]
fn a_read_only_copy_can_be_read_and_refuses_writers() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let answers = READERS.map(|arguments| work.ok(arguments).stdout);
    let run = unprivileged(&work);
    // A copy that was made during an ingest is in WAL mode.
    for (journal, folder_mode) in [("delete", 0o777), ("delete", 0o555), ("wal", 0o555)] {
        assert_eq!(work.rows(&format!("PRAGMA journal_mode = {journal}")), [journal]);
        allow(&work, "typomine.db", 0o444);
        allow(&work, "", folder_mode);
        let before = (fs::read(work.path("typomine.db")).unwrap(), work.files());
        for (arguments, answer) in READERS.iter().zip(&answers) {
            assert_eq!(&run(arguments).said(0, &[]).stdout, answer);
        }
        run(&["learn"]).said(1, &["cannot write to the database typomine.db"]);
        assert!(before == (fs::read(work.path("typomine.db")).unwrap(), work.files()));
        allow(&work, "", 0o755);
        allow(&work, "typomine.db", 0o644);
    }
}

#[test]
fn a_writer_says_that_it_waits_for_a_running_query_and_lets_others_read() {
    let work = Workspace::new();
    work.ingest(&typo_mails([1]));
    work.write("more.mbox", typo_mails([2]).concat());
    let query = rusqlite::Connection::open(work.path("typomine.db")).unwrap();
    query.execute_batch("BEGIN; SELECT count(*) FROM sources").unwrap();
    let ingest = Background::start(work.command(&["--quiet", "ingest", "more.mbox"]));
    wait_until(|| ingest.stderr().contains("waiting for another program to finish its query"));
    assert_eq!(work.ok(&["export"]).stdout, "seperate->separate\n");
    drop(query);
    ingest.finish().said(0, &[]);
    assert_eq!(work.count("fixes"), 2);
}
