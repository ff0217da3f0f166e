//! public-inbox repositories, in which each commit adds or deletes one mail.

use super::files::{self, Changed, File};
use super::objects::{Objects, Unreadable};
use super::walk::{Header, digest};
use crate::ingest::itemize;
use crate::ingest::mail::{self, Format};
use crate::ingest::scope::Scope;
use crate::model::Item;
use gix::bstr::ByteSlice;
use gix::objs::Kind;
use gix::{ObjectId, Repository};
use rustc_hash::FxHashSet;

/// Reads the mail that a commit adds, in the file `m` or in one named after its id. Returns `None`
/// if the mail is outside the scope.
pub fn mail_item(
    objects: &Objects,
    changed: Changed,
    scope: &Scope,
    place: &dyn Fn() -> String,
    gaps: &mut Vec<Unreadable>,
) -> Option<Item> {
    let Some(file) = written(&changed).find(|file| is_mail_path(&file.path)) else {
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

/// Finds the digests of the commits whose mail a later commit deletes, as is done with spam.
///
/// The search stops at `read`, the tips of an earlier run, unless it is still looking for the
/// commit that added a deleted mail. Unreadable objects are ignored here, since the main walk
/// reports them.
pub fn deleted_mail(
    objects: &Objects,
    tips: impl Iterator<Item = ObjectId>,
    read: &[ObjectId],
) -> FxHashSet<i64> {
    let mut buffer = Vec::new();
    let mut load = |id: ObjectId| {
        let header = Header::parse(objects.read(id, Kind::Commit, &mut buffer).ok()?);
        Some((id, header.tree?, header.parents.first().copied()))
    };
    let mut deleted = FxHashSet::default();
    for tip in tips {
        let mut next = load(tip);
        let mut sought = FxHashSet::default();
        let mut is_new = true;
        while let Some((id, tree, parent)) = next {
            is_new &= !read.contains(&id);
            if !is_new && sought.is_empty() {
                break;
            }
            next = parent.and_then(&mut load);
            let parent_tree = next.map(|(_, tree, _)| tree);
            let changed = files::changed(objects, parent_tree, tree, &mut Vec::new());
            for file in written(&changed) {
                // Version 2 of public-inbox deletes a mail by writing it again as `d`.
                if file.path == "d" {
                    sought.insert(file.id);
                } else if is_mail_path(&file.path) && sought.remove(&file.id) {
                    deleted.insert(digest(id));
                }
            }
            // Version 1 deletes a mail by removing its file.
            let gone = changed.deleted.iter().filter(|file| is_hashed(&file.path));
            sought.extend(gone.map(|file| file.id));
        }
    }
    deleted
}

fn written(changed: &Changed) -> impl Iterator<Item = &File> {
    changed.added.iter().chain(changed.modified.iter().map(|(_, file)| file))
}

fn is_mail_path(path: &str) -> bool {
    path == "m" || is_hashed(path)
}

/// Whether the path is two hexadecimal digits, a slash, and 38 more digits.
fn is_hashed(path: &str) -> bool {
    path.len() == 41
        && path.bytes().enumerate().all(|(at, byte)| byte.is_ascii_hexdigit() != (at == 2))
}

/// Recognises public-inbox by its tree. Version 2 keeps one file, `m` or `d`. Version 1 keeps
/// folders named by two hexadecimal digits.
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
        // A partial clone may lack the blob. The names of the files must then be proof enough.
        let Ok(blob) = repository.find_blob(mail) else { return Some(true) };
        Some(
            mail::open(&blob.data[..]).is_ok_and(|archive| archive.is_some())
                || blob.data.is_empty(),
        )
    };
    check().unwrap_or(false)
}
