//! A run that is killed, interrupted or out of space loses nothing, and a rerun completes it.

use super::background::{Background, in_shell, wait_until};
use crate::support::{Run, Workspace, commit_mail, fix, gzip, typo_mails};
use std::time::Instant;

const INGEST: [&str; 2] = ["ingest", "archive"];
const HOW_TO_RESUME: &str = "Run the same command again to resume";

fn archive() -> Workspace {
    let work = Workspace::new();
    work.write("archive/1.mbox", typo_mails(1..200).concat());
    work.write("archive/2.mbox.gz", gzip(typo_mails(150..400).concat()));
    work.write("archive/3.mbox", typo_mails(400..600).concat());
    work
}

#[track_caller]
fn assert_resumes(work: &Workspace, arguments: &[&str], clean: &[String]) {
    // On a copy, so that the rerun meets the files just as they were left.
    let copy = Workspace::new();
    for name in work.files().iter().filter(|name| name.starts_with("typomine.db")) {
        std::fs::copy(work.path(name), copy.path(name)).unwrap();
    }
    assert_eq!(copy.rows("PRAGMA integrity_check"), ["ok"]);
    work.ok(arguments);
    assert!(!work.files().iter().any(|name| name.starts_with("typomine.db-")));
    assert!(work.results() == clean);
}

#[test]
fn a_run_that_is_killed_at_any_moment_resumes() {
    let clean = archive();
    let start = Instant::now();
    clean.ok(&INGEST);
    let whole = start.elapsed();
    let results = clean.results();
    assert_eq!(clean.count("changes"), 599);
    for percent in [1, 4, 15, 40, 65, 85, 95] {
        let work = archive();
        let ingest = Background::start(work.command(&INGEST));
        std::thread::sleep(whole * percent / 100);
        drop(ingest);
        assert_resumes(&work, &INGEST, &results);
    }
}

#[test]
fn an_update_that_is_killed_at_any_moment_resumes() {
    let work = archive();
    work.ok(&INGEST);
    let learned = std::fs::read(work.path("typomine.db")).unwrap();
    let prune = ["ingest", "--prune", "archive"];
    // Some mail goes, some comes, and some of that reverts what stays.
    let revert = |revision: u32| {
        let log = format!("Revert r{revision}");
        let diff = fix("a.c", "length", "lenght");
        commit_mail("tools", revision + 1000, "2020-02-04", &log, &diff)
    };
    let reverts: String = (10..60).map(revert).collect();
    work.write("archive/3.mbox", typo_mails(500..700).concat() + &reverts);
    let start = Instant::now();
    work.ok(&prune);
    let whole = start.elapsed();
    work.ok(&["learn"]);
    let clean = work.results();
    assert_eq!((work.count("changes"), work.count("changes WHERE reverted")), (649, 50));
    for kill in 0..10u8 {
        work.write("typomine.db", &learned);
        let ingest = Background::start(work.command(&prune));
        let percent = xxhash_rust::xxh3::xxh3_64(&[kill]) % 100;
        std::thread::sleep(whole * percent as u32 / 100);
        drop(ingest);
        assert_resumes(&work, &prune, &clean);
    }
}

#[test]
fn what_was_stored_before_a_kill_can_be_read_and_is_not_read_again() {
    let work = Workspace::new();
    drop(Background::ingest(&work));
    work.run(&["export"]).said(0, &["the dictionary is out of date"]);
    work.run(&["ingest", "first.mbox"]).said(0, &["nothing new", "has 3 entries"]);
}

#[test]
fn a_full_disk_is_named_and_a_rerun_resumes() {
    let clean = archive();
    clean.ok(&INGEST);
    // In blocks of 512 bytes: no journal, half a schema, and no room for the mail.
    for blocks in [0, 60, 250, 600] {
        let work = archive();
        let mut full = in_shell(&work, &format!("ulimit -f {blocks}"), &INGEST);
        Run::from(full.output().unwrap()).said(1, &["cannot write to the database typomine.db"]);
        assert_resumes(&work, &INGEST, &clean.results());
    }
}

#[test]
fn a_full_disk_costs_nothing_that_was_stored() {
    let work = archive();
    work.ok(&["ingest", "archive/1.mbox"]);
    let before = work.results();
    for arguments in [&INGEST[..], &["learn"], &["forget", "archive"]] {
        let run = Run::from(in_shell(&work, "ulimit -f 80", arguments).output().unwrap());
        run.said(1, &["cannot write to the database typomine.db"]);
        assert!(work.results() == before, "{arguments:?}");
    }
}

#[test]
fn a_full_disk_leaves_an_output_file_as_it_was() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    work.write("page.html", "old");
    let mut full = in_shell(&work, "ulimit -f 1", &["report", "-o", "page.html"]);
    Run::from(full.output().unwrap()).said(1, &["cannot write page.html"]);
    assert_eq!(work.read("page.html"), "old");
    assert_eq!(work.files(), ["list.mbox", "page.html", "typomine.db"]);
}

#[test]
fn a_signal_stops_an_ingest_that_waits_for_input() {
    let clean = Workspace::new();
    clean.ingest(&typo_mails(1..=3));
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let work = Workspace::new();
        let ingest = Background::ingest(&work);
        ingest.signal(signal);
        assert_eq!(ingest.finish().said(code, &[HOW_TO_RESUME]).stderr.lines().count(), 1);
        assert_resumes(&work, &["ingest", "first.mbox"], &clean.results());
    }
}

#[test]
fn ctrl_c_stops_any_writer_that_waits_for_the_lock() {
    let work = Workspace::new();
    let _first = Background::ingest(&work);
    let commands = [&["ingest", "first.mbox"][..], &["learn"], &["merge", "a.db"], &["review"]];
    let waiting = commands.map(|arguments| Background::start(work.command(arguments)));
    for writer in &waiting {
        wait_until(|| writer.stderr().contains("waiting for another typomine"));
        writer.signal("INT");
    }
    for writer in waiting {
        writer.finish().said(130, &[HOW_TO_RESUME]);
    }
}

#[test]
fn ctrl_c_stops_learning_that_is_stuck_in_the_database() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let before = work.results();
    let other = rusqlite::Connection::open(work.path("typomine.db")).unwrap();
    other.execute_batch("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE").unwrap();
    let learn = Background::start(work.command(&["learn"]));
    wait_until(|| work.path("typomine.db-lock").exists());
    learn.signal("INT");
    learn.finish().said(130, &[HOW_TO_RESUME]);
    drop(other);
    assert_resumes(&work, &["learn"], &before);
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let work = Workspace::new();
    let mut ingest = Background::ingest_after(&work, "trap '' HUP");
    ingest.signal("HUP");
    ingest.feed(&typo_mails([4]).concat());
    ingest.finish().said(0, &["4 new messages"]);
}

#[test]
fn the_runs_count_every_item_after_a_kill_in_the_middle_of_a_source() {
    let work = Workspace::new();
    // This is more than one batch, so some of it is stored while the pipe is still open.
    let padding = "Some more words.\n".repeat(3000);
    let mails: String = typo_mails(1..=100).into_iter().map(|mail| mail + &padding).collect();
    let mut killed = Background::start(work.command(&["ingest", "-"]));
    killed.feed_more(&mails);
    let has_mail = ["sql", "SELECT 'stored ' || (count(*) > 0) FROM messages"];
    wait_until(|| work.run(&has_mail).stdout.contains("stored 1"));
    drop(killed);
    work.run_with_input(&["ingest", "-"], mails).said(0, &[]);
    assert_eq!(work.rows("SELECT count(*), sum(new_items) FROM runs"), ["2|100"]);
}
