//! What a command leaves behind: one whole file, current conclusions, and no temporary copy.

use super::background::{Background, wait_until};
use crate::support::{Workspace, typo_mails};
use rusqlite::{Connection, OpenFlags};
use std::fs;

const FORMAT_1: &[u8] = include_bytes!("../../fixtures/format-1.db");

fn execute(work: &Workspace, sql: &str) {
    Connection::open(work.path("typomine.db")).unwrap().execute_batch(sql).unwrap();
}

/// The number of fixes in a copy of the database's own file.
fn fixes_in_a_copy(work: &Workspace) -> u64 {
    let copy = Workspace::new();
    // Opening the file in this process would drop the locks of its connections.
    let mut cp = std::process::Command::new("cp");
    assert!(cp.arg(work.path("typomine.db")).arg(copy.path("")).status().unwrap().success());
    copy.count("fixes")
}

/// Ends an ingest while another program, which cannot write, has run `sql` and is still connected.
fn ingest_beside_a_reader(work: &Workspace, sql: &str) -> (String, Connection) {
    let mut ingest = Background::ingest(work);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let reader = Connection::open_with_flags(work.path("typomine.db"), flags).unwrap();
    reader.execute_batch(sql).unwrap();
    ingest.feed(&typo_mails([4]).concat());
    (ingest.finish().said(0, &[]).stderr.clone(), reader)
}

#[test]
fn an_idle_reader_keeps_no_work_out_of_the_file() {
    let work = Workspace::new();
    let (said, _reader) = ingest_beside_a_reader(&work, "SELECT count(*) FROM sources");
    assert!(!said.contains("warning"), "{said}");
    assert_eq!(fixes_in_a_copy(&work), 4);
}

#[test]
fn an_ingest_says_when_its_work_stays_in_the_log_and_the_next_command_folds_it_in() {
    let work = Workspace::new();
    let (said, reader) = ingest_beside_a_reader(&work, "BEGIN; SELECT count(*) FROM sources");
    assert!(said.contains("warning: ") && said.contains("typomine.db-wal"), "{said}");
    drop(reader);
    assert!(work.path("typomine.db-wal").exists());
    work.ok(&["stats"]);
    assert_eq!(work.files(), ["first.mbox", "typomine.db"]);
    assert_eq!(fixes_in_a_copy(&work), 4);
}

#[test]
fn a_reader_of_ours_that_outlasts_an_ingest_folds_its_work_in() {
    use std::io::Read;
    let work = Workspace::new();
    let mut ingest = Background::ingest(&work);
    let long = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
                SELECT i, kind FROM n, sources";
    let mut query = work.command(&["sql", "--format", "csv", long]);
    let mut query = query.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut rows = query.stdout.take().unwrap();
    rows.read_exact(&mut [0]).unwrap();
    ingest.feed(&typo_mails([4]).concat());
    ingest.finish().said(0, &["typomine.db-wal"]);
    rows.read_to_end(&mut Vec::new()).unwrap();
    assert!(query.wait().unwrap().success());
    assert_eq!(work.files(), ["first.mbox", "typomine.db"]);
    assert_eq!(fixes_in_a_copy(&work), 4);
}

#[test]
fn an_upgrade_of_the_rules_alone_gives_current_verdicts() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let current = work.ok(&["export"]).stdout;
    execute(&work, "UPDATE _state SET rules = rules - 1; UPDATE _entry SET correction = 'old'");
    assert_eq!(work.run(&["export"]).said(0, &["being rebuilt"]).stdout, current);
    assert!(!work.ok(&["export"]).stderr.contains("being rebuilt"));
}

#[test]
fn a_migration_that_is_killed_at_any_moment_is_finished_by_the_next_command() {
    const EXPORT: [&str; 3] = ["export", "--format", "json"];
    let work = Workspace::new();
    work.write("typomine.db", FORMAT_1);
    let start = std::time::Instant::now();
    let clean = work.ok(&EXPORT).stdout;
    let whole = start.elapsed();
    for percent in [5, 15, 25, 35, 50, 65, 80, 95] {
        work.write("typomine.db", FORMAT_1);
        let export = Background::start(work.command(&EXPORT));
        std::thread::sleep(whole * percent / 100);
        drop(export);
        assert_eq!(work.ok(&EXPORT).stdout, clean, "{percent}");
        assert!(!work.path("typomine.db-wal").exists());
    }
}

#[test]
fn a_migration_that_stopped_before_learning_is_finished_by_the_next_command() {
    let work = Workspace::new();
    let clean = Workspace::new();
    for workspace in [&work, &clean] {
        workspace.write("typomine.db", FORMAT_1);
    }
    // A trigger lets the migration commit, and stops the learning that follows it.
    execute(
        &work,
        "CREATE TRIGGER stop BEFORE DELETE ON _pair BEGIN SELECT raise(FAIL, 'stop'); END",
    );
    work.run(&["export"]).said(1, &["stop"]);
    assert_ne!(work.rows("PRAGMA user_version"), ["1"]);
    execute(&work, "DROP TRIGGER stop");
    assert_eq!(work.ok(&["export"]).stdout, clean.ok(&["export"]).stdout);
}

#[test]
fn the_copy_of_a_database_that_cannot_be_written_does_not_outlive_a_signal() {
    let endless = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
                   SELECT count(*) FROM n, dictionary";
    for signal in ["INT", "TERM", "KILL"] {
        let work = Workspace::new();
        let temporary = Workspace::new();
        work.write("typomine.db", FORMAT_1);
        // A folder in the place of the lock keeps even root from writing.
        fs::create_dir(work.path("typomine.db-lock")).unwrap();
        let mut command = work.command(&["sql", endless]);
        command.env("TMPDIR", temporary.path("")).env_remove("SQLITE_TMPDIR");
        let query = Background::start(command);
        wait_until(|| query.stderr().contains("being rebuilt"));
        query.signal(signal);
        assert_ne!(query.finish().code, Some(0));
        assert_eq!(temporary.files(), [""; 0], "{signal}");
        assert!(fs::read(work.path("typomine.db")).unwrap() == FORMAT_1);
    }
}

#[test]
fn a_run_that_is_killed_or_interrupted_shows_as_unfinished() {
    for signal in ["KILL", "TERM"] {
        let work = Workspace::new();
        let ingest = Background::ingest(&work);
        ingest.signal(signal);
        ingest.finish();
        work.ok(&["ingest", "first.mbox"]);
        let runs =
            "SELECT outcome, finished IS NULL, new_items, entries_added FROM runs ORDER BY id";
        assert_eq!(work.rows(runs), ["unfinished|1|3|0", "ok|0|0|3"]);
    }
}
