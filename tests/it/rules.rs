//! A database is learned again only when `RULES` is raised. So the conclusions that are drawn from
//! the same facts must not change while it stays the same.

use crate::support::Workspace;
use std::fs;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

const REFRESH: &str = "UPDATE_FIXTURES=1 cargo test --test it rules::";

const CONCLUSIONS: [&str; 5] = [
    "SELECT 'RULES ' || rules FROM _state",
    "SELECT 'entry', misspelling, correction, fixes, occurrences, round(confidence, 3), automatic,
            alternatives FROM dictionary",
    "SELECT 'pair', old_word, new_word, class, slip, fixes, round(confidence, 3), verdict, reason
     FROM pairs ORDER BY 2, 3",
    "SELECT 'edit', change_id, path, line, old_column, old_word, new_word, class, context, counted
     FROM edits ORDER BY 2, 3, 4, 5, 6, 7",
    "SELECT 'change', id, announced, landed, reverted, (SELECT count(*) FROM sightings WHERE change_id = id)
     FROM changes ORDER BY 2",
];

#[test]
fn the_conclusions_of_a_fixture_change_only_with_the_rules() {
    let work = Workspace::new();
    work.write("typomine.db", fs::read(format!("{FIXTURES}/format-2.db")).unwrap());
    work.ok(&["learn"]);
    let rows = CONCLUSIONS.iter().flat_map(|query| work.rows(query));
    let drawn: String = rows.map(|row| row + "\n").collect();
    let record = format!("{FIXTURES}/conclusions.txt");
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        fs::write(&record, &drawn).unwrap();
    }
    let recorded = fs::read_to_string(&record).unwrap().replace("\r\n", "\n");
    assert!(drawn.lines().count() > 100);
    let advice = match drawn.lines().next() == recorded.lines().next() {
        true => "The conclusions changed. Raise RULES, unless it was raised since the last release",
        false => "RULES changed",
    };
    let only_in = |text: &str, other: &str, sign: char| -> String {
        let lines = text.lines().filter(|line| !other.lines().any(|same| same == *line));
        lines.map(|line| format!("{sign}{line}\n")).collect()
    };
    let difference = only_in(&recorded, &drawn, '-') + &only_in(&drawn, &recorded, '+');
    assert!(drawn == recorded, "{difference}\n{advice}. Then refresh the record with: {REFRESH}");
}
