//! A point in the open transaction that later writes can be undone to.

use super::Store;
use anyhow::Result;

impl Store {
    /// Marks a point that later writes can be rolled back to. Nothing may be committed until the
    /// savepoint is released or rolled back to.
    pub fn set_savepoint(&self) -> Result<()> {
        self.begin()?;
        Ok(self.connection.execute_batch("SAVEPOINT provisional")?)
    }

    /// Keeps what was written since the savepoint.
    pub fn release_savepoint(&self) -> Result<()> {
        Ok(self.connection.execute_batch("RELEASE provisional")?)
    }

    pub fn roll_back_to_savepoint(&self) -> Result<()> {
        Ok(self.connection.execute_batch("ROLLBACK TO provisional; RELEASE provisional")?)
    }
}
