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
        work.run(arguments).said(0, &["the dictionary is behind"]);
    }
    assert_eq!(work.ok(&["export"]).stdout, "recieve->receive\n");
    ingest.feed(&typo_mails([4]).concat());
    ingest.finish().said(0, &["has 3 entries"]);
}

#[test]
fn a_read_only_copy_can_be_read_and_refuses_writers() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let answers = READERS.map(|arguments| work.ok(arguments).stdout);
    // Permissions do not bind root, and the user who stands in may not reach the checkout.
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_typomine")).arg(work.path("")).status().unwrap().success()
    );
    let run = |arguments: &[&str]| {
        let mut command = Command::new(work.path("typomine"));
        if fs::metadata(work.path("")).unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(arguments).current_dir(work.path("")).env_remove("TYPOMINE_DB");
        Run::from(command.output().unwrap())
    };
    let allow = |name: &str, mode: u32| {
        fs::set_permissions(work.path(name), Permissions::from_mode(mode)).unwrap()
    };
    allow("typomine", 0o555);
    // A copy that was made during an ingest is in WAL mode.
    for (journal, folder_mode) in [("delete", 0o777), ("delete", 0o555), ("wal", 0o555)] {
        assert_eq!(work.rows(&format!("PRAGMA journal_mode = {journal}")), [journal]);
        allow("typomine.db", 0o444);
        allow("", folder_mode);
        let before = (fs::read(work.path("typomine.db")).unwrap(), work.files());
        for (arguments, answer) in READERS.iter().zip(&answers) {
            assert_eq!(&run(arguments).said(0, &[]).stdout, answer);
        }
        run(&["learn"]).said(1, &["cannot write to the database typomine.db"]);
        assert!(before == (fs::read(work.path("typomine.db")).unwrap(), work.files()));
        allow("", 0o755);
        allow("typomine.db", 0o644);
    }
}
