//! `typomine check`.

use super::{Session, interrupt, message, output};
use crate::model::FindingKind;
use crate::pipeline::{self, CheckRequest, Checked};
use anyhow::Result;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use typomine_check::findings::Format;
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
            format: self.format,
        };
        let mut checked = pipeline::check(session.read_if_any()?.as_ref(), &request)?;
        if self.write {
            interrupt::watch();
            checked.write();
            if interrupt::is_requested() {
                interrupt::exit();
            }
        }
        // A reader that stops early, as `head` does, must not turn findings into success.
        output::print(|out| write_findings(self.format, &checked, out))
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

fn write_findings(format: Format, checked: &Checked, out: &mut dyn Write) -> Result<()> {
    let Checked { files, corrections, .. } = checked;
    if format != Format::Patch || !io::stdout().is_terminal() {
        return format.write(files, corrections, output::wants_colour(), out);
    }
    // On a terminal, escape the patch's control characters. It holds the bytes of the files as they
    // are, and the terminal would act on some of them.
    let mut patch = Vec::new();
    format.write(files, corrections, false, &mut patch)?;
    Ok(decode(&patch).lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}

/// The exit status. A check that could not read everything fails, even if it found nothing.
fn status(checked: &Checked, request: &CheckRequest) -> ExitCode {
    // With `--staged`, corrected mistakes still count as findings, so that a hook stops the commit.
    // The corrections went to the work tree, and the index still has the mistakes.
    let is_index_uncorrected =
        request.is_staged && request.writes && !checked.corrections.is_empty();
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
    let in_files = |mistakes: usize, files: usize| {
        let files = counted(files as u64, "file", "files");
        format!("{} in {files}", counted(mistakes as u64, "mistake", "mistakes"))
    };
    let findings = || checked.files.iter().flat_map(|file| &file.findings);
    let left = findings().count();
    let automatic = findings().filter(|finding| finding.is_automatic()).count() as u64;
    let is_narrowed = request.is_staged || request.base.is_some();
    let lines = if is_narrowed { " on new lines" } else { "" };
    let found = in_files(left, checked.files.len());
    if request.writes && !checked.corrections.is_empty() {
        let mistakes = checked.corrections.iter().map(|correction| correction.mistakes).sum();
        let corrected = in_files(mistakes, checked.corrections.len());
        let advice = if request.is_staged { " Stage the corrections with `git add`." } else { "" };
        format!("Corrected {corrected}, and left {}.{advice}", thousands(left as u64))
    } else if left == 0 {
        format!("Found no mistakes{lines}.")
    } else if automatic == 0 || request.writes {
        format!("Found {found}{lines}.")
    } else {
        let corrects = if request.confirms() { "would correct" } else { "may correct up to" };
        format!("Found {found}{lines}; --write {corrects} {}.", thousands(automatic))
    }
}
