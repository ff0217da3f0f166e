//! How the logs use the words of suspected pairs. A word that many changes keep using is a
//! term of the project, whatever the word lists say.

use super::{Fix, Pair};
use crate::differ::Class;
use rustc_hash::FxHashMap;

/// Enough to tell one person's habit from a shared term.
const MOST_AUTHORS: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Usage {
    /// Distinct changes whose log has the word. Logs that announce fixes quote typos, and are left out.
    pub changes: u32,
    authors: Vec<u32>,
    last_change: Option<usize>,
}

impl Usage {
    pub fn authors(&self) -> usize {
        self.authors.len()
    }
}

#[derive(Default)]
pub struct Vocabulary {
    usage: FxHashMap<Box<[u8]>, Usage>,
    /// The logs, in lower case, of the changes that made a suspected fix.
    logs: FxHashMap<usize, String>,
    lowered: Vec<u8>,
}

impl Vocabulary {
    pub fn of(pairs: &[Pair]) -> Self {
        let suspects = || pairs.iter().filter(|pair| pair.class == Class::Misspelling);
        let words = suspects().flat_map(|pair| [&pair.old, &pair.new]);
        let fixes = suspects().flat_map(|pair| &pair.fixes);
        Self {
            usage: words.map(|word| (word.as_bytes().into(), Usage::default())).collect(),
            logs: fixes.map(|fix| (fix.change, String::new())).collect(),
            lowered: Vec::new(),
        }
    }

    /// Call it once for each change, in any order.
    pub fn read(&mut self, change: usize, announced: bool, author: u32, log: &[u8]) {
        if let Some(kept) = self.logs.get_mut(&change) {
            *kept = String::from_utf8_lossy(log).to_lowercase();
        }
        if announced || self.usage.is_empty() {
            return;
        }
        self.lowered.clear();
        self.lowered.extend(log.iter().map(|&byte| match byte {
            b'A'..=b'Z' => byte.to_ascii_lowercase(),
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'\'' => byte,
            _ => b' ',
        }));
        for word in self.lowered.split(|&byte| byte == b' ').filter(|word| word.len() >= 3) {
            let word =
                word.strip_prefix(b"'").and_then(|word| word.strip_suffix(b"'")).unwrap_or(word);
            let Some(usage) = self.usage.get_mut(word) else { continue };
            if usage.last_change.replace(change) != Some(change) {
                usage.changes += 1;
                if usage.authors.len() < MOST_AUTHORS && !usage.authors.contains(&author) {
                    usage.authors.push(author);
                }
            }
        }
    }

    pub fn usage(&self, word: &str) -> &Usage {
        static UNUSED: Usage = Usage { changes: 0, authors: Vec::new(), last_change: None };
        self.usage.get(word.as_bytes()).unwrap_or(&UNUSED)
    }

    pub fn log(&self, fix: &Fix) -> &str {
        self.logs.get(&fix.change).map_or("", String::as_str)
    }
}
