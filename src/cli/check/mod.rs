//! `typomine check`.

mod interactive;

use super::progress::Progress;
use super::{Session, interrupt, message, output, usage_error};
use crate::pipeline;
use anyhow::{Context, Result};
use std::env;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use typomine_check::{
    Checked, Configuration, FindingKind, Format, Input, Learned, Request, Settings, Severity,
    Triage,
};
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
  typomine check --interactive
  typomine check --base origin/main --format github
  typomine check --staged
  typomine check --list-files
  typomine check - --stdin-filename docs/draft.md < draft")]
pub struct Arguments {
    /// The files and folders to report on, or - for standard input; the rest of their project is read to learn its words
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
    /// Apply the automatic corrections, which change only comments and prose
    #[arg(short, long)]
    write: bool,
    /// Step through the findings, surest first, and decide about each with one key
    #[arg(short, long, conflicts_with_all = ["write", "unsafe_fixes", "format", "list_files"])]
    interactive: bool,
    /// Let --write also correct strings, which a program may depend on, and phrases that may be right
    #[arg(long)]
    unsafe_fixes: bool,
    /// Check standard input as if it were saved at this path
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Check each PATH as a commit message, without its comment lines, trailers and diff
    #[arg(long, requires = "paths", conflicts_with_all = ["staged", "base"])]
    commit_msg: bool,
    /// List the files, each as checked or with the cause for which it is not, and judge none
    #[arg(long, conflicts_with = "write")]
    list_files: bool,
    #[command(flatten)]
    configuration: ConfigurationFlags,
}

/// The flags that have the names of the keys of `.typomine.toml`.
#[derive(clap::Args)]
#[command(next_help_heading = "Configuration, as in .typomine.toml")]
pub struct ConfigurationFlags {
    /// Read this file in place of the project's own configuration
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Never report this word or phrase; repeatable
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    accept: Vec<String>,
    /// Do not check the paths that match this pattern of a .gitignore; repeatable
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Check the paths that match even if they look vendored, generated or the like; repeatable
    #[arg(long, value_name = "PATTERN")]
    include: Vec<String>,
    /// Report only one kind of mistake
    #[arg(long, value_enum, value_name = "KIND")]
    only: Option<Only>,
    /// Report a mistake from this probability on [default: 0.67 for words, 0.75 for most phrases]
    #[arg(long, value_name = "P", value_parser = super::input::fraction)]
    min_probability: Option<f64>,
}

impl ConfigurationFlags {
    pub fn settings(self, learned: Arc<Learned>) -> Settings {
        let Self { config, accept, exclude, include, only, min_probability } = self;
        let only = only.map(|only| match only {
            Only::Word => FindingKind::Word,
            Only::Phrase => FindingKind::Phrase,
        });
        let mut settings = Settings { learned, ..Settings::from_environment() };
        settings.overrides.flags =
            Configuration { accept, exclude, include, only, min_probability };
        settings.overrides.file = config;
        settings
    }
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
        let request = self.request()?;
        let store = session.read_unchanged()?;
        let settings = self.configuration.settings(pipeline::learned(store.as_ref())?);
        let check =
            || typomine_check::check(&request, &settings, &Progress::new(session).of_files());
        let mut checked = check()?;
        let asks = self.interactive && checked.errors.is_empty() && !checked.files.is_empty();
        if asks {
            interview(Triage::new(checked, &request, &settings)?, &request, session)?;
            // The summary and the exit status are those of the tree that the answers leave.
            checked = check()?;
        }
        if self.write {
            interrupt::watch();
            checked.write();
            if interrupt::is_requested() {
                interrupt::exit();
            }
        }
        // A reader that stops early, as `head` does, must not turn findings into success.
        if !asks {
            output::print(|out| write_findings(self.format, &checked, out)).or_else(|error| {
                if output::is_closed_pipe(&error) { Ok(()) } else { Err(error) }
            })?;
        }
        checked
            .warnings
            .iter()
            .for_each(|warning| session.warn(&format!("warning: {}", warning.text)));
        checked.errors.iter().for_each(message::failure);
        if store.is_some() {
            session.note(&format!("Used the fixes and reviews of {}.", session.db.display()));
        }
        session.note(&describe_files(&checked, &request));
        if !request.lists_files {
            session.note(&describe_findings(&checked, &request));
        }
        Ok(status(&checked, &request))
    }

    fn request(&self) -> Result<Request> {
        if self.list_files && ![Format::Text, Format::Json].contains(&self.format) {
            return Err(usage_error("--list-files has only the formats text and json"));
        }
        if self.interactive && !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Err(usage_error("--interactive needs a terminal; in a script, use --write"));
        }
        // Under its `--from-ref`, pre-commit runs a hook on commits, so nothing is staged.
        let from_ref =
            env::var("PRE_COMMIT_FROM_REF").ok().filter(|from| self.staged && !from.is_empty());
        Ok(Request {
            inputs: self.inputs()?,
            base: self.base.clone().or(from_ref),
            is_staged: self.staged,
            are_commit_messages: self.commit_msg,
            writes: self.write,
            is_interactive: self.interactive,
            takes_unsafe_fixes: self.unsafe_fixes,
            lists_files: self.list_files,
            format: self.format,
        })
    }

    fn inputs(&self) -> Result<Vec<Input>> {
        let (dashes, paths): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|path| path.as_os_str() == "-");
        let mut inputs = Vec::from_iter(paths.into_iter().cloned().map(Input::Path));
        if dashes.is_empty() {
            return match self.stdin_filename {
                Some(_) => Err(usage_error("--stdin-filename needs the PATH -")),
                None => Ok(inputs),
            };
        }
        if self.write || self.interactive {
            return Err(usage_error("standard input cannot be written; use --format patch"));
        }
        if self.staged || self.base.is_some() {
            return Err(usage_error(
                "standard input has no older version, as --staged and --base need",
            ));
        }
        let mut text = Vec::new();
        io::stdin().read_to_end(&mut text).context("cannot read standard input")?;
        inputs.push(Input::Text { text, path: self.stdin_filename.clone() });
        Ok(inputs)
    }
}

/// Asks about the findings. Each answer is written at once, so however this ends, none is lost.
fn interview(mut triage: Triage<'_>, request: &Request, session: &Session) -> Result<()> {
    interrupt::watch();
    let asked = interactive::step_through(&mut triage);
    let tally = triage.tally();
    let is_unstaged = request.is_staged && tally.corrected_places + tally.accepted > 0;
    let advice = if is_unstaged { " Stage the changes with `git add`." } else { "" };
    session.note(&format!("{}{advice}", interactive::describe(&tally)));
    interrupt::exit_if_deferred();
    asked.context("cannot use the terminal")
}

fn write_findings(format: Format, checked: &Checked, out: &mut dyn Write) -> Result<()> {
    let Checked { files, corrections, listed, .. } = checked;
    listed.iter().try_for_each(|file| file.write(format, out))?;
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
fn status(checked: &Checked, request: &Request) -> ExitCode {
    // With `--staged`, corrected mistakes still count as findings, so that a hook stops the commit.
    // The corrections went to the work tree, and the index still has the mistakes.
    let is_index_uncorrected =
        request.is_staged && request.writes && !checked.corrections.is_empty();
    if !checked.errors.is_empty() {
        ExitCode::FAILURE
    } else if !checked.files.is_empty() || is_index_uncorrected {
        ExitCode::from(FOUND)
    } else if checked.warnings.iter().any(|warning| warning.severity >= Severity::Failure) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

/// Says how many files were checked, and how many were left out for each cause.
fn describe_files(checked: &Checked, request: &Request) -> String {
    let read = checked.file_counts.get(&None).copied().unwrap_or_default();
    let causes = checked.file_counts.iter().filter_map(|(exclusion, &count)| {
        Some(format!("{} {}", thousands(count as u64), exclusion.as_ref()?.wording(count)))
    });
    let read = counted(read as u64, "file", "files");
    let causes = Vec::from_iter(causes);
    let (check, leave) =
        if request.lists_files { ("Would check", "leave") } else { ("Checked", "left") };
    match causes.is_empty() {
        true => format!("{check} {read}."),
        false => format!("{check} {read}, and {leave} out {}.", causes.join(", ")),
    }
}

fn describe_findings(checked: &Checked, request: &Request) -> String {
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
