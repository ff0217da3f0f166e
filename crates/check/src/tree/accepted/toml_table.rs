//! Reads one table of a TOML file, with errors that fit on one line.

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// The table at this path of keys, if the file has one.
pub fn parse<T: DeserializeOwned>(text: &str, keys: &[&str]) -> Result<Option<T>> {
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    for key in keys {
        table = match table.remove(*key) {
            Some(Value::Table(inner)) => inner,
            Some(_) => bail!("{key} is not a table"),
            None => return Ok(None),
        };
    }
    table.try_into().map(Some).map_err(|error| anyhow!(error.to_string().trim().replace('\n', " ")))
}
