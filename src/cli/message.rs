//! Lines on standard error. They quote arguments, paths and mail, which may hold anything.

use crate::text::{pattern, printable};
use regex::Regex;
use std::io::{self, Write};
use std::sync::LazyLock;

/// Writes one line, with no control characters and no login of a URL.
pub fn line(text: &str) {
    static LOGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"://[^/ ]*@"));
    let text = if text.contains("://") { LOGIN.replace_all(text, "://") } else { text.into() };
    let _ = writeln!(io::stderr(), "{}", printable(&text));
}

/// The error with its causes. SQLite's come twice, the second time after a code.
pub fn failure(error: &anyhow::Error) {
    let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|cause, previous| cause.ends_with(previous.as_str()));
    format!("error: {}", causes.join(": ")).lines().for_each(line);
}

/// Clap repeats the argument that it refuses. Of a URL, even the query may be a secret.
pub fn usage(error: &clap::Error) {
    pattern(r"(://[^ ?]*)\?[^ ']*").replace_all(&error.to_string(), "$1").lines().for_each(line);
}
