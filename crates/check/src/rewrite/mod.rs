//! Decides whether a place may be changed, and changes it.
//!
//! The scanner in `typomine_text::prose` only proposes which places are comments or prose. A place
//! stays automatic if a real grammar agrees, and if nothing depends on its exact text.

mod dependents;
mod edit;
mod grammar;
mod held_files;
mod layout;
mod mention;
mod replace;
#[cfg(test)]
mod tests;
mod unfollowed;
mod without_grammar;
mod write;

pub use edit::{Edit, automatic_edits, corrected, edited, edits};
pub use held_files::is_held;
pub use replace::{replace_file, stop_replacing};
pub use write::{Correction, Obstacle};

use crate::Finding;
use grammar::{Claim, Grammar};
use layout::Layout;
use typomine_text::Rewrite;
use typomine_text::prose::{Cell, Document, FileKind, cells};

/// Leaves automatic only those findings of one file that are proven safe. They must be in order.
/// The answer depends on nothing but the arguments.
///
/// A grammar reads about a megabyte a second, so call this only where the answer is needed.
pub fn confirm(path: &str, text: &[u8], findings: &mut [Finding]) {
    let automatic = Vec::from_iter(findings.iter().filter(|found| found.is_automatic()).cloned());
    let kind = FileKind::of(path);
    let is_safe = match kind.is_notebook.then(|| cells(text)).flatten() {
        Some(cells) => are_safe_in_cells(&cells, &automatic),
        None => are_safe(path, text, &automatic),
    };
    let automatic = findings.iter_mut().filter(|finding| finding.is_automatic());
    for (finding, _) in automatic.zip(is_safe).filter(|(_, is_safe)| !is_safe) {
        finding.rewrite = Rewrite::Never;
    }
}

/// Asks about each cell of a notebook as about a file of its own.
fn are_safe_in_cells(cells: &[Cell], findings: &[Finding]) -> Vec<bool> {
    let mut is_safe = vec![false; findings.len()];
    for cell in cells {
        let source = cell.in_notebook(0..cell.text.len());
        let first = findings.partition_point(|finding| finding.bytes.start < source.start);
        let near = (first..findings.len()).take_while(|&at| findings[at].bytes.start < source.end);
        let moved = |at: usize| {
            let bytes = cell.in_cell(findings[at].bytes.clone())?;
            // A correction goes into the notebook as it is, so it must need no escape.
            let is_plain = !findings[at].corrections[0].contains(['"', '\\']);
            is_plain.then(|| (at, Finding { bytes, ..findings[at].clone() }))
        };
        let (indices, inside): (Vec<usize>, Vec<Finding>) = near.filter_map(moved).unzip();
        for (at, answer) in indices.into_iter().zip(are_safe(&cell.name, &cell.text, &inside)) {
            is_safe[at] = answer;
        }
    }
    is_safe
}

fn are_safe(path: &str, text: &[u8], findings: &[Finding]) -> Vec<bool> {
    if findings.is_empty() || dependents::is_signed(text) {
        return vec![false; findings.len()];
    }
    let kind = FileKind::of(path);
    let document = Document::new(&kind, text);
    let layout = Layout::of(&document);
    let is_held = dependents::held_lines(&document, &kind);
    let claim = |finding: &Finding| {
        let line = document.index_at(finding.bytes.start)?;
        let is_free = !is_held[line]
            && layout.allows(line, finding)
            && !layout::would_bare_a_mark(&document, line, finding)
            && !mention::is_about_spelling(&document, line, finding);
        is_free.then(|| Claim { bytes: finding.bytes.clone(), context: finding.context })
    };
    let claims: Vec<Option<Claim>> = findings.iter().map(claim).collect();
    let asked: Vec<Claim> = claims.iter().flatten().cloned().collect();
    let mut answers = confirmed(path, &document, &asked).into_iter();
    claims.iter().map(|claim| claim.is_some() && answers.next() == Some(true)).collect()
}

/// Whether each place is what the scanner took it for.
fn confirmed(path: &str, document: &Document<'_>, claims: &[Claim]) -> Vec<bool> {
    if claims.is_empty() {
        return Vec::new();
    }
    // pulldown-cmark has read Markdown already.
    if document.is_markdown() {
        return match path.to_ascii_lowercase().ends_with(".mdx") {
            true => without_grammar::are_outside_scripts(document.text(), claims),
            false => vec![true; claims.len()],
        };
    }
    match Grammar::of(path, document.text()) {
        Some(grammar) => grammar.confirms(document.text(), claims),
        None if document.is_plain() => vec![true; claims.len()],
        None => without_grammar::confirms(document, claims),
    }
}
