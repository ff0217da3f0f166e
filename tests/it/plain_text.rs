//! Other people's text stays text: no terminal, spreadsheet or git acts on it.

use crate::support::{Run, Workspace, commit_mail, diff, typo_mails};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

/// Escape, bell, backspace, delete, the C1 form of `ESC [`, and marks that reorder text.
const CONTROLS: &str = "\x1b\x07\x08\x7f\u{9b}\u{202e}\u{2067}\u{200f}\u{61c}";

#[track_caller]
fn assert_inert(run: &Run, arguments: &[&str]) {
    for text in [&run.stdout, &run.stderr] {
        let raw = text.lines().find(|line| line.contains(|c| CONTROLS.contains(c)));
        assert_eq!(raw, None, "{arguments:?}");
    }
}

#[test]
#[cfg(unix)]
fn no_command_prints_a_control_character() {
    let work = Workspace::new();
    let file = format!("list{CONTROLS}");
    let missing = format!("gone{CONTROLS}");
    let mails =
        [("recieve", "receive"), ("fo", "of"), ("colour", "color")].map(|(wrong, right)| {
            let line = |word| format!("// Keep {CONTROLS} the {word} until the end {CONTROLS}.");
            let diff = diff(&format!("a{CONTROLS}/b.c{CONTROLS}"), &line(wrong), &line(right));
            let project = format!("x{CONTROLS}");
            let log = format!("Fix a {CONTROLS} typo");
            commit_mail(&project, wrong.len() as u32, "2020-02-03", &log, &diff)
                .replace("Author: dev", &format!("Author: dev{CONTROLS}"))
        });
    let cut = typo_mails([1])[0].replace("+7,3 @@", "+7,30 @@");
    work.write(&file, mails.concat() + &cut);
    work.write("known.txt", format!("recieve->{CONTROLS}\n"));
    let mut commands: Vec<(i32, String)> = [
        (1, format!("mine {file} {missing} --out out{CONTROLS}")),
        (0, "show recieve --all".into()),
        (0, format!("show {CONTROLS}")),
        (0, "review".into()),
        (0, "stats".into()),
        (0, "stats --json".into()),
        (0, "report -o -".into()),
        (0, "export --evidence - -o words.txt".into()),
        (0, "export --new-to known.txt".into()),
        (0, format!("export --format typos -o {file}.toml")),
        (1, format!("export --exclude-words {missing}")),
        (1, format!("merge {file}")),
        (1, format!("--db {missing} stats")),
        (1, format!("sql {CONTROLS}")),
        (2, format!("ingest --{file}")),
        (2, format!("ingest a --since {CONTROLS}")),
        (2, format!("ingest a --keyword ({CONTROLS}")),
        (2, file.clone()),
    ]
    .into();
    for format in ["codespell", "typos", "cspell", "vale", "vim", "csv", "json", "typo-corpus"] {
        commands.push((0, format!("export --format {format} --class misspelling --class variant")));
    }
    for format in ["table", "csv", "json"] {
        let all = "SELECT*FROM(typos),(changes),(messages),(sources),(problems)";
        commands.push((0, format!("sql --format {format} {all}")));
    }
    commands.push((1, format!("forget {file} {missing} never-{missing}")));
    for (code, command) in &commands {
        let arguments: Vec<&str> = command.split(' ').collect();
        // As on a terminal, where clap would keep escape sequences.
        let run = Run::from(work.command(&arguments).env("CLICOLOR_FORCE", "1").output().unwrap());
        assert_inert(run.said(*code, &[]), &arguments);
        if arguments[0] == "mine" {
            assert_eq!(
                work.count("typos WHERE instr(old_line, char(27)) AND instr(path, char(27))"),
                1
            );
        }
    }
}

#[test]
fn escaped_json_still_holds_the_text() {
    let work = Workspace::new();
    let log = format!("Fix a {CONTROLS} typo");
    work.ingest(&[typo_mails([3])[0].replace("Fix typo 3", &log)]);
    let line = work.ok(&["export", "--format", "typo-corpus"]).stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&line).unwrap()["message"], log);
}

#[test]
fn no_csv_cell_is_a_formula() {
    let work = Workspace::new();
    let mail = typo_mails([3])[0].replace("Author: dev", "Author: +dev");
    work.ingest(&[mail.replace("Fix typo 3", "=SUM(A1) typo").replace("// Keep", "@Keep")]);
    let query = "SELECT log AS '=log', t.author, substr(old_line, 1, 5), -1 AS n
                 FROM typos t JOIN changes c ON c.id = change_id";
    let csv = work.ok(&["sql", "--format", "csv", query]).stdout;
    assert_eq!(csv.lines().nth(1), Some("'=SUM(A1) typo,'+dev,'@Keep,-1"));
    assert!(csv.starts_with("'=log,"));
}

#[test]
#[cfg(unix)]
fn git_is_never_given_an_option_or_a_transport_helper_as_a_source() {
    let work = Workspace::new();
    // With no git to be found, an attempt to run it shows in the message.
    let ingest = |source: &str| {
        let mut command = work.command(&["ingest", "--", source]);
        Run::from(command.env("PATH", work.path("nothing")).output().unwrap())
    };
    ingest(&format!("file://{}", work.path("").display())).said(1, &["cannot run git"]);
    for (source, cause) in [
        ("--upload-pack=true", "No such file"),
        ("ext::true", "ext:: is not supported"),
        ("fd::7", "fd:: is not supported"),
        ("helper://repository", "helper:// is not supported"),
        ("-oBatchMode=yes@localhost:repository", "like an option"),
        ("dev@-oBatchMode=yes:repository", "like an option"),
        ("ssh://-oBatchMode=yes/repository", "like an option"),
    ] {
        ingest(source).said(1, &[cause]);
    }
    work.write("--list.mbox", typo_mails([3]).concat());
    ingest("--list.mbox").said(0, &["1 new message"]);
}

/// Serves `/list.mbox` to the user `dev` with the password `hunter2`. Returns its address.
fn serve(volume: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request = lines.take_while(|line| !line.is_empty()).collect::<String>();
            let login = data_encoding::BASE64.encode(b"dev:hunter2");
            let (status, body) = match request.starts_with("GET /list.mbox") {
                _ if !request.contains(&login) => {
                    ("401 Unauthorized\r\nWWW-Authenticate: Basic", "")
                }
                true => ("200 OK", volume.as_str()),
                false => ("404 Not Found", ""),
            };
            let head = format!("Content-Length: {}\r\nConnection: close", body.len());
            let _ = write!(stream, "HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}");
        }
    });
    address
}

#[test]
fn credentials_in_a_url_are_used_but_neither_stored_nor_printed() {
    let work = Workspace::new();
    let server = serve(typo_mails(1..=3).concat());
    let url = format!("http://dev:hunter2@{server}/list.mbox?token=hunter2");
    for (code, command, said) in [
        (0, format!("mine {url}"), "3 new messages"),
        (1, format!("ingest http://dev:hunter2@{server}/missing"), "404"),
        (1, format!("ingest http://dev:hunter2@{server}/missing.git"), "missing.git"),
        (1, format!("ingest http://hunter2@{server}/list.mbox"), "401"),
        (1, format!("ingest --from http://dev:hunter2@{server}/list"), "cannot read"),
        (1, format!("merge http://dev:hunter2@{server}/a.db"), "does not exist"),
        (2, url.clone(), "unrecognized subcommand"),
        (2, format!("export {url}"), "unexpected argument"),
        (2, format!("ingest --since {url}"), "expected a date"),
        (1, format!("forget {url}/other http://dev:hunter2@{server}/other"), "not a source"),
    ] {
        let mut typomine = work.command(&command.split(' ').collect::<Vec<_>>());
        let run = Run::from(typomine.env("no_proxy", "127.0.0.1").output().unwrap());
        run.said(code, &[said]);
        assert!(!(run.stdout + &run.stderr).contains("hunter2"), "{command}: {}", run.stderr);
        for entry in walkdir::WalkDir::new(work.path("")).into_iter().map(Result::unwrap) {
            let mut bytes = std::fs::read(entry.path()).unwrap_or_default();
            bytes.extend(entry.path().as_os_str().as_encoded_bytes());
            assert_eq!(memchr::memmem::find(&bytes, b"hunter2"), None, "{entry:?}");
        }
    }
}
