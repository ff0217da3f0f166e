//! Writes messages to standard error, without control characters or the logins of URLs. A message
//! may quote arguments, paths and mail, which may hold anything.

use std::io::{self, Write};
use typomine_text::{pattern, printable, without_logins};

/// Writes one line, with no control characters and no login of a URL.
pub fn line(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(&without_logins(text)));
}

/// Writes an error with its causes. SQLite gives each cause twice, so the repeat is dropped.
pub fn failure(error: &anyhow::Error) {
    let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|cause, previous| cause.ends_with(previous.as_str()));
    format!("error: {}", causes.join(": ")).lines().for_each(line);
}

/// Writes an error in the arguments. Clap repeats the argument that it refuses, so the query of a
/// URL is cut off, as it may hold a secret.
pub fn usage(error: &clap::Error) {
    pattern(r"(://[^ ?]*)\?[^ ']*").replace_all(&error.to_string(), "$1").lines().for_each(line);
}
