//! Chooses the sentences that the network learns from, and groups them by their length.

use crate::random::Random;
use typomine_check::predict::phrases::token::{Sentences, Token};

/// About this many tokens are learned from. The largest trees give up sentences first.
const MOST_TOKENS: usize = 85_000_000;

/// A batch has about this many tokens.
const BATCH_TOKENS: usize = 1024;

/// A longer sentence is cut into pieces.
const LONGEST: usize = 64;

/// Sentences of one length.
pub type Batch<'a> = Vec<&'a [Token]>;

/// The batches in a random order.
pub fn of<'a>(trees: &[&'a Sentences], random: &mut Random) -> Vec<Batch<'a>> {
    let most = most_of_one_tree(trees.iter().map(|tree| tree.tokens.len()).collect(), MOST_TOKENS);
    let mut by_length = vec![Batch::new(); LONGEST];
    for tree in trees {
        let share = most as f32 / tree.tokens.len() as f32;
        let taken = tree.iter().filter(|_| random.share() < share);
        for piece in taken.flat_map(|sentence| sentence.chunks(LONGEST)) {
            by_length[piece.len() - 1].push(piece);
        }
    }
    let mut batches = Vec::new();
    for (sentences, length) in by_length.iter_mut().zip(1..) {
        random.shuffle(sentences);
        // Products are quickest on a multiple of four rows.
        let size = (BATCH_TOKENS / length).next_multiple_of(4);
        batches.extend(sentences.chunks(size).map(<[_]>::to_vec));
    }
    random.shuffle(&mut batches);
    batches
}

/// The largest limit on each of these sizes that keeps their sum within `room`.
fn most_of_one_tree(mut sizes: Vec<usize>, mut room: usize) -> usize {
    sizes.sort_unstable();
    for (index, &size) in sizes.iter().enumerate() {
        let fair = room / (sizes.len() - index);
        if size > fair {
            return fair;
        }
        room -= size;
    }
    usize::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_largest_trees_are_cut() {
        assert_eq!(most_of_one_tree(vec![500, 10, 90, 20], 150), 60);
        assert_eq!(most_of_one_tree(vec![50, 10], 150), usize::MAX);
    }
}
