//! Sources given by URL. The library's own tests cover servers that misbehave.

mod network;
mod site;

use crate::repository::Repository;
use crate::sources::{gzip, two_mails};
use crate::support::{Run, Workspace, commit_mail, fix};
use site::Site;
use std::fs;

const INDEX: &str = "<HTML><title>The tools Archives</title>\n\
    <A href=\"2020-February.txt\">Text</A> <A href=\"2020-January.txt.gz\">Text</A></HTML>";

/// Runs `ingest` with these variables in place of the machine's proxies and certificates.
fn ingest_with(workspace: &Workspace, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
    let mut command = workspace.command(&[&["ingest"], arguments].concat());
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if ["PROXY", "SSL_", "GIT_"].iter().any(|part| upper.contains(part)) {
            command.env_remove(name);
        }
    }
    command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", workspace.path("gitconfig"));
    command.envs(variables.iter().copied()).output().unwrap().into()
}

fn ingest(workspace: &Workspace, arguments: &[&str]) -> Run {
    ingest_with(workspace, &[], arguments)
}

/// An archive at `/tools/` with a volume for each of these months of 2020, each with one mail.
fn archive(workspace: &Workspace, months: &[&str]) {
    let mut index = "<HTML>".to_owned();
    for (revision, month) in (1..).zip(months) {
        let day = format!("2020-{revision:02}-10");
        let mail = commit_mail("tools", revision, &day, "Fix a typo", &fix("a.c", "teh", "the"));
        workspace.write(format!("site/tools/2020-{month}.txt"), mail);
        index += &format!("<A href=\"2020-{month}.txt\">Text</A>");
    }
    workspace.write("site/tools/index.html", index);
}

#[test]
fn an_archive_is_fetched_as_far_as_it_is_wanted_and_has_changed() {
    let workspace = Workspace::new();
    let [january, february] = two_mails();
    workspace.write("site/tools/index.html", INDEX);
    workspace.write("site/tools/2020-February.txt", february);
    let site = Site::plain(&workspace);
    let url = site.url("/tools/");
    let volumes = || site.requests("/2020-");

    assert_eq!(ingest(&workspace, &[&url, "--since", "2020-02-10"]).code, Some(0));
    assert_eq!(volumes(), ["200 /tools/2020-February.txt"]);

    let run = ingest(&workspace, &[&url]);
    assert!(run.stderr.contains("2020-January.txt: ") && run.stderr.contains("404"));
    assert_eq!((run.code, workspace.dictionary()), (Some(1), vec!["lenght->length*1".into()]));

    workspace.write("site/tools/2020-January.txt.gz", gzip(&january));
    volumes();
    assert_eq!(ingest(&workspace, &[&url]).code, Some(0));
    assert_eq!(volumes(), ["200 /tools/2020-January.txt.gz", "304 /tools/2020-February.txt"]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
    assert!(ingest(&workspace, &[&url]).stderr.contains("Read 2 sources: nothing new."));

    workspace.ok(&["forget", &format!("{url}2020-January.txt.gz")]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
    workspace.ok(&["forget", &format!("{url}index.html")]);
    assert_eq!(workspace.count("sources"), 0);
}

#[test]
fn a_git_remote_is_cloned_then_fetched() {
    let workspace = Workspace::new();
    let remote = Repository::new(&workspace, "tools");
    remote.fix("a.c", "recieve", "receive", "Fix a typo");
    workspace.ok(&["ingest", &remote.url()]);
    remote.fix("b.c", "lenght", "length", "Fix spelling");
    assert!(workspace.ok(&["ingest", &remote.url()]).stderr.contains(": 2 new commits."));
    assert_eq!(workspace.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
    assert_eq!(workspace.rows("SELECT DISTINCT project FROM changes"), ["tools"]);

    fs::remove_dir_all(workspace.path("cache")).unwrap();
    assert!(workspace.ok(&["ingest", &(remote.url() + "/")]).stderr.contains("nothing new"));
    assert_eq!(workspace.rows("SELECT location FROM sources"), [remote.url()]);

    fs::remove_dir_all(&remote.path).unwrap();
    assert_eq!(workspace.run(&["ingest", &remote.url()]).code, Some(1));
    assert_eq!(workspace.count("dictionary"), 2);
    workspace.ok(&["forget", &remote.url()]);
    assert_eq!(workspace.count("changes"), 0);
}

#[test]
fn mail_that_the_servers_time_zone_put_in_a_neighbouring_volume_is_read() {
    let workspace = Workspace::new();
    archive(&workspace, &["January", "February", "March", "April"]);
    let mail = |revision, day| {
        commit_mail("tools", revision, day, "Fix a typo", &fix("b.c", "adn", "and"))
    };
    workspace.write("site/tools/2020-January.txt", mail(1, "2020-01-31") + &mail(5, "2020-02-01"));
    workspace.write("site/tools/2020-March.txt", mail(6, "2020-02-29") + &mail(3, "2020-03-01"));
    let site = Site::plain(&workspace);
    ingest(&workspace, &[&site.url("/tools/"), "--since", "2020-02", "--until", "2020-02"])
        .said(0, &[]);
    assert_eq!(workspace.rows("SELECT revision FROM changes ORDER BY date"), ["5", "2", "6"]);
    assert_eq!(site.requests("/2020-").len(), 3);
}

#[test]
fn a_server_that_asks_for_a_long_pause_is_left_alone_for_the_run() {
    let workspace = Workspace::new();
    archive(&workspace, &["January", "February", "March", "April", "May", "June"]);
    let site = Site::plain(&workspace);
    let other = Site::plain(&workspace);
    site.ask_for_an_hour_at("/2020-");
    let url = site.url("/tools/");
    let volume = "/tools/2020-June.txt";
    let sources: [&str; 4] = [&url, &site.url(volume), &site.url("/a.git"), &other.url(volume)];
    ingest(&workspace, &sources).said(
        1,
        &[
            "no more requests for 3600 s",
            "could not be downloaded, starting with",
            "run again later",
        ],
    );
    // The index, and what the two connections had already asked for.
    assert!((2..=3).contains(&site.requests("").len()));
    assert_eq!(workspace.rows("SELECT revision FROM changes"), ["6"]);
}

#[test]
fn a_download_of_unproved_length_only_adds() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    let third = commit_mail("tools", 3, "2020-02-04", "Typo", &fix("c.c", "seperate", "separate"));
    let site = Site::plain(&workspace);
    let serve_and_read = |volume: &str| {
        workspace.write("site/2020.txt", volume);
        ingest(&workspace, &[&site.url("/2020.txt")]).said(0, &[]);
        workspace.rows("SELECT revision FROM changes ORDER BY 1").join(" ")
    };
    assert_eq!(serve_and_read(&(first.clone() + &second)), "1 2");
    let whole = workspace.results();

    site.send_lengths(false);
    for kept in [0, second.find("+// Keep the len").unwrap() + 16] {
        assert_eq!(serve_and_read(&(first.clone() + &second[..kept])), "1 2");
        assert_eq!((workspace.results(), workspace.count("problems")), (whole.clone(), 0));
    }
    fs::remove_dir_all(workspace.path("cache")).unwrap();
    assert_eq!(serve_and_read(&first), "1 2");
    assert_eq!(serve_and_read(&third), "1 2 3");

    site.send_lengths(true);
    assert_eq!(serve_and_read(&third), "1 2 3");
    ingest(&workspace, &[&site.url("/2020.txt"), "--prune"]).said(0, &["Removed 2 "]);
}

#[test]
fn urls_that_differ_only_in_a_hidden_field_are_two_sources() {
    let workspace = Workspace::new();
    let site = Site::plain(&workspace);
    let urls = ["s3cret-1", "s3cret-2"].map(|key| site.url(&format!("/list.txt?key={key}")));
    for (key, mail) in ["s3cret-1", "s3cret-2"].iter().zip(two_mails()) {
        workspace.write(format!("site/list.txt?key={key}"), mail);
    }
    let missing = site.url("/absent.txt?token=s3cret-3").replace("://", "://dev:s3cret-4@");
    let mut said = String::new();
    for sources in [&[&*urls[0], &urls[1], &missing][..], &[&urls[0]], &[&urls[1]]] {
        let run = ingest(&workspace, &[sources, &["--prune", "--json"]].concat());
        said += &(run.stdout + &run.stderr);
        assert_eq!([workspace.count("sources"), workspace.count("dictionary")], [2, 2]);
    }
    assert_eq!(workspace.rows("SELECT DISTINCT location FROM sources"), [site.url("/list.txt")]);
    said += &workspace.ok(&["forget", &urls[0]]).stderr;
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
    said += &String::from_utf8_lossy(&fs::read(workspace.path("typomine.db")).unwrap());
    assert!(!said.contains("s3cret"));
}

#[test]
fn a_download_that_ends_inside_a_word_invents_no_fix() {
    let workspace = Workspace::new();
    let patch = "--- a.c\n+++ a.c\n@@ -7 +7 @@\n-// Keep all that it recieves\n+// Keep all that it receives\n";
    let mail = commit_mail("tools", 1, "2020-02-04", "Fix a typo", patch);
    let site = Site::plain(&workspace);
    site.send_lengths(false);
    workspace.write("site/2020.txt", &mail[..mail.rfind("receives").unwrap() + 7]);
    ingest(&workspace, &[&site.url("/2020.txt")]).said(0, &[]);
    assert_eq!((workspace.count("changes"), workspace.count("pairs")), (1, 0));

    workspace.write("site/2020.txt", mail);
    ingest(&workspace, &[&site.url("/2020.txt")]).said(0, &[]);
    assert_eq!(workspace.dictionary(), ["recieves->receives*1"]);
}

#[test]
fn the_port_of_an_ssh_origin_stays_out_of_links() {
    let workspace = Workspace::new();
    let clone = Repository::new(&workspace, "r");
    clone.git(&["remote", "add", "origin", "ssh://git@github.com:22/o/r.git"]);
    let sha = clone.fix("a.c", "recieve", "receive", "Fix a typo");
    workspace.ok(&["ingest", "r"]);
    let links = workspace.rows("SELECT url FROM changes WHERE announced");
    assert_eq!(links, [format!("https://github.com/o/r/commit/{sha}")]);
}

#[test]
fn a_rotated_token_makes_no_second_source() {
    let workspace = Workspace::new();
    let [first, second] = two_mails();
    workspace.write("site/list.txt", &first);
    let site = Site::plain(&workspace);
    ingest(&workspace, &[&site.url("/list.txt?token=monday")]).said(0, &["1 new message"]);
    workspace.write("site/list.txt", first + &second);
    ingest(&workspace, &[&site.url("/list.txt?token=tuesday")]).said(0, &["1 new message"]);
    ingest(&workspace, &[&site.url("/list.txt?token=friday")]).said(0, &["nothing new"]);
    assert_eq!([workspace.count("sources"), workspace.count("sightings")], [1, 2]);
    workspace.ok(&["forget", &site.url("/list.txt?token=friday")]);
    assert_eq!(workspace.count("sources"), 0);
}

#[test]
fn a_url_in_quotes_is_read_and_a_volume_that_left_its_index_fails() {
    let workspace = Workspace::new();
    archive(&workspace, &["January", "February", "March"]);
    let site = Site::plain(&workspace);
    let url = site.url("/tools/");
    workspace.write("sources.txt", format!("\"{}\"\n", url.replace("://", "://dev:hush@")));
    let night = |more: &[&str]| ingest(&workspace, &[&["--from", "sources.txt"], more].concat());
    night(&[]).said(0, &["3 new messages"]);
    assert_eq!(workspace.count("sources WHERE location LIKE '%hush%'"), 0);
    archive(&workspace, &["January", "February"]);
    night(&["--until", "2020-01-15"]).said(0, &[]);
    night(&[]).said(1, &["2020-March.txt: it has vanished"]);
    workspace.ok(&["retire", &format!("{url}2020-March.txt")]);
    night(&[]).said(0, &["Passed over 1 retired source"]);
}
