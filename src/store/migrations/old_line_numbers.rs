//! Gives the edits of a database of format 1 their `old_line_number`, from the stored hunks.
//!
//! This is part of a released step, so it parses the hunks itself: the diff parsers may change.

use rusqlite::{Connection, Result};
use rustc_hash::FxHashMap;

/// One stored hunk: a run of removed lines, and the added ones that replace them.
#[derive(Default)]
struct Replaced<'a> {
    first_old: u32,
    first_new: u32,
    removed: Vec<&'a str>,
}

pub fn fill_in(connection: &Connection) -> Result<()> {
    let mut sightings = connection.prepare("SELECT DISTINCT sighting_id FROM _patch")?;
    let mut patches = connection.prepare("SELECT path, hunks FROM _patch WHERE sighting_id = ?")?;
    let mut edits =
        connection.prepare("SELECT id, path, line, old_line FROM _edit WHERE sighting_id = ?")?;
    let mut update = connection.prepare("UPDATE _edit SET old_line_number = ? WHERE id = ?")?;
    for sighting in sightings.query_map([], |row| row.get::<_, i64>(0))? {
        let sighting = [sighting?];
        let patches: Vec<(String, String)> =
            patches.query_map(sighting, |row| row.try_into())?.collect::<Result<_>>()?;
        let edits: Vec<(i64, String, u32, String)> =
            edits.query_map(sighting, |row| row.try_into())?.collect::<Result<_>>()?;
        let runs: FxHashMap<&str, Vec<Replaced<'_>>> =
            patches.iter().map(|(path, hunks)| (path.as_str(), parse(hunks))).collect();
        for (id, path, line, old_line) in &edits {
            let number = runs.get(path.as_str()).and_then(|runs| find(runs, *line, old_line));
            update.execute((number, id))?;
        }
    }
    Ok(())
}

fn parse(hunks: &str) -> Vec<Replaced<'_>> {
    let mut runs: Vec<Replaced<'_>> = Vec::new();
    let mut is_above = true;
    for line in hunks.split('\n') {
        match (line.split_at_checked(1), runs.last_mut()) {
            (Some(("@", header)), _) => {
                let start = |sign: char| header.split(sign).nth(1)?.split(',').next()?.parse().ok();
                let [first_old, first_new] = ['-', '+'].map(|sign| start(sign).unwrap_or(0));
                runs.push(Replaced { first_old, first_new, removed: Vec::new() });
                is_above = true;
            }
            (Some((" ", _)), Some(run)) if is_above => {
                run.first_old = run.first_old.saturating_add(1);
                run.first_new = run.first_new.saturating_add(1);
            }
            (Some(("-", text)), Some(run)) => {
                run.removed.push(text);
                is_above = false;
            }
            _ => is_above = false,
        }
    }
    runs
}

/// Finds the number of the removed line that holds `old_line`. Of several equal lines, it takes the
/// one whose position among the removed lines is closest to the new line's among the added.
fn find(runs: &[Replaced<'_>], new_number: u32, old_line: &str) -> Option<u32> {
    let run = runs[..runs.partition_point(|run| run.first_new <= new_number)].last()?;
    let opposite = new_number.checked_sub(run.first_new)?;
    let lines = (0u32..).zip(&run.removed).filter(|(_, text)| text.contains(old_line));
    let (at, _) = lines.min_by_key(|(at, text)| (**text != old_line, at.abs_diff(opposite)))?;
    run.first_old.checked_add(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_removed_line_is_found_in_its_own_hunk() {
        let runs = parse(
            "@@ -1,1 +1,1 @@\n-teh\n+the\n@@ -10,5 +20,5 @@\n a\n-teh\n-b teh c\n-teh\n+the\n+b the c\n+the\n d\n",
        );
        let edits = [(1, "teh"), (21, "teh"), (23, "teh"), (21, "b teh c"), (21, "absent")];
        let numbers = edits.map(|(line, text)| find(&runs, line, text));
        assert_eq!(numbers, [Some(1), Some(11), Some(13), Some(12), None]);
    }
}
