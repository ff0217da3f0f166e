//! A table of figures: what a chart draws, for a reader who cannot hover over it.

use askama::Template;

/// The first cell of a row names it.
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
}
