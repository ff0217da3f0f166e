//! Reads the cells of a Jupyter notebook. What the cells printed is data, and is never read.

use super::lines::bom_length;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::ops::Range;

/// The source of one cell, as a file of its own.
pub struct Cell {
    /// A file name whose extension gives the cell's language.
    pub name: String,
    pub text: Vec<u8>,
    /// The bytes of the notebook that spell each byte of `text`, which are several for an escape.
    spellings: Vec<Range<usize>>,
}

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<StoredCell<'a>>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct StoredCell<'a> {
    cell_type: String,
    /// One string, or a list of them.
    #[serde(borrow)]
    source: &'a RawValue,
}

pub fn is_notebook(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

/// The cells of prose and code in order, or `None` if the text is no notebook.
pub fn cells(text: &[u8]) -> Option<Vec<Cell>> {
    let notebook: Notebook<'_> = serde_json::from_slice(&text[bom_length(text)..]).ok()?;
    let metadata = &notebook.metadata;
    let language =
        metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
    let extension =
        metadata["language_info"]["file_extension"].as_str().unwrap_or(match language {
            None | Some("python" | "python3") => ".py",
            Some("R" | "r") => ".r",
            Some("julia") => ".jl",
            Some(_) => ".other",
        });
    let cell = |stored: &StoredCell<'_>| {
        let source = stored.source.get().as_bytes();
        let mut cell = Cell::decode(source, source.as_ptr().addr() - text.as_ptr().addr());
        cell.name = match stored.cell_type.as_str() {
            "markdown" => "cell.md".into(),
            // A magic such as `%%writefile` makes the cell another language, or data.
            "code" if !cell.text.trim_ascii_start().starts_with(b"%%") => {
                format!("cell{extension}")
            }
            _ => "cell.other".into(),
        };
        cell
    };
    let cells = notebook.cells.iter().map(cell);
    Some(cells.filter(|cell| !cell.text.is_empty() && !is_notebook(&cell.name)).collect())
}

/// The parts of a notebook that are not the sources of its cells, in order. Any other file has none.
pub fn notebook_outputs(path: &str, text: &[u8]) -> Vec<Range<usize>> {
    let Some(cells) = is_notebook(path).then(|| cells(text)).flatten() else { return Vec::new() };
    let sources = cells.iter().map(|cell| cell.in_notebook(0..cell.text.len()));
    let mut start = 0;
    let sources = sources.chain(std::iter::once(text.len()..text.len()));
    sources.map(|source| std::mem::replace(&mut start, source.end)..source.start).collect()
}

impl Cell {
    /// Decodes the strings of a JSON value that starts at this offset of the notebook. A character
    /// that is spelled with `\u` becomes a question mark, since it is no letter of English.
    fn decode(source: &[u8], offset: usize) -> Self {
        let mut cell = Self { name: String::new(), text: Vec::new(), spellings: Vec::new() };
        let mut is_in_string = false;
        let mut at = 0;
        while at < source.len() {
            let (byte, length) = match source[at..] {
                [b'"', ..] => {
                    is_in_string = !is_in_string;
                    (None, 1)
                }
                [b'\\', b'u', ..] => (Some(b'?'), 6),
                [b'\\', b'n', ..] => (Some(b'\n'), 2),
                [b'\\', b't', ..] => (Some(b'\t'), 2),
                [b'\\', b'r' | b'b' | b'f', ..] => (Some(b' '), 2),
                [b'\\', escaped, ..] => (Some(escaped), 2),
                _ => (is_in_string.then_some(source[at]), 1),
            };
            cell.text.extend(byte);
            cell.spellings.extend(byte.map(|_| offset + at..offset + at + length));
            at += length;
        }
        cell
    }

    /// The bytes of the notebook that spell these bytes of the cell, which are not empty.
    pub fn in_notebook(&self, bytes: Range<usize>) -> Range<usize> {
        self.spellings[bytes.start].start..self.spellings[bytes.end - 1].end
    }

    /// The bytes of the cell that these bytes of the notebook spell, if they are in this cell and
    /// hold no escape.
    pub fn in_cell(&self, bytes: Range<usize>) -> Option<Range<usize>> {
        let start = self.spellings.partition_point(|spelling| spelling.start < bytes.start);
        let inside = start..start + bytes.len();
        let fits = !inside.is_empty() && inside.end <= self.text.len();
        (fits && self.in_notebook(inside.clone()) == bytes).then_some(inside)
    }
}
