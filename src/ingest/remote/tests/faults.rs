//! Archives on a server that misbehaves.

use super::*;

const SHORT: &str = "HTTP/1.1 200 OK\r\nETag: \"x\"\r\nContent-Length: 99\r\n\r\nFrom ";
const SHORT_CHUNKS: &str = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nFrom \r\n";

fn one_volume(replies: impl IntoIterator<Item = Reply>) -> Rig {
    let rig = Rig::new();
    rig.index(&["2009.txt"]);
    rig.server.script("/list/2009.txt", replies);
    rig
}

fn whole() -> Reply {
    Reply::Body("whole".into())
}

#[test]
fn passing_faults_are_retried() {
    let cut_gzip = Reply::Unframed(gzip("whole")[..14].to_vec());
    let cuts = [Reply::Cut(""), Reply::Cut(SHORT), Reply::Cut(SHORT_CHUNKS), cut_gzip];
    for fault in cuts.into_iter().chain([Reply::Unframed(Vec::new()), status(429), status(503)]) {
        let rig = one_volume([fault.clone(), fault, whole()]);
        assert_eq!(rig.read("/list/"), ["2009.txt = whole"]);
    }
}

#[test]
fn a_stall_times_out_and_is_tried_again() {
    let mut rig = one_volume([Reply::Stall(""), Reply::Stall(SHORT), whole()]);
    rig.settings.stall = Duration::from_millis(600);
    assert_eq!(rig.read("/list/"), ["2009.txt = whole"]);

    rig.server.script("/list/2009.txt", [Reply::Stall(SHORT)]);
    rig.settings.patience = Duration::from_secs(1);
    let outcome = rig.read("/list/").concat();
    assert!(outcome.starts_with("2009.txt ! timed out: no answer for 0.6 s"), "{outcome}");
}

#[test]
fn a_slow_body_does_not_time_out() {
    let slow = "x".repeat(200);
    let mut rig = one_volume([Reply::Slow(slow.clone().into())]);
    rig.settings.stall = Duration::from_secs(2);
    assert_eq!(rig.read("/list/"), [format!("2009.txt = {slow}")]);
}

#[test]
fn a_failed_volume_is_named_and_a_rerun_completes_it() {
    let rig = Rig::new();
    rig.index(&["2001.txt.gz", "2002.txt", "2003.txt", "2004.txt", "2005.txt"]);
    rig.server.script("/list/2002.txt", [status(503)]);
    rig.server.script("/list/2003.txt", [Reply::Cut(SHORT)]);
    rig.server.serve("/list/2004.txt", page(&[]));
    rig.server.script("/list/2005.txt", [whole()]);
    let expected = [
        "2001.txt ! 2001.txt.gz: HTTP 404 Not Found",
        "2002.txt ! HTTP 503 Service Unavailable (tried 5 times)",
        "2003.txt ! the answer was cut short (tried 5 times)",
        "2004.txt ! the server sent a web page instead of mail",
        "2005.txt = whole",
    ];
    assert_eq!(rig.read("/list/"), expected);
    assert_eq!(rig.server.statuses("/list/2001.txt.gz"), [404]);

    for name in ["2001.txt.gz", "2002.txt", "2003.txt", "2004.txt"] {
        rig.server.script(&format!("/list/{name}"), [whole()]);
    }
    assert!(rig.read("/list/").iter().all(|line| line.ends_with("= whole")));
    assert_eq!(rig.server.statuses("/list/2005.txt"), [200, 304]);
}

#[test]
fn a_body_with_no_length_is_asked_for_again_unless_it_is_sound_gzip() {
    for (body, second) in [(gzip("mail"), 304), ("mail".into(), 200)] {
        let rig = one_volume([Reply::Unframed(body)]);
        assert_eq!([rig.read("/list/"), rig.read("/list/")], [["2009.txt = mail"]; 2]);
        assert_eq!(rig.server.statuses("/list/2009.txt"), [200, second]);
    }
}

fn may_be_cut(rig: &Rig) -> bool {
    match &rig.fetch(&rig.server.url("/list/"), Period::ALWAYS).unwrap()[..] {
        [Fetched::File { may_be_cut, .. }] => *may_be_cut,
        other => panic!("{other:?}"),
    }
}

#[test]
fn only_a_length_or_a_last_chunk_proves_that_nothing_is_missing() {
    let chunks = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nFrom \r\n0\r\n\r\n";
    for (reply, expected) in [
        (whole(), false),
        (Reply::Cut(chunks), false),
        (Reply::Cut("HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\n\r\nFrom "), true),
        (Reply::Unframed("mail".into()), true),
        (Reply::Unframed(gzip("mail")), true),
    ] {
        let rig = one_volume([reply]);
        assert_eq!([may_be_cut(&rig), may_be_cut(&rig)], [expected; 2]);
    }
}

#[test]
fn retry_after_is_obeyed_within_reason() {
    let wait = |value: &str| Reply::Status(429, format!("Retry-After: {value}\r\n"));
    let rig = one_volume([wait("1"), whole(), wait(&u64::MAX.to_string())]);
    assert_eq!(rig.read("/list/"), ["2009.txt = whole"]);
    let seen = rig.server.state().seen.clone();
    assert!(seen[2].at - seen[1].at >= Duration::from_secs(1));

    assert!(rig.read("/list/")[0].contains("the server asks to wait"));
    assert_eq!(rig.server.statuses("/list/2009.txt"), [429, 200, 429]);
}

#[test]
fn a_server_that_fails_every_volume_is_left_alone() {
    let rig = Rig::new();
    let names: Vec<String> = (2000..2050).map(|year| format!("{year}.txt")).collect();
    rig.index(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for name in names {
        rig.server.script(&format!("/list/{name}"), [status(503)]);
    }
    assert!(rig.error(&rig.server.url("/list/")).starts_with("the server keeps failing"));
    assert!(rig.server.state().seen.len() <= 30);
}

#[test]
fn a_source_that_fails_whole_gives_its_cause() {
    let mut rig = Rig::new();
    assert_eq!(rig.error(&rig.server.url("/list/")), "HTTP 404 Not Found");
    rig.server.redirect("/list/", "/list/");
    assert_eq!(rig.error(&rig.server.url("/list/")), "too many redirects");
    rig.settings.cache = rig.folder.path().join("file");
    fs::write(&rig.settings.cache, "").unwrap();
    assert!(rig.error(&rig.server.url("/list/")).contains("TYPOMINE_CACHE"));
}

#[test]
fn https_to_a_server_without_it_is_an_error() {
    let mut rig = Rig::new();
    rig.settings.stall = Duration::from_millis(200);
    rig.settings.patience = Duration::ZERO;
    assert!(rig.fetch(&format!("https://{}/list/", rig.server.host), Period::ALWAYS).is_err());
    assert_eq!(rig.server.statuses("/list/"), [0; 0]);
}
