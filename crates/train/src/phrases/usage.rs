//! Splits the projects in two: some train the n-gram counts and the network, and the others, the
//! "fixing" projects, train the boosted trees.
//!
//! The boosted trees must learn how far to trust the counts and the network on a project that those
//! have never seen. So no project is in both groups.

use super::fixes::Fix;
use rustc_hash::FxHashSet;
use typomine_check::predict::phrases::token::{self, Sentences, Token};
use typomine_check::predict::phrases::vocabulary::Vocabulary;

/// The share of the prose, and of the text of code, that goes to the fixing projects.
const FIXING_SHARE: f64 = 0.22;

/// For each project, whether it is a fixing project, on which the boosted trees are fitted.
///
/// Those are every second one of the projects with the most fixes for their size, among the prose
/// and among the code. They give many examples, and a place that they left alone is likely to be
/// right. The others of that rank stay to teach the network what edited text is like.
pub fn fixing_projects(trees: &[Sentences], is_prose: &[bool], fixes: &[Fix<'_>]) -> Vec<bool> {
    let mut counts = vec![0.0; trees.len()];
    let changes: FxHashSet<_> =
        fixes.iter().filter_map(|fix| Some((fix.project?, fix.change))).collect();
    changes.into_iter().for_each(|(project, _)| counts[project] += 1.0);
    let size = |project: usize| trees[project].tokens.len() as f64 + 1.0;
    let mut is_fixing = vec![false; trees.len()];
    for prose in [false, true] {
        let mut order =
            Vec::from_iter((0..trees.len()).filter(|&project| is_prose[project] == prose));
        order.sort_by(|&a, &b| (counts[b] / size(b)).total_cmp(&(counts[a] / size(a))));
        let mut room = FIXING_SHARE * order.iter().copied().map(size).sum::<f64>();
        // A tiny corpus still gives two projects, so that each can be scored by a fit on the other.
        for (rank, project) in order.into_iter().step_by(2).enumerate() {
            is_fixing[project] = room > 0.0 || rank < 2;
            room -= size(project);
        }
    }
    is_fixing
}

/// Looks up the tokens of each tree in the vocabulary, and leaves out the copies of sentences.
///
/// Sentences that differ only in their names count as copies. A sentence of several projects, such
/// as one of a licence, stays only in the first.
pub fn identify(trees: &mut [Sentences], vocabulary: &Vocabulary) {
    let mut seen = FxHashSet::default();
    // A name after an article decides between `a` and `an`, so its first letters count too.
    let identity = |sentence: &[Token]| {
        let after_article = sentence
            .array_windows()
            .filter(|[first, _]| matches!(vocabulary.word(first.id), "a" | "an"));
        let onsets = after_article.map(|[_, next]| u32::from_le_bytes(next.onset));
        token::hash(sentence.iter().map(|token| token.id.into()).chain(onsets))
    };
    for tree in trees {
        tree.tokens.iter_mut().for_each(|token| *token = vocabulary.identify(*token));
        let all = std::mem::take(tree);
        // Sort first, since the order in which a tree was read depends on the number of threads.
        let mut sorted: Vec<&[Token]> = all.iter().collect();
        sorted.sort_by_cached_key(|sentence| token::fingerprint(sentence));
        tree.add_unseen(sorted.into_iter(), &mut seen, identity);
    }
}
