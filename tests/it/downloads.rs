//! Sources given by URL. The library's own tests cover servers that misbehave.

use crate::repository::Repository;
use crate::sources::{gzip, two_mails};
use crate::support::{Run, Workspace};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::{fs, thread};

const INDEX: &str = "<HTML><title>The tools Archives</title>\n\
    <A href=\"2020-February.txt\">Text</A> <A href=\"2020-January.txt.gz\">Text</A></HTML>";

/// Serves the folder `site` on loopback. Gives its URL, and `STATUS PATH` for each request.
fn serve(workspace: &Workspace) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (root, (log, requests)) = (workspace.path("site"), channel());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
            let file = root.join(&path[1..]);
            let body = fs::read(&file).or_else(|_| fs::read(file.join("index.html")));
            let tag = format!("\"{}\"", body.as_ref().map_or(0, Vec::len));
            let (status, body) = match body {
                Ok(_) if head.iter().any(|line| line.ends_with(&tag)) => (304, Vec::new()),
                Ok(body) => (200, body),
                Err(_) => (404, Vec::new()),
            };
            let _ = log.send(format!("{status} {path}"));
            let head = format!(
                "HTTP/1.1 {status} X\r\nETag: {tag}\r\nContent-Length: {}\r\n\
                 Connection: close\r\n\r\n",
                body.len()
            );
            let _ = stream.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    (url, requests)
}

fn ingest(workspace: &Workspace, arguments: &[&str]) -> Run {
    let mut command = workspace.command(&[&["ingest"], arguments].concat());
    command.env("no_proxy", "*").output().unwrap().into()
}

#[test]
fn an_archive_is_fetched_as_far_as_it_is_wanted_and_has_changed() {
    let workspace = Workspace::new();
    let [january, february] = two_mails();
    workspace.write("site/tools/index.html", INDEX);
    workspace.write("site/tools/2020-February.txt", february);
    let (site, requests) = serve(&workspace);
    let url = format!("{site}/tools/");
    let volumes = || {
        let mut asked: Vec<String> = requests.try_iter().filter(|it| it.contains("2020")).collect();
        asked.sort();
        asked
    };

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
