use super::*;
use crate::rewrite;
use typomine_text::{Context, Rewrite};

/// A file whose findings are written into its text as `[wrong|right]`, or as `{wrong|right}` if
/// they are not automatic.
fn file(marked: impl AsRef<[u8]>) -> CheckedFile {
    let mut text = Vec::new();
    let mut findings = Vec::new();
    for piece in marked.as_ref().split_inclusive(|byte| b"]}".contains(byte)) {
        let opening = piece.iter().position(|byte| b"[{".contains(byte));
        text.extend(&piece[..opening.unwrap_or(piece.len())]);
        let Some(opening) = opening else { continue };
        let mut words = str::from_utf8(&piece[opening + 1..piece.len() - 1]).unwrap().split('|');
        let wrong = words.next().unwrap();
        findings.push(Finding {
            file: 0,
            bytes: text.len()..text.len() + wrong.len(),
            line: text.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1,
            text: wrong.into(),
            corrections: words.map(String::from).collect(),
            kind: FindingKind::Word,
            context: Context::Comment,
            probability: 0.98765,
            rewrite: if piece[opening] == b'[' { Rewrite::Safe } else { Rewrite::Never },
            reason: "It is a slip.".into(),
        });
        text.extend(wrong.as_bytes());
    }
    let path = "a.c".into();
    let project_path = b"src/a.c".into();
    CheckedFile { path, project_path, place: PathBuf::new(), text, findings }
}

fn written(format: Format, file: CheckedFile) -> String {
    let mut out = Vec::new();
    let after = rewrite::corrected(&file.text, &file.findings);
    let correction = (after != file.text).then(|| Correction { after, ..file.unchanged() });
    format.write(&[file], correction.as_slice(), false, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn corrected(marked: &str) -> String {
    let file = file(marked);
    String::from_utf8(rewrite::corrected(&file.text, &file.findings)).unwrap()
}

#[test]
fn columns_count_characters_in_any_encoding() {
    let columns = |marked: &[u8]| {
        Vec::from_iter(
            position::positions(&file(marked)).map(|found| (found.column, found.end_column)),
        )
    };
    assert_eq!(
        columns("é 😀 [teh|the] [naïev|naïve]\n[a|b]".as_bytes()),
        [(5, 8), (9, 14), (1, 2)]
    );
    assert_eq!(columns("\u{feff}[teh|the]\r\n\t[teh|the]".as_bytes()), [(1, 4), (2, 5)]);
    assert_eq!(columns(b"\xa9 caf\xe9 [teh|the]"), [(8, 11)]);
}

#[test]
fn the_text_marks_the_word_under_wide_and_escaped_characters() {
    let shown = written(Format::Text, file("\t// 宽 \x1b {wich|which|with|witch} end\r\n"));
    let expected = "a.c:1:9: `wich` should be `which`, `with` or `witch`\n    \
                    // 宽 \\u{1b} wich end\n                 ^^^^ It is a slip.\n";
    assert_eq!(shown, expected);
}

#[test]
fn the_text_shows_only_the_surroundings_in_a_long_line() {
    let shown = written(Format::Text, file(format!("{0} [teh|the] {0}", "é".repeat(500))));
    assert_eq!(shown.lines().nth(1).unwrap(), format!("    ...{0} teh {0}...", "é".repeat(49)));
}

#[test]
fn json_has_one_object_a_line() {
    let expected = concat!(
        r#"{"path":"a.c","line":2,"column":4,"end_column":7,"text":"teh","corrections":["the"],"#,
        r#""kind":"word","context":"comment","probability":0.988,"automatic":true,"#,
        r#""reason":"It is a slip."}"#,
        "\n"
    );
    assert_eq!(written(Format::Json, file("\n// [teh|the]\n")), expected);
}

#[test]
fn a_path_stays_a_path_in_annotations_and_sarif() {
    let odd = || CheckedFile { project_path: b"a,b: 5%\n::x\xe9".into(), ..file("[teh|the]") };
    let expected = "::warning file=a%2Cb%3A 5%25%0A%3A%3Axé,line=1,col=1,endColumn=3,\
                    title=Misspelled word::`teh` should be `the`. It is a slip.\n";
    assert_eq!(written(Format::Github, odd()), expected);
    assert!(written(Format::Sarif, odd()).contains(r#""uri": "a%2Cb%3A%205%25%0A%3A%3Ax%E9""#));
}

#[test]
fn a_deleted_word_takes_one_space_with_it() {
    for (marked, expected) in [
        ("// the [the|] end", "// the end"),
        ("// in the [the|].", "// in the."),
        ("the [the|]  \nend", "the  \nend"),
        ("the [the|] [the|] end", "the end"),
        ("// to\n//   [to|] it\n", "// to\n//   it\n"),
        ("to\n[to|] it\n", "to\nit\n"),
        ("/* to\n * [to|] */\n", "/* to\n * */\n"),
    ] {
        assert_eq!(corrected(marked), expected);
    }
}

#[test]
fn a_line_that_a_deletion_empties_goes_too() {
    assert_eq!(corrected("# to\r\n  # [to|] \r\n# it\r\n"), "# to\r\n# it\r\n");
    assert_eq!(corrected("to\n[to|]\nit\n"), "to\nit\n");
}

#[test]
fn a_patch_joins_near_changes_and_notes_a_missing_line_end() {
    let marked = format!("[teh|the]\n1\n[adn|and]\n{}{{nd|and}} [fo|of]", "2\n".repeat(7));
    let expected = "diff --git a/src/a.c b/src/a.c\n--- a/src/a.c\n+++ b/src/a.c\n\
                    @@ -1,6 +1,6 @@\n-teh\n+the\n 1\n-adn\n+and\n 2\n 2\n 2\n\
                    @@ -8,4 +8,4 @@\n 2\n 2\n 2\n-nd fo\n\\ No newline at end of file\n\
                    +nd of\n\\ No newline at end of file\n";
    assert_eq!(written(Format::Patch, file(marked)), expected);
    assert_eq!(written(Format::Patch, file("{nd|and}")), "");
}

#[test]
fn a_phrase_is_accepted_with_its_neighbours_and_that_covers_it() {
    for (marked, expected) in [
        ("It is Bigger [then|than] the rest.", Some("bigger then the")),
        ("// Keep the\r\n// [the|] rest.", Some("the the")),
        ("It ends. [An|A] `vector` is next.", Some("an `vector")),
        ("(we *read* [form|from]) it", Some("read form")),
        ("😀 [an|a] value", Some("an value")),
        ("([then|than])", None),
    ] {
        let CheckedFile { text, mut findings, .. } = file(marked);
        let finding = Finding { kind: FindingKind::Phrase, ..findings.remove(0) };
        assert_eq!(acceptable(&text, &finding).as_deref(), expected);

        let mut overrides = crate::Overrides::default();
        overrides.flags.accept.extend(expected.map(String::from));
        let no_files = crate::tree::Texts::of::<&str>(&[]);
        let accepted =
            crate::tree::Accepted::read(&no_files, None, None, &overrides, &Default::default());
        let is_covered = accepted.unwrap().in_file("a.c", &text).accepts(&finding.bytes);
        assert_eq!(is_covered, expected.is_some(), "{marked}");
    }
}
