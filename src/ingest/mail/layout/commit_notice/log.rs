//! Picks a commit's log out of the text above its diff. The log is whatever the program did not
//! write, and it may stand above the fields or below them.

use super::name::CommitName;
use super::paragraph;
use crate::ingest::mail::layout::draft;
use crate::ingest::mail::{diff, scan, subject};

/// A subject may cut a title short, so only this many of its first letters are compared.
const LETTERS_COMPARED: usize = 30;

pub fn find(subject: &str, head: &str, name: &CommitName) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for (offset, paragraph) in paragraph::all(head) {
        let paragraph = without_label(paragraph);
        // A title such as `url: fix a typo` looks like a field.
        let is_title = kept.is_empty() && opens_with_title(subject, paragraph);
        let is_preface = offset < name.offset && kept.is_empty();
        let is_programs = is_preface
            || paragraph::is_fields(paragraph)
            || name.is_mentioned_in(paragraph)
            || lists_files(paragraph);
        let text = before_end(paragraph);
        if offset != name.offset && (is_title || !is_programs) && !text.is_empty() {
            kept.push(text);
        }
        if offset > name.offset && text.len() < paragraph.len() && !kept.is_empty() {
            break;
        }
    }
    let text = unindented(&kept.join("\n\n"));
    match title_in(subject).filter(|_| !opens_with_title(subject, &text)) {
        Some(title) => draft::log(title, &text),
        None => text,
    }
}

/// Whether the subject holds the first line of the text.
pub fn opens_with_title(subject: &str, text: &str) -> bool {
    let mut title = subject::letters(text.trim_start().lines().next().unwrap_or_default());
    title.truncate(LETTERS_COMPARED);
    !title.is_empty() && memchr::memmem::find(&subject::letters(subject), &title).is_some()
}

/// The title in a subject such as `[tools] [git commit] title` or `tools git commit: title`. Some
/// subjects have none, and list paths or say only that a branch was updated.
fn title_in(subject: &str) -> Option<&str> {
    let mut title = subject;
    while let Some((tag, rest)) = subject::split_tag(title) {
        title = rest;
        if tag.split(' ').any(|word| word == "commit") {
            break;
        }
    }
    let title = ["commit: ", "updated: "]
        .iter()
        .find_map(|label| title.split_once(label).filter(|(before, _)| before.ends_with(' ')))
        .map_or(title, |(_, title)| title);
    let lists_paths = title.rsplit([' ', ':']).next().is_some_and(|last| last.ends_with('/'));
    let is_news = title.contains("branch") && title.contains(" updated");
    (!lists_paths && !is_news).then_some(title)
}

/// The paragraph without a heading such as `Log message:`.
fn without_label(paragraph: &str) -> &str {
    const LABELS: [&str; 5] = ["commit message", "description", "log", "log message", "message"];
    let labelled =
        paragraph.trim_start().split_once(":\n").or(paragraph.strip_suffix(':').zip(Some("")));
    let is_label =
        |label: &str| LABELS.iter().any(|known| known.eq_ignore_ascii_case(label.trim()));
    let Some((_, rest)) = labelled.filter(|(label, _)| is_label(label)) else { return paragraph };
    let (first, after) = rest.split_once('\n').unwrap_or((rest, ""));
    if ends_log(first) { after } else { rest }
}

/// The lines of a paragraph up to the rule or diffstat that ends a log.
fn before_end(paragraph: &str) -> &str {
    let end = scan::lines(paragraph.as_bytes())
        .find(|(at, line)| ends_log(&paragraph[*at..*at + line.len()]));
    paragraph[..end.map_or(paragraph.len(), |(at, _)| at)].trim_end()
}

fn ends_log(line: &str) -> bool {
    let is_rule = line.trim().len() >= 3 && line.trim().bytes().all(|byte| b"-=".contains(&byte));
    is_rule || diff::is_stat(line.as_bytes())
}

/// Whether the paragraph only lists changed files, perhaps under a heading.
fn lists_files(paragraph: &str) -> bool {
    let list = paragraph.split_once(":\n").map_or(paragraph, |(_, list)| list);
    list.lines().all(is_listed_file)
}

/// Whether the line names a changed file, as `M  +1 -1  src/a.c` does.
fn is_listed_file(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_count = |word: &str| word.starts_with(['+', '-']);
    words.next().is_some_and(|status| ["A", "D", "M", "R"].contains(&status))
        && words.next_back().is_some()
        && words.all(is_count)
}

/// Removes the indentation that all the lines share.
fn unindented(text: &str) -> String {
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let indent = text.lines().filter(|line| !line.trim().is_empty()).map(indent_of).min();
    let lines = text.lines().map(|line| &line[indent_of(line).min(indent.unwrap_or(0))..]);
    lines.collect::<Vec<_>>().join("\n")
}
