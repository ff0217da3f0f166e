//! Where results go: standard output, or a file that is replaced whole or not at all.

use crate::pipeline::{self, Database};
use anyhow::{Context, Result, ensure};
use same_file::is_same_file;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use typomine_check::rewrite::replace_file;

/// Writes to `path`, or to standard output if there is none or it is `-`.
pub fn write_to<'a, T>(
    path: Option<&Path>,
    store: impl Into<Option<&'a Database>>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else { return print(write) };
    ensure!(
        store.into().is_none_or(|store| !pipeline::is_part_of(store, path)),
        "{} is the database; choose another output file",
        path.display()
    );
    // The content is made in memory first, so that an interruption leaves no temporary file behind.
    let mut content = Vec::new();
    let result = write(&mut content)?;
    replace(path, &content).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(result)
}

/// Refuses to replace a file that the command reads.
pub fn check_apart(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    ensure!(
        !output.is_file()
            || !inputs.iter().any(|input| is_same_file(input, output).unwrap_or(false)),
        "{} is also an input, and would lose its words; choose another output file",
        output.display()
    );
    Ok(())
}

/// Writes to standard output, through a buffer.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = write(&mut out).and_then(|result| Ok(out.flush().map(|()| result)?));
    printed.map_err(|error| match io_kind(&error) {
        Some(_) => error.context("cannot write to standard output"),
        None => error,
    })
}

pub fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    io_kind(error) == Some(io::ErrorKind::BrokenPipe)
}

fn io_kind(error: &anyhow::Error) -> Option<io::ErrorKind> {
    error.chain().find_map(|cause| {
        let csv = cause.downcast_ref::<csv::Error>().and_then(|error| match error.kind() {
            csv::ErrorKind::Io(error) => Some(error.kind()),
            _ => None,
        });
        let json = cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        let plain = cause.downcast_ref().map(io::Error::kind);
        plain.or(csv).or(json)
    })
}

fn replace(path: &Path, content: &[u8]) -> Result<()> {
    // A device or pipe must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        return Ok(File::options().write(true).open(path)?.write_all(content)?);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().context("the path has no file name")?;
    ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
    Ok(replace_file(&target, content)?)
}
