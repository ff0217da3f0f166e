//! Turns a change into what is stored of it: its keys, its useful hunks and their edits.

use super::mail::Mail;
use super::scope::{Scope, Wanted};
use crate::differ;
use crate::model::{Item, MinedFile, MinedSighting, Problem, Sighting};
use crate::patch::{Hunk, log};

/// Adds the change to the item. `place` names the item in its source.
pub fn add_change(
    item: &mut Item,
    mut change: Sighting,
    wanted: Wanted<'_>,
    place: &dyn Fn() -> String,
) {
    // A proposal may quote the trailers of a commit without being that commit.
    if change.role.is_landed() {
        let trailers = log::trailers(&change.log);
        change.revision = change.revision.or(trailers.revision);
        change.review = trailers.review.map(str::to_owned);
    }
    let announced = wanted.announces(&change.log);
    let mut size = change.patch.is_some().then_some(0);
    let mut files = Vec::new();
    for file in
        change.patch.take().into_iter().flatten().filter(|file| wanted.file(&file.path, announced))
    {
        let path = file.path.clone();
        let findings = differ::examine(file, announced);
        size = size.map(|size| size + findings.replaced_lines);
        item.problems.extend(
            findings.problems.into_iter().map(|reason| Problem { location: place(), reason }),
        );
        if !findings.hunks.is_empty() {
            let hunks = findings.hunks.iter().map(Hunk::to_string).collect();
            files.push(MinedFile { path, hunks, edits: findings.edits });
        }
    }
    let (title, relation) = (log::title_key(log::title(&change.log)), log::relation(&change.log));
    item.sightings.push(MinedSighting {
        sighting: change,
        title,
        relation,
        announced,
        size,
        files,
    });
}

pub fn mail_item(mail: Mail, scope: &Scope, place: &dyn Fn() -> String) -> Option<Item> {
    let wanted = scope.at(mail.message.date)?;
    let problems =
        mail.problems.into_iter().map(|reason| Problem { location: place(), reason }).collect();
    let mut item = Item { message: Some(mail.message), problems, ..Item::default() };
    for change in mail.sightings {
        add_change(&mut item, change, wanted, place);
    }
    Some(item)
}
