//! The sources that the user has retired. Their facts stay, and their failures are expected.

use super::Store;
use anyhow::Result;

impl Store {
    pub fn retired_locations(&self) -> Result<Vec<String>> {
        self.column("SELECT location FROM _retired")
    }

    pub fn retire(&self, location: &str) -> Result<()> {
        self.begin()?;
        self.connection.execute("INSERT OR IGNORE INTO _retired VALUES (?)", [location])?;
        Ok(())
    }

    /// Ends the retirement of each of these locations, and of the folders and indexes above them.
    pub fn revive_sources<'a>(&self, locations: impl Iterator<Item = &'a str>) -> Result<()> {
        if self.retired_locations()?.is_empty() {
            return Ok(());
        }
        self.begin()?;
        let mut revive = self.connection.prepare(
            r"DELETE FROM _retired
              WHERE location = ?1
                 OR instr(replace(?1, '\', '/'), rtrim(replace(location, '\', '/'), '/') || '/') = 1
                    AND location NOT IN (SELECT location FROM _source)",
        )?;
        for location in locations {
            revive.execute([location])?;
        }
        Ok(())
    }
}
