//! Shell completions and the manual page, both made from the command line's own definition.

use super::{Cli, output};
use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::roff::{Roff, bold, roman};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  typomine completions bash > ~/.local/share/bash-completion/completions/typomine")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "typomine", &mut script);
        output::print(|out| Ok(out.write_all(&script)?))
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine man > ~/.local/share/man/man1/typomine.1")]
pub struct Man {}

const ENVIRONMENT: [(&str, &str); 4] = [
    ("TYPOMINE_DB", "The database, unless --db names one."),
    ("TYPOMINE_CACHE", "The folder for downloads and clones."),
    ("TYPOMINE_TIMEOUT", "How many seconds a connection may stay silent. The default is 20."),
    ("NO_COLOR", "If set, nothing is printed in colour."),
];

impl Man {
    /// Prints one page for all commands, so that there is only one file to install.
    pub fn run(self) -> Result<()> {
        let root = Cli::command().disable_help_subcommand(true);
        let mut commands = Roff::new();
        commands.control("SH", ["COMMANDS"]);
        describe_commands(&root, "typomine", &mut commands);
        commands.control("SH", ["ENVIRONMENT"]);
        for (name, meaning) in ENVIRONMENT {
            commands.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
        commands.control("SH", ["EXIT STATUS"]).text([roman(
            "0 if every source was read, perhaps with skipped items; 1 if something failed, and the \
             rest was kept; 2 for wrong usage; 3 if check has findings; 130 if interrupted.",
        )]);
        let page = clap_mangen::Man::new(root);
        output::print(|out| {
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_description_section(out)?;
            page.render_options_section(out)?;
            Ok(commands.to_writer(out)?)
        })
    }
}

/// Adds the help of each command under `parent`, which is run as `prefix`.
fn describe_commands(parent: &clap::Command, prefix: &str, page: &mut Roff) {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = format!("{prefix} {}", command.get_name());
        let plain = command.clone().disable_help_flag(true).disable_help_subcommand(true);
        // The examples are added unwrapped, since a wrapped command could not be copied and run.
        let help = plain.after_help(None).bin_name(&name).term_width(72).render_long_help();
        let examples = command.get_after_help().cloned().unwrap_or_default();
        page.control("SS", [name.as_str()]).control("nf", []);
        for line in format!("{help}\n{examples}").lines() {
            page.text([if line.ends_with(':') { bold(line) } else { roman(line) }]);
        }
        page.control("fi", []);
        describe_commands(command, &name, page);
    }
}
