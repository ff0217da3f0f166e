//! Writes a zip archive with no compression and no dates, so that equal files give equal bytes.

use anyhow::{Context, Result};
use flate2::Crc;
use std::io::Write;

/// Version 1.0 of the format is enough to read the archive.
const VERSION: u16 = 10;

/// 1 January 1980, the earliest date that the format has.
const DATE: u16 = 0x21;

/// Writes a ZIP archive of `files`, each of which is a name and its content.
pub fn write(files: &[(String, String)], out: &mut dyn Write) -> Result<()> {
    let count = u16::try_from(files.len())
        .context("a Weirpack holds at most 65,534 phrases; choose fewer with --limit")?;
    let mut body = Vec::new();
    let mut directory = Vec::new();
    for (name, content) in files {
        let fields = fields(name, content)?;
        let offset = size(&body)?;
        body.extend([b"PK\x03\x04", &fields[..], name.as_bytes(), content.as_bytes()].concat());
        // The zeros stand for a comment's length, a disk's number and two kinds of attributes.
        let made_by = VERSION.to_le_bytes();
        let zeros = [0; 10];
        directory.extend(
            [b"PK\x01\x02", &made_by[..], &fields, &zeros, &offset, name.as_bytes()].concat(),
        );
    }
    let count = count.to_le_bytes();
    let length = size(&directory)?;
    let start = size(&body)?;
    let end = [&b"PK\x05\x06"[..], &[0; 4], &count, &count, &length, &start, &[0; 2]].concat();
    Ok(out.write_all(&[body, directory, end].concat())?)
}

/// The fields that describe a file both before its content and in the archive's directory.
fn fields(name: &str, content: &str) -> Result<Vec<u8>> {
    let mut checksum = Crc::new();
    checksum.update(content.as_bytes());
    // The zeros stand for no flags, no compression and midnight.
    let mut fields = [VERSION, 0, 0, 0, DATE].map(u16::to_le_bytes).concat();
    let length = size(content.as_bytes())?;
    fields.extend([checksum.sum().to_le_bytes(), length, length].concat());
    let name_length = u16::try_from(name.len()).context("a phrase is too long for a Weirpack")?;
    fields.extend([name_length, 0].map(u16::to_le_bytes).concat());
    Ok(fields)
}

fn size(bytes: &[u8]) -> Result<[u8; 4]> {
    Ok(u32::try_from(bytes.len())
        .context("the export is over 4 GB, which is too large for Harper")?
        .to_le_bytes())
}
