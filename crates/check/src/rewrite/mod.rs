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
mod without_grammar;
mod write;

pub use edit::corrected;
pub use held_files::HeldFiles;
pub use replace::{replace_file, stop_replacing};
pub use write::{Correction, Obstacle};

use crate::Finding;
use grammar::{Claim, Grammar};
use layout::Layout;
use typomine_text::prose::{Document, FileKind};
use typomine_text::{Context, Rewrite};

/// Leaves automatic only those findings of one file that are proven safe. They must be in order.
/// The answer depends on nothing but the arguments.
///
/// A grammar reads about a megabyte a second, so call this only where the answer is needed.
pub fn confirm(path: &str, text: &[u8], findings: &mut [Finding]) {
    let mut automatic = Vec::from_iter(findings.iter_mut().filter(|found| found.is_automatic()));
    let is_safe = are_safe(path, text, &automatic);
    for (finding, _) in automatic.iter_mut().zip(is_safe).filter(|(_, is_safe)| !is_safe) {
        finding.rewrite = Rewrite::Never;
    }
}

fn are_safe(path: &str, text: &[u8], findings: &[&mut Finding]) -> Vec<bool> {
    if findings.is_empty() || dependents::is_signed(text) {
        return vec![false; findings.len()];
    }
    let kind = FileKind::of(path);
    let document = Document::new(&kind, text);
    let layout = Layout::of(&document);
    let is_held = dependents::held_lines(&document, &kind);
    let claim = |finding: &&mut Finding| {
        let line = document.index_at(finding.bytes.start)?;
        let is_free = !is_held[line]
            && layout.allows(line, finding)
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
    // pulldown-cmark has read Markdown already, and a plain document is prose throughout.
    if document.is_markdown_or_plain() {
        return claims.iter().map(|claim| claim.context == Context::Prose).collect();
    }
    match Grammar::of(path, document.text()) {
        Some(grammar) => grammar.confirms(document.text(), claims),
        None => without_grammar::confirms(document, claims),
    }
}
