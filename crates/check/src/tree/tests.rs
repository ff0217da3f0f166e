use super::*;
use typomine_text::WordCount;

fn words(path: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let mut words: Vec<String> =
        count(&Texts::of(&[(path, text)])).into_keys().map(Into::into).collect();
    words.sort();
    words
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
fn a_correction_is_found_beside_the_same_words() {
    let files = Texts::of(&[("a.md", "the lenght of it"), ("b.md", "the length is, a height of")]);
    let counts = count(&files);
    let suspects = ["lenght", "length"];
    let corrections = ["length", "it", "is"];
    let mentions = Mentions::find(&files, &counts, suspects.into_iter(), corrections.into_iter());
    let mention = &mentions.of("lenght")[0];
    assert_eq!(mentions.neighbours(mention), [Some("the"), Some("of")]);
    assert_eq!(["length", "is"].map(|right| mentions.bigram_count("the", right)), [1, 0]);
    assert_eq!(["length", "it"].map(|right| mentions.shares_file(mention, right)), [false, true]);
}
