//! Follows each fixed word back through history, to the commit that wrote it.
//!
//! One walk serves all the words. Each step takes the newest commit that any word has reached, and
//! passes each of its words to a parent that has the word too. A word that no parent has was
//! written by that commit.

mod comparison;
mod matching;
mod moves;
mod trails;
mod versions;
mod wording;

use super::authors::Authors;
use super::objects::Objects;
use super::walk::Header;
use crate::model::{FixedWord, Origin};
use comparison::Comparison;
use gix::ObjectId;
use gix::objs::Kind;
use std::collections::BTreeMap;
use trails::{Trail, Trails};

pub struct Tracer<'a> {
    objects: Objects,
    authors: Authors,
    words: &'a [FixedWord],
    /// The commits still to look at. They are ordered by date, so that the words of all branches
    /// meet before their common history is walked.
    reached: BTreeMap<(Option<i64>, ObjectId), Reached>,
}

/// A commit that the walk has yet to look at.
struct Reached {
    data: Vec<u8>,
    /// The indexes of the words that this commit fixed.
    fixed: Vec<usize>,
    trails: Trails,
}

struct Parent<'a> {
    id: ObjectId,
    data: Vec<u8>,
    comparison: Comparison<'a>,
}

impl<'a> Tracer<'a> {
    pub fn new(objects: Objects, authors: Authors, words: &'a [FixedWord]) -> Self {
        let mut reached = BTreeMap::new();
        for (index, word) in words.iter().enumerate() {
            if let Ok(id) = ObjectId::from_hex(word.fix.as_bytes())
                && let Some(data) = read_commit(&objects, id)
            {
                reach(&mut reached, id, &data).fixed.push(index);
            }
        }
        Self { objects, authors, words, reached }
    }
}

/// Each step looks at one commit and yields the words that it wrote, usually none. A word whose
/// trail leads to a missing object is never yielded.
impl<'a> Iterator for Tracer<'a> {
    type Item = Vec<(&'a FixedWord, Origin)>;

    fn next(&mut self) -> Option<Self::Item> {
        let ((_, id), Reached { data, fixed, mut trails }) = self.reached.pop_last()?;
        let header = Header::parse(&data);
        let mut parents: Vec<Parent<'_>> = Vec::new();
        // Try all parents for unchanged lines before any for moved text, since a merge takes most
        // of its lines unchanged from one parent.
        for &parent in &header.parents {
            let Some(parent) = Parent::read(&self.objects, parent, header.tree) else {
                return Some(Vec::new());
            };
            let mut earlier = parent.comparison.take_unchanged(&mut trails);
            if parents.is_empty() {
                let fixed = fixed.iter().map(|&index| (index, &self.words[index]));
                earlier.join(parent.comparison.start_trails(fixed));
            }
            parent.receive(earlier, &mut self.reached);
            parents.push(parent);
            if trails.is_empty() {
                return Some(Vec::new());
            }
        }
        for parent in &parents {
            parent.receive(moves::take_moved(&parent.comparison, &mut trails), &mut self.reached);
        }
        let origin =
            Origin { sha: id.to_string(), author: self.authors.of(&header), date: header.date() };
        let written = |trail: Trail| (&self.words[trail.word], origin.clone());
        Some(trails.into_trails().map(written).collect())
    }
}

impl<'a> Parent<'a> {
    fn read(objects: &'a Objects, id: ObjectId, child_tree: Option<ObjectId>) -> Option<Self> {
        let data = read_commit(objects, id)?;
        let comparison = Comparison::new(objects, Header::parse(&data).tree?, child_tree?)?;
        Some(Self { id, data, comparison })
    }

    fn receive(&self, trails: Trails, reached: &mut BTreeMap<(Option<i64>, ObjectId), Reached>) {
        if !trails.is_empty() {
            reach(reached, self.id, &self.data).trails.join(trails);
        }
    }
}

fn reach<'a>(
    reached: &'a mut BTreeMap<(Option<i64>, ObjectId), Reached>,
    id: ObjectId,
    data: &[u8],
) -> &'a mut Reached {
    let new = || Reached { data: data.to_vec(), fixed: Vec::new(), trails: Trails::default() };
    reached.entry((Header::parse(data).seconds, id)).or_insert_with(new)
}

fn read_commit(objects: &Objects, id: ObjectId) -> Option<Vec<u8>> {
    objects.read(id, Kind::Commit, &mut Vec::new()).ok().map(<[u8]>::to_vec)
}
