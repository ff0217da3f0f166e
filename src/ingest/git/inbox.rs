//! public-inbox repositories, in which each commit adds one mail.

use super::files::Changed;
use super::objects::{Objects, Unreadable};
use crate::ingest::itemize;
use crate::ingest::mail::{self, Format};
use crate::ingest::scope::Scope;
use crate::model::Item;
use gix::bstr::ByteSlice;
use gix::objs::Kind;
use gix::{ObjectId, Repository};

/// The mail is `m`, or has a name made from its id. `None` if it is outside the scope.
pub fn mail_item(
    objects: &Objects,
    changed: Changed,
    scope: &Scope,
    place: &dyn Fn() -> String,
    gaps: &mut Vec<Unreadable>,
) -> Option<Item> {
    let mut files =
        changed.added.into_iter().chain(changed.modified.into_iter().map(|(_, file)| file));
    let Some(file) = files.find(|file| is_mail_path(&file.path)) else {
        return Some(Item::default());
    };
    match objects.read(file.id, Kind::Blob, &mut Vec::new()) {
        Ok(bytes) => itemize::mail_item(mail::read(bytes, Format::Message, scope)?, scope, place),
        Err(gap) => {
            gaps.push(gap);
            Some(Item::default())
        }
    }
}

fn is_mail_path(path: &str) -> bool {
    let is_hashed = path.len() == 41
        && path.bytes().enumerate().all(|(at, byte)| byte.is_ascii_hexdigit() != (at == 2));
    path == "m" || is_hashed
}

/// Version 2 keeps one file, `m` or `d`. Version 1 keeps folders named by two hexadecimal digits.
pub fn is_public_inbox(repository: &Repository, tip: ObjectId) -> bool {
    let check = || {
        let tree = repository.find_commit(tip).ok()?.tree().ok()?;
        let entries = tree.decode().ok()?.entries;
        let first = entries.first()?;
        let mail = match first.filename.as_bytes() {
            b"m" | b"d"
                if entries.iter().all(|entry| {
                    entry.mode.is_blob() && matches!(entry.filename.as_bytes(), b"m" | b"d")
                }) =>
            {
                first.oid.to_owned()
            }
            name if name.len() == 2 => {
                let folder = repository.find_tree(first.oid).ok()?;
                let file = *folder.decode().ok()?.entries.first()?;
                is_mail_path(&format!("{}/{}", first.filename, file.filename))
                    .then(|| file.oid.to_owned())?
            }
            _ => return None,
        };
        // A partial clone may lack the blob, and then the layout decides.
        let Ok(blob) = repository.find_blob(mail) else { return Some(true) };
        Some(
            mail::open(&blob.data[..]).is_ok_and(|archive| archive.is_some())
                || blob.data.is_empty(),
        )
    };
    check().unwrap_or(false)
}
