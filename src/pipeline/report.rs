//! Reads the figures, entries and examples that `stats`, `mine` and the page show.

use crate::report::figures::Overview;
use crate::report::{self, Evidence, Lifetimes, Page, Stats, Timeline, dictionary};
use crate::store::Store;
use anyhow::{Context, Result};
use std::io::Write;

pub fn stats(store: &Store) -> Result<Stats> {
    store.snapshot(|| {
        let overview = overview(store)?;
        Ok(Stats {
            searched_changes: overview.searched_changes,
            misspellings: overview.misspellings,
            overview,
            commonest: store.answer("commonest")?,
            classes: store.answer("classes")?,
            years: store.answer("by-year")?,
        })
    })
}

pub fn write_headline(store: &Store, out: &mut dyn Write) -> Result<()> {
    let (all, commonest) = store.snapshot(|| Ok((overview(store)?, store.answer("commonest")?)))?;
    report::write_headline(&all, &commonest, out)
}

pub fn write_page(store: &Store, evidence: Evidence, out: &mut dyn Write) -> Result<()> {
    store.snapshot(|| page(store, evidence))?.write(out)
}

fn overview(store: &Store) -> Result<Overview> {
    store.answer("overview")?.pop().context("internal error: the query `overview` gave no row")
}

fn page(store: &Store, evidence: Evidence) -> Result<Page> {
    let with_evidence = evidence == Evidence::Shown;
    let (fixers, specimens) = match evidence {
        Evidence::Shown => (store.answer("fixers")?, store.specimens(dictionary::FIXES_QUOTED)?),
        Evidence::Withheld => Default::default(),
    };
    let mut words = store.listed_entries()?;
    words.extend(store.answer("not-entries")?);
    let timeline = match Timeline::by_year(&store.answer("by-year")?) {
        None => Timeline::by_month(&store.answer("by-month")?),
        by_year => by_year,
    };
    Ok(Page {
        with_evidence,
        all: overview(store)?,
        projects: store.answer("by-project")?,
        proposals: store.answer("proposals")?,
        hardest: store.answer("hardest-words")?,
        manners: store.answer("announced-or-silent")?,
        timeline,
        lifetimes: lifetimes(store)?,
        slips: store.answer("slips")?,
        confusions: store.answer("letters-confused")?,
        contexts: store.answer("by-context")?,
        directories: store.answer("by-directory")?,
        file_types: store.answer("by-file-type")?,
        comebacks: store.answer("came-back")?,
        real_words: store.answer("real-words")?,
        phrases: store.answer("phrases")?,
        ambiguities: store.answer("ambiguous")?,
        fixers,
        rows: dictionary::rows(words, specimens),
    })
}

/// Returns `None` if no typo was traced to its origin.
fn lifetimes(store: &Store) -> Result<Option<Lifetimes>> {
    let Some(overall) = store.answer("lifetime-overall")?.pop() else { return Ok(None) };
    Ok(Some(Lifetimes {
        overall,
        ages: store.answer("lifetime")?,
        contexts: store.answer("lifetime-by-context")?,
        projects: store.answer("lifetime-by-project")?,
        fixers: store.answer("self-fixed")?,
    }))
}
