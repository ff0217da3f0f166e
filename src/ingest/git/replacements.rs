//! `git replace` and `info/grafts`, with which projects join an older history to their first commit.

use gix::bstr::ByteSlice;
use gix::{ObjectId, Repository};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

const PREFIX: &str = "refs/replace/";

/// How often a replacement may itself be replaced. This is git's own limit.
const DEEPEST: usize = 5;

pub struct Replacements {
    objects: BTreeMap<ObjectId, ObjectId>,
    /// Each grafted commit, with the parents that the graft gives it.
    parents: BTreeMap<ObjectId, Vec<ObjectId>>,
}

impl Replacements {
    pub fn of(repository: &Repository) -> Self {
        let id = |hex: &[u8]| {
            ObjectId::from_hex(hex).ok().filter(|id| id.kind() == repository.object_hash())
        };
        let mut objects = BTreeMap::new();
        if repository.config_snapshot().boolean("core.useReplaceRefs").unwrap_or(true)
            && let Ok(references) = repository.references()
            && let Ok(references) = references.prefixed(PREFIX)
        {
            objects.extend(references.flatten().filter_map(|reference| {
                let replaced = id(reference.name().as_bstr().strip_prefix(PREFIX.as_bytes())?)?;
                Some((replaced, reference.try_id()?.detach()))
            }));
        }
        let grafts = std::fs::read(repository.common_dir().join("info/grafts")).unwrap_or_default();
        let parents = grafts.lines().filter_map(|line| {
            let ids: Vec<ObjectId> = line.fields().map(id).collect::<Option<_>>()?;
            ids.split_first().map(|(commit, parents)| (*commit, parents.to_vec()))
        });
        Self { objects, parents: parents.collect() }
    }

    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, ObjectId)> {
        self.objects.iter().map(|(old, new)| (*old, *new))
    }

    /// A hash that changes whenever a replacement or graft does. It is 0 if there are none.
    pub fn key(&self) -> u64 {
        if self.objects.is_empty() && self.parents.is_empty() {
            return 0;
        }
        let mut hash = Xxh3::new();
        self.objects().for_each(|(old, new)| hash.update(format!("{old}={new}\n").as_bytes()));
        for (commit, parents) in &self.parents {
            hash.update(commit.as_bytes());
            parents.iter().for_each(|parent| hash.update(format!(" {parent}").as_bytes()));
        }
        hash.digest()
    }

    /// The object to read in the place of `id`.
    pub fn resolve(&self, id: ObjectId) -> ObjectId {
        let chain = std::iter::successors(Some(&id), |id| self.objects.get(*id));
        chain.take(1 + DEEPEST).last().copied().unwrap_or(id)
    }

    /// Rewrites the `parent` lines of a commit that has a graft.
    pub fn graft(&self, id: ObjectId, commit: &mut Vec<u8>) {
        let Some(parents) = self.parents.get(&id) else { return };
        let mut lines = commit.lines_with_terminator();
        let start = lines.next().map_or(0, <[u8]>::len);
        let own = lines.take_while(|line| line.starts_with(b"parent "));
        let end = start + own.map(<[u8]>::len).sum::<usize>();
        let grafted = parents.iter().flat_map(|parent| format!("parent {parent}\n").into_bytes());
        commit.splice(start..end, grafted);
    }
}
