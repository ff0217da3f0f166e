//! Inserts many small rows quickly.

use super::Store;
use anyhow::Result;
use rusqlite::params_from_iter;
use rusqlite::types::Value;

/// How many rows one statement inserts. Starting and ending a statement costs SQLite about as much
/// as inserting a small row.
const ROWS_AT_ONCE: usize = 64;

impl Store {
    /// Inserts rows into a table. `on_conflict` is an `ON CONFLICT` clause, or empty. If this fails,
    /// some of the rows may be stored, so the caller must roll its transaction back.
    pub(super) fn insert_rows<const COLUMNS: usize>(
        &self,
        table: &str,
        on_conflict: &str,
        rows: impl Iterator<Item = [Value; COLUMNS]>,
    ) -> Result<()> {
        // With `OR FAIL`, SQLite need not save the pages that would undo half a statement.
        let prepare = |rows: usize| {
            let values = vec![format!("({})", ["?"; COLUMNS].join(",")); rows].join(",");
            let sql = format!("INSERT OR FAIL INTO {table} VALUES {values} {on_conflict}");
            self.connection.prepare_cached(&sql)
        };
        let mut many = prepare(ROWS_AT_ONCE)?;
        let mut one = prepare(1)?;
        let mut waiting = Vec::with_capacity(ROWS_AT_ONCE);
        for row in rows {
            waiting.push(row);
            if waiting.len() == ROWS_AT_ONCE {
                many.execute(params_from_iter(waiting.as_flattened()))?;
                waiting.clear();
            }
        }
        Ok(waiting.iter().try_for_each(|row| one.execute(params_from_iter(row)).map(drop))?)
    }
}
