use super::*;
use crate::{Context, Exclusion, Rewrite};
use proptest::prelude::*;

/// The place of the last `lenght` in the text.
fn place(path: &str, text: &str) -> Place {
    let start = text.to_ascii_lowercase().rfind("lenght").unwrap();
    Document::new(&FileKind::of(path), text.as_bytes()).place(start..start + 6, Form::Whole)
}

fn assert_rewrites(expected: Rewrite, cases: &[(&str, &str)]) {
    let wrong: Vec<_> =
        cases.iter().filter(|(path, text)| place(path, text).rewrite != expected).collect();
    assert!(wrong.is_empty(), "not {expected:?}: {wrong:#?}");
}

fn paragraphs(path: &str, text: &str) -> Vec<String> {
    let joined = |passage: Passage| {
        passage.pieces.into_iter().map(|piece| &text[piece]).collect::<Vec<_>>().join(" ")
    };
    passages(&FileKind::of(path), text.as_bytes()).into_iter().map(joined).collect()
}

#[test]
fn comments_and_prose_may_be_rewritten() {
    assert_rewrites(
        Rewrite::Safe,
        &[
            ("a.c", "/*\n   Sends it.\n\n   It keeps the lenght of it.\n*/"),
            ("a.c", "char c = '\"'; // keep the lenght"),
            ("a.c", "// keep the\n// lenght\n"),
            ("a.rs", "fn f<'a>(s: &'a str) {} /* a /* b */ the lenght of it */"),
            ("a.rs", "/// ```\n/// f();\n/// ```\n/// Keeps the lenght."),
            ("A.java", "/**\n * @param size the lenght of it\n */"),
            ("a.js", "x = /\"/.test(s); // keep the lenght"),
            ("a.py", "def f():\n    \"\"\"Sends it.\n\n    It keeps the lenght.\n    \"\"\""),
            ("a.py", "def f():\n    '''\n    >>> f()\n    1\n\n    It keeps the lenght.\n    '''"),
            ("a.ex", "@doc \"\"\"\nKeeps the lenght.\n\"\"\""),
            ("a.sh", "cat <<END\nit's here\nEND\n# keep the lenght"),
            ("run", "#!/usr/bin/env python3\n# keep the lenght"),
            ("a.lua", "--[[ keep\nthe lenght ]]"),
            ("a.hs", "f x' = 1 {- keep the lenght -}"),
            ("a.ml", "(* keep the lenght *)"),
            ("a.erl", "%keep the lenght"),
            ("a.sql", "SELECT 'a\\' -- keep the lenght"),
            ("a.yml", "run: |\n  it's\n# keep the lenght"),
            ("a.md", "It is a per-lenght buffer."),
            ("a.md", "- An item\n\n    keeps the lenght."),
            ("a.md", "See [the lenght of it](a.md)."),
            ("a.rst", ".. note::\n\n   Keep the lenght."),
            ("a.rst", "Run::\n\n    code\n\nKeep the lenght."),
            ("a.html", "<p>Keep the lenght of it.</p>"),
        ],
    );
}

#[test]
fn what_only_looks_like_a_comment_is_not_rewritten_by_default() {
    assert_rewrites(
        Rewrite::Unsafe,
        &[
            ("a.c", "puts(\"see // the lenght of it\");"),
            ("a.cpp", "s = R\"x(\n// the lenght of it\n)x\";"),
            ("a.rs", "s = r#\"\" \n// the lenght of it\n\"#;"),
            ("a.go", "s := `\n// the lenght of it\n`"),
            ("a.js", "s = `\n// the lenght of it\n`"),
            ("A.java", "s = \"\"\"\n// the lenght of it\n\"\"\";"),
            ("a.py", "s = f(\n    \"\"\"\n    Keep the lenght of it.\n    \"\"\")"),
            ("a.py", "s = '''\nKeep the lenght of it.\n'''"),
            ("a.rb", "s = <<~TEXT\n  # the lenght of it\nTEXT\n"),
            ("a.rb", "s = %q(\n  # the lenght of it\n)"),
            ("a.sh", "cat <<'EOF'\n# the lenght of it\nEOF\n"),
            ("a.yml", "a:\n  - run: |\n      # the lenght of it\n"),
        ],
    );
}

#[test]
fn code_names_samples_and_directives_are_never_rewritten() {
    assert_rewrites(
        Rewrite::Never,
        &[
            ("a.c", "unsigned int lenght;"),
            ("a.c", "f(\"lenght\");"),
            ("a.c", "// int lenght = f(x);"),
            ("a.c", "// CHECK: the lenght of it"),
            ("a.c", "// expected-error {{the lenght of it}}"),
            ("a.c", "/** \\code\n * set the lenght to\n * \\endcode */"),
            ("a.c", "// It prints \"bad lenght of name\" then."),
            ("a.go", "//go:generate tool the lenght of"),
            ("a.go", "// Output:\n// the lenght of it"),
            ("a.js", "x = /[/]* the lenght of/;"),
            ("a.sh", "echo $# is the lenght of"),
            ("a.rs", "/// ```\n/// // the lenght of it\n/// ```"),
            ("A.java", "/** @param lenght the size */"),
            ("A.java", "/** Uses {@code the lenght of} it. */"),
            ("A.java", "/**\n * <pre>\n * the lenght of\n * </pre>\n */"),
            ("a.py", "def f():\n    \"\"\"\n    >>> f()\n    the lenght of it\n    \"\"\""),
            ("a.py", "def f():\n    \"\"\"Args:\n\n    lenght - the size\n    \"\"\""),
            ("a.md", "Run `tool the\nlenght now` first."),
            ("a.md", "~~~\nthe lenght of\n~~~"),
            ("a.md", "Run:\n\n    tool the lenght now"),
            ("a.md", "---\ntitle: the lenght of\n---"),
            ("a.md", "Open the lenght.txt file, or the src/lenght folder."),
            ("a.md", "Pass the --lenght option."),
            ("a.md", "Send the Content-Lenght header."),
            ("a.md", "Install the max-lenght-check package."),
            ("a.md", "See [the lenght page] for more."),
            ("a.md", "It was found by Erik Lenght in May."),
            ("a.rst", "Run::\n\n    tool the lenght now"),
            ("a.rst", ".. code-block:: sh\n\n   tool the lenght now"),
            ("a.html", "<div class=\"a the lenght of\">"),
            ("a.html", "<script>\nlet the lenght of\n</script>"),
            ("notes.log", "We keep the lenght of it."),
        ],
    );
}

#[test]
fn no_other_kind_of_string_or_sample_is_taken_for_a_comment() {
    for (path, text) in [
        ("a.tsx", "a = <p>src/*</p>;\nreturn lenght\n"),
        ("a.c", "/* never closed\nreturn lenght\n"),
        ("a.py", "d = {\"a\":\n  \"\"\"We keep the lenght of it.\"\"\"\n}"),
        ("a.py", "def f():\n  \"\"\"We keep the lenght of it.\"\"\".split()"),
        ("a.js", "/* globals a, lenght */"),
        ("a.js", "t = `${a ? `\n// the lenght of it\n` : 1}`;"),
        ("a.sh", "echo \"$(echo \"a # the lenght of it\")\""),
        ("a.sh", "echo a\\ # the lenght of it"),
        ("a.yml", "b: \"x\n  # the lenght of it\""),
        ("a.lua", "s = [=[\n-- the lenght of it\n]=]"),
        ("a.swift", "let s = #\"a \" // the lenght of it\"#"),
        ("a.ex", "x = ~s(a # the lenght of it)"),
        ("CMakeLists.txt", "set(a [[\n# the lenght of it\n]])"),
        ("a.sql", "select $$\n-- the lenght of it\n$$;"),
        ("a.pl", "s/a # the lenght of it/b/;"),
        ("a.properties", "a=Step # the lenght of it"),
        ("a.md", "> ```\n> the lenght of it\n> ```"),
        ("a.md", "# Title\n    the lenght of it"),
        ("a.adoc", "Run:\n\n the lenght of it"),
        ("a.org", "Use =the lenght of it= here."),
        ("a.txt", "See:\n--- a\n+++ b\n@@ -1 +1 @@\n-keep the lenght of it"),
    ] {
        assert_ne!(place(path, text).rewrite, Rewrite::Safe, "{path}: {text}");
    }
    assert_rewrites(
        Rewrite::Safe,
        &[
            ("pom.xml", "<a>\n<!-- keep the lenght -->\n</a>"),
            ("a.md", "> We keep the lenght of it."),
        ],
    );
    assert_rewrites(
        Rewrite::Never,
        &[
            ("a.py", "f('a lenght file.txt')"),
            ("a.py", "f('SELECT lenght FROM the_table')"),
            ("a.py", "f('git checkout lenght')"),
        ],
    );
}

#[test]
fn addresses_data_and_pieces_of_words_are_no_words() {
    for text in [
        "See https://example.org/wiki/Lenght",
        "Write to lenght@example.org",
        "qZ81xK0v/lenght+9Lm2Qw7Tt4hYbN3cVd8s==",
        "Press (w)lenght",
        "Press A&lenght",
        "The **W**lenght",
        "The {{[Ww]}}lenght",
        "the wave-\nlenght of it",
    ] {
        assert!(place("a.md", text).is_no_word(), "{text}");
    }
    assert!(!place("a.md", "The size (lenght) of it").is_no_word());
}

#[test]
fn settings_tell_prose_from_code_and_names() {
    for (path, line, expected) in [
        (
            "a.md",
            "Keep the lenght of it.",
            Setting::PROSE_FILE | Setting::BETWEEN_WORDS | Setting::ENGLISH_LINE,
        ),
        ("a.c", "int lenght = 0;", Setting::CODE | Setting::DECLARED),
        (
            "a.md",
            "Written by Erik Lenght",
            Setting::CREDITS | Setting::BESIDE_NAME | Setting::CAPITALISED,
        ),
        ("a.md", "Das ist nicht die lenght und auch", Setting::FOREIGN_LINE),
        ("tests/a.c", "a.lenght()", Setting::TEST_FILE | Setting::ATTACHED | Setting::MEMBER),
    ] {
        assert!(place(path, line).setting.contains(expected), "{line}: {:?}", place(path, line));
    }
    assert_eq!(place("a.c", "/* a\n\nlenght */").context, Context::Comment);
}

#[test]
fn a_sentence_goes_on_over_a_line_end_but_not_past_a_break() {
    let comment =
        "// One goes\n// on.\n//\n// - Two\n// - Three\n// @param four\nf(); // Five\n// Six";
    assert_eq!(
        paragraphs("a.c", comment),
        ["One goes on.", "- Two", "- Three", "@param four", "Five", "Six"]
    );
    assert_eq!(paragraphs("a.c", "/**\r\n * One goes\r\n * on.\r\n */"), ["One goes on."]);
    assert_eq!(paragraphs("a.c", "f(\"one goes \"\n  \"on\\ntwo\");"), ["one goes on", "two"]);
    let page = "# One\nTwo goes\non.\n```\ncode\n```\nThree | Four";
    assert_eq!(paragraphs("a.md", page), ["# One", "Two goes on.", "Three", "Four"]);
}

#[test]
fn what_the_project_did_not_write_in_english_is_excluded() {
    let minified = "a;".repeat(2000);
    let german =
        "Die Datei wird nicht gelesen, wenn der Server keine Antwort mit der Länge sendet.\n"
            .repeat(3);
    for (path, text, expected) in [
        ("vendor/a.c", "", Some(Exclusion::Vendored)),
        ("src/org/example/external/A.java", "", None),
        ("docs/de/a.md", "", Some(Exclusion::Translated)),
        ("anleitung.md", &german, Some(Exclusion::Translated)),
        ("a.go", "// Code generated by tool. DO NOT EDIT.", Some(Exclusion::Generated)),
        ("a.c", "/* This file was automatically generated. */", Some(Exclusion::Generated)),
        ("configure", "#!/bin/sh\n# Generated by a tool 2.71.", Some(Exclusion::Generated)),
        ("a.md", "DO NOT EDIT this table without asking.", None),
        ("a.md", "The parser is generated by a tool.", None),
        ("a.js", &minified, Some(Exclusion::Minified)),
        ("fix", "--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n", Some(Exclusion::StoredPatch)),
        ("list.txt", "teh->the\nwich->which\n", Some(Exclusion::WordList)),
        ("flow.txt", "client->server\nserver->client\n\nThen it waits.\n", None),
    ] {
        assert_eq!(exclusion(path, &FileKind::of(path), text.as_bytes()), expected, "{path}");
    }
}

#[test]
fn runs_end_at_escapes_and_at_text_without_spaces() {
    let text = "\"one\\ntwo\" \\note 客户端，three，检查 naïve it’s 😀four😀five";
    let found: Vec<&str> = runs(text.as_bytes()).map(|run| &text[run]).collect();
    assert_eq!(found, ["one", "two", "note", "three", "naïve", "it’s", "four", "five"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_text_gives_ordered_passages_and_a_place_for_each_word(
        text in r##"(//|/\*|\*/|#|"|"""|'|`|```|\\|<<A|A|r#|R|\(|\)|%q|: \||\n|\n|\r| |    |::|- |é|漢|•|<pre|--\[\[|=head|@|!!! |> |\*\*|\]\(|\[|<code>|\{\{|\}|\$|<p>|///|---|a: the |word){0,40}"##,
    ) {
        for extension in "c rs js py rb pl sh yml lua ml md rst html 1 tex jsx sql adoc other".split(' ') {
            let document = Document::new(&FileKind::of(&format!("a.{extension}")), text.as_bytes());
            let pieces: Vec<_> = document.passages().into_iter().flat_map(|passage| passage.pieces).collect();
            prop_assert!(pieces.is_sorted_by(|a, b| a.end <= b.start), "{extension}");
            for passage in document.passages() {
                sentences::sentences(text.as_bytes(), &passage, |words| {
                    assert!(words.iter().all(|word| text.as_bytes()[word.start..].starts_with(word.text)));
                });
            }
            for run in runs(text.as_bytes()) {
                let place = document.place(run, Form::Whole);
                prop_assert!(place.context != Context::Identifier || place.rewrite == Rewrite::Never);
            }
        }
    }
}

#[test]
fn a_file_that_a_person_wrote_is_read_whatever_it_resembles() {
    let english = "The server sends the chain of its certificates to each client.\n";
    for (path, text) in [
        ("User.java", "class User {\n  @Id @GeneratedValue long id;\n}"),
        ("a.rb", "@generated = []\n"),
        ("a.py", "# The files in out/ are generated, so do not edit them.\n"),
        ("README.md", "# Build\n\nThe parser is generated. Do not edit it by hand.\n"),
        ("a.go", "// Do not modify the generated token after signing.\n"),
        ("b.py", "# Keys are generated by the server, so\n# do not modify the field.\n"),
        ("c.py", "# Generated from the seed, each key is unique.\n"),
        ("a.md", "- Automatically generated code is formatted.\n"),
        ("file-lock.rs", ""),
        ("app/models/vendor/invoice.rb", ""),
        ("src/main/java/org/example/vendors/A.java", ""),
        ("docs/external/a.md", ""),
        ("docs/ca/a.md", english),
        ("content/uk/a.md", english),
        ("README-no-network.md", ""),
    ] {
        assert_eq!(exclusion(path, &FileKind::of(path), text.as_bytes()), None, "{path}");
    }
    for (path, text) in [
        ("a.js", "/**\n * @generated\n */"),
        ("a.md", "<!-- Generated by a tool; do not edit. -->"),
        ("a.md", "Do not edit this page, which is generated."),
        ("pnpm-lock.yaml", ""),
        ("web/static/vendor/a.js", ""),
        ("docs/ca/a.md", "El servidor envia la cadena dels seus certificats a cada client.\n"),
        ("locales/it.json", english),
        ("README_zh-CN.md", ""),
    ] {
        assert!(exclusion(path, &FileKind::of(path), text.as_bytes()).is_some(), "{path}");
    }
}

#[test]
fn sentences_are_found_in_templates_values_and_admonitions() {
    for (path, text) in [
        ("a.jsx", "const a = (\n  <p id=\"a\">\n    It keeps the size.\n  </p>\n);"),
        ("a.js", "f(<b>{a}</b>, <>It keeps the size.</>);"),
        ("a.svelte", "<p>It keeps the size.{a}</p>"),
        ("a.yml", "a:\n  description: It keeps\n    the size.\n  b: c\n"),
        ("a.yml", "- description:\n    It keeps the size.\n- b\n"),
        ("a.md", "---\ndescription: It keeps the size.\n---\n"),
        ("a.md", "- a\n\n    ??? tip \"b\"\n\n        It keeps\n        the size.\n"),
        ("a.md", "```admonish\nIt keeps the size.\n```\n"),
        ("a.s", "  ret ## It keeps the size.\n"),
        ("a.typ", "= Title\nIt keeps the size.\n"),
        ("a.hbs", "It keeps the size.\n"),
    ] {
        let found = paragraphs(path, text);
        assert!(found.iter().any(|found| found == "It keeps the size."), "{path}: {found:?}");
    }
    assert_eq!(paragraphs("a.ts", "let a: Map<B, C> = d as e < f > g or h or i <j;"), [""; 0]);
}

#[test]
fn a_notebook_is_its_cells() {
    let notebook = r##"{"cells": [
        {"cell_type": "markdown", "source": ["One \"goes\"\n", "on.\n", "```\n", "code\n", "```"]},
        {"cell_type": "code", "source": "a = 1\n# Two", "outputs": [{"text": "# the lenght of it"}]}
    ]}"##;
    assert_eq!(paragraphs("a.ipynb", notebook), [r#"One \"goes\" on."#, "Two"]);
    assert!(place("a.ipynb", notebook).is_no_word());
}
