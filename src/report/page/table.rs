//! A table of the figures that a chart draws, for a reader who cannot hover over the chart.

use super::wrapping::wrappable;
use askama::Template;

/// A table in which the first cell of each row names the row.
#[derive(Template)]
#[template(path = "table.html", config = "src/report/page/askama.toml")]
pub struct Table {
    headers: Vec<&'static str>,
    rows: Vec<Vec<String>>,
    pub note: Option<&'static str>,
}

impl Table {
    pub fn new<const N: usize>(
        headers: [&'static str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        Self { headers: headers.into(), rows: rows.map(Vec::from).collect(), note: None }
    }

    /// Puts one more column directly after the names of the rows.
    pub fn with_second_column(
        mut self,
        header: &'static str,
        cells: impl Iterator<Item = String>,
    ) -> Self {
        self.headers.insert(1, header);
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(1, cell));
        self
    }
}
