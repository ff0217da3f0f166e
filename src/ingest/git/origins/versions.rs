//! Two versions of one file, and the mapping between the bytes of their unchanged lines.

use super::super::equal_ends::{common_head, common_tail};
use super::super::line_diff::LineDiff;
use super::super::objects::Objects;
use gix::ObjectId;
use gix::objs::Kind;
use gix_imara_diff::Token;
use std::ops::Range;

pub struct Versions {
    pub old: Vec<u8>,
    pub new: Vec<u8>,
    runs: Vec<Run>,
}

/// The bytes of some removed lines, and of those added in their place. Either may be empty.
pub struct Run {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Reads a blob, or returns `None` if it cannot. A file that does not exist has no id, and is empty.
pub fn read_blob(objects: &Objects, id: Option<ObjectId>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(id) = id {
        objects.read(id, Kind::Blob, &mut bytes).ok()?;
    }
    Some(bytes)
}

impl Versions {
    pub fn new(old: Vec<u8>, new: Vec<u8>) -> Self {
        let head = memchr::memrchr(b'\n', &old[..common_head(&old, &new)]).map_or(0, |at| at + 1);
        let tail = &old[old.len() - common_tail(&old[head..], &new[head..])..];
        let tail = memchr::memchr(b'\n', tail).map_or(0, |at| tail.len() - at - 1);
        let LineDiff { lines: input, runs } =
            LineDiff::new(&old[head..old.len() - tail], &new[head..new.len() - tail]);
        let line_starts = |lines: &[Token]| -> Vec<usize> {
            let ends = lines.iter().scan(head, |end, line| {
                *end += input.interner[*line].len();
                Some(*end)
            });
            std::iter::once(head).chain(ends).collect()
        };
        let old_starts = line_starts(&input.before);
        let new_starts = line_starts(&input.after);
        let bytes = |starts: &[usize], lines: Range<u32>| {
            starts[lines.start as usize]..starts[lines.end as usize]
        };
        let runs = runs
            .into_iter()
            .map(|run| Run {
                old: bytes(&old_starts, run.before),
                new: bytes(&new_starts, run.after),
            })
            .collect();
        Self { old, new, runs }
    }

    /// Returns the offset that a byte of the new version had in the old. If its line was added,
    /// the error is the run that added it.
    pub fn earlier(&self, at: usize) -> Result<usize, &Run> {
        match self.runs[..self.runs.partition_point(|run| run.new.start <= at)].last() {
            None => Ok(at),
            Some(run) if at < run.new.end => Err(run),
            Some(run) => Ok(at - run.new.end + run.old.end),
        }
    }

    /// Whether the line of this byte of the old version was removed.
    pub fn is_removed(&self, at: usize) -> bool {
        let run = self.runs.get(self.runs.partition_point(|run| run.old.end <= at));
        run.is_some_and(|run| run.old.contains(&at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn unchanged_bytes_map_onto_those_that_were_not_removed(
            old in "[ab\n]{0,40}",
            new in "[ab\n]{0,40}",
        ) {
            let versions = Versions::new(old.clone().into(), new.clone().into());
            let mut mapped = Vec::new();
            for at in 0..new.len() {
                if let Ok(earlier) = versions.earlier(at) {
                    prop_assert_eq!(old.as_bytes()[earlier], new.as_bytes()[at]);
                    mapped.push(earlier);
                }
            }
            let kept: Vec<usize> = (0..old.len()).filter(|&at| !versions.is_removed(at)).collect();
            prop_assert_eq!(mapped, kept);
        }
    }
}
