//! A file that is not a sound database of ours is refused, and left as it was.

use crate::support::{READERS, Workspace, typo_mails};
use std::fs;

/// The commands that write, and need a database to be there.
const EDITORS: [&[&str]; 5] = [
    &["learn"],
    &["forget", "list.mbox"],
    &["review"],
    &["review", "reject", "recieve"],
    &["review", "import", "/dev/null"],
];

const CREATORS: [&[&str]; 3] =
    [&["ingest", "list.mbox"], &["mine", "list.mbox"], &["merge", "sound.db"]];

fn sound() -> Workspace {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=200));
    fs::copy(work.path("typomine.db"), work.path("sound.db")).unwrap();
    work
}

/// As the header of a SQLite file gives it.
fn page_bytes(file: &[u8]) -> usize {
    match u16::from_be_bytes([file[16], file[17]]) {
        1 => 1 << 16,
        size => size.into(),
    }
}

fn execute(work: &Workspace, sql: &str) {
    rusqlite::Connection::open(work.path("typomine.db")).unwrap().execute_batch(sql).unwrap();
}

#[track_caller]
fn assert_refused(work: &Workspace, cause: &str) {
    let bytes = || fs::read(work.path("typomine.db")).unwrap();
    let before = (bytes(), work.files());
    let as_shard: &[&str] = &["--db", "sound.db", "merge", "typomine.db"];
    for arguments in READERS.iter().chain(&EDITORS).chain(&CREATORS).chain([&as_shard]) {
        assert_eq!(work.run(arguments).said(1, &["typomine.db", cause]).stdout, "");
        assert!(bytes() == before.0, "{arguments:?} changed it");
        assert_eq!(work.files(), before.1, "{arguments:?}");
    }
}

#[test]
fn a_file_that_is_no_database_is_refused() {
    let work = sound();
    work.write("typomine.db", "Notes that took a week to write.\n");
    assert_refused(&work, "not a SQLite database");
}

#[test]
fn another_programs_database_is_refused() {
    let work = sound();
    fs::remove_file(work.path("typomine.db")).unwrap();
    execute(&work, "PRAGMA journal_mode = WAL; CREATE TABLE bookmarks (url)");
    assert_refused(&work, "another program's database");
}

#[test]
fn a_newer_format_is_refused() {
    let work = sound();
    execute(&work, "PRAGMA user_version = 99");
    assert_refused(&work, "format version 99 is newer");
}

#[test]
fn a_database_that_is_cut_off_is_refused() {
    let work = sound();
    let whole = fs::read(work.path("sound.db")).unwrap();
    for length in [40, 200, whole.len() / 2, whole.len() - page_bytes(&whole), whole.len() - 100] {
        work.write("typomine.db", &whole[..length]);
        assert_refused(&work, "damaged");
    }
}

fn overwrite_page(work: &Workspace, page: usize) {
    let mut bytes = fs::read(work.path("sound.db")).unwrap();
    let size = page_bytes(&bytes);
    bytes[(page - 1) * size..][..size].fill(0);
    work.write("typomine.db", bytes);
}

#[test]
fn an_overwritten_page_is_refused_by_every_command() {
    let work = sound();
    let roots = "SELECT rootpage FROM sqlite_schema WHERE name IN ('_patch', '_patch_sighting')";
    for page in work.rows(roots) {
        overwrite_page(&work, page.parse().unwrap());
        assert_refused(&work, "damaged");
    }
}

#[test]
fn any_overwritten_page_of_a_table_or_index_is_found() {
    let work = sound();
    let pages = work.rows("SELECT pageno FROM dbstat WHERE pageno > 1 AND pagetype != 'overflow'");
    assert!(work.count("dbstat WHERE pagetype = 'internal' AND pageno > 1") > 0);
    for page in pages {
        overwrite_page(&work, page.parse().unwrap());
        work.run(&["ingest", "list.mbox"]).said(1, &["damaged"]);
    }
}

#[test]
fn an_overwritten_page_of_a_large_database_is_found_by_whichever_thread_walks_it() {
    let work = sound();
    execute(&work, "UPDATE _patch SET hunks = hex(zeroblob(30000))");
    fs::copy(work.path("typomine.db"), work.path("sound.db")).unwrap();
    assert!(fs::metadata(work.path("sound.db")).unwrap().len() > 10 << 20);
    work.ok(&["sql", "SELECT 1"]);
    for page in work.rows("SELECT rootpage FROM sqlite_schema WHERE rootpage > 0") {
        overwrite_page(&work, page.parse().unwrap());
        work.run(&["sql", "SELECT 1"]).said(1, &["damaged"]);
    }
}

#[test]
fn the_journal_of_a_refused_database_is_left_alone_too() {
    let work = sound();
    let newer = rusqlite::Connection::open(work.path("sound.db")).unwrap();
    newer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA user_version = 99").unwrap();
    let read =
        |name: &str| ["", "-wal"].map(|end| fs::read(work.path(format!("{name}{end}"))).ok());
    let before = read("sound.db");
    work.write("typomine.db", before[0].as_ref().unwrap());
    work.write("typomine.db-wal", before[1].as_ref().unwrap());
    work.run(&["learn"]).said(1, &["newer"]);
    assert!(read("typomine.db") == before);
}

#[test]
fn only_commands_that_add_sources_create_a_database() {
    let work = Workspace::new();
    // `show` answers from the built-in dictionary.
    work.ok(&["show", "recieve"]);
    for arguments in READERS.iter().chain(&EDITORS).filter(|arguments| arguments[0] != "show") {
        work.run(arguments).said(1, &["typomine.db", "does not exist", "typomine ingest"]);
    }
    work.ok(&["sql", "--list"]);
    assert_eq!(work.files(), [""; 0]);
}

#[test]
fn a_database_that_cannot_be_made_is_named_with_the_cause() {
    let work = sound();
    for (path, cause) in [("no/such.db", "does not exist"), (".", "not a file")] {
        work.run(&["--db", path, "ingest", "list.mbox"]).said(1, &[path, cause]);
    }
}

#[test]
fn a_name_that_means_something_to_sqlite_is_only_a_name() {
    let work = sound();
    for name in [":memory:", "file:a.db?mode=ro", "50% #1.db"] {
        work.ok(&["--db", name, "ingest", "list.mbox"]);
        work.ok(&["--db", "sound.db", "merge", name]);
        assert!(work.path(name).is_file());
        assert_eq!(work.ok(&["--db", name, "export"]).stdout.lines().count(), 3);
    }
}
