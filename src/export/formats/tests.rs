use super::*;
use crate::export::{Known, Selection};
use crate::model::Entry;
use crate::testing::seeded;
use clap::ValueEnum;
use proptest::prelude::*;
use regex::Regex;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn export(format: Format, misspellings: &[Misspelling]) -> (String, Export) {
    let export =
        Export::new(format, &Selection::default(), &Known::default(), misspellings.to_vec())
            .unwrap();
    let mut out = Vec::new();
    export.write(&mut out).unwrap();
    (String::from_utf8(out).unwrap(), export)
}

fn sample(format: Format) -> String {
    let misspellings = [
        Misspelling::of("alot", &["a lot"]),
        Misspelling::of("does'nt", &["doesn't"]),
        Misspelling::of("githbu", &["GitHub"]),
        Misspelling::of("ture", &["true"]),
        Misspelling::of("wich", &["which", "with"]),
    ];
    export(format, &misspellings).0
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
fn only_an_automatic_entry_is_fixed_and_the_others_show_their_alternatives() {
    let entry = |wrong: &str, right: &str, automatic, alternatives: &[&str]| Entry {
        misspelling: wrong.into(),
        correction: right.into(),
        automatic,
        alternatives: alternatives.iter().map(|&right| right.into()).collect(),
        ..Entry::default()
    };
    let misspellings = [
        vec![entry("prot", "port", false, &[])],
        vec![entry("recieve", "receive", true, &[]), entry("recieve", "relieve", false, &[])],
        vec![entry("waht", "want", false, &["what", "watt"])],
    ]
    .map(Misspelling::of_entries);
    for (format, end) in [
        (Format::Codespell, "prot->port,\nrecieve->receive\nwaht->want, what, watt,\n"),
        (Format::Typos, "\"prot\" = \"\"\n\"recieve\" = \"receive\"\n\"waht\" = \"\"\n"),
        (Format::Cspell, "\"recieve->receive\",\n    \"waht->want, what, watt\"\n  ]\n}\n"),
        (Format::Vale, "\"recieve\": \"receive\"\n  \"waht\": \"want|what|watt\"\n"),
        (Format::Csv, "relieve,0,0,0.0,,,0,\nwaht,want,0,0,0.0,,,0,\"what,watt\"\n"),
    ] {
        let text = export(format, &misspellings).0;
        assert!(text.ends_with(end), "{text}");
    }
    let whole = |format| export(format, &misspellings).0;
    assert_eq!(whole(Format::TyposWords), "recieve,receive\nwaht,want,what,watt\n");
    assert_eq!(whole(Format::Lintian), "prot||port\nrecieve||receive\n");
    assert_eq!(whole(Format::Vim), "iabbrev recieve receive\n");
}

#[test]
fn codespell_lines_are_sorted_by_their_whole_text() {
    let misspellings = [Misspelling::of("dos", &["does"]), Misspelling::of("dos'nt", &["doesn't"])];
    assert_eq!(export(Format::Codespell, &misspellings).0, "dos'nt->doesn't\ndos->does\n");
}

#[test]
fn an_unwritable_correction_does_not_leave_the_other_to_be_auto_fixed() {
    let misspellings = [
        Misspelling::of("alot", &["allot", "a lot"]),
        Misspelling::of("cpp", &["cap", "c,p"]),
        Misspelling::of("teh", &["the"]),
    ];
    assert_eq!(export(Format::TyposWords, &misspellings).0, "teh,the\n");
    assert_eq!(export(Format::Codespell, &misspellings).0, "alot->allot, a lot,\nteh->the\n");
}

#[test]
fn the_advice_names_the_file_as_the_checker_wants_it() {
    let advice = |format: Format, file: &str| {
        export(format, &[]).1.how_to_load(Some(Path::new(file))).unwrap()
    };
    assert!(advice(Format::Codespell, "it's here").ends_with(r"-D 'it'\''s here' -D -"));
    assert!(advice(Format::Lintian, "a/b/data/spelling/corrections").contains("-dir a/b FILE"));
    assert!(advice(Format::Lintian, "list.txt").starts_with("save it as DIR/data/spelling/"));
    assert!(advice(Format::Vale, "a/Ours/x.yml").ends_with("= a\n  [*]\n  BasedOnStyles = Ours"));
    assert!(advice(Format::Vale, "x.yml").starts_with("save it as styles/Typomine/Spelling.yml"));
}

/// Sorted misspellings made of words, near-words and anything at all. `teh` is always among them,
/// so that no format passes by writing nothing.
fn any_misspellings() -> impl Strategy<Value = Vec<Misspelling>> {
    let text = || {
        prop_oneof![
            4 => "[a-c]{1,4}",
            3 => "[a-cé][a-cA' é1_-]{0,3}[a-c]",
            2 => r#"[a-c,>|"\\#=@+.*<\n\r\t\x1b -]{0,5}"#,
            1 => any::<String>(),
        ]
    };
    let corrections = prop::collection::btree_set(text(), 1..3);
    prop::collection::btree_map(text(), corrections, 0..12).prop_map(|mut words| {
        words.insert("teh".into(), BTreeSet::from(["the".into()]));
        let misspelling = |(wrong, rights): (&String, &BTreeSet<String>)| {
            Misspelling::of(wrong, &rights.iter().map(String::as_str).collect::<Vec<_>>())
        };
        words.iter().map(misspelling).collect()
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
        (Format::Vale, 7, format!(r#"  "({word}|\['’\])+": "{words}(\|{words})*""#)),
    ]
    .map(|(format, header, line)| (format, header, Regex::new(&format!("^{line}$")).unwrap()));
    proptest!(seeded(), |(misspellings in any_misspellings())| {
        for (format, header, grammar) in &grammars {
            let (text, export) = export(*format, &misspellings);
            let lines = text.lines().skip(*header).filter(|line| *line != "scriptencoding utf-8");
            let lines: Vec<_> = lines.collect();
            prop_assert!(text.contains("teh"));
            prop_assert_eq!(lines.len(), export.misspelling_count());
            prop_assert!(lines.iter().all(|line| grammar.is_match(line)), "{}", text);
        }
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_entry_is_written_or_accounted_for(misspellings in any_misspellings()) {
        for &format in Format::value_variants().iter().filter(|format| ![Format::Harper, Format::Examples].contains(format)) {
            let (text, export) = export(format, &misspellings);
            let left_out: usize = export.left_out.by_reason.values().map(Vec::len).sum();
            prop_assert_eq!(export.misspelling_count() + left_out, misspellings.len());
            prop_assert!(text.contains("teh") || format.needs_lines());
            prop_assert!(!text.contains(['\x1b', '\r']), "{:?}", text);
        }
    }

    #[test]
    fn an_automatic_fix_turns_a_name_into_its_only_correction_and_a_name(misspellings in any_misspellings()) {
        let is_name = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let codespell = export(Format::Codespell, &misspellings).0;
        let typos: toml::Table = export(Format::Typos, &misspellings).0.parse().unwrap();
        let typos = typos["default"]["extend-words"].as_table().unwrap();
        prop_assert!(codespell.contains("teh->the\n") && typos["teh"].as_str() == Some("the"));
        let fixes = codespell.lines().filter(|line| !line.contains(','));
        let fixes = fixes.map(|line| line.split_once("->").unwrap());
        let more = typos.iter().map(|(wrong, right)| (wrong.as_str(), right.as_str().unwrap()));
        for (wrong, right) in fixes.chain(more.filter(|(_, right)| !right.is_empty())) {
            let misspelling = misspellings.iter().find(|misspelling| misspelling.word == wrong).unwrap();
            prop_assert_eq!(&misspelling.corrections, &[right]);
            prop_assert!(!is_name(wrong) || is_name(right), "{} {}", wrong, right);
        }
    }

    #[test]
    fn data_formats_keep_every_row_and_run_no_formula(misspellings in any_misspellings()) {
        let rows: Vec<_> = misspellings.iter().flat_map(|misspelling| &misspelling.entries).collect();
        let json: Value = serde_json::from_str(&export(Format::Json, &misspellings).0).unwrap();
        prop_assert_eq!(json.as_array().unwrap().len(), rows.len());
        for (object, entry) in json.as_array().unwrap().iter().zip(&rows) {
            prop_assert_eq!(&object["misspelling"], &entry.misspelling);
            prop_assert_eq!(&object["correction"], &entry.correction);
        }
        let table = export(Format::Csv, &misspellings).0;
        let records = ::csv::Reader::from_reader(table.as_bytes()).into_records();
        let records: Vec<_> = records.map(Result::unwrap).collect();
        prop_assert_eq!(records.len(), rows.len());
        for cell in records.iter().flatten() {
            prop_assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{}", cell);
        }
    }
}
