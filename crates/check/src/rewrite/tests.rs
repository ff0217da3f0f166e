use super::*;
use crate::FindingKind;
use typomine_text::prose::Form;

/// The sentence that `@S` stands for in a case. Its misspelling is one letter too short.
const SENTENCE: &str = "we keep the adress of the server here";

fn misspelling(document: &Document<'_>, bytes: std::ops::Range<usize>) -> Finding {
    let place = document.place(bytes.clone(), Form::Whole);
    Finding {
        file: 0,
        bytes,
        line: 1,
        text: "adress".into(),
        corrections: vec!["address".into()],
        kind: FindingKind::Word,
        context: place.context,
        probability: 1.0,
        rewrite: place.rewrite,
        reason: String::new(),
    }
}

/// Whether the last `adress` of the file is automatic, if the model is sure of it.
fn is_automatic(path: &str, text: &str) -> bool {
    let text = text.replace("@S", SENTENCE);
    let start = text.rfind("adress").unwrap();
    let bytes = start..start + "adress".len();
    let mut findings = [misspelling(&Document::new(&FileKind::of(path), text.as_bytes()), bytes)];
    confirm(path, text.as_bytes(), &mut findings);
    findings[0].is_automatic() && !is_held(path, |_| false, false)
}

#[track_caller]
fn assert_all(expected: bool, cases: &[(&str, &str)]) {
    let is_wrong = |(path, text): &&(&str, &str)| {
        [text.to_string(), text.replace('\n', "\r\n")]
            .iter()
            .any(|text| is_automatic(path, text) != expected)
    };
    let wrong: Vec<_> = cases.iter().filter(is_wrong).map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "automatic is not {expected}:\n{}", wrong.join("\n"));
}

#[test]
fn a_comment_is_confirmed_in_each_language() {
    let marks = [
        (
            "// @S",
            "c h cpp cu m mm rs go java cs kt scala swift groovy dart js mjs jsx ts tsx zig d",
        ),
        ("// @S", "proto sol v sv scss less fs td mlir glsl wgsl thrift jsonc tf pas"),
        ("/* @S */", "c css java js rs go sql"),
        (
            "# @S",
            "py pyi bzl rb pl sh bash zsh fish ps1 r R jl ex nim nix toml yml cmake mk tcl awk",
        ),
        ("# @S", "ini cfg conf properties graphql coffee cr s ac"),
        ("-- @S", "sql lua hs elm vhd adb"),
        ("; @S", "el lisp clj scm rkt ll asm"),
        ("% @S", "erl m tex"),
        ("<!-- @S -->", "xml html vue svelte md xsl"),
        ("(* @S *)", "ml"),
        ("! @S", "f90"),
        ("\" @S", "vim"),
        ("REM @S", "bat"),
        ("' @S", "vb"),
        ("<?php\n// @S", "php"),
        ("@S", "md qmd rst txt adoc org tex typ html pod texi 1"),
    ];
    let paths = marks.iter().flat_map(|(text, extensions)| {
        extensions.split(' ').map(move |extension| (format!("a.{extension}"), *text))
    });
    let paths: Vec<_> = paths.collect();
    assert_all(true, &Vec::from_iter(paths.iter().map(|(path, text)| (path.as_str(), *text))));
}

#[test]
fn comments_and_prose_are_confirmed_after_awkward_code() {
    assert_all(
        true,
        &[
            ("Makefile", "A = 1\n# @S"),
            ("CMakeLists.txt", "set(a [[x]])\n# @S"),
            ("Dockerfile", "RUN <<END\nx\nEND\n# @S"),
            ("run", "#!/usr/bin/env python3\n# @S"),
            ("a.py", "\u{feff}def f():\n    \"\"\"Sends it.\n\n    Then @S.\n    \"\"\""),
            ("a.py", "x = f'{a[\"#\"]}'  # @S"),
            ("a.ex", "@doc \"\"\"\n@S\n\"\"\""),
            ("a.rb", "a << b\nx = <<~A\n  it's\nA\n# @S"),
            ("a.pl", "1;\n__END__\n\n=head1 NAME\n\n@S\n\n=cut"),
            ("a.js", "x = /\"/.test(s); // @S"),
            ("a.ts", "let a: Array<string> = f<T>(b);\nif (a < b && c > d) {} // @S"),
            ("a.rs", "/// ```\n/// f();\n/// ```\n#[inline]\n/// @S\nfn f<'a>() {}"),
            ("a.rs", "/// A list:\n///\n/// - @S"),
            ("A.java", "/**\n * @param size @S\n */"),
            ("a.td", "def A { string s = \"{\"; }\n// it's\n// @S"),
            ("a_test.go", "// TODO: @S"),
            ("NEWS", "@S"),
            ("a.mdx", "export const a = {\n  b: 1,\n}\n\nIt's {a.b} now, and it's so.\n\n@S"),
            ("a.txt", "Copy the text from stdin.\n\nRename the typography, so @S"),
            ("HACKING", "@S"),
            ("a.md", "!!! note\n\n    @S"),
            ("a.md", "```{warning}\n@S\n```"),
            ("a.md", "::: tip\n@S\n:::"),
            ("a.md", "---\ntitle: a\n---\n- a\n\n  > @S"),
            ("a.md", "<details>\n```\ncode\n\nmore\n```\n</details>\n\n@S"),
            ("a.md", "| a | b |\n|---|---|\n| @S | c |"),
            ("a.rst", "===  ===\na    b\n===  ===\n\n@S"),
            ("a.tex", "\\begin{theorem}\nThen \\emph{@S} too.\n\\end{theorem}"),
            ("docs/migration/guide.md", "@S"),
            ("lib/db/migrations/loader.py", "# @S"),
            ("specs/queue.rst", "@S"),
            ("license.py", "# @S"),
            (".github/CONTRIBUTING.md", "@S"),
            ("tests/README.md", "@S"),
            (
                "a.ipynb",
                r##"{"cells": [{"cell_type": "markdown", "source": ["a \"b\"\n", "\n", "@S"]}]}"##,
            ),
            ("a.ipynb", r##"{"cells": [{"cell_type": "code", "source": "x = \"a\"\n# @S\n"}]}"##),
        ],
    );
}

#[test]
fn what_only_looks_like_a_comment_is_left() {
    assert_all(
        false,
        &[
            ("a.h", "auto s = R\"x(\n)\"\n// @S\n)x\";"),
            ("a.c", "char *s = \"a\\\n// @S\";"),
            ("A.java", "String s = \"\"\"\n// @S\n\"\"\";"),
            ("a.cs", "var s = \"\"\"\"\n\"\"\"\n// @S\n\"\"\"\";"),
            ("a.swift", "let s = ##\"\"\"\n\"\"\"#\n// @S\n\"\"\"##"),
            ("a.kt", "val s = \"${f(\"\\\"\")} // @S\""),
            ("a.scala", "val s = <a>\n// @S\n</a>"),
            ("a.groovy", "def s = $/\n// @S\n/$"),
            ("a.groovy", "def s = /a\n# b // @S\n/"),
            ("a.dart", "var s = r'\\'; var t = '// @S';"),
            ("a.d", "auto s = `\n// @S\n`;"),
            ("a.d", "auto s = q\"END\n// @S\nEND\";"),
            ("a.d", "auto s = q{\n// @S\n};"),
            ("a.js", "const a = <p>\n  /* @S */\n</p>;"),
            ("a.tsx", "const a = <p>\n  // @S\n</p>;"),
            ("a.vue", "<template>\n  <p>\n  // @S\n  </p>\n</template>"),
            ("a.svelte", "<p>\n  // @S\n</p>"),
            ("a.astro", "<p>\n  // @S\n</p>"),
            ("a.py", "x = \\\n    \"\"\"@S\"\"\""),
            ("a.py", "f = lambda: (\n    \"\"\"@S\"\"\"\n)"),
            ("a.py", "x = [  # note\n    \"\"\"@S\"\"\"\n]"),
            ("a.jl", "function f()\n    \"\"\"\n    @S\n    \"\"\"\nend"),
            ("a.ex", "x = ~S|\n# @S\n|"),
            ("a.erl", "X = \"\"\"\n a \" b\n% @S\n\"\"\"."),
            ("a.rb", "x = %q|\n# @S\n|"),
            ("a.rb", "x = <<~SQL\n  -- a\n  # @S\nSQL"),
            ("a.rb", "x = <<'the end'\n# @S\nthe end"),
            ("a.rb", "puts DATA.read\n__END__\n# @S"),
            ("a.pl", "print <<'';\n# @S\n\n"),
            ("a.pl", "format STDOUT =\n# a\nx # @S\n.\n"),
            ("a.pl", "1;\n__DATA__\n\n=pod\n\n@S"),
            ("a.php", "<?php $a = <<<'A'\n  // @S\n  A;"),
            ("a.php", "<p>\n// @S\n</p>"),
            ("a.sh", "cat <<\"a b\"\n# @S\na b"),
            ("a.sh", "cat <<A\nA;\n# @S\nA"),
            ("a.sh", "echo ${a:- # @S}"),
            ("a.fish", "echo 'it\\'s\n# @S\n'"),
            ("a.ps1", "$a = @'\nit's\n# @S\n'@"),
            ("a.tcl", "puts {\n# @S\n}"),
            ("a.lua", "s = [===[\n-- @S\n]===]"),
            ("a.r", "s <- r\"(a \" b\n# @S\n)\""),
            ("a.hs", "s = [q|\n-- @S\n|]"),
            ("a.hs", "s = \"a\\\n  \\ -- @S\""),
            ("a.elm", "s = \"\"\"\n-- @S\n\"\"\""),
            ("a.ml", "let s = {html|\n(* @S *)\n|html}"),
            ("a.fs", "let s = @\"a\\\" + \"\n// @S\n\""),
            ("a.nim", "let s = r\"a\\\" & \"# @S\""),
            ("a.el", "(insert ?\\\" \"\n; @S\n\")"),
            ("a.rkt", "(display #<<END\n; @S\nEND\n)"),
            ("a.sql", "SELECT $body$\n-- @S\n$body$;"),
            ("a.sql", "SELECT E'a\\'\n-- @S\n';"),
            ("a.sql", "SELECT q'[it's\n-- @S\n]' FROM dual;"),
            ("a.sql", "COPY a FROM stdin;\n1\t-- @S\n\\."),
            ("a.vim", "let a =<< END\n\" @S\nEND"),
            ("a.bat", "echo REM @S"),
            ("a.f90", "s = 'a &\n  & b ! @S'"),
            ("a.coffee", "s = '''\n# @S\n'''"),
            ("a.td", "def A { code c = [{\n// @S\n}]; }"),
            ("a.td", "def A; // @S"),
            ("a.ac", "AC_MSG_NOTICE([\n# @S\n])"),
            ("a.tf", "a = <<-eot\n  # @S\n  eot"),
            ("a.yml", "a: !!str >-\n  # @S"),
            ("a.yml", "a: 'it''s\n  # @S'"),
            ("a.yml", "a:\n  ? |\n    # @S"),
            ("a.toml", "a = \"\"\"\\\"\"\"\n# @S\n\"\"\""),
            ("a.properties", "a = b \\\n  # @S"),
            ("a.cfg", "[a]\nb = c\n  d ; @S"),
            ("Dockerfile", "COPY <<eof /a\n# @S\neof"),
            ("Makefile", "override define A\n# @S\nendef"),
            ("a.cmake", "set(a [===[\n# @S\n]===])"),
            ("a.html", "<textarea>\n@S\n</textarea>"),
            ("a.html", "<p title=\"a > b\n@S\">"),
            ("a.css", "a { b: url(/*/a.png); c: '\\\n@S' } /**/"),
            ("a.go", "/*\n@S\n*/\nimport \"C\""),
            (
                "a.ipynb",
                r##"{"cells": [{"cell_type": "code", "source": ["x = '''\n", "# @S\n", "'''"]}]}"##,
            ),
            (
                "a.ipynb",
                r##"{"cells": [{"cell_type": "code", "source": ["%%writefile a\n", "# @S"]}]}"##,
            ),
        ],
    );
}

#[test]
fn samples_in_documents_and_doc_comments_are_left() {
    assert_all(
        false,
        &[
            ("a.md", "- a\n\n      @S"),
            ("a.md", "````\n```\n@S\n```\n````"),
            ("a.md", "!!! note\n\n    ```\n    @S\n    ```"),
            ("a.md", "````{note}\n```\n@S\n```\n````"),
            ("a.md", "```{code-cell}\n@S\n```"),
            ("a.md", "<div>\n```\na\n\n@S\n```"),
            ("a.md", "<div>\nRun `so @S` now.\n</div>"),
            ("a.md", "<pre>\na\n\n@S\n</pre>"),
            ("a.md", "Press <kbd>so @S</kbd>."),
            ("a.md", "{% codeblock %}\n@S\n{% endcodeblock %}"),
            ("a.md", "{{<mermaid>}}\n\n@S\n{{</mermaid>}}"),
            ("a.md", "---\ndescription: @S\n---"),
            ("a.md", "[a]: b \"@S\""),
            ("a.md", "See ![a](b '@S')."),
            ("a.mdx", "export const a = 1 // @S"),
            ("a.mdx", "export const a = `\nb\n\n@S\n`"),
            ("a.mdx", "<Code>{`\nb\n\n@S\n`}</Code>"),
            ("a.texi", "See @ref{How @S}."),
            ("a.pod", "See L</How @S> now."),
            ("a.rst", "See |so @S| now."),
            ("a.textile", "bc. @S"),
            ("a.html", "<option>so @S</option>"),
            ("a.rst", "* +------+\n  | @S |\n  +------+"),
            ("a.qmd", "```{r}\n# @S\n```"),
            ("a.rst", "- .. code:: sh\n\n     @S"),
            ("a.rst", ".. parsed-literal ::\n\n  @S"),
            ("a.rst", ".. note::\n\n   Run::\n\n     @S"),
            ("a.adoc", "[source]\n.Title\n--\na\n\n@S\n--"),
            ("a.adoc", "......\na\n\n@S\n......"),
            ("a.org", "#+BEGIN_EXPORT html\n@S\n#+END_EXPORT"),
            ("a.org", "#+RESULTS:\n: @S"),
            ("a.pod", "Run it.\n\n @S"),
            ("a.tex", "\\begin{pycode}\n@S\n\\end{pycode}"),
            ("a.tex", "See \\label{so @S}."),
            ("a.tex", "See \\mymacro{so @S too}."),
            ("a.typ", "#f(\"so @S\")"),
            ("a.typ", "$ so @S $"),
            ("a.1", ".nf\n@S\n.fi"),
            ("a.rs", "/// Run:\n///\n///     @S"),
            ("a.rs", "/**\n * Run:\n *\n * ~~~\n * @S\n * ~~~\n */"),
            ("a.rs", "//! ```\n#![cfg_attr(a, doc = \"b\")]\n//! @S\n//! ```"),
            ("a.go", "// Run:\n//\n//\t@S"),
            ("a.rb", "# Run:\n#\n#   @S"),
            ("a.c", "// Run `a' or `so @S' now."),
            ("a.hs", "-- > @S"),
        ],
    );
}

#[test]
fn a_comment_that_a_program_reads_is_left() {
    assert_all(
        false,
        &[
            ("a_test.go", "// It prints.\n//\n// output:\n//\n// @S"),
            ("a.rb", "f # => @S"),
            ("a.js", "f(); // Expected output: @S"),
            ("tests/a.ts", "// @error: @S"),
            ("tests/a.lox", "#!/bin/sh\n# stderr: @S"),
            ("test/a.go", "f() // ERROR @S"),
            ("a.rs", "//@[a] check-stdout @S"),
            ("a.c", "// so it is; cspell:words @S"),
            ("a.md", "<!-- vale:off @S -->"),
        ],
    );
}

#[test]
fn headings_tables_and_other_peoples_words_are_left() {
    assert_all(
        false,
        &[
            ("a.md", "## So @S"),
            ("a.md", "So it is,\n@S\n---"),
            ("a.md", "<h2 align=center>\n@S\n</h2>"),
            ("a.rst", "@S\n*************************************"),
            ("a.py", "\"\"\"\n@S\n\'\'\'\'\'\'\'\'\n\"\"\""),
            ("a.rst", "=== ===\n@S  b\n=== ==="),
            ("a.c", "// +---+\n// | @S |\n// +---+"),
            ("a.texi", "@node @S"),
            ("a.org", "** @S"),
            ("a.rs", "/// # So @S"),
            ("a.c", "// Permission is hereby granted, and\n// @S"),
            ("a.txt", "-----BEGIN PGP SIGNED MESSAGE-----\n\n@S"),
            ("a.ps1", "# @S\n# SIG # Begin signature block"),
            ("LICENSE", "@S"),
            ("docs/apache-license.md", "@S"),
            ("LICENSES/Zlib.txt", "@S"),
            ("NOTICE.txt", "@S"),
            ("tests/a.txt", "@S"),
            ("e2e/help/a.md", "@S"),
            ("a/b.golden.md", "@S"),
            ("a/testdata/b.go", "// @S"),
            ("prisma/migrations/2024_init/migration.sql", "-- @S"),
            ("app/migrations/0001_initial.py", "# @S"),
            ("sql/V2_1__users.sql", "-- @S"),
            ("ios/Pods/A/a.m", "// @S"),
            ("dist/a.js", "// @S"),
            ("m4/libtool.m4", "# @S"),
        ],
    );
}

#[test]
fn a_file_with_a_signature_or_an_expected_output_beside_it_is_held() {
    let paths = ["a.txt.asc", "ui/b.stderr", "c.md"];
    let exists = |path: &str| paths.contains(&path);
    assert_eq!(
        ["a.txt", "ui/b.rs", "c.md"].map(|path| is_held(path, exists, false)),
        [true, true, false]
    );
    assert!(!is_held("dist/a.js", exists, true));
}

#[test]
fn a_sentence_about_the_misspelling_keeps_it() {
    for about in [
        "We changed the key from adress to address last year.",
        "Write address and not adress in the form.",
        "The old adress -> address alias is gone.",
        "Fixed a typo where the log said adress in its first line.",
        "The option was spelled\nadress in the first release.",
        "People often put adress when they mean address.",
        "Searching for adress also finds any address.",
        "Do not write adress.",
        "The field is adress, which is wrong but kept.",
        "It flags the word adress in comments.",
    ] {
        assert!(!is_automatic("a.md", about), "{about}");
    }
    assert!(is_automatic(
        "a.md",
        "Fixed a typo.\nThe adress of the peer is the address that we use."
    ));
}

#[test]
fn nothing_is_confirmed_after_what_a_grammar_cannot_follow() {
    assert!(!is_automatic("a.c", &format!("int a = {};\n// @S", "1 + ".repeat(5000))));
    assert!(!is_automatic("a.py", &format!("{}\n# @S", "(".repeat(500))));
    assert!(!is_automatic("a.py", "x = 'open\n# @S"));
}

#[test]
fn a_word_is_not_deleted_if_a_mark_would_then_start_its_line() {
    let is_left = |rest: &str| {
        let text = format!("It reads the\nthe {rest}");
        let document = Document::new(&FileKind::of("a.md"), text.as_bytes());
        let finding = Finding {
            bytes: 13..16,
            corrections: vec![String::new()],
            ..misspelling(&document, 13..16)
        };
        layout::would_bare_a_mark(&document, 1, &finding)
    };
    assert_eq!(
        ["# of files", ".profile file", "1. item", "file"].map(is_left),
        [true, true, true, false]
    );
}
