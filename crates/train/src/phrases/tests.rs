use super::*;
use typomine::training::{Excerpt, WordChange};
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::tree::Texts;

/// The edit that turns `before wrong after` into `before right after` in a comment.
fn edit(change_id: i64, [before, wrong, right, after]: [&str; 4]) -> EditInContext {
    let line = |word: &str| Excerpt {
        text: format!("// {before} {word} {after}").replace("  ", " "),
        column: before.len() as u32 + 5,
    };
    let old_word = wrong.into();
    let new_word = right.into();
    let change = WordChange { old_word, new_word, old_line: line(wrong), new_line: line(right) };
    EditInContext { pair_id: 0, change_id, source_id: 0, date: None, change }
}

fn tree(text: &str) -> Sentences {
    TreeText::read(&Texts::of(&[("a.c", text)])).sentences
}

#[test]
fn fixes_are_sorted_into_kinds_and_style_is_left_out() {
    let cases = [
        (["it is in", "in", "", "the list"], Some(Mistake::Repeated)),
        (["it is in", "on", "", "the list"], Some(Mistake::Extra)),
        (["it can", "", "be", "used here"], Some(Mistake::Missing)),
        (["it gives", "a", "an", "error here"], Some(Mistake::Article)),
        (["it is more", "then", "than", "one word"], Some(Mistake::Confused)),
        (["it can be", "use", "used", "for this"], Some(Mistake::Ending)),
        (["the one", "which", "that", "is used"], None),
        (["it will", "initialise", "initialize", "the list"], None),
    ];
    for (words, kind) in cases {
        assert_eq!(Fix::of(&edit(0, words), None).map(|fix| fix.mistake), kind, "{words:?}");
    }
}

#[test]
fn undoing_a_fix_gives_the_old_sentence_beyond_its_line() {
    let edits = [edit(1, ["one is larger", "then", "than", "the other"])];
    let fixes: Vec<Fix<'_>> = edits.iter().filter_map(|edit| Fix::of(edit, Some(0))).collect();
    let mut trees = [tree("// We stop here if\n// one is larger than the other\n")];
    let vocabulary = counts::vocabulary(&[&trees[0]], &fixes);
    usage::identify(&mut trees, &vocabulary);
    let old = fixes::undo(&[&fixes[0]], &trees[0], &vocabulary);
    let words: Vec<&str> = old[0].tokens.iter().map(|token| vocabulary.word(token.id)).collect();
    assert_eq!(
        (words.join(" "), old[0].at),
        ("we stop here if one is larger then the other".into(), 7)
    );
}
