//! Makes a new database from `schema.sql`, or brings one of an older format up to it.
//!
//! A step changes tables and indexes. Once released, it never changes, and it calls no code outside
//! this folder. Views and triggers hold no data, so they are taken from `schema.sql` after the last
//! step.

mod old_line_numbers;

use rusqlite::{Connection, Result};

/// The letters "TYPO", which stand in the header of every typomine database.
pub const APPLICATION_ID: i32 = 0x5459_504f;

/// The version of the format that `schema.sql` describes.
pub const FORMAT: usize = STEPS.len() + 1;

const SCHEMA: &str = include_str!("../schema.sql");

type Step = fn(&Connection) -> Result<()>;

/// The first step takes format 1 to format 2, and so on.
const STEPS: &[Step] = &[
    |database| {
        database.execute_batch(include_str!("format2.sql"))?;
        old_line_numbers::fill_in(database)
    },
    |database| database.execute_batch(include_str!("format3.sql")),
    |database| database.execute_batch(include_str!("format4.sql")),
];

/// Gives an empty or older database the current schema. It all happens in one transaction, so a
/// migration that fails or is killed changes nothing.
pub fn migrate(connection: &mut Connection) -> Result<()> {
    let format: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if format as usize == FORMAT {
        return Ok(());
    }
    // With foreign keys on, a step could not replace a table that others refer to.
    connection.pragma_update(None, "foreign_keys", false)?;
    if format == 0 {
        // An empty file has nothing to lose in a power cut, so making its tables need not wait for
        // the disk. The writer switches that on again before it stores anything.
        connection.pragma_update(None, "synchronous", "OFF")?;
    }
    let transaction = connection.transaction()?;
    if format == 0 {
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    } else {
        STEPS.iter().skip(format as usize - 1).try_for_each(|step| step(&transaction))?;
        replace_views_and_triggers(&transaction)?;
    }
    transaction.pragma_update(None, "user_version", FORMAT as u32)?;
    transaction.commit()
}

/// Replaces the views and triggers with those of `schema.sql`. Any that a user added under other
/// names are left alone.
fn replace_views_and_triggers(database: &Connection) -> Result<()> {
    let current = Connection::open_in_memory()?;
    current.execute_batch(SCHEMA)?;
    let mut select = current.prepare(
        "SELECT format('DROP %s IF EXISTS %s; %s', type, name, sql) FROM sqlite_schema
         WHERE type IN ('view', 'trigger') ORDER BY rowid",
    )?;
    let mut replacements = select.query_map([], |row| row.get::<_, String>(0))?;
    replacements.try_for_each(|sql| database.execute_batch(&sql?))
}

#[cfg(test)]
mod tests;
