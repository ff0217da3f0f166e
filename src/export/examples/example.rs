//! One row of the data set, and how it is made from an edit.

use super::splice::{self, Splice};
use crate::export::repository::repository_url;
use crate::export::split::{Split, SplitBy};
use crate::model::SourcedEdit;
use crate::private::{self, HIDDEN};
use serde::Serialize;

/// A neighbouring line is cut after this many characters, since it may be minified code or data.
const LONGEST_NEIGHBOUR: usize = 500;

/// One edit, applied alone to its line. The fields are the public keys of the format.
#[derive(Serialize)]
pub struct Example {
    pub before: String,
    pub after: String,
    start: usize,
    end: usize,
    old_word: String,
    new_word: String,
    pub class: String,
    context: String,
    pub confidence: f64,
    pub project: Option<String>,
    commit: Option<String>,
    path: String,
    pub date: Option<String>,
    pub split: Split,
    corrected: String,
    new_line: String,
    lines_above: Vec<String>,
    lines_below: Vec<String>,
    pub repository: Option<String>,
    url: Option<String>,
    pub list: Option<String>,
    message_id: Option<String>,
}

impl Example {
    /// The examples of the selected edits, in their order. The others only add to `corrected`.
    pub fn all(edits: Vec<SourcedEdit>, is_selected: impl Fn(&SourcedEdit) -> bool) -> Vec<Self> {
        let edits: Vec<SourcedEdit> = edits.into_iter().filter_map(without_addresses).collect();
        let mut examples = Vec::new();
        for of_file in edits.chunk_by(|a, b| a.change_id == b.change_id && a.path == b.path) {
            let mut splices: Vec<_> = (of_file.iter().enumerate())
                .filter_map(|(position, edit)| Some((position, edit, Splice::of(edit)?)))
                .collect();
            // Where a paragraph was rewrapped, the edits of one old line are not next to each other.
            splices.sort_by_key(|&(_, edit, _)| line_of(edit));
            let mut made = Vec::new();
            for of_line in splices.chunk_by(|a, b| line_of(a.1) == line_of(b.1)) {
                let all = of_line.iter().map(|(.., splice)| splice);
                let corrected = splice::apply(&of_line[0].1.old_line, all);
                for (position, edit, splice) in of_line.iter().filter(|one| is_selected(one.1)) {
                    made.push((*position, Self::of(edit, splice, &corrected)));
                }
            }
            made.sort_by_key(|(position, _)| *position);
            examples.extend(made.into_iter().map(|(_, example)| example));
        }
        examples
    }

    fn of(edit: &SourcedEdit, splice: &Splice<'_>, corrected: &str) -> Self {
        let characters = |end: usize| edit.old_line[..end].chars().count();
        let neighbours = |lines: &[String]| {
            lines
                .iter()
                .map(|line| private::cut(private::masked(line), LONGEST_NEIGHBOUR))
                .collect()
        };
        let url = edit.url.as_deref().and_then(private::link);
        Self {
            before: edit.old_line.clone(),
            after: splice::apply(&edit.old_line, [splice]),
            start: characters(splice.bytes.start),
            end: characters(splice.bytes.end),
            old_word: edit.old_line[splice.bytes.clone()].to_owned(),
            new_word: splice.new_word.to_owned(),
            class: edit.class.clone(),
            context: edit.context.clone(),
            confidence: edit.confidence,
            project: edit.project.clone(),
            commit: edit.commit.clone(),
            path: private::path(&edit.path).to_owned(),
            date: edit.date.clone(),
            split: Split::Train,
            corrected: corrected.to_owned(),
            new_line: edit.new_line.clone(),
            lines_above: neighbours(&edit.lines_above),
            lines_below: neighbours(&edit.lines_below),
            repository: repository_url(url.as_deref(), edit.origin.as_deref()).map(str::to_owned),
            url,
            list: edit.list.clone(),
            message_id: edit.message_id.clone(),
        }
    }

    pub fn has_source(&self) -> bool {
        self.repository.is_some() || self.message_id.is_some()
    }

    /// A name that all the examples have which must be in the same split.
    pub fn group(&self, by: SplitBy) -> String {
        let first = |names: &[&Option<String>]| {
            names.iter().find_map(|name| (*name).clone()).unwrap_or_default()
        };
        match by {
            // Lines that differ only in indentation, comment marks or capitals are one group.
            SplitBy::Line => self.before.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""),
            SplitBy::Change => first(&[&self.commit, &self.message_id, &self.date]),
            SplitBy::Project => first(&[&self.project, &self.repository, &self.list]),
        }
    }
}

fn line_of(edit: &SourcedEdit) -> (Option<u32>, &str) {
    (edit.old_line_number, &edit.old_line)
}

/// Masks the e-mail addresses in the edit's two lines. An edit inside an address gives `None`.
fn without_addresses(edit: SourcedEdit) -> Option<SourcedEdit> {
    Some(SourcedEdit {
        old_column: column_when_masked(&edit.old_line, edit.old_column, &edit.old_word)?,
        new_column: column_when_masked(&edit.new_line, edit.new_column, &edit.new_word)?,
        old_line: private::masked(&edit.old_line),
        new_line: private::masked(&edit.new_line),
        ..edit
    })
}

/// Where the word at `column` stands once the line's addresses are masked, unless it is in one.
fn column_when_masked(line: &str, column: usize, word: &str) -> Option<usize> {
    let column_of = |offset: usize| line[..offset].chars().count() + 1;
    let end = column + word.chars().count();
    let mut moved = column;
    for address in private::addresses(line) {
        let hidden = column_of(address.start)..column_of(address.end);
        if hidden.end <= column {
            moved = moved + HIDDEN.len() - hidden.len();
        } else if hidden.start < end {
            return None;
        }
    }
    Some(moved)
}
