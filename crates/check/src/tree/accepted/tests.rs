use super::*;
use crate::tree::Texts;

fn read(files: &[(&str, &str)]) -> Accepted {
    let mut files = files.to_vec();
    files.sort_unstable();
    Accepted::read(&Texts::of(&files), None, None, &Overrides::default(), &Default::default())
        .unwrap()
}

/// Whether the last `lenght` of a text, in any case, is accepted in the file at `path`.
fn accepts(accepted: &Accepted, path: &str, text: &str) -> bool {
    let start = text.to_lowercase().rfind("lenght").unwrap();
    accepted.in_file(path, text.as_bytes()).accepts(&(start..start + 6))
}

#[test]
fn a_word_is_accepted_in_each_place_where_a_checker_would_look() {
    for (name, text) in [
        (".valid-words", "\u{feff}foo, Lenght # ours\r\n"),
        (".codespellrc", "[codespell]\nIgnore-Words-List: foo , lenght\n"),
        ("setup.cfg", "[a]\nb = 1\n[codespell]\nignore-words-list =\n  foo,\n  # why\n  lenght\n"),
        (".codespellrc", "[codespell]\nignore-words = ./tools/../list.txt\n"),
        ("pyproject.toml", "[tool.codespell]\nignore-words-list = 'foo,lenght'\n"),
        ("pyproject.toml", "[tool.codespell]\nignore-words-list = ['foo', 'lenght']\n"),
        ("pyproject.toml", "[tool.typos.default.extend-words]\nlenght = 'lenght'\n"),
        ("Cargo.toml", "[package.metadata.typos]\ndefault.extend-words.LENGHT = 'LENGHT'\n"),
        ("Cargo.toml", "[workspace.metadata.typos.default.extend-words]\nlenght = 'lenght'\n"),
        (".typos.toml", "[default]\nextend-ignore-words-re = ['(?i)^len']\n"),
        ("typos.toml", "[type.md.extend-words]\nlenght = 'lenght'\n"),
    ] {
        let accepted = read(&[(&format!("lib/{name}"), text), ("lib/list.txt", "foo\nlenght\n")]);
        assert!(accepted.problems.is_empty(), "{:?}", accepted.problems);
        assert!(accepts(&accepted, "lib/docs/a.md", "maxLenght"), "{text}");
        assert!(!accepts(&accepted, "library/a.md", "lenght"), "{text}");
    }
}

#[test]
fn a_name_a_compound_or_a_capitalised_word_is_accepted_only_as_such() {
    let accepted = read(&[
        (".codespellrc", "[codespell]\nignore-words-list = LENGHT,fixed-lenght\n"),
        (
            "_typos.toml",
            "[default]\nextend-identifiers.a_lenght = 'a_lenght'\n\
                         extend-words.lenght = 'length'\nextend-ignore-identifiers-re = ['^gl']\n",
        ),
    ]);
    for text in ["LENGHT", "'Fixed-lenght'", "(a_lenght)", "glLenght"] {
        assert!(accepts(&accepted, "a.c", text), "{text}");
    }
    for text in ["lenght", "full-lenght", "b_lenght"] {
        assert!(!accepts(&accepted, "a.c", text), "{text}");
    }
}

#[test]
fn patterns_and_listed_lines_accept_what_they_cover() {
    let accepted = read(&[
        (".codespellrc", "[codespell]\nignore-regex = ^> .*\nexclude-file = lines\nignore-sic =\n"),
        ("lines", "the old lenght\n"),
        ("_typos.toml", "[default]\nextend-ignore-re = ['(?s)<off>.*?<on>']\n"),
    ]);
    for text in ["a\n> lenght", "a\nthe old lenght \r\n", "\"lenght\" [sic]", "<off>\nlenght\n<on>"]
    {
        assert!(accepts(&accepted, "a.md", text), "{text}");
    }
    assert!(!accepts(&accepted, "a.md", "> a\n<off><on> the old lenght"));
    assert_eq!(accepted.exclusion("lines"), Some(Exclusion::WordList));
}

#[test]
fn a_mark_accepts_its_line_or_the_words_that_it_names() {
    for (text, expected) in [
        ("lenght # codespell:ignore\r\n", true),
        ("lenght <!-- codespell:ignore -->", true),
        ("max_Lenght # codespell:ignore lenght,nd\nlenght # codespell:ignore nd", false),
        ("# codespell:ignore nd,lenght # max_Lenght", true),
        ("lenght // typomine:ignore as it is quoted", true),
        ("// typomine:ignore\nlenght", false),
        ("// codespell:ignore-next-line\nlenght", true),
        ("// typomine:ignore-next-line\n\nlenght", false),
        ("lenght codespell:ignored", false),
    ] {
        assert_eq!(accepts(&Accepted::default(), "a.c", text), expected, "{text}");
    }
}

#[test]
fn paths_are_excluded_by_the_rules_of_each_checker() {
    let accepted = read(&[
        (".codespellrc", "[codespell]\nskip = *.svg,./docs/old,data,*/gen/*, tests/in/\n"),
        (
            "lib/_typos.toml",
            "[files]\nextend-exclude = ['/top.c', 'cases/', '*.in', '!keep.in']\n\
                             [type.logs]\nextend-glob = ['*.log']\ncheck-file = false\n",
        ),
    ]);
    let excluded = "a/b.svg docs/old/a.md a/data/b.c a/gen/b/c.c tests/in/a \
                    lib/top.c lib/a/cases/b.c lib/a.in lib/a/b.log";
    for path in excluded.split(' ') {
        assert_eq!(accepted.exclusion(path), Some(Exclusion::Configured), "{path}");
    }
    for path in
        "a/docs/old/a.md database/a.c top.c lib/a/top.c lib/keep.in lib/cases a.log".split(' ')
    {
        assert_eq!(accepted.exclusion(path), None, "{path}");
    }
}

#[test]
fn attributes_follow_the_rules_of_git() {
    let top = "[attr]made linguist-generated=true -diff\n*.pb made\nlib/** linguist-vendored\n\
               lib/own.c linguist-vendored=false\nvendor/** -linguist-vendored\n";
    let accepted =
        read(&[(".gitattributes", top), ("lib/new/.gitattributes", "*.c !linguist-vendored")]);
    let exclusions = ["a/b.pb", "lib/a/b.c", "lib/own.c", "lib/new/a.c", "a/lib/b.c"]
        .map(|path| accepted.exclusion(path));
    assert_eq!(
        exclusions,
        [Some(Exclusion::Generated), Some(Exclusion::Vendored), None, None, None]
    );
    assert!(accepted.denies("vendor/a.c", Exclusion::Vendored));
}

#[test]
fn a_broken_configuration_is_named_with_its_cause_and_the_others_hold() {
    for (name, text, cause) in [
        ("_typos.toml", "[default]\n[files\n", "line 2"),
        ("_typos.toml", "files.extend-exclude = 3\n", "files.extend-exclude"),
        ("_typos.toml", "default.extend-ignore-re = ['(']\n", "unclosed group"),
        (".codespellrc", "skip = a\n", "line 1 comes before any section"),
        (
            ".codespellrc",
            "[codespell]\nignore-words = absent\n",
            "absent, which is named in ignore-words",
        ),
    ] {
        let accepted = read(&[(&format!("lib/{name}"), text), (".valid-words", "lenght")]);
        let [problem] = &accepted.problems[..] else { panic!("{text}") };
        assert!(problem.is_broken && problem.cause.contains(cause), "{problem:?}");
        assert!(accepted.is_in_doubt("lib/a.c") && !accepted.is_in_doubt("a.c"));
        assert!(accepts(&accepted, "lib/a.c", "lenght"));
    }
}

#[test]
fn a_broken_file_that_configures_no_checker_is_no_problem() {
    let accepted = read(&[("Cargo.toml", "[package"), ("pyproject.toml", "="), ("setup.cfg", "a")]);
    assert!(accepted.problems.is_empty());
}

#[test]
fn a_broken_configuration_among_excluded_files_is_no_problem() {
    let skip = (".codespellrc", "[codespell]\nskip = cases,*.toml\n");
    let broken =
        ["vendor/a/typos.toml", "cases/typos.toml", "lib/typos.toml"].map(|path| (path, "["));
    let accepted = read(&[&[skip][..], &broken].concat());
    assert_eq!(
        Vec::from_iter(accepted.problems.iter().map(|problem| &problem.path)),
        ["lib/typos.toml"]
    );
}
