//! Shows how far a step has got through the corpus.

use typomine::training::{Corpus, Project};

/// The projects of the corpus, with a line of progress as each is taken up.
pub fn with_progress<'a>(corpus: &'a Corpus, work: &'a str) -> impl Iterator<Item = &'a Project> {
    corpus.projects.iter().zip(1..).map(move |(project, number)| {
        eprintln!("  {work} {} ({number} of {})", project.name, corpus.projects.len());
        project
    })
}
