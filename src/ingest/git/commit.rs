//! Turns one commit into an item: a sighting or, in a public-inbox repository, a mail.

use super::authors::Authors;
use super::files::{self, Changed, File};
use super::labels::{commit_link, project_name, remote_origin};
use super::objects::{Objects, Unreadable};
use super::renames;
use super::repository::Repository;
use super::tips::Tips;
use super::walk::{Header, Preread};
use super::{inbox, patches};
use crate::differ;
use crate::ingest::ItemReader;
use crate::ingest::itemize;
use crate::ingest::scope::{Scope, Wanted};
use crate::model::{Item, LARGE_CHANGE, Problem, Role, Sighting, StoredDiff};
use crate::patch::log;
use gix::ObjectId;
use gix::objs::Kind;
use rustc_hash::FxHashSet;
use std::sync::{Mutex, PoisonError};

pub struct CommitInput {
    id: ObjectId,
    preread: Preread,
    /// The diff that another source, such as a fork, has stored for this commit. With it, the trees
    /// and blobs need not be read.
    pub stored_diff: Option<StoredDiff>,
}

impl CommitInput {
    pub fn new(id: ObjectId, preread: Preread) -> Self {
        Self { id, preread, stored_diff: None }
    }
}

pub struct CommitReader {
    location: String,
    project: String,
    /// The URL of a commit's web page, up to its sha.
    link: Option<String>,
    authors: Authors,
    shallow: FxHashSet<ObjectId>,
    is_inbox: bool,
    scope: Scope,
    /// One handle on the object database for each worker, so that each has its own buffers.
    objects: Vec<Mutex<Objects>>,
}

impl CommitReader {
    pub fn new(
        repository: &Repository,
        location: &str,
        scope: Scope,
        tips: &Tips,
        shallow: &[ObjectId],
        is_inbox: bool,
    ) -> Self {
        let objects = Objects::for_workers(repository).keeping_recent(scope.has_silent_commits());
        Self {
            location: location.to_owned(),
            project: project_name(location).to_owned(),
            link: commit_link(location).or_else(|| commit_link(&remote_origin(repository)?)),
            authors: Authors::new(repository, tips),
            shallow: shallow.iter().copied().collect(),
            is_inbox,
            scope,
            objects: (0..rayon::current_num_threads())
                .map(|_| Mutex::new(objects.clone()))
                .collect(),
        }
    }

    pub fn place_of(&self, id: ObjectId) -> String {
        format!("{}, commit {id}", self.location)
    }

    /// Finds the commit in a text that [`Self::place_of`] wrote.
    pub fn commit_at(place: &str) -> Option<ObjectId> {
        ObjectId::from_hex(place.rsplit(' ').next()?.as_bytes()).ok()
    }

    fn commit_item(
        &self,
        objects: &Objects,
        input: &CommitInput,
        header: &Header<'_>,
        gaps: &mut Vec<Unreadable>,
    ) -> Option<Item> {
        let id = input.id;
        let date = header.date();
        let wanted = self.scope.at(date)?;
        let log = typomine_text::decode_labelled(header.log, header.encoding).trim().to_owned();
        let stored = input.stored_diff.as_ref().filter(|_| !self.shallow.contains(&id));
        let mut put_off = Vec::new();
        let mut files = Vec::new();
        let patch = wanted.patch(&log).then(|| {
            stored.map(patches::parse).unwrap_or_else(|| {
                let announced = wanted.announces(&log);
                files = self.modified_files(objects, input, header, wanted, announced, gaps);
                let is_barren = |path: &str| !announced && differ::needs_announcement(path);
                put_off.extend(files.extract_if(.., |(_, file)| is_barren(&file.path)));
                patches::diff(objects, &files, gaps)
            })
        });
        let sighting = Sighting {
            role: Role::Commit,
            project: Some(log::svn_project(&log).unwrap_or(&self.project).to_owned()),
            sha: Some(id.to_string()),
            url: self.link.as_ref().map(|link| format!("{link}{id}")),
            author: self.authors.of(header),
            date,
            authorship: Some(xxhash_rust::xxh3::xxh3_64(header.author) as u32),
            log,
            patch,
            ..Sighting::default()
        };
        let mut item = Item::default();
        itemize::add_sighting(&mut item, sighting, wanted, &|| self.place_of(id));
        let mined = item.sightings.last_mut()?;
        for file in &mut mined.files {
            patches::refine(objects, &files, file, mined.announced);
        }
        if let Some(stored) = stored {
            mined.size = Some(stored.size);
        } else if let Some(size) = mined.size.as_mut().filter(|_| !mined.files.is_empty()) {
            // Now diff the generated and translated files, which were put off because they only add
            // to the commit's size. The size is needed only for a commit with edits, and only up to
            // `LARGE_CHANGE`. Diffing all translations can take over nine tenths of a run.
            while *size < LARGE_CHANGE as usize
                && let Some(file) = put_off.pop()
            {
                *size += patches::replaced_lines(&patches::diff(objects, &[file], gaps));
            }
        }
        Some(item)
    }

    fn changed_files(
        &self,
        objects: &Objects,
        input: &CommitInput,
        header: &Header<'_>,
        gaps: &mut Vec<Unreadable>,
    ) -> Changed {
        let id = input.id;
        let mut buffer = Vec::new();
        let tree_of = |parent: ObjectId| {
            if let Some(tree) = input.preread.parent_tree {
                return Ok(tree);
            }
            let data = objects.read(parent, Kind::Commit, &mut buffer)?;
            Header::parse(data).tree.ok_or_else(|| Unreadable::malformed(Kind::Commit, parent))
        };
        let old_tree = header.parents.first().copied().map(tree_of).transpose();
        match (old_tree, header.tree) {
            (Ok(old_tree), Some(tree)) => return files::changed(objects, old_tree, tree, gaps),
            (Err(_), _) if self.shallow.contains(&id) => {
                gaps.push(Unreadable {
                    reason: "the shallow clone lacks its parent (see git fetch --unshallow)"
                        .to_owned(),
                    retry: true,
                });
            }
            (Err(gap), _) => gaps.push(gap),
            (_, None) => gaps.push(Unreadable::malformed(Kind::Commit, id)),
        }
        Changed::default()
    }

    /// Lists the modified and renamed files, each with the blob that it was before.
    fn modified_files(
        &self,
        objects: &Objects,
        input: &CommitInput,
        header: &Header<'_>,
        wanted: Wanted<'_>,
        announced: bool,
        gaps: &mut Vec<Unreadable>,
    ) -> Vec<(ObjectId, File)> {
        // A root commit only adds files, and a merge only repeats the edits of its parents.
        if header.parents.len() != 1 {
            return Vec::new();
        }
        let mut changed = self.changed_files(objects, input, header, gaps);
        changed.added.retain(|file| wanted.file(&file.path, announced));
        changed.modified.retain(|(_, file)| wanted.file(&file.path, announced));
        changed.modified.extend(renames::pair(objects, changed.deleted, changed.added, gaps));
        changed.modified
    }

    fn mail_item(
        &self,
        objects: &Objects,
        input: &CommitInput,
        header: &Header<'_>,
        gaps: &mut Vec<Unreadable>,
    ) -> Option<Item> {
        let id = input.id;
        let orphan = Header { tree: header.tree, ..Header::default() };
        let header = if self.shallow.contains(&id) { &orphan } else { header };
        let changed = self.changed_files(objects, input, header, gaps);
        inbox::mail_item(objects, changed, &self.scope, &|| self.place_of(id), gaps)
    }
}

impl ItemReader for CommitReader {
    type Input = CommitInput;

    fn place(&self, input: &CommitInput) -> String {
        self.place_of(input.id)
    }

    fn read(&self, input: &CommitInput) -> Option<Item> {
        let CommitInput { id, preread: Preread { data, .. }, .. } = input;
        let worker = rayon::current_thread_index().unwrap_or(0) % self.objects.len();
        let objects = self.objects[worker].lock().unwrap_or_else(PoisonError::into_inner);
        let mut buffer = Vec::new();
        let mut gaps = Vec::new();
        let mut item = match data
            .as_deref()
            .map_or_else(|| objects.read(*id, Kind::Commit, &mut buffer), Ok)
        {
            Ok(data) if self.is_inbox => {
                self.mail_item(&objects, input, &Header::parse(data), &mut gaps)?
            }
            Ok(data) => self.commit_item(&objects, input, &Header::parse(data), &mut gaps)?,
            Err(gap) => {
                gaps.push(gap);
                Item::default()
            }
        };
        item.retry = gaps.iter().any(|gap| gap.retry);
        item.problems.extend(
            gaps.into_iter()
                .map(|gap| Problem { location: self.place_of(*id), reason: gap.reason }),
        );
        Some(item)
    }
}
