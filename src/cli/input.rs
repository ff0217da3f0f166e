//! Text files that people keep by hand.

use crate::text;
use anyhow::{Context, Result};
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
