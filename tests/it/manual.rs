//! Help, completions and the manual page cover every command.

use crate::support::{Workspace, sample};

/// Every command, as its words, found by following the help from the top.
fn commands(work: &Workspace, parent: &[&str]) -> Vec<String> {
    let help = work.ok(&[parent, &["--help"]].concat()).stdout;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        list.take_while(|line| !line.is_empty()).filter_map(|line| line[2..].split(' ').next());
    let mut all = Vec::new();
    for name in names.filter(|name| !["", "help"].contains(name)) {
        let words = [parent, &[name]].concat();
        all.push(words.join(" "));
        all.extend(commands(work, &words));
    }
    assert!(!parent.is_empty() || all.contains(&"review accept".to_owned()));
    all
}

fn help(work: &Workspace, command: &str) -> String {
    work.ok(&command.split(' ').chain(["--help"]).collect::<Vec<_>>()).stdout
}

#[test]
fn every_commands_help_has_an_example_of_it() {
    let work = Workspace::new();
    for command in commands(&work, &[]) {
        let help = help(&work, &command);
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        let shows_it = |line: &str| line.starts_with("  typomine ") && line.contains(&command);
        assert!(examples.lines().any(shows_it), "{command}");
    }
}

#[test]
fn the_manual_page_has_every_command_and_option() {
    let work = Workspace::new();
    let page = work.ok(&["man"]).stdout.replace("\\-", "-");
    assert!(page.contains("\n.TH typomine 1"));
    for section in ["NAME", "SYNOPSIS", "DESCRIPTION", "COMMANDS", "ENVIRONMENT", "EXIT STATUS"] {
        assert!(page.replace('"', "").contains(&format!("\n.SH {section}\n")), "{section}");
    }
    for command in commands(&work, &[]) {
        assert!(page.contains(&format!(".SS \"typomine {command}\"")), "{command}");
        for option in help(&work, &command).split([' ', '\n']).filter(|word| word.starts_with("--"))
        {
            assert!(page.contains(option), "{command} {option}");
        }
    }
}

#[test]
fn every_shell_can_complete_every_command() {
    let work = Workspace::new();
    let commands = commands(&work, &[]).join(" ");
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = work.ok(&["completions", shell]).stdout;
        for word in commands.split(' ').chain(["all-commits", "new-to"]) {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
    assert_eq!(work.files(), [""; 0]);
}

#[test]
fn there_is_no_progress_bar_unless_standard_error_is_a_terminal() {
    let work = Workspace::new();
    let said = work.ok(&["ingest", &sample()]).stderr;
    assert!(said.starts_with("Read 5 sources") && !said.contains(['\r', '\x1b']), "{said:?}");
    assert_eq!(work.ok(&["ingest", "--quiet", &sample()]).stderr, "");
}
