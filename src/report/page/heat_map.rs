//! The geometry of the map of letters typed against letters meant.

use super::arrow;
use super::table::Table;
use crate::report::figures::Confusion;
use askama::Template;
use typomine_text::{counted, thousands};

const SHADES: f64 = 5.0;

#[derive(Template)]
#[template(path = "heat_map.html", config = "src/report/page/askama.toml")]
pub struct HeatMap {
    /// The letters along both axes. They include every letter that is confused with another.
    letters: Vec<char>,
    cells: Vec<Cell>,
    table: Table,
}

struct Cell {
    column: usize,
    row: usize,
    fixes: u64,
    /// How dark the cell is, from 1 to [`SHADES`].
    shade: u8,
    description: String,
}

impl HeatMap {
    const CELL: usize = 20;

    pub fn new(confusions: &[Confusion]) -> Self {
        let mut letters: Vec<char> = confusions.iter().flat_map(|c| [c.typed, c.meant]).collect();
        letters.extend("aeiourst".chars());
        letters.sort_unstable();
        letters.dedup();
        let most = confusions.iter().map(|confusion| confusion.fixes).max().unwrap_or(1);
        let place = |letter: char| letters.partition_point(|other| *other < letter);
        let cell = |Confusion { typed, meant, fixes, example }: &Confusion| Cell {
            column: place(*meant),
            row: place(*typed),
            fixes: *fixes,
            // The scale is logarithmic, since vowels are confused so often that a linear one would
            // show nothing else.
            shade: (SHADES * (*fixes as f64).ln_1p() / (most as f64).ln_1p()).ceil().min(SHADES)
                as u8,
            description: format!(
                "{typed} for {meant}: {}, such as {}",
                counted(*fixes, "fix", "fixes"),
                arrow(example)
            ),
        };
        let cells = confusions.iter().map(cell).collect();
        let rows = confusions.iter().map(|row| {
            [
                format!("{} for {}, as in {}", row.typed, row.meant, arrow(&row.example)),
                thousands(row.fixes),
            ]
        });
        Self { letters, cells, table: Table::new(["Letters", "Fixes"], rows) }
    }
}
