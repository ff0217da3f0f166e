//! Walks a history, newest commit first. Unlike gix's own walk it goes on past a damaged
//! commit, and hands on the bytes that it has already inflated.

use super::objects::Objects;
use super::tips::{Range, Tips};
use gix::ObjectId;
use gix::objs::Kind;
use jiff::Timestamp;
use rustc_hash::FxHashSet;
use std::collections::BinaryHeap;

/// The most bytes of commits that the walk passes to the workers. Beyond that, workers read each
/// commit again themselves, so that a walk far ahead of them holds little memory.
const HANDED_ON_BYTES: usize = 64 << 20;

/// What the walk has read of a commit, so that a worker need not read it again.
#[derive(Default)]
pub struct Preread {
    /// The bytes of the commit, if the walk kept them.
    pub data: Option<Vec<u8>>,
    /// The tree of the commit's only parent, if the walk read that parent next.
    pub parent_tree: Option<ObjectId>,
}

pub enum Step {
    Commit(ObjectId, Preread),
    Gap(ObjectId, String),
}

#[derive(Default)]
pub struct Outcome {
    /// Whether the walk went through the whole history, without stopping at commits that an earlier
    /// run had read.
    pub saw_everything: bool,
    pub has_gaps: bool,
}

pub fn digest(id: ObjectId) -> i64 {
    id.as_bytes().first_chunk().copied().map_or(0, i64::from_be_bytes)
}

/// The header of a commit. It is read leniently, since old tools wrote dates and names that git
/// accepts.
#[derive(Default)]
pub struct Header<'a> {
    pub tree: Option<ObjectId>,
    pub parents: Vec<ObjectId>,
    pub author: &'a [u8],
    pub seconds: Option<i64>,
    pub encoding: &'a [u8],
    pub log: &'a [u8],
}

impl<'a> Header<'a> {
    pub fn parse(data: &'a [u8]) -> Self {
        use gix::bstr::ByteSlice;
        let mut header = Self::default();
        let mut rest = data;
        while let Some(end) = memchr::memchr(b'\n', rest) {
            let line = &rest[..end];
            rest = &rest[end + 1..];
            match line.split_once_str(" ") {
                Some((b"tree", id)) => header.tree = ObjectId::from_hex(id).ok(),
                Some((b"parent", id)) => header.parents.extend(ObjectId::from_hex(id)),
                Some((b"author", author)) => header.author = author,
                Some((b"encoding", encoding)) => header.encoding = encoding,
                Some((b"committer", committer)) => {
                    let date =
                        committer.rsplit_once_str(">").and_then(|(_, date)| date.to_str().ok());
                    header.seconds =
                        date.and_then(|date| date.split_whitespace().next()?.parse().ok());
                }
                None if line.is_empty() => break,
                _ => {}
            }
        }
        Self { log: rest, ..header }
    }

    pub fn date(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.seconds?).ok()
    }
}

pub struct HistoryWalk {
    objects: Objects,
    ranges: Vec<Range>,
    shallow: FxHashSet<ObjectId>,
    /// The tips of a finished earlier run, and the digests of what it read.
    known: Option<(Vec<ObjectId>, FxHashSet<i64>)>,
}

impl HistoryWalk {
    pub fn new(
        objects: Objects,
        tips: &Tips,
        shallow: &[ObjectId],
        known: Option<(Vec<ObjectId>, FxHashSet<i64>)>,
    ) -> Self {
        let ranges: Vec<Range> = tips.ranges().collect();
        let known = known.filter(|_| ranges.iter().all(|range| range.excluded.is_none()));
        Self { objects, ranges, shallow: shallow.iter().copied().collect(), known }
    }

    /// Gives the steps to `take` in batches, until it returns false.
    pub fn run(self, batch_size: usize, mut take: impl FnMut(Vec<Step>) -> bool) -> Outcome {
        let mut outcome = Outcome { saw_everything: self.known.is_none(), has_gaps: false };
        let mut batch = Vec::new();
        let mut handed_on = 0;
        let mut is_wanted = true;
        let mut emit = |mut step: Step| {
            match &mut step {
                Step::Gap(..) => outcome.has_gaps = true,
                Step::Commit(_, Preread { data, .. }) => {
                    handed_on += data.as_ref().map_or(0, Vec::len);
                    data.take_if(|_| handed_on > HANDED_ON_BYTES);
                }
            }
            batch.push(step);
            is_wanted = is_wanted && (batch.len() < batch_size || take(std::mem::take(&mut batch)));
            is_wanted
        };
        let (whole, partial): (Vec<Range>, Vec<Range>) =
            self.ranges.iter().partition(|range| range.excluded.is_none());
        let starts = whole.iter().map(|range| range.commit).collect();
        let mut seen = FxHashSet::default();
        let is_known = |id: ObjectId| {
            self.known
                .as_ref()
                .is_some_and(|(tips, read)| tips.contains(&id) || read.contains(&digest(id)))
        };
        self.visit(starts, &mut seen, is_known, &mut emit);
        for range in partial {
            let mut hidden = FxHashSet::default();
            self.visit(range.excluded.into_iter().collect(), &mut hidden, |_| false, &mut |_| true);
            self.visit(vec![range.commit], &mut hidden, |_| false, &mut emit);
        }
        outcome.has_gaps |= !(is_wanted && take(batch));
        outcome
    }

    fn visit(
        &self,
        starts: Vec<ObjectId>,
        seen: &mut FxHashSet<ObjectId>,
        stops: impl Fn(ObjectId) -> bool,
        emit: &mut dyn FnMut(Step) -> bool,
    ) {
        let mut found = starts;
        let mut buffer = Vec::new();
        let mut queue = BinaryHeap::new();
        // A commit is handed on only after its parents are read, so that it can carry their tree.
        let mut child = None;
        loop {
            let has_one_parent = found.len() == 1;
            let mut parent_tree = None;
            for id in found.into_iter().filter(|id| seen.insert(*id) && !stops(*id)) {
                match self.objects.read(id, Kind::Commit, &mut buffer) {
                    Ok(data) => {
                        let header = Header::parse(data);
                        parent_tree = header.tree.filter(|_| has_one_parent);
                        queue.push((header.seconds, id, header.parents, data.to_vec()));
                    }
                    Err(unreadable) => {
                        emit(Step::Gap(id, unreadable.reason));
                    }
                }
            }
            if let Some((id, data)) = child.take()
                && !emit(Step::Commit(id, Preread { data: Some(data), parent_tree }))
            {
                return;
            }
            let Some((_, id, parents, data)) = queue.pop() else { return };
            child = Some((id, data));
            found = if self.shallow.contains(&id) { Vec::new() } else { parents };
        }
    }
}
