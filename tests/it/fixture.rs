//! The database that this release leaves in `tests/fixtures`, for later ones to open.
//!
//! Until its format is released, `WRITE_FIXTURE=1 cargo test --test it fixture::` makes it again.

use crate::repository::Repository;
use crate::support::{Workspace, gzip, sample, typo_mails};
use std::collections::BTreeMap;
use std::fs;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// The columns that hold paths, which must not name the machine that made the fixture.
const PATHS: [(&str, &str); 4] = [
    ("_source", "location"),
    ("_problem", "location"),
    ("_roster", "location"),
    ("_run_source", "location"),
];

/// Makes a database with rows in every view.
fn full_database() -> Workspace {
    let work = Workspace::new();
    for volume in fs::read_dir(sample()).unwrap().map(Result::unwrap) {
        work.write(work.path("mail").join(volume.file_name()), fs::read(volume.path()).unwrap());
    }
    let packed = gzip(typo_mails(1..=9).concat());
    work.write("mail/cut.txt.gz", &packed[..packed.len() - 40]);
    for (name, wrong, right) in [("kiln", "bufefr", "buffer"), ("rivet", "widht", "width")] {
        Repository::new(&work, name).fix("a.c", wrong, right, "Fix a typo");
    }
    work.ok(&["ingest", "mail", "kiln", "--all-commits", "--origins"]);
    work.run(&["ingest", "kiln", "rivet", "absent"]).said(1, &["absent"]);
    work.ok(&["review", "accept", "fo", "of"]);
    work.ok(&["review", "accept", "bigger then", "bigger than"]);
    work.ok(&["review", "reject", "referer"]);
    let database = rusqlite::Connection::open(work.path("typomine.db")).unwrap();
    let folder = work.path("").canonicalize().unwrap();
    for (table, column) in PATHS {
        let sql = format!("UPDATE {table} SET {column} = replace({column}, ?, '/srv/example')");
        database.execute(&sql, [folder.to_str()]).unwrap();
    }
    database.execute_batch("VACUUM").unwrap();
    work
}

/// The rows of each public view, under a query that names all of its columns.
fn answers(work: &Workspace) -> BTreeMap<String, Vec<String>> {
    let queries = work.rows(
        "SELECT 'SELECT ' || (SELECT group_concat(name, ', ') FROM pragma_table_info(v.name))
                || ' FROM ' || name
         FROM sqlite_schema v WHERE type = 'view' AND name NOT GLOB '_*'",
    );
    queries.into_iter().map(|query| (query.clone(), work.rows(&query))).collect()
}

#[test]
fn the_fixture_of_this_format_has_every_view_and_column() {
    let work = full_database();
    let answers = answers(&work);
    let format = work.rows("PRAGMA user_version").remove(0);
    assert!(answers.values().all(|rows| !rows.is_empty()));
    let file = |extension| format!("{FIXTURES}/format-{format}.{extension}");
    if std::env::var_os("WRITE_FIXTURE").is_some() {
        fs::copy(work.path("typomine.db"), file("db")).unwrap();
        fs::write(file("json"), serde_json::to_string_pretty(&answers).unwrap() + "\n").unwrap();
    }
    let recorded: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&fs::read(file("json")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(recorded.keys()), Vec::from_iter(answers.keys()));
}
