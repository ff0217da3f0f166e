//! The program that fits typomine's embedded models. It is for maintainers, and is not published.

use anyhow::{Context, Result};
use clap::Parser;
use std::fs;
use std::path::PathBuf;
use typomine::training::Corpus;
use typomine_train::{Options, Part, train};

/// Derive the embedded counts and models from a database of the corpus
#[derive(Parser)]
struct Arguments {
    /// The database of the corpus
    database: PathBuf,
    /// A checkout, or another folder to write its files into
    checkout: PathBuf,
    /// Rebuild only this part
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// Cache each tree's word counts in this folder; empty it after changing how words are counted
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let note = |line: &str| eprintln!("{line}");
    let options = Options { only: arguments.only, cache: arguments.cache, note: &note };
    for (name, content) in train(&Corpus::read(&arguments.database)?, &options)? {
        let path = arguments.checkout.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&arguments.checkout))?;
            fs::write(&path, &content)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
