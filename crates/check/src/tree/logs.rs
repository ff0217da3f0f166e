//! Recognises the logs of a program. A log repeats a few messages with ever other values, so all
//! that it has of a word stems from one place in some source.

use regex::bytes::Regex;
use std::sync::LazyLock;
use typomine_text::prose::file_name;

/// This many lines at the start of a file are searched for times and levels.
const HEAD_LINES: usize = 20;

/// Whether a file is named as a log, or most of its first lines start with a time or a level.
pub fn is_log(path: &str, text: &[u8]) -> bool {
    static LOGGED: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d";
        let source = format!(r"(?-u)^\[?(?:{time}|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)[]: ])");
        Regex::new(&source).expect("the pattern is valid")
    });
    let is_log_extension =
        |extension: &str| ["log", "out"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let name = file_name(path).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let head = text[..text.len().min(4096)].split(|&byte| byte == b'\n').take(HEAD_LINES);
    name.rsplit_once('.').is_some_and(|(_, extension)| is_log_extension(extension))
        || head.filter(|line| LOGGED.is_match(line)).count() > HEAD_LINES / 2
}
