use super::*;
use crate::cache::Memo;
use crate::tree::Texts;
use crate::{Finding, Review};
use typomine_text::Rewrite;
use typomine_text::prose::sentences::Shape;
use typomine_text::prose::{Document, FileKind};

fn findings(text: &str, reviews: &[Review]) -> Vec<Finding> {
    findings_from(None, text, reviews)
}

fn findings_from(least: Option<f64>, text: &str, reviews: &[Review]) -> Vec<Finding> {
    let document = Document::new(&FileKind::of("a.c"), text.as_bytes());
    let sentences = [Some(read_sentences(&document, text.as_bytes(), None))];
    let files = Texts::of(&[("a.c", text)]);
    let judge = PhraseJudge {
        files: &files,
        sentences: &sentences,
        habits_elsewhere: &Default::default(),
        memo: &Memo::default(),
        reviews,
    };
    let mut findings = judge.findings(&[0], |_| least);
    findings.sort_by_key(|finding| finding.bytes.start);
    findings
}

/// The text with the first correction of each finding applied.
fn corrected(text: &str, reviews: &[Review]) -> String {
    let mut corrected = text.to_owned();
    for finding in findings(text, reviews).iter().rev() {
        corrected.replace_range(finding.bytes.clone(), &finding.corrections[0]);
    }
    corrected.replace("  ", " ")
}

#[test]
fn the_common_kinds_of_mistake_are_corrected() {
    let cases = [
        ("Keep a copy of of the table.", "Keep a copy of the table."),
        (
            "This throws a exception if the key is null.",
            "This throws an exception if the key is null.",
        ),
        ("Each thread has it's own stack.", "Each thread has its own stack."),
        ("An user can have several keys.", "A user can have several keys."),
        ("Retry if it takes more then one second.", "Retry if it takes more than one second."),
        (
            "The lock must be release before we return.",
            "The lock must be released before we return.",
        ),
    ];
    for (wrong, right) in cases {
        assert_eq!(corrected(&format!("// {wrong}\n"), &[]), format!("// {right}\n"));
    }
}

#[test]
fn an_article_follows_the_sound_of_a_number_or_an_abbreviation() {
    for (wrong, right) in [
        ("a 80% drop", "an 80% drop"),
        ("a 11-bit field", "an 11-bit field"),
        ("an 32-bit field", "a 32-bit field"),
        ("a RPC call", "an RPC call"),
        ("a LDAP entry", "an LDAP entry"),
    ] {
        let sentence = |words: &str| format!("// The test then reports {words} to the user.\n");
        assert_eq!(corrected(&sentence(wrong), &[]), sentence(right));
        assert_eq!(findings(&sentence(right), &[]), []);
    }
}

#[test]
fn an_article_follows_the_text_and_not_its_markup() {
    let sentence = |words: &str| format!("// The test then reports {words} to the user.\n");
    for right in [
        "a <abbr title=\"Document Object Model\">DOM</abbr> node",
        "an <pref>item</pref> value",
        "a <emphasis>new</emphasis> value",
        "an <paramref name=\"item\"/> value",
        "an link:guide.html[access token]",
        "an kbd:[Enter] key",
        "an C<undef> value",
        "a :ref:`intro-tokens` value",
    ] {
        assert_eq!(findings(&sentence(right), &[]), [], "{right}");
    }
    for wrong in
        ["an <abbr>DOM</abbr> node", "a <literal>empty</literal> value", "a <input> element"]
    {
        assert_eq!(findings(&sentence(wrong), &[]).len(), 1, "{wrong}");
    }
}

#[test]
fn an_accent_hides_no_mistake() {
    for sentence in
        ["We read the the menu of the café.", "Thanks to José, this is a example of the rule."]
    {
        assert_eq!(findings(&format!("// {sentence}\n"), &[]).len(), 1, "{sentence}");
    }
}

#[test]
fn a_verb_that_only_looks_like_a_past_can_lack_its_ending() {
    let found =
        findings_from(Some(0.5), "// Note that it need to be called before the write.\n", &[]);
    assert_eq!(Vec::from_iter(found.iter().map(|finding| &finding.corrections[0])), ["needs"]);
}

#[test]
fn a_variable_and_a_rightly_doubled_word_are_left_alone() {
    for sentence in [
        "Set a equal to b.",
        "Then let a equal one.",
        "She had had enough of it.",
        "We will turn it on on Monday.",
    ] {
        assert_eq!(findings(&format!("// {sentence}\n"), &[]), [], "{sentence}");
    }
}

#[test]
fn a_missing_word_is_found_at_a_lower_probability() {
    let found = findings_from(Some(0.5), "// This option can used to turn off the cache.\n", &[]);
    assert_eq!(Vec::from_iter(found.iter().map(|finding| &finding.corrections[0])), ["be used"]);
}

#[test]
fn the_reason_for_a_doubled_word_names_no_class_of_words() {
    let found = findings_from(Some(0.0), "// We store the glaze glaze in a jar.\n", &[]);
    assert!(
        found.iter().any(|finding| finding.reason == "The word is written twice."),
        "{found:?}"
    );
}

#[test]
fn any_word_may_be_doubled() {
    for (sentence, word) in [
        ("We must always always close the file.", "always"),
        ("This function returns the first first element.", "first"),
        ("The parser reads each token slowly slowly and stops.", "slowly"),
    ] {
        let found = findings(&format!("// {sentence}\n"), &[]);
        assert_eq!(Vec::from_iter(found.iter().map(|finding| &finding.text)), [word]);
    }
}

#[test]
fn the_rest_of_a_sentence_can_make_a_word_right() {
    let text = "// A larger buffer for each of the worker threads costs more memory than we have.\n\n\
                // The first version of the parser provided a way to skip comments.\n\n\
                // The reader and the writer share the same lock.\n\n\
                // Put the key into a .env file, and compare a or b with a SQL query.\n";
    assert_eq!(findings(text, &[]), []);
}

#[test]
fn right_sentences_give_no_findings() {
    let text = "// It waits an hour for an HTTP reply from a URL, or for a one-time token.\n\
                // If a is smaller, then a and b change places.\n\
                // We know that that thread has had its turn.\n\
                // The colour is initialised whilst the window opens.\n\
                // Both halves form a ring, and the width is a long long.\n";
    assert_eq!(findings(text, &[]), []);
}

#[test]
fn a_doubled_word_is_reported_at_its_second_place_with_a_reason() {
    let found = findings("/* Copy the name into the\n * the buffer of the caller. */\n", &[]);
    let [finding] = &found[..] else { panic!("{found:?}") };
    assert_eq!((finding.line, finding.bytes.start, finding.rewrite), (2, 29, Rewrite::Safe));
    assert!(finding.reason.starts_with("\"the\" is written twice, and the corpus has "));
}

#[test]
fn every_copy_of_a_sentence_is_reported_and_a_string_is_unsafe() {
    let text = "// Cannot open the the file.\nfail(\"Cannot open the the file.\");\n";
    let rewrites: Vec<Rewrite> =
        findings(text, &[]).iter().map(|finding| finding.rewrite).collect();
    assert_eq!(rewrites, [Rewrite::Safe, Rewrite::Unsafe]);
}

#[test]
fn a_mistake_beside_an_abbreviation_is_not_automatic() {
    let text = "// Return an CPU mask for the thread.\n// Return an bit mask for the thread.\n";
    let rewrites: Vec<Rewrite> =
        findings(text, &[]).iter().map(|finding| finding.rewrite).collect();
    assert_eq!(rewrites, [Rewrite::Never, Rewrite::Safe]);
}

#[test]
fn a_phrase_that_the_tree_often_uses_is_its_jargon() {
    let sentence = "// The value is read form the stream.\n";
    assert_eq!(findings(sentence, &[]).len(), 1);
    let before = ["a", "each", "this", "any", "its", "one", "no"];
    let after = ["is", "has", "of", "in", "was", "can"];
    let uses =
        before.map(|a| after.map(|b| format!("// Here {a} read form {b} there.\n")).concat());
    let with_habit = findings(&format!("{sentence}{}", uses.concat()), &[]);
    let alone = findings(sentence, &[])[0].probability;
    assert!(with_habit.iter().all(|finding| finding.line > 1 || finding.probability < alone));
}

#[test]
fn the_habits_of_other_files_are_kept_until_one_of_those_changes() {
    let read = |text: &str| {
        Some(read_sentences(
            &Document::new(&FileKind::of("a.txt"), text.as_bytes()),
            text.as_bytes(),
            None,
        ))
    };
    let token = |word: &str| VOCABULARY.identify(token::Token::new(word.as_bytes(), Shape::Lower));
    let window = token::Window::new(&["we", "read", "form", "it"].map(token), 2, 1);
    let mut files = [read("Each read form is long."), read("Keep one read form here.")];
    let mut elsewhere = habits::HabitsElsewhere::default();
    let mut uses_after = |changed: usize, text: &str| {
        files[changed] = read(text);
        elsewhere.follow(changed);
        elsewhere.with_file(1, &files, [window].into_iter()).uses(&window)[1]
    };
    assert_eq!(uses_after(1, "Keep this read form there."), 2);
    assert_eq!(uses_after(1, "Keep nothing of it there."), 1);
    assert_eq!(uses_after(0, "Each of them is long."), 0);
}

#[test]
fn a_review_outranks_the_model() {
    let text = "// Fail if it is larger then the limit of the black list.\n";
    let review = |wrong, right, accepted| [Review::new(wrong, right, accepted).unwrap()];
    let mended = text.replace("then", "than");
    assert_eq!(corrected(text, &review("larger then", None, false)), text);
    assert_eq!(corrected(text, &review("larger then", Some("larger than"), false)), text);
    assert_eq!(corrected(text, &review("larger then", Some("larger when"), false)), mended);
    assert_eq!(
        corrected(text, &review("black list", Some("deny list"), true)),
        mended.replace("black", "deny")
    );
}

/// Whether the word in brackets is proven to be this mistake, whatever the model thinks of it.
fn is_proven(mistake: confusions::Mistake, marked: &str) -> bool {
    let start = marked.find('[').unwrap();
    let text = marked.replace(['[', ']'], "").into_bytes();
    let mut verdict = None;
    read::each_sentence(&Document::new(&FileKind::of("a.txt"), &text), &text, |words, _| {
        let at = words.iter().position(|word| word.start == start);
        verdict = verdict.or(at.map(|at| proof::is_proven(mistake, &text, words, at)));
    });
    verdict.expect(marked)
}

#[test]
fn a_doubled_word_is_proven_only_if_english_never_doubles_it() {
    let proven = |marked| is_proven(confusions::Mistake::Repeated, marked);
    assert!(proven("Close the [the] file."));
    assert!(proven("Their [their] keys are lost."));
    for right in [
        "What it is [is] a parser.",
        "Copy what it points to [to] the buffer.",
        "We give a [a] new value.",
        "It was in the [The] Hague edition.",
        "Users log in [in] the morning.",
    ] {
        assert!(!proven(right), "{right}");
    }
}

#[test]
fn an_article_is_proven_only_before_a_plain_word_of_known_sound() {
    let proven = |marked| is_proven(confusions::Mistake::Article, marked);
    for wrong in [
        "It throws [a] exception.",
        "Wait for [a] hour.",
        "It returns [a] empty list.",
        "[An] user has keys.",
        "It takes [an] string as its key.",
    ] {
        assert!(proven(wrong), "{wrong}");
    }
    for right in [
        "The value of [a] equals the limit.",
        "This holds for [a] even, as we saw.",
        "Then let [a] equal zero.",
        "Wrap it in the [a] element.",
        "Plan [A] allows nothing else.",
        "We use [a] instead of the default.",
        "It fails if [a] exceeded limits before.",
        "It was [an] historic day.",
        "It is [an] ftp server.",
        "It is [an] nth root.",
    ] {
        assert!(!proven(right), "{right}");
    }
}

#[test]
fn a_clear_phrase_with_no_proof_is_an_unsafe_fix() {
    let found = findings("// Retry if it takes more then one second.\n", &[]);
    assert_eq!(found[0].rewrite, Rewrite::Unsafe);
}

#[test]
fn the_embedded_model_is_for_these_features() {
    let fitted_on = include_str!("../../../data/phrases/features.tsv");
    assert_eq!(super::schema::Feature::to_text(), fitted_on);
}
