//! What the step to format 2 cannot do in SQL.

mod old_line_numbers;

use rusqlite::{Connection, Result};

pub fn fill_in(connection: &Connection) -> Result<()> {
    old_line_numbers::fill_in(connection)?;
    super::projects::count_names(connection, "SELECT id FROM _source", [])
}
