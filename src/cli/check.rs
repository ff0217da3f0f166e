//! `typomine check`.

use super::{Session, message, output};
use crate::model::{Finding, FindingKind};
use crate::pipeline::{self, CheckRequest, Checked};
use anyhow::Result;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use typomine_check::findings::{CheckedFile, Format, is_automatic};
use typomine_text::{counted, decode, printable, thousands};

/// The exit status of a check that leaves findings.
const FOUND: u8 = 3;

/// Find the typos of a project, and correct those that are safe to correct
///
/// It needs no database and no set-up. The exit status is 3 if there are findings. With --write,
/// only those that it did not correct count.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine check
  typomine check --write docs README.md
  typomine check --base origin/main --format github
  typomine check --staged")]
pub struct Arguments {
    /// The files and folders to report on; the rest of their project is read to learn its words
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to write the findings
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Report only the lines added since the merge base with REV, uncommitted ones too
    #[arg(long, value_name = "REV", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    base: Option<String>,
    /// Check the files as they are in the index, and report only the lines added there
    #[arg(long)]
    staged: bool,
    /// Report only one kind of mistake
    #[arg(long, value_enum, value_name = "KIND")]
    only: Option<Only>,
    /// Apply the automatic corrections, which change only comments and prose
    #[arg(short, long)]
    write: bool,
    /// Let --write also correct strings, which a program may depend on, and phrases that may be right
    #[arg(long)]
    unsafe_fixes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    /// Misspelled words
    Word,
    /// Real words that are wrong in their sentence
    Phrase,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<ExitCode> {
        let request = CheckRequest {
            paths: self.paths,
            base: self.base,
            is_staged: self.staged,
            only: self.only.map(|only| match only {
                Only::Word => FindingKind::Word,
                Only::Phrase => FindingKind::Phrase,
            }),
            writes: self.write,
            takes_unsafe_fixes: self.unsafe_fixes,
        };
        let checked = pipeline::check(session.read_if_any()?.as_ref(), &request)?;
        let shows_what_was_written = self.write && self.format == Format::Patch;
        let files = if shows_what_was_written { &checked.written } else { &checked.files };
        // A reader that stops early, as `head` does, must not turn findings into success.
        output::print(|out| write_findings(self.format, files, out))
            .or_else(|error| if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        checked
            .warnings
            .iter()
            .for_each(|warning| session.warn(&format!("warning: {}", warning.text)));
        checked.errors.iter().for_each(message::failure);
        session.note(&describe_files(&checked));
        session.note(&describe_findings(&checked, &request));
        Ok(status(&checked, &request))
    }
}

fn write_findings(format: Format, files: &[CheckedFile], out: &mut dyn Write) -> Result<()> {
    if format != Format::Patch || !io::stdout().is_terminal() {
        return format.write(files, output::wants_colour(), out);
    }
    // On a terminal, escape the patch's control characters. It holds the bytes of the files as they
    // are, and the terminal would act on some of them.
    let mut patch = Vec::new();
    format.write(files, false, &mut patch)?;
    Ok(decode(&patch).lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}

/// The exit status. A check that could not read everything fails, even if it found nothing.
fn status(checked: &Checked, request: &CheckRequest) -> ExitCode {
    // With `--staged`, corrected mistakes still count as findings, so that a hook stops the commit.
    // The corrections went to the work tree, and the index still has the mistakes.
    let is_index_uncorrected = request.is_staged && !checked.written.is_empty();
    if !checked.errors.is_empty() {
        ExitCode::FAILURE
    } else if !checked.files.is_empty() || is_index_uncorrected {
        ExitCode::from(FOUND)
    } else if checked.warnings.iter().any(|warning| warning.is_failure) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

/// Says how many files were checked, and how many were left out for each cause.
fn describe_files(checked: &Checked) -> String {
    let read = checked.file_counts.get(&None).copied().unwrap_or_default();
    let causes = checked.file_counts.iter().filter_map(|(exclusion, &count)| {
        Some(format!("{} {}", thousands(count as u64), exclusion.as_ref()?.wording(count)))
    });
    let read = counted(read as u64, "file", "files");
    let causes = Vec::from_iter(causes);
    match causes.is_empty() {
        true => format!("Checked {read}."),
        false => format!("Checked {read}, and left out {}.", causes.join(", ")),
    }
}

fn describe_findings(checked: &Checked, request: &CheckRequest) -> String {
    let count = |files: &[CheckedFile], wanted: fn(&Finding) -> bool| {
        files.iter().flat_map(|file| &file.findings).filter(|finding| wanted(finding)).count()
            as u64
    };
    let in_files = |mistakes: u64, files: &[CheckedFile]| {
        let files = counted(files.len() as u64, "file", "files");
        format!("{} in {files}", counted(mistakes, "mistake", "mistakes"))
    };
    let left = count(&checked.files, |_| true);
    let automatic = count(&checked.files, is_automatic);
    let is_narrowed = request.is_staged || request.base.is_some();
    let lines = if is_narrowed { " on new lines" } else { "" };
    if !checked.written.is_empty() {
        let corrected = in_files(count(&checked.written, is_automatic), &checked.written);
        let advice = if request.is_staged { " Stage the corrections with `git add`." } else { "" };
        format!("Corrected {corrected}, and left {}.{advice}", thousands(left))
    } else if left == 0 {
        format!("Found no mistakes{lines}.")
    } else if automatic == 0 || request.writes {
        format!("Found {}{lines}.", in_files(left, &checked.files))
    } else {
        let found = in_files(left, &checked.files);
        format!("Found {found}{lines}; --write would correct {}.", thousands(automatic))
    }
}
