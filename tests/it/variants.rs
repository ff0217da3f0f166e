//! Ordinary files, as other systems and people save them, give the clean file's result.

use crate::support::{Run, Workspace, gzip, sample, typo_mails};
use std::fs;

/// The text with other line ends and encodings, each with its name.
fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let windows = text.replace('\n', "\r\n");
    vec![
        ("crlf", windows.clone().into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("windows-1252", encoding_rs::WINDOWS_1252.encode(text).0.into()),
        ("utf-16", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("unmarked utf-16", utf16(text, u16::to_be_bytes)),
        ("blank lines around", format!("\n\n{text}\n\n").into()),
        ("no last line end", text.strip_suffix('\n').unwrap().into()),
    ]
}

/// Lists may also have old Mac line ends, padding and comments.
fn list_savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let mut savings = savings(text);
    savings.push(("cr", text.replace('\n', "\r").into()));
    savings.push((
        "padded",
        text.lines().map(|line| format!(" {line}\t\n")).collect::<String>().into(),
    ));
    savings.push(("commented", format!("# Ours.\n{text}").into()));
    savings
}

fn results(volume: impl AsRef<[u8]>) -> Vec<String> {
    let work = Workspace::new();
    work.write("volume", volume);
    work.ok(&["ingest", "volume"]);
    assert!(work.count("dictionary") > 0);
    work.results()
}

fn sample_volume() -> String {
    fs::read_to_string(format!("{}/2011-September.txt", sample())).unwrap()
}

#[test]
fn a_volume_may_have_any_line_ends_and_encoding() {
    let volume = sample_volume().replace("dev2", "dév2");
    let clean = results(&volume);
    for (name, bytes) in savings(&volume) {
        assert_eq!(results(&bytes), clean, "{name}");
    }
    let (start, end) = volume.as_bytes().split_at(5000);
    assert_eq!(results([gzip(start), gzip(end)].concat()), clean);
}

#[test]
fn header_names_may_be_in_any_case_and_dates_in_any_spelling() {
    let volume = typo_mails(1..=3).concat();
    let clean = results(&volume);
    let names = regex::Regex::new("(?m)^(From|Subject|Message-ID):|^Date: Mon,").unwrap();
    for case in [str::to_lowercase, str::to_uppercase] {
        assert_eq!(
            results(&*names.replace_all(&volume, |name: &regex::Captures| case(&name[0]))),
            clean
        );
    }
    for date in [
        "3 Feb 20 02:00 PST",
        "Monday, February 3, 2020 10:00 AM",
        "Mon Feb  3 11:00:00 CET 2020",
        "2020-02-03T15:30:00+05:30",
        // The separator line has the date too.
        "03/02/2020",
    ] {
        assert_eq!(
            results(volume.replace("Mon, 03 Feb 2020 10:00:00 +0000", date)),
            clean,
            "{date}"
        );
    }
}

#[test]
fn a_volume_that_cannot_be_read_is_refused_with_the_cause() {
    let work = Workspace::new();
    for (bytes, cause) in [
        (sample_volume().replace('\n', "\r").into(), "its lines end in CR alone"),
        (gzip(""), "it is empty"),
        (b"b5cb5a8 Fix a typo\ndiff --git a/a.c b/a.c\n".into(), "plain `git log -p`"),
        (b"\x1b[1mdiff --git a/a.c b/a.c\x1b[m\n".into(), "colour codes"),
        (b"PK\x03\x04".into(), "unpack it first"),
    ] {
        work.write("volume", bytes);
        work.run(&["ingest", "volume"]).said(1, &["volume: ", cause]);
    }
}

#[test]
fn until_takes_in_the_whole_day_however_it_is_written() {
    for day in ["2020-02-03", "2020-2-3", "20200203", " 2020-02-03\r", "2020-02-03 10:00:00"] {
        let work = Workspace::new();
        work.write("volume", typo_mails([1]).concat());
        work.run(&["ingest", "volume", "--since", day, "--until", day]).said(0, &["1 new message"]);
    }
    for day in ["03/02/2020", "3.2.2020", "03-02-20", "Feb 2020"] {
        Workspace::new().run(&["ingest", "volume", "--until", day]).said(2, &[day, "2019-01-31"]);
    }
}

#[test]
fn locale_and_time_zone_change_nothing() {
    let outputs = [("C", "UTC"), ("tr_TR.UTF-8", "XXX-14"), ("de_DE.ISO-8859-1", "YYY+12")].map(
        |(locale, zone)| {
            let work = Workspace::new();
            let run = |arguments: &[&str]| {
                let output = work.command(arguments).env("LC_ALL", locale).env("TZ", zone).output();
                Run::from(output.unwrap()).said(0, &[]).stdout.clone()
            };
            let headline =
                run(&["mine", &sample(), "--since", "2006-03-04", "--until", "2020-02-10"]);
            let page = work.read("typomine-out/report.html");
            (headline, run(&["export", "--format", "csv"]), run(&["stats"]), page, work.results())
        },
    );
    assert!(outputs[0].1.contains("seperate,separate"));
    assert!(outputs.iter().all(|output| *output == outputs[0]));
}

#[test]
fn word_lists_may_be_saved_in_any_way_and_case() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    work.ok(&["review", "accept", "cafée", "café"]);
    for (option, list) in [
        ("--exclude-words", "lenght\ncafée\n"),
        ("--new-to", "lenght->length\ncafée->café\n"),
        ("--new-to", "lenght,length\ncafée,café\n"),
    ] {
        for (name, bytes) in
            list_savings(list).into_iter().chain([("capitals", list.to_uppercase().into())])
        {
            work.write("words", bytes);
            let export = work.ok(&["export", option, "words"]).stdout;
            assert_eq!(export, "recieve->receive\nseperate->separate\n", "{option}: {name}");
        }
    }
    work.write("words", "");
    work.run(&["--quiet", "export", "--new-to", "words"]).said(0, &["words holds no words"]);
}

#[test]
fn a_review_file_may_be_saved_in_any_way_and_case() {
    let work = Workspace::new();
    work.ingest(&typo_mails(1..=3));
    let list = "accept cafée->café\nreject lenght\n";
    let capitals =
        list.replace("accept cafée", "ACCEPT CAFÉE").replace("reject lenght", "Reject Lenght");
    for (name, bytes) in list_savings(list).into_iter().chain([("capitals", capitals.into())]) {
        work.write("reviews", bytes);
        work.ok(&["review", "import", "--replace", "reviews"]);
        assert_eq!(work.ok(&["review", "export"]).stdout, list, "{name}");
    }
}

#[test]
fn a_list_of_sources_may_be_saved_in_any_way() {
    let work = Workspace::new();
    work.write("a café.mbox", typo_mails([1]).concat());
    work.write("b.mbox", typo_mails([2]).concat());
    for (_, bytes) in list_savings("a café.mbox\nb.mbox\n") {
        work.write("sources", bytes);
        work.run(&["ingest", "--from", "sources"]).said(0, &["Read 2 sources"]);
    }
    work.write("sources", "# None yet.\n");
    work.run(&["mine", "--from", "sources"]).said(1, &["sources lists no sources"]);
}
