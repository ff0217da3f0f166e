//! Turns a sighting into what is stored of it: its keys, its useful hunks and their edits.

use super::mail::Mail;
use super::scope::{Scope, Wanted};
use crate::differ;
use crate::model::{Item, MinedFile, MinedSighting, Problem, Sighting};
use crate::patch::{Hunk, log};

/// Mines a sighting and adds it to the item. `place` names the item in its source, for problems.
pub fn add_sighting(
    item: &mut Item,
    mut sighting: Sighting,
    wanted: Wanted<'_>,
    place: &dyn Fn() -> String,
) {
    // Read trailers only from a landed change. A proposal may quote those of a commit without being
    // that commit.
    if sighting.role.is_landed() {
        let trailers = log::trailers(&sighting.log);
        sighting.revision = sighting.revision.or(trailers.revision);
        sighting.review = trailers.review.map(str::to_owned);
    }
    let announced = wanted.announces(&sighting.log);
    let mut size = sighting.patch.is_some().then_some(0);
    let mut files = Vec::new();
    let patch = sighting.patch.take().unwrap_or_default();
    for file in patch.into_iter().filter(|file| wanted.file(&file.path, announced)) {
        let path = file.path.clone();
        let examined = differ::examine(file, announced);
        size = size.map(|size| size + examined.replaced_lines);
        item.problems.extend(
            examined.problems.into_iter().map(|reason| Problem { location: place(), reason }),
        );
        if !examined.hunks.is_empty() {
            let hunks = examined.hunks.iter().map(Hunk::to_string).collect();
            files.push(MinedFile { path, hunks, edits: examined.edits });
        }
    }
    // A later part of a split commit mail has only its subject, which may shorten the title. So it
    // gets no title, and is joined to its commit by revision and day.
    let title = log::title_key(if sighting.is_later_part { "" } else { log::title(&sighting.log) });
    let relation = log::relation(&sighting.log);
    item.sightings.push(MinedSighting { sighting, title, relation, announced, size, files });
}

/// Returns `None` if the mail's date is outside the scope.
pub fn mail_item(mail: Mail, scope: &Scope, place: &dyn Fn() -> String) -> Option<Item> {
    let wanted = scope.at(mail.message.date)?;
    let problems =
        mail.problems.into_iter().map(|reason| Problem { location: place(), reason }).collect();
    let mut item = Item { message: Some(mail.message), problems, ..Item::default() };
    for sighting in mail.sightings {
        add_sighting(&mut item, sighting, wanted, place);
    }
    Some(item)
}
