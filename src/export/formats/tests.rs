use super::*;
use crate::export::{LeftOut, Selection};
use crate::testing::seeded;
use clap::ValueEnum;
use proptest::prelude::*;
use regex::Regex;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn export(format: Format, entries: &[Entry]) -> (String, Export) {
    let mut left_out = LeftOut::default();
    let entries = Selection::default().narrow(entries.to_vec(), format.target(), &mut left_out);
    let export = Export { format, entries, lines: Vec::new(), left_out };
    let mut out = Vec::new();
    export.write(&mut out).unwrap();
    (String::from_utf8(out).unwrap(), export)
}

fn sample(format: Format) -> String {
    let entries = [
        Entry::of("alot", &["a lot"]),
        Entry::of("does'nt", &["doesn't"]),
        Entry::of("githbu", &["GitHub"]),
        Entry::of("ture", &["true"]),
        Entry::of("wich", &["which", "with"]),
    ];
    export(format, &entries).0
}

#[test]
fn each_checker_gets_its_own_syntax() {
    assert_eq!(
        sample(Format::Codespell),
        "alot->a lot,\ndoes'nt->doesn't\ngithbu->GitHub\nture->true\nwich->which, with,\n"
    );
    assert_eq!(
        sample(Format::Typos).replace('"', "'").split_once("\n\n").unwrap().1,
        "[default.extend-words]\n'alot' = ''\n'githbu' = 'GitHub'\n'ture' = 'true'\n'wich' = ''\n"
    );
    assert_eq!(sample(Format::TyposWords), "githbu,github\nture,true\nwich,which,with\n");
    assert_eq!(
        sample(Format::Lintian),
        "alot||a lot\ndoes'nt||doesn't\ngithbu||GitHub\nture||true\n"
    );
    assert_eq!(
        sample(Format::Vim),
        "iabbrev alot a lot\niabbrev githbu GitHub\niabbrev ture true\n"
    );
    assert!(sample(Format::Vale).ends_with("  \"ture\": \"true\"\n  \"wich\": \"which|with\"\n"));
    let cspell: Value = serde_json::from_str(&sample(Format::Cspell)).unwrap();
    assert_eq!(cspell["flagWords"][4], json!("wich->which, with"));
}

#[test]
fn codespell_lines_are_sorted_by_their_whole_text() {
    let entries = [Entry::of("dos", &["does"]), Entry::of("dos'nt", &["doesn't"])];
    assert_eq!(export(Format::Codespell, &entries).0, "dos'nt->doesn't\ndos->does\n");
}

#[test]
fn an_unwritable_correction_does_not_leave_the_other_to_be_auto_fixed() {
    assert_eq!(export(Format::TyposWords, &[Entry::of("alot", &["allot", "a lot"])]).0, "");
    assert_eq!(export(Format::Codespell, &[Entry::of("cpp", &["cap", "c,p"])]).0, "");
}

#[test]
fn the_advice_names_the_file_as_the_checker_wants_it() {
    let advice = |format: Format, file: &str| format.how_to_load(Some(Path::new(file))).unwrap();
    assert!(advice(Format::Codespell, "it's here").ends_with(r"-D - -D 'it'\''s here'"));
    assert!(advice(Format::Lintian, "a/b/data/spelling/corrections").contains("-dir a/b FILE"));
    assert!(advice(Format::Lintian, "list.txt").starts_with("save it as DIR/data/spelling/"));
    assert!(advice(Format::Vale, "a/Ours/x.yml").ends_with("= a\n  [*]\n  BasedOnStyles = Ours"));
    assert!(advice(Format::Vale, "x.yml").starts_with("save it as styles/Typomine/Spelling.yml"));
}

/// Sorted entries of words, near-words and anything at all.
fn any_entries() -> impl Strategy<Value = Vec<Entry>> {
    let text = || {
        prop_oneof![
            4 => "[a-c]{1,4}",
            3 => "[a-cé][a-cA' é1_-]{0,3}[a-c]",
            2 => r#"[a-c,>|"\\#=@+.*<\n\r\t\x1b -]{0,5}"#,
            1 => any::<String>(),
        ]
    };
    let corrections = prop::collection::btree_set(text(), 1..3);
    prop::collection::btree_map(text(), corrections, 0..12).prop_map(|entries: BTreeMap<_, _>| {
        let entry = |(wrong, rights): (&String, &std::collections::BTreeSet<String>)| {
            Entry::of(wrong, &rights.iter().map(String::as_str).collect::<Vec<_>>())
        };
        entries.iter().map(entry).collect()
    })
}

#[test]
fn every_line_keeps_to_its_checkers_grammar() {
    let word = r"[\p{Alphabetic}\pN'’_-]+";
    let words = format!("{word}( {word})*");
    let grammars = [
        (Format::Codespell, 0, format!("{word}->{words}((, {words})*,)?")),
        (Format::TyposWords, 0, r"\p{Alphabetic}+(,\p{Alphabetic}+)+".into()),
        (Format::Lintian, 0, format!(r"{word}\|\|{words}")),
        (Format::Vim, 0, format!(r"iabbrev [\p{{Alphabetic}}0-9]+ {words}")),
        (Format::Vale, 7, format!(r#"  "{word}": "{words}(\|{words})*""#)),
    ]
    .map(|(format, header, line)| (format, header, Regex::new(&format!("^{line}$")).unwrap()));
    proptest!(seeded(), |(entries in any_entries())| {
        for (format, header, grammar) in &grammars {
            let (text, export) = export(*format, &entries);
            let lines = text.lines().skip(*header).filter(|line| *line != "scriptencoding utf-8");
            let lines: Vec<_> = lines.collect();
            prop_assert_eq!(lines.len(), export.entry_count());
            prop_assert!(lines.iter().all(|line| grammar.is_match(line)), "{}", text);
        }
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_entry_is_written_or_accounted_for(entries in any_entries()) {
        for &format in Format::value_variants() {
            let (text, export) = export(format, &entries);
            let left_out: usize = export.left_out.by_reason.values().map(Vec::len).sum();
            prop_assert_eq!(export.entry_count() + left_out, entries.len());
            prop_assert!(!text.contains(['\x1b', '\r']), "{:?}", text);
        }
    }

    #[test]
    fn an_automatic_fix_turns_a_name_into_its_only_correction_and_a_name(entries in any_entries()) {
        let is_name = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let codespell = export(Format::Codespell, &entries).0;
        let typos: toml::Table = export(Format::Typos, &entries).0.parse().unwrap();
        let typos = typos["default"]["extend-words"].as_table().unwrap();
        let fixes = codespell.lines().filter(|line| !line.contains(','));
        let fixes = fixes.map(|line| line.split_once("->").unwrap());
        let more = typos.iter().map(|(wrong, right)| (wrong.as_str(), right.as_str().unwrap()));
        for (wrong, right) in fixes.chain(more.filter(|(_, right)| !right.is_empty())) {
            let entry = entries.iter().find(|entry| entry.misspelling == wrong).unwrap();
            prop_assert_eq!(&entry.corrections, &[right]);
            prop_assert!(!is_name(wrong) || is_name(right), "{} {}", wrong, right);
        }
    }

    #[test]
    fn data_formats_keep_every_row_and_run_no_formula(entries in any_entries()) {
        let rows: Vec<_> = entries.iter().flat_map(|entry| &entry.rows).collect();
        let json: Value = serde_json::from_str(&export(Format::Json, &entries).0).unwrap();
        prop_assert_eq!(json, json!(rows));
        let table = export(Format::Csv, &entries).0;
        let records = ::csv::Reader::from_reader(table.as_bytes()).into_records();
        let records: Vec<_> = records.map(Result::unwrap).collect();
        prop_assert_eq!(records.len(), rows.len());
        for cell in records.iter().flatten() {
            prop_assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{}", cell);
        }
    }
}
