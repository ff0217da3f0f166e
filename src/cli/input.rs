//! Text files that people keep by hand.

use crate::text;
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
        text::decode_file(&bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The sources in a list: one on each line, without blank lines and `#` comments.
pub fn read_sources(list: &Path) -> Result<Vec<OsString>> {
    let text = read_text(list)?;
    let lines = text.lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(source).collect())
}

/// A list may name the file `caf\xe9`, which decoding has made `café`.
#[cfg(unix)]
fn source(line: &str) -> OsString {
    use std::os::unix::ffi::OsStringExt;
    let undecoded = OsString::from_vec(text::undecoded(line));
    let is_meant = !Path::new(line).exists() && Path::new(&undecoded).exists();
    if is_meant { undecoded } else { line.into() }
}

#[cfg(not(unix))]
fn source(line: &str) -> OsString {
    line.into()
}
