use super::*;
use crate::prose::{FileKind, passages};

/// The sentences of a file, with `_` for each name and each piece of code.
fn cut(path: &str, text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for passage in passages(&FileKind::of(path), text.as_bytes()) {
        sentences(text.as_bytes(), &passage, |words| {
            let shown = words.iter().map(|word| match word.shape {
                Shape::Name | Shape::Code => "_",
                _ => &text[word.start..][..word.text.len()],
            });
            found.push(shown.collect::<Vec<_>>().join(" "));
        });
    }
    found
}

#[test]
fn a_sentence_goes_on_over_the_end_of_a_line() {
    assert_eq!(
        cut("a.c", "// Each worker writes to\r\n// the log, e.g. on exit. It doesn’t wait.\r\n"),
        ["Each worker writes to the log , _ on exit .", "It doesn’t wait ."]
    );
}

#[test]
fn short_lines_without_full_stops_are_sentences_of_their_own() {
    assert_eq!(
        cut("a.py", "# open the file\n# file names are relative\n# Returns the open handle\n"),
        ["open the file", "file names are relative", "Returns the open handle"]
    );
}

#[test]
fn code_names_and_quotations_are_one_placeholder_each() {
    let cases = [
        ("a.md", "Call `a the the` on [The the list](x.md) first.", "Call _ on _ first ."),
        (
            "a.rst",
            "It makes a :class:`Big Point` from ``x\nor y`` alone.",
            "It makes a _ from _ alone .",
        ),
        (
            "A.java",
            "/** Use <b>only</b> a {@link Foo#bar(int, int)} here. */",
            "Use only a _ here .",
        ),
        (
            "a.c",
            "/* The word \"an the\" ends max_len and close() too */",
            "The word _ ends _ and _ too",
        ),
        ("A.java", "/** @param size size of the pool */", "_ size of the pool"),
        ("a.cpp", "/// Checks that \\p is is not null", "Checks that _ is not null"),
    ];
    for (path, text, sentence) in cases {
        assert_eq!(cut(path, text), [sentence]);
    }
}

#[test]
fn code_and_other_languages_give_no_sentences() {
    let cases = [
        ("a.c", "// unsigned long long count;\n"),
        ("a.py", "# for a in items:\n"),
        ("a.sh", "# if test a in list; then\n"),
        ("a.c", "// Nous nous connectons a un serveur pour lire.\n"),
        ("a.c", "// Die Datei, die die Daten hat, ist nicht da.\n"),
    ];
    for (path, text) in cases {
        assert_eq!(cut(path, text), [""; 0], "{text}");
    }
}

proptest::proptest! {
    #[test]
    fn every_word_is_where_it_says(text in r#"([ -~’é\t]|\{@link |<code>|@param|:a:`|\\n| a | the ){0,40}"#) {
        let text = text.as_bytes();
        sentences(text, &Passage::of_line(text), |words| {
            assert!(words.iter().all(|word| text[word.start..].starts_with(word.text)));
        });
    }
}

#[test]
fn a_sentence_goes_on_through_emphasis_and_links() {
    for (path, text) in [
        ("a.md", "It has a **very small** buffer."),
        ("a.md", "It has a _very_ *small* [buffer of its own](a.md)."),
        ("a.md", "It has a [very small][b] buffer.\n\n[b]: a.md"),
        ("a.rst", "It has a *very\nsmall* buffer."),
        ("a.tex", "It has a \\textbf{very small} buffer."),
    ] {
        let sentence = cut(path, text).remove(0);
        assert!(
            sentence.starts_with("It has a ") && sentence.contains(" small buffer"),
            "{sentence}"
        );
    }
    assert_eq!(cut("a.rst", "It fails if *files* is empty."), ["It fails if _ is empty ."]);
}
