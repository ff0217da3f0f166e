//! Lists the files that differ between two trees.
//!
//! gix's tree diff gives up at the first unreadable tree and decodes every entry. This one
//! loses only that tree, and passes over equal entries by comparing their bytes.

use super::equal_ends::common_head;
use super::objects::{Objects, Unreadable};
use gix::ObjectId;
use gix::objs::Kind;
use gix::objs::tree::name_order;
use std::cmp::Ordering;

/// The most folders that one commit may change. Without a limit, a few crafted trees that each list
/// the next many times would expand to billions of folders.
const MOST_FOLDERS: usize = 200_000;

/// The longest path that common systems allow.
const LONGEST_PATH: usize = 4096;

#[derive(Clone)]
pub struct File {
    pub path: String,
    pub id: ObjectId,
}

#[derive(Default)]
pub struct Changed {
    /// The files whose content changed, each with the id of its earlier blob.
    pub modified: Vec<(ObjectId, File)>,
    pub added: Vec<File>,
    pub deleted: Vec<File>,
}

#[derive(Clone, Copy)]
struct TreeEntry<'a> {
    mode: &'a [u8],
    name: &'a [u8],
    id: ObjectId,
    length: usize,
}

impl<'a> TreeEntry<'a> {
    fn first(tree: &'a [u8], id_length: usize) -> Option<Self> {
        let name_end = memchr::memchr(0, tree)?;
        let (mode, name) = tree[..name_end].split_at(memchr::memchr(b' ', &tree[..name_end])?);
        let length = name_end + 1 + id_length;
        let id = ObjectId::try_from(tree.get(name_end + 1..length)?).ok()?;
        Some(Self { mode, name: &name[1..], id, length })
    }

    fn is_folder(&self) -> bool {
        self.mode.ends_with(b"40000")
    }

    /// Whether it is a regular file, and not a link or a submodule.
    fn is_file(&self) -> bool {
        self.mode.starts_with(b"100")
    }
}

pub fn changed(
    objects: &Objects,
    old: Option<ObjectId>,
    new: ObjectId,
    gaps: &mut Vec<Unreadable>,
) -> Changed {
    let id_length = new.as_bytes().len();
    let mut changed = Changed::default();
    let mut pending = vec![(String::new(), old, Some(new))];
    let mut old_buffer = Vec::new();
    let mut new_buffer = Vec::new();
    for _ in 0..MOST_FOLDERS {
        let Some((folder, old, new)) = pending.pop() else { return changed };
        let read = |id: Option<ObjectId>, buffer| {
            id.map_or(Ok(&[][..]), |id| objects.read(id, Kind::Tree, buffer))
        };
        let (mut new_tree, mut old_tree) =
            match (read(new, &mut new_buffer), read(old, &mut old_buffer)) {
                (Ok(new), Ok(old)) => (new, old),
                (Err(gap), _) | (_, Err(gap)) => {
                    gaps.push(gap);
                    continue;
                }
            };
        while let Some((old, new)) = next_difference(&mut old_tree, &mut new_tree, id_length) {
            let path = format!(
                "{folder}{}",
                typomine_text::decode(old.or(new).map_or(&[], |entry| entry.name))
            );
            if old.or(new).is_some_and(|entry| entry.is_folder()) && path.len() < LONGEST_PATH {
                pending.push((path + "/", old.map(|entry| entry.id), new.map(|entry| entry.id)));
                continue;
            }
            match (old.filter(TreeEntry::is_file), new.filter(TreeEntry::is_file)) {
                (Some(old), Some(new)) if old.id != new.id => {
                    changed.modified.push((old.id, File { path, id: new.id }))
                }
                (None, Some(new)) => changed.added.push(File { path, id: new.id }),
                (Some(old), None) => changed.deleted.push(File { path, id: old.id }),
                _ => {}
            }
        }
        if !old_tree.is_empty() || !new_tree.is_empty() {
            gaps.push(Unreadable {
                reason: format!("the tree of /{folder} is malformed"),
                retry: false,
            });
        }
        if let Some(old) = old {
            objects.keep(old, Kind::Tree, &mut old_buffer);
        }
    }
    gaps.push(Unreadable {
        reason: format!("it changes more than {MOST_FOLDERS} folders"),
        retry: false,
    });
    changed
}

/// Skips the entries that the trees share, and takes the next differing one: from both trees if
/// both have its name, and otherwise from one.
fn next_difference<'a>(
    old: &mut &'a [u8],
    new: &mut &'a [u8],
    id_length: usize,
) -> Option<(Option<TreeEntry<'a>>, Option<TreeEntry<'a>>)> {
    let shared = common_head(old, new);
    let mut skipped = 0;
    while let Some(end) =
        memchr::memchr(0, &old[skipped..shared]).map(|at| skipped + at + 1 + id_length)
    {
        if end > shared {
            break;
        }
        skipped = end;
    }
    (*old, *new) = (&old[skipped..], &new[skipped..]);
    let (old_entry, new_entry) =
        match (TreeEntry::first(old, id_length), TreeEntry::first(new, id_length)) {
            (None, None) => return None,
            (Some(a), Some(b)) => match name_order(a.name, a.is_folder(), b.name, b.is_folder()) {
                Ordering::Less => (Some(a), None),
                Ordering::Equal => (Some(a), Some(b)),
                Ordering::Greater => (None, Some(b)),
            },
            one => one,
        };
    *old = &old[old_entry.map_or(0, |entry| entry.length)..];
    *new = &new[new_entry.map_or(0, |entry| entry.length)..];
    Some((old_entry, new_entry))
}
