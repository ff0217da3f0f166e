use super::*;
use crate::model::WordCount;

/// A tree in memory.
pub struct Texts(Vec<String>, Vec<Vec<u8>>);

impl Texts {
    pub fn of<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let owned = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_ref().to_vec()));
        let (paths, texts) = owned.unzip();
        Self(paths, texts)
    }
}

impl Files for Texts {
    fn paths(&self) -> &[String] {
        &self.0
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        buffer.clone_from(&self.1[index]);
        true
    }
}

fn words(path: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let mut words: Vec<String> =
        count(&Texts::of(&[(path, text)])).into_keys().map(Into::into).collect();
    words.sort();
    words
}

fn setting(path: &str, line: &str) -> Setting {
    let files = Texts::of(&[(path, format!("first\n{line}\nlast"))]);
    let counts = count(&files);
    let mentions = Mentions::find(&files, &counts, ["lenght"].into_iter(), [].into_iter());
    let [mention] = mentions.of("lenght") else { panic!("{line}") };
    assert_eq!(mention.line, 2);
    mention.setting
}

#[test]
fn words_are_cut_as_both_checkers_cut_them() {
    assert_eq!(
        words("a.c", "aCount = MAX_len2('it') 0xbeef"),
        ["acount", "count", "it", "len", "max"]
    );
    assert_eq!(
        words("a.md", "Doesn’t test_doesnt café pre-set"),
        ["doesn't", "pre", "set", "test"]
    );
}

#[test]
fn files_and_uses_are_counted_alike_by_any_number_of_workers() {
    let texts: Vec<(&str, String)> =
        (0..500).map(|at| ("a.c", "word Word_x ".repeat(at % 2))).collect();
    assert_eq!(count(&Texts::of(&texts))["word"], WordCount { files: 250, uses: 500 });
}

#[test]
fn utf_16_is_text_and_other_files_with_a_zero_are_not() {
    let utf16: Vec<u8> = "\u{feff}one two".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(words("a.txt", utf16), ["one", "two"]);
    assert_eq!(words("a.txt", "one two\0"), [""; 0]);
}

#[test]
fn lists_of_misspellings_and_catalogues_are_not_counted() {
    for list in [
        "teh->the\n",
        "teh->the, ten,\r\nwich->which\r\n",
        "teh||the\nwich||which\n",
        "teh,the\nwich,which\n",
        "[default.extend-words]\n\"teh\" = \"teh\"\n",
    ] {
        assert_eq!(words("any.name", list), [""; 0], "{list}");
    }
    assert_eq!(words("audit.txt", "misspelling  correction  fault\nteh  the  x\n"), [""; 0]);
    for text in
        ["id,message\n1,We recieve it\n", "Hello, we recieve it\n", "# We recieve \"flagWords\".\n"]
    {
        assert!(words("any.name", text).contains(&"recieve".to_owned()), "{text}");
    }
    assert_eq!(words("docs/.valid-words", "teh\n"), [""; 0]);
    assert_eq!(words("fr.po", "msgid teh"), [""; 0]);
    assert_eq!(words("a.c", "node->next = 0;\n"), ["next", "node"]);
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
        ("a.c", "f(maxLenght);", Setting::CODE | Setting::PART),
        ("a.c", "f(\"lenght\");", Setting::STRING | Setting::QUOTED),
        (
            "a.md",
            "Written by Erik Lenght",
            Setting::CREDITS | Setting::BESIDE_NAME | Setting::CAPITALISED,
        ),
        ("a.md", "See https://example.org/lenght", Setting::ADDRESS),
        ("a.md", "Das ist nicht die lenght und auch", Setting::FOREIGN_LINE),
        ("tests/a.c", "a.lenght()", Setting::TEST_FILE | Setting::ATTACHED),
    ] {
        assert!(setting(path, line).contains(expected), "{line}: {:?}", setting(path, line));
    }
}

#[test]
fn what_the_project_did_not_write_is_marked() {
    let minified = format!("{}lenght", "a;".repeat(2000));
    for (path, line) in [
        ("vendor/a.c", "// the lenght"),
        ("docs/de/a.md", "the lenght"),
        ("a.c", "// Generated. DO NOT EDIT the lenght"),
        ("a.c", "// Do not edit the lenght; it is generated."),
        ("a.js", &minified),
    ] {
        assert_eq!(setting(path, line), Setting::NOT_OURS, "{path}");
    }
    assert!(
        !setting("a.c", "// Do not edit the lenght without a review.").contains(Setting::NOT_OURS)
    );
}

#[test]
fn a_correction_is_found_beside_the_same_words() {
    let files = Texts::of(&[("a.md", "the lenght of it"), ("b.md", "the length is, a height of")]);
    let counts = count(&files);
    let (suspects, corrections) = (["lenght", "length"], ["length", "it", "is"]);
    let mentions = Mentions::find(&files, &counts, suspects.into_iter(), corrections.into_iter());
    let mention = &mentions.of("lenght")[0];
    assert_eq!(["length", "is"].map(|right| mentions.fitting_neighbours(mention, right)), [1, 0]);
    assert_eq!(["length", "it"].map(|right| mentions.shares_file(mention, right)), [false, true]);
}
