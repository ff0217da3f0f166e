//! Archives on a server that works.

use std::fs::File;
use std::thread;
use std::time::SystemTime;

use super::*;

#[test]
fn an_index_gives_each_volume_once_and_oldest_first() {
    let rig = Rig::new();
    let index = page(&["2009-May.txt", "2009-April.txt", "2009-April.txt.gz", "2009-March.txt.gz"]);
    rig.server.serve("/list/", index.clone());
    rig.server.serve("/list/index.html", gzip(&index));
    rig.server.redirect("/list", "/list/");
    rig.server.script("/list/2009-March.txt.gz", [Reply::Slow(gzip("3"))]);
    rig.server.serve("/list/2009-April.txt.gz", gzip("4"));
    rig.server.serve("/list/2009-May.txt", "5");
    for path in ["/list", "/list/", "/list/index.html#top"] {
        assert_eq!(
            rig.read(path),
            ["2009-March.txt = 3", "2009-April.txt = 4", "2009-May.txt = 5"]
        );
    }
    assert_eq!(rig.server.statuses("/list/2009-April.txt"), [0; 0]);
    let agent = rig.server.state().seen[0].headers["user-agent"].clone();
    assert_eq!(agent, format!("typomine/{}", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_period_chooses_volumes_before_they_are_downloaded() {
    let rig = Rig::new();
    rig.index(&["2009q3.txt.gz", "2009q2.txt", "2009q1.txt", "extra.txt"]);
    rig.server.serve("/list/2009q2.txt", "2");
    rig.server.serve("/list/extra.txt", "x");
    let within = |date| rig.fetch(&rig.server.url("/list/"), Period::parse(date).unwrap());
    assert_eq!(rig.describe(within("2009-05").unwrap()), ["2009q2.txt = 2", "extra.txt = x"]);
    assert_eq!(rig.server.state().seen.len(), 3);

    rig.index(&["2009q2.txt", "2009q1.txt"]);
    assert!(within("2020").unwrap_err().to_string().ends_with("from 2009q1.txt to 2009q2.txt"));
    rig.index(&[]);
    assert!(rig.error(&rig.server.url("/list/")).starts_with("found no volumes"));
}

#[test]
fn a_rerun_leaves_unchanged_files_alone() {
    let rig = Rig::new();
    rig.index(&["2001.txt", "2002.txt", "2003.txt"]);
    rig.server.serve("/list/2001.txt", "1");
    rig.server.script("/list/2002.txt", [Reply::Dated("2".into())]);
    rig.server.script("/list/2003.txt", [Reply::Bare("3".into())]);
    let paths = || -> Vec<PathBuf> {
        let all = rig.fetch(&rig.server.url("/list/"), Period::ALWAYS).unwrap();
        all.into_iter()
            .filter_map(
                |part| if let Fetched::File { path, .. } = part { Some(path) } else { None },
            )
            .collect()
    };
    for path in paths() {
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    let cached = paths();
    let times: Vec<_> =
        cached.iter().map(|path| path.metadata().unwrap().modified().unwrap()).collect();
    assert_eq!(times, [SystemTime::UNIX_EPOCH; 3]);
    for path in ["/list/", "/list/2001.txt", "/list/2002.txt"] {
        assert_eq!(rig.server.statuses(path), [200, 304], "{path}");
    }

    rig.server.serve("/list/2001.txt", "1 more");
    fs::write(&cached[1], "").unwrap();
    fs::write(cached[2].with_extension("part"), "left by a kill").unwrap();
    assert_eq!(rig.read("/list/"), ["2001.txt = 1 more", "2002.txt = 2", "2003.txt = 3"]);
}

#[test]
fn the_newest_volume_comes_from_its_plain_text_if_there_is_any() {
    let rig = Rig::new();
    rig.index(&["2009.txt.gz"]);
    rig.server.serve("/list/2009.txt.gz", gzip("stale"));
    for missing in [status(404), status(503), Reply::Body(page(&[]).into())] {
        rig.server.script("/list/2009.txt", [missing]);
        assert_eq!(rig.read("/list/"), ["2009.txt = stale"]);
    }
    rig.server.serve("/list/2009.txt", "fresh");
    assert_eq!(rig.read("/list/"), ["2009.txt = fresh"]);

    rig.index(&["2010.txt", "2009.txt.gz"]);
    rig.server.serve("/list/2010.txt", "new");
    assert_eq!(rig.read("/list/"), ["2009.txt = fresh", "2010.txt = new"]);
    assert_eq!(rig.server.statuses("/list/2009.txt").last(), Some(&304));
}

#[test]
fn volumes_pages_and_lists_of_messages_are_sources_too() {
    let rig = Rig::new();
    let message = "<HTML><!--beginarticle--><a href=000003.html>";
    let links =
        ["000002.html", "date.html#start", "000001.html", "000002.html", "../2/000009.html"];
    rig.server.serve("/list/1/thread.html", page(&links));
    rig.server.serve("/list/1/000001.html", message);
    rig.server.serve("/list/1/000002.html", "<HTML>");
    rig.server.serve("/list/2009.txt.gz", gzip("mail"));
    rig.server.serve("/list/raw", "patch");
    let first = format!("1/000001.html = {message}");
    assert_eq!(rig.read("/list/1/thread.html"), [&first, "1/000002.html = <HTML>"]);
    assert_eq!(rig.read("/list/1/000001.html"), [first]);
    assert_eq!(rig.read("/list/2009.txt.gz"), ["2009.txt.gz = mail"]);
    assert_eq!(rig.read("/list/raw"), ["raw = patch"]);
}

#[test]
fn neither_links_nor_redirects_lead_outside() {
    let rig = Rig::new();
    let outside = Server::start();
    rig.index(&[&outside.url("/list/2000.txt"), "../2000.txt", "2001.txt", "2002.txt", "2003.txt"]);
    rig.server.redirect("/list/2001.txt", &outside.url("/list/2001.txt"));
    rig.server.redirect("/list/2002.txt", "/other/2002.txt");
    rig.server.redirect("/list/2003.txt", "moved/2003.txt");
    rig.server.serve("/list/moved/2003.txt", "3");
    let read = rig.read("/list/");
    assert!(read[0].starts_with("2001.txt ! redirected outside"), "{read:?}");
    assert!(read[1].starts_with("2002.txt ! redirected outside"), "{read:?}");
    assert_eq!(read[2..], ["2003.txt = 3"]);
    assert!(outside.state().seen.is_empty());
    assert!(rig.server.state().seen.iter().all(|seen| seen.path.starts_with("/list/")));
}

#[test]
fn credentials_go_to_their_origin_and_nowhere_else() {
    let rig = Rig::new();
    let moved = Server::start();
    rig.server.state().login = Some(AUTHORIZATION.into());
    let source = format!("http://{LOGIN}@{}/list/?token=s3cret", rig.server.host);
    let read = || rig.describe(rig.fetch(&source, Period::ALWAYS).unwrap());
    rig.index(&["2001.txt"]);
    rig.server.serve("/list/2001.txt", "here");
    assert_eq!(read(), ["2001.txt = here"]);

    rig.server.redirect("/list/", &moved.url("/new/"));
    moved.serve("/new/", page(&["2001.txt"]));
    moved.serve("/new/2001.txt", "moved");
    assert_eq!(read(), ["2001.txt = moved"]);
    assert!(moved.state().seen.iter().all(|seen| !seen.headers.contains_key("authorization")));
    rig.assert_no_secret_is_stored();
    assert!(rig.error(&rig.server.url("/list/")).starts_with("HTTP 401"));
}

#[test]
fn requests_go_through_the_proxy() {
    let mut rig = Rig::new();
    let proxy = Server::start();
    rig.settings.proxies = proxy::Proxies::read(|name| {
        (name == "http_proxy").then(|| format!("{LOGIN}@{}", proxy.host))
    });
    proxy.serve(&rig.server.url("/list/2009.txt"), "by proxy");
    assert_eq!(rig.read("/list/2009.txt"), ["2009.txt = by proxy"]);
    let headers = proxy.state().seen[0].headers.clone();
    assert_eq!(headers["host"], rig.server.host);
    assert_eq!(headers["proxy-authorization"], AUTHORIZATION);
    assert!(rig.server.state().seen.is_empty());
}

fn many_volumes() -> Rig {
    let rig = Rig::new();
    let names: Vec<String> = (2000..2012).map(|year| format!("{year}.txt")).collect();
    rig.index(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for name in names {
        rig.server.script(&format!("/list/{name}"), [Reply::Slow("mail".into())]);
    }
    rig
}

#[test]
fn at_most_two_connections_are_open() {
    let rig = many_volumes();
    assert_eq!(rig.read("/list/").len(), 12);
    assert!(rig.server.state().most_open <= 2);
}

#[test]
fn two_runs_share_a_cache() {
    let rig = many_volumes();
    let expected: Vec<String> = (2000..2012).map(|year| format!("{year}.txt = mail")).collect();
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(rig.read("/list/"), expected));
        assert_eq!(rig.read("/list/"), expected);
    });
}

#[test]
fn a_break_does_not_wait_for_other_downloads() {
    let mut rig = many_volumes();
    rig.settings.stall = Duration::from_secs(86_400);
    rig.server.script("/list/2001.txt", [Reply::Stall("")]);
    rig.server.script("/list/2002.txt", [Reply::Stall("")]);
    let mut calls = 0;
    let stop = |_| {
        calls += 1;
        ControlFlow::Break(())
    };
    fetch_with(&rig.settings, &rig.server.url("/list/"), Period::ALWAYS, stop).unwrap();
    assert_eq!(calls, 1);
    assert_eq!(rig.server.statuses("/list/2003.txt"), [0; 0]);
}
