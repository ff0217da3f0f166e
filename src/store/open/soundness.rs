//! Checks that a file is an undamaged typomine database, without writing to it.

use super::files::sibling;
use crate::store::migrations::{APPLICATION_ID, FORMAT};
use anyhow::{Result, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const DAMAGED: &str = "the file is damaged; restore a copy, or read the sources into a new one";

/// The size from which a database counts as large: walking its pages then takes longer than opening
/// a second connection does.
const LARGE_BYTES: u64 = 8 << 20;

/// This gives, for each of our tables and indexes, a statement that visits all of its pages.
const WALKS: &str = r#"
    WITH ours AS (SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '_*')
    SELECT format('SELECT count(*) FROM "%w" NOT INDEXED', name) FROM ours
    UNION ALL
    -- With count(*), SQLite would ignore INDEXED BY and choose an index itself.
    SELECT format('SELECT count(1) FROM "%w" INDEXED BY "%w" %s', ours.name, i.name,
                  iif(i.partial, substr(sql, instr(sql, 'WHERE')), ''))
    FROM ours, pragma_index_list(ours.name) i LEFT JOIN sqlite_schema s ON s.name = i.name"#;

/// Refuses a file that is not a typomine database, by its header, before SQLite can touch it.
pub fn check_header(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(
                "it does not exist; run `typomine ingest SOURCE` first, or name another with --db"
            )
        }
        file => ensure!(file?.is_file(), "it is not a file"),
    }
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if !header.is_empty() {
        ensure!(header.starts_with(b"SQLite format 3\0"), "it is not a SQLite database");
        let Some(id) = header.get(68..72) else { bail!(DAMAGED) };
        ensure!(id == APPLICATION_ID.to_be_bytes(), "it is another program's database");
    }
    Ok(())
}

/// Reads the format version, and refuses one that is newer than this typomine knows.
pub fn format_version(connection: &Connection) -> Result<usize> {
    let read = "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version";
    let version: i64 = connection.query_row(read, [], |row| row.get(0)).map_err(explain)?;
    let known = FORMAT;
    usize::try_from(version).ok().filter(|&version| version <= known).ok_or_else(|| {
        anyhow!(
            "its format version {version} is newer than this typomine's ({known}); upgrade typomine"
        )
    })
}

/// Looks for overwritten and missing pages. Counting rows walks every page of a table without
/// decoding them, at a fraction of the cost of `integrity_check`.
///
/// This check is still most of the cost of a rerun with nothing new, so a second thread helps with
/// a large file. `connect` gives that thread its connection.
pub fn check_pages(
    connection: &Connection,
    path: &Path,
    connect: fn(&Path) -> Result<Connection>,
) -> Result<()> {
    // The transaction keeps a writer from changing the file's length meanwhile.
    let _reading = connection.unchecked_transaction()?;
    let plan = || -> rusqlite::Result<(Vec<String>, i64)> {
        let walks = connection
            .prepare(WALKS)?
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        Ok((walks, connection.query_row(size, [], |row| row.get(0))?))
    };
    let (walks, size) = plan().map_err(explain)?;
    let size = size.cast_unsigned();
    let taken = AtomicUsize::new(0);
    let walk = |connection: &Connection| {
        std::iter::from_fn(|| walks.get(taken.fetch_add(1, Relaxed)))
            .try_for_each(|count| connection.query_row(count, [], |_| Ok(())))
            .map_err(explain)
    };
    std::thread::scope(|threads| {
        let help = || connect(path).map_or(Ok(()), |second| walk(&second));
        let helper = (size > LARGE_BYTES).then(|| threads.spawn(help));
        walk(connection)?;
        helper.map_or(Ok(()), |helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    // SQLite does not notice a file that is cut inside its last page, and reads zeros there.
    let path = fs::canonicalize(path)?;
    ensure!(sibling(&path, "-wal").exists() || fs::metadata(&path)?.len() >= size, DAMAGED);
    Ok(())
}

/// Turns SQLite's errors for a damaged or locked file into advice for the user.
pub fn explain(error: rusqlite::Error) -> anyhow::Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => anyhow!(DAMAGED),
        Some(ErrorCode::DatabaseBusy) => {
            anyhow!("another program keeps it locked; close that, or let its query finish")
        }
        _ => error.into(),
    }
}
