//! Reads the figures, entries and examples that `stats`, `mine` and the page show.

use crate::learn::phrases;
use crate::model::{Excerpt, Specimen, WordChange};
use crate::report::figures::Overview;
use crate::report::{self, Evidence, Lifetimes, Page, Stats, Timeline, dictionary};
use crate::store::Store;
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use std::io::Write;
use typomine_text::lexicon::slip::slip;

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
    for entry in words.iter_mut().filter(|entry| entry.slip.is_none()) {
        // A pair has the slip from only one of its corrections.
        let slip = slip(&entry.misspelling, &entry.correction.to_lowercase());
        entry.slip = slip.map(|slip| slip.as_ref().to_owned());
    }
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
        real_word_rows: real_word_rows(store, evidence)?,
    })
}

/// The rows of the phrases, and then those of the real-word and grammar pairs.
fn real_word_rows(store: &Store, evidence: Evidence) -> Result<Vec<dictionary::Row>> {
    let edits = match evidence {
        Evidence::Shown => store.real_word_specimens()?,
        Evidence::Withheld => Vec::new(),
    };
    let phrases = store.listed_phrases()?;
    let is_listed: FxHashSet<&str> = phrases.iter().map(|row| row.misspelling.as_str()).collect();
    let of_phrases = edits.iter().flat_map(|edit| phrases_fixed_by(edit, &is_listed)).collect();
    let mut rows = dictionary::rows(phrases, of_phrases);
    rows.extend(dictionary::rows(store.listed_real_words()?, edits));
    Ok(rows)
}

/// Widens the edit of one word to each of these phrases that it fixed.
fn phrases_fixed_by(edit: &Specimen, phrases: &FxHashSet<&str>) -> Vec<Specimen> {
    let change = WordChange {
        old_word: edit.misspelling.clone(),
        new_word: edit.new_word.clone(),
        old_line: Excerpt { text: edit.old_line.clone(), column: edit.old_column as u32 },
        new_line: Excerpt { text: edit.new_line.clone(), column: edit.new_column as u32 },
    };
    let candidates = phrases::candidates(&change).into_iter();
    let listed = candidates.filter(|candidate| phrases.contains(candidate.phrase.as_str()));
    let widened = listed.map(|candidate| Specimen {
        misspelling: candidate.phrase,
        new_word: candidate.correction.clone(),
        correction: candidate.correction,
        old_column: candidate.columns[0] as usize,
        new_column: candidate.columns[1] as usize,
        ..edit.clone()
    });
    widened.collect()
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
