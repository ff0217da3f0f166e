//! Reads what people type: the text files that they keep by hand, and the values of options.

use crate::ingest::location;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

/// Reads `path`, or standard input for `-`, in any usual encoding and with any line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            io::stdin().read_to_end(&mut bytes)?;
        } else {
            bytes = std::fs::read(path)?;
        }
        typomine_text::decode_file(&bytes)
    };
    read().with_context(|| format!("cannot read {}", location::shown(path.as_os_str())))
}

/// Reads a confidence or a probability.
pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a number from 0 to 1, such as 0.9")
}

/// Reads a list with one source on each line. Blank lines and `#` comments are passed over.
pub fn read_sources(list: &Path) -> Result<Vec<OsString>> {
    let text = read_text(list)?;
    let lines = text.lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(lines.map(unquoted).map(source).collect())
}

/// The line without the quotes around it, unless they are part of a file's name.
fn unquoted(line: &str) -> &str {
    const QUOTES: [(char, char); 5] =
        [('"', '"'), ('\'', '\''), ('<', '>'), ('“', '”'), ('‘', '’')];
    let inside =
        QUOTES.iter().find_map(|&(open, close)| line.strip_prefix(open)?.strip_suffix(close));
    inside.filter(|_| !Path::new(line).exists()).unwrap_or(line)
}

/// Turns a line of a list into a path. Decoding makes `café` of the bytes `caf\xe9`, so the
/// original bytes are used if they name a file and the decoded name does not.
#[cfg(unix)]
fn source(line: &str) -> OsString {
    use std::os::unix::ffi::OsStringExt;
    let undecoded = OsString::from_vec(typomine_text::undecoded(line));
    let is_meant = !Path::new(line).exists() && Path::new(&undecoded).exists();
    if is_meant { undecoded } else { line.into() }
}

#[cfg(not(unix))]
fn source(line: &str) -> OsString {
    line.into()
}
