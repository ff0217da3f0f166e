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
fn the_index_counts_what_the_miner_counts_also_after_a_text_is_replaced() {
    let old = "aCount = MAX_len2('it’s') // the count of the count\n";
    let new = "// No count is kept, doesn't matter.\n";
    let agrees = |index: &WordIndex, text: &str| {
        let expected = count(&Texts::of(&[("a.c", old), ("b.c", text)]));
        let counted = index.words().map(|word| (word.into(), index.count(word)));
        assert_eq!(typomine_text::WordCounts::from_iter(counted), expected);
    };
    let mut index = WordIndex::of(&Texts::of(&[("a.c", old), ("b.c", old)]));
    agrees(&index, old);
    index.replace(1, "b.c", Some(new.as_bytes()));
    agrees(&index, new);
}

#[test]
fn a_word_is_found_at_its_bytes_and_beside_its_neighbours() {
    let long =
        format!("{}café; the lenght\n// of it\nmaxLenght, lenght", "some words, ".repeat(99));
    let files = Texts::of(&[("a.md", &*long), ("b.md", "the length is, a height of")]);
    let index = WordIndex::of(&files);
    let number = |word| index.number(word).unwrap();
    let found = find_mentions(&index, &files, &Default::default(), [number("lenght")].into_iter());
    let described = found[&number("lenght")].iter().map(|mention| {
        let neighbours = mention.neighbours.map(|word| word.map_or("", |word| index.word(word)));
        (&long[mention.bytes.clone()], mention.line, neighbours)
    });
    assert_eq!(
        Vec::from_iter(described),
        [("lenght", 1, ["the", "of"]), ("Lenght", 3, ["max", ""]), ("lenght", 3, ["", ""])]
    );
    let pairs = [["the", "length"], ["is", "height"]].map(|pair| pair.map(number));
    let bigrams = Bigrams::count(&index, pairs.into_iter());
    assert_eq!(pairs.map(|pair| bigrams.get(pair)), [1, 0]);
}

#[test]
fn words_that_are_typed_and_deleted_again_take_no_numbers() {
    let mut index = WordIndex::of(&Texts::of(&[("a.md", "one two"), ("b.md", "two three")]));
    index.prepare_for_edits();
    for typed in ('a'..='z').map(|letter| format!("one two xq{letter}")) {
        index.replace(0, "a.md", Some(typed.as_bytes()));
    }
    assert_eq!(index.counts().len(), 5);
    assert_eq!(["xqy", "xqz", "two"].map(|word| index.count(word).uses), [0, 1, 2]);
    assert_eq!(index.occurrences(index.number("xqz").unwrap()), Some(&[(0, 2)][..]));
}
