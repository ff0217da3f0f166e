//! Counts the words and n-grams of the corpus.

use super::fixes::Fix;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use typomine_check::predict::phrases::ngrams::{Ngrams, article_ngrams, ngram};
use typomine_check::predict::phrases::token::{self, EDGE, FIRST_SPELLED, Id, NOTHING, Sentences};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_text::lexicon;
use typomine_text::prose::sentences::Shape;

/// The names of the classes of tokens, in the order of their ids.
const CLASSES: [&str; FIRST_SPELLED as usize] =
    ["[nothing]", "[edge]", "[unknown]", "[name]", "[number]", "[symbol]"];
const MARKS: [&str; 11] = [".", ",", ":", ";", "(", ")", "\"", "-", "--", "!", "?"];
/// How many of the commonest words the vocabulary has. Any word that was ever fixed is added.
const COMMON_WORDS: usize = 15_000;
const NGRAM_TABLE_BYTES: usize = 3_600_000;
/// The least count of an n-gram in the table. It must also be used by two projects.
const LEAST_NGRAM_COUNT: u32 = 3;

/// Builds the vocabulary from the sentences of these trees, whose tokens do not have their own ids
/// yet.
pub fn vocabulary(trees: &[&Sentences], fixes: &[Fix<'_>]) -> Vocabulary {
    let mut counts = FxHashMap::<u32, u32>::default();
    let spelled = || trees.iter().flat_map(|tree| &tree.tokens).filter(|token| token.is_spelled());
    spelled().for_each(|token| *counts.entry(token.key).or_default() += 1);
    let count = |word: &str| counts.get(&token::key(word.as_bytes())).copied().unwrap_or(0);
    let is_plain = |word: &&str| word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'\''));
    let fixed: FxHashSet<&str> = fixes.iter().flat_map(|fix| [fix.wrong, fix.right]).collect();
    // The lists spell out no form with `'s`, so `it's` comes in only through the fixes.
    let unlisted =
        fixed.iter().copied().filter(|word| word.ends_with("'s") && lexicon::is_valid(word));
    let mut words: Vec<&str> = lexicon::valid_words().collect();
    words.extend(unlisted);
    words.retain(is_plain);
    words.sort_by_cached_key(|&word| (Reverse(count(word)), word));
    words.dedup();
    let is_kept = |&(rank, word): &(usize, &str)| {
        rank < COMMON_WORDS && count(word) > 0 || fixed.contains(word)
    };
    let words = words.into_iter().enumerate().filter(is_kept).map(|(_, word)| word);
    let spellings: Vec<&str> = CLASSES.into_iter().chain(MARKS).chain(words).collect();

    let uncounted = Vocabulary::new(spellings.iter().map(|&word| (word.into(), 0)).collect());
    let mut counts = vec![0; spellings.len()];
    for tree in trees {
        tree.tokens
            .iter()
            .for_each(|&token| counts[usize::from(uncounted.identify(token).id)] += 1);
        counts[usize::from(EDGE)] += tree.count() as u32;
        counts[usize::from(NOTHING)] += (tree.tokens.len() + tree.count()) as u32;
    }
    Vocabulary::new(spellings.into_iter().map(String::from).zip(counts).collect())
}

/// The table of the commonest n-grams of these trees.
pub fn ngrams(trees: &[&Sentences], vocabulary: &Vocabulary) -> Ngrams {
    let mut counts = FxHashMap::<u64, (u32, u16)>::default();
    for tree in trees {
        for (ngram, count) in ngrams_of_tree(tree, vocabulary) {
            let (total, projects) = counts.entry(ngram).or_default();
            *total += count;
            *projects += 1;
        }
    }
    let is_kept =
        |(_, (count, projects)): &(u64, (u32, u16))| *count >= LEAST_NGRAM_COUNT && *projects > 1;
    let mut kept: Vec<_> = counts.into_iter().filter(is_kept).collect();
    kept.sort_unstable_by_key(|&(ngram, (count, projects))| (Reverse((projects, count)), ngram));
    Ngrams::build(kept.into_iter().map(|(ngram, (count, _))| (ngram, count)), NGRAM_TABLE_BYTES)
}

fn ngrams_of_tree(tree: &Sentences, vocabulary: &Vocabulary) -> FxHashMap<u64, u32> {
    let mut counts = FxHashMap::default();
    let mut after_articles = FxHashSet::default();
    let mut add = |ngram| *counts.entry(ngram).or_default() += 1;
    let a = vocabulary.id("a");
    let an = vocabulary.id("an");
    for sentence in tree.iter() {
        let ids = sentence.iter().map(|token| token.id);
        let ids: Vec<Id> = [EDGE].into_iter().chain(ids).chain([EDGE]).collect();
        ids.array_windows::<2>().for_each(|&pair| add(ngram(pair)));
        ids.array_windows::<3>().for_each(|&triple| add(ngram(triple)));
        for &[article, next] in sentence.array_windows() {
            let is_an = Some(article.id) == an;
            // Before a function word, `a` is the name of a variable.
            if (is_an || Some(article.id) == a)
                && article.shape == Shape::Lower
                && next.shape != Shape::Mark
                && !lexicon::is_function_word(vocabulary.word(next.id))
            {
                // A word's prefixes are counted only once in a tree, so that no common word
                // dominates them.
                let skipped = if after_articles.insert((is_an, next.key)) { 0 } else { 4 };
                article_ngrams(is_an, next).into_iter().skip(skipped).for_each(&mut add);
            }
        }
    }
    counts
}
