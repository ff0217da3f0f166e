//! The program that rebuilds typomine's fitted and published files. It is for maintainers, and is
//! not published.

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use typomine_text::fitted;
use typomine_train::{fit, rebuild};

// The miner's worker threads allocate what its writer frees. The system allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Rebuilds typomine's embedded models and published dictionaries from the corpus
#[derive(Parser)]
struct Arguments {
    /// The number of workers, which does not change the result [default: one per core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// A file that stands in for the embedded one of its name. The rebuild passes it to its steps.
    #[arg(long = "input", hide = true)]
    inputs: Vec<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Rebuild(rebuild::Request),
    /// A step of the rebuild that counts or fits.
    #[command(hide = true)]
    Fit(fit::Request),
    /// A step of the rebuild that is a command of typomine.
    #[command(hide = true)]
    Typomine {
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(Arguments { jobs, inputs, command }: Arguments) -> Result<ExitCode> {
    fitted::hand_over(inputs.iter().map(|path| read_input(path)).collect::<Result<_>>()?)?;
    rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build_global()?;
    match command {
        Command::Rebuild(request) => request.run()?,
        Command::Fit(request) => request.run()?,
        Command::Typomine { arguments } => {
            return Ok(typomine::run([OsString::from("typomine")].into_iter().chain(arguments)));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads a fitted file, and names it by its folder and its own name, as in `corpus/words.fst`.
fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let content = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((format!("{}/{}", name(path.parent().unwrap_or(path)), name(path)), content))
}
