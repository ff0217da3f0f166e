//! Tables of held-out scores, as the manifest keeps them and the manual shows them.

use crate::files;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The file in which a step leaves its scores.
const FILE: &str = "scores.toml";

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
pub struct Table {
    /// The name under which the manual asks for the table, such as `word-thresholds`.
    pub name: String,
    /// A sentence that says what was scored.
    pub caption: String,
    pub columns: Vec<String>,
    /// The cells, rounded as they are shown.
    pub rows: Vec<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
struct Saved {
    tables: Vec<Table>,
}

impl Table {
    pub(crate) fn new(name: &str, caption: String, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&column| column.to_owned()).collect();
        Self { name: name.to_owned(), caption, columns, rows: Vec::new() }
    }

    pub fn to_markdown(&self) -> String {
        let line = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = format!("|---|{}\n", "--:|".repeat(self.columns.len().saturating_sub(1)));
        let rows: String = self.rows.iter().map(line).collect();
        format!("{}\n\n{}{rule}{rows}", self.caption, line(&self.columns))
    }
}

/// A cell with `part` as a share of `whole`, or with a dash if there is no whole. An estimate above
/// 1 is shown as 1.
pub(crate) fn share(part: f32, whole: f32) -> String {
    if whole > 0.0 { format!("{:.3}", (part / whole).min(1.0)) } else { "-".to_owned() }
}

pub(crate) fn save(folder: &Path, tables: Vec<Table>) -> Result<()> {
    files::write(&folder.join(FILE), toml::to_string(&Saved { tables })?)
}

/// The scores that a step saved in its folder. A step that fits nothing has none.
pub(crate) fn load(folder: &Path) -> Result<Vec<Table>> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let saved: Saved = toml::from_str(&files::read_text(&path)?)
        .with_context(|| format!("{} is damaged; delete its folder", path.display()))?;
    Ok(saved.tables)
}
