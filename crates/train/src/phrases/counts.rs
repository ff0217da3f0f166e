//! Counts the words, n-grams and confusions of the corpus.

use super::fixes::Fix;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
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
/// How many words an ending must have been fixed on before it is suspected on all words.
const LEAST_WORDS_OF_ENDING: usize = 25;
/// How many corrections are tried for one word, and how many words are tried in a gap.
const MOST_CONFUSIONS: usize = 12;
/// A word is suspected of being extra or missing only if this many fixes dropped or inserted it.
const LEAST_FIXES_OF_GAP: u32 = 5;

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

/// The confusions that these fixes show, and the changes of ending that they make likely.
pub fn confusions<'a>(
    fixes: impl Iterator<Item = &'a Fix<'a>>,
    vocabulary: &Vocabulary,
) -> Vec<Confusion> {
    let mut counts = BTreeMap::<(Id, Id, Mistake), u32>::new();
    let mut seen = FxHashSet::default();
    // Many comments are written without articles on purpose, so a missing one is a matter of style.
    let adds_article =
        |fix: &Fix<'_>| fix.wrong.is_empty() && matches!(fix.right, "a" | "an" | "the");
    for fix in fixes.filter(|fix| !adds_article(fix)) {
        if let (Some(wrong), Some(right)) = (vocabulary.id(fix.wrong), vocabulary.id(fix.right))
            && seen.insert((fix.change, wrong, right, fix.mistake))
        {
            *counts.entry((wrong, right, fix.mistake)).or_default() += 1;
        }
    }
    let fixed_endings = counts.keys().filter(|(.., mistake)| *mistake == Mistake::Ending);
    let fixed_endings =
        fixed_endings.map(|&(wrong, right, _)| [wrong, right].map(|id| vocabulary.word(id)));
    for [wrong_ending, right_ending] in common_endings(fixed_endings) {
        for wrong in FIRST_SPELLED..vocabulary.size() as Id {
            let word = vocabulary.word(wrong);
            if let Some(stem) = word.strip_suffix(wrong_ending).filter(|stem| stem.len() > 2)
                && let Some(right) = vocabulary.id(&format!("{stem}{right_ending}"))
                && !counts.contains_key(&(wrong, right, Mistake::Confused))
                && ![word, vocabulary.word(right)].into_iter().any(lexicon::is_function_word)
            {
                counts.entry((wrong, right, Mistake::Ending)).or_default();
            }
        }
    }
    let all = counts.into_iter().map(|((wrong, right, mistake), fixes)| Confusion {
        mistake,
        wrong,
        right,
        fixes,
    });
    let is_gap =
        |confusion: &Confusion| matches!(confusion.mistake, Mistake::Extra | Mistake::Missing);
    let mut all: Vec<Confusion> = all
        .filter(|confusion| !is_gap(confusion) || confusion.fixes >= LEAST_FIXES_OF_GAP)
        .collect();
    all.sort_by_key(|confusion| (confusion.wrong, Reverse(confusion.fixes)));
    let by_wrong = all.chunk_by(|a, b| a.wrong == b.wrong);
    by_wrong.flat_map(|same| same.iter().take(MOST_CONFUSIONS).copied()).collect()
}

/// The changes of ending that were made to many of these pairs of words, such as `e` to `ing`.
fn common_endings<'a>(pairs: impl Iterator<Item = [&'a str; 2]>) -> Vec<[&'a str; 2]> {
    let mut words = BTreeMap::<[&str; 2], usize>::new();
    for [wrong, right] in pairs {
        let stem = wrong.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count();
        *words.entry([&wrong[stem..], &right[stem..]]).or_default() += 1;
    }
    let common = words.into_iter().filter(|&(_, words)| words >= LEAST_WORDS_OF_ENDING);
    common.map(|(endings, _)| endings).collect()
}
