//! Lists the keys by which the rules of identity compare items. Items that no chain of
//! [leads](Lead) links cannot affect one another, so an update looks only at the linked ones.

use super::reverts::Name;
use super::{cvs_key, proposals};
use crate::model::{Facts, Lead, Site};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

enum Key<'a> {
    Message(u64),
    Moment(u64),
    Name(Name),
    Cvs((u32, u64)),
    Review(&'a str),
    Site(Site),
    TitleAndAuthor((u64, u32)),
}

impl Key<'_> {
    /// Hashes the key. Databases store the result, so `RULES` must be raised if this changes.
    fn hash(&self) -> u64 {
        let (kind, value, owner): (u64, u64, u32) = match *self {
            Self::Message(key) => (0, key, 0),
            Self::Moment(moment) => (1, moment, 0),
            Self::Name(Name::Revision(revision)) => (2, revision.cast_unsigned(), 0),
            Self::Name(Name::Sha(start)) => (3, start, 0),
            Self::Name(Name::Title { title, project }) => (4, title, project),
            Self::Cvs((author, title)) => (5, title, author),
            Self::Review(number) => (6, xxh3_64(number.as_bytes()), 0),
            Self::Site(Site(site)) => (7, site.cast_unsigned(), 0),
            Self::TitleAndAuthor((title, author)) => (8, title, author),
        };
        xxh3_64_with_seed(&value.to_le_bytes(), kind << 32 | u64::from(owner))
    }
}

/// Lists the leads of all the items, sorted and without repeats.
pub fn leads(Facts { mail, sightings, links, edits, .. }: &Facts) -> Vec<Lead> {
    let mut leads = Vec::new();
    let mut add = |key: Key<'_>, seeks: bool, item: u32| {
        leads.push(Lead::new(key.hash(), seeks, item));
    };
    for copy in mail {
        add(Key::Message(copy.key), true, copy.item);
        if copy.moment != 0 {
            add(Key::Moment(copy.moment), !copy.has_message_id, copy.item);
        }
    }
    let is_proposal = |at: usize| !sightings[at].role.is_landed();
    for (at, sighting) in sightings.iter().enumerate() {
        for name in Name::all_of(sighting) {
            add(Key::Name(name), !matches!(name, Name::Title { .. }), sighting.item);
        }
        if let Some(key) = cvs_key(sighting) {
            add(Key::Cvs(key), true, sighting.item);
        }
        if let Some(key) = proposals::title_and_author(sighting) {
            add(Key::TitleAndAuthor(key), is_proposal(at), sighting.item);
        }
    }
    for (at, relation) in &links.relations {
        for (_, name) in Name::sought(&sightings[*at], relation) {
            add(Key::Name(name), true, sightings[*at].item);
        }
    }
    for (at, review) in &links.reviews {
        add(Key::Review(proposals::number(review)), is_proposal(*at), sightings[*at].item);
    }
    for edit in edits {
        add(Key::Site(edit.site), is_proposal(edit.sighting), sightings[edit.sighting].item);
    }
    leads.par_sort_unstable();
    leads.dedup();
    leads
}
