//! What a database holds after mail of several kinds, or one mail in several forms.

use crate::repository::Repository;
use crate::support::{Workspace, fix, mail};

fn message(id: &str, wrong: &str, right: &str) -> String {
    let record =
        mail(id, "2020-02-03", "[PATCH] Fix a typo", &fix(&format!("{id}.c"), wrong, right));
    record.split_once('\n').unwrap().1.to_owned()
}

/// Writes public-inbox repositories of either version.
struct Inbox {
    repository: Repository,
    version: u8,
}

impl Inbox {
    fn path(digit: &str) -> String {
        format!("{}/{}", digit.repeat(2), digit.repeat(38))
    }

    fn remove(&self, path: &str) {
        self.repository.git(&["rm", "--quiet", "--ignore-unmatch", path]);
    }

    fn add(&self, digit: &str, text: &str) {
        self.remove("d");
        let path = if self.version == 1 { Self::path(digit) } else { "m".to_owned() };
        self.repository.write(&path, text).commit("Mail");
    }

    fn delete(&self, digit: &str, text: &str) {
        if self.version == 1 {
            self.remove(&Self::path(digit));
        } else {
            self.remove("m");
            self.repository.write("d", text);
        }
        self.repository.commit("Spam");
    }
}

#[test]
fn mail_that_a_public_inbox_has_deleted_is_not_mined() {
    let first = message("1", "recieve", "receive");
    let second = message("2", "lenght", "length");
    for version in [1, 2] {
        let workspace = Workspace::new();
        let inbox = Inbox { repository: Repository::new(&workspace, "inbox"), version };
        let expect = |entries: &[&str]| {
            workspace.ok(&["ingest", "inbox"]);
            assert_eq!(workspace.dictionary(), entries, "version {version}");
            assert_eq!(workspace.count("messages"), entries.len() as u64);
        };
        inbox.add("1", &first);
        inbox.add("2", &second);
        expect(&["lenght->length*1", "recieve->receive*1"]);
        inbox.delete("1", &first);
        workspace.run(&["ingest", "inbox"]).said(0, &["no longer holds 1 message", "2 entries"]);
        workspace.ok(&["ingest", "inbox", "--prune"]);
        expect(&["lenght->length*1"]);
        workspace.ok(&["forget", "inbox"]);
        expect(&["lenght->length*1"]);
        inbox.add("1", &first);
        expect(&["lenght->length*1", "recieve->receive*1"]);
    }
}

#[test]
fn the_mailmap_applies_whatever_a_commit_is_encoded_in() {
    for (label, encoding, name) in
        [("ISO-8859-1", encoding_rs::WINDOWS_1252, "Dév"), ("eucJP", encoding_rs::EUC_JP, "開発")]
    {
        let workspace = Workspace::new();
        let repository = Repository::new(&workspace, "tools");
        repository.write(".mailmap", format!("Øne <1@example.org> {name} <dev@example.org>\n"));
        let parent = repository.commit("Start");
        let tree = repository.git(&["write-tree"]);
        let person = format!("{name} <dev@example.org> 1600000000 +0000");
        let commit = format!(
            "tree {tree}\nparent {parent}\nauthor {person}\ncommitter {person}\nencoding {label}\n\n{name}\n"
        );
        let file = workspace.write("commit", encoding.encode(&commit).0);
        let sha = repository.git(&["hash-object", "-w", "-t", "commit", file.to_str().unwrap()]);
        workspace.ok(&["ingest", "tools", "--rev", &sha]);
        let query = format!("SELECT author, log FROM changes WHERE sha = '{sha}'");
        assert_eq!(workspace.rows(&query), [format!("Øne|{name}")]);
    }
}

#[test]
fn the_next_ingest_corrects_what_the_first_readers_stored() {
    /// What the first release wrote for a source that it had read with no options.
    const FIRST_PASS: i64 = -2_826_530_287_403_762_093;
    let body = format!(
        "Update of /cvsroot/tools/lib\n\nLog Message:\nTypo\n\n{}",
        fix("a.c", "lenght", "length")
    );
    let workspace = Workspace::new();
    workspace.write("volume", mail("1", "2020-02-03", "lib a.c", &body));
    workspace.ok(&["ingest", "volume"]);
    let database = rusqlite::Connection::open(workspace.path("typomine.db")).unwrap();
    let age = format!(
        "UPDATE _item SET pass = {FIRST_PASS}; UPDATE _edit SET path = 'a.c';
         UPDATE _source SET progress = json_set(progress, '$.pass', {FIRST_PASS});"
    );
    database.execute_batch(&age).unwrap();
    drop(database);
    assert_eq!(workspace.rows("SELECT path FROM edits"), ["a.c"]);

    workspace.ok(&["ingest", "volume"]);
    assert_eq!(workspace.rows("SELECT path FROM edits"), ["lib/a.c"]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1"]);
}

#[test]
fn the_parts_of_a_large_commit_are_one_change_though_the_subject_shortens_the_title() {
    use crate::support::{commit_mail, fix, mail};
    let log = "Fix typos. They were in two files";
    let first = commit_mail("kiln", 7, "2020-02-03", log, &fix("a.c", "recieve", "receive"));
    let path = "kiln/trunk/b.c";
    let body = format!("Modified: {path}\n{}\n{}", "=".repeat(78), fix(path, "lenght", "length"));
    let work = Workspace::new();
    work.ingest(&[first, mail("part2", "2020-02-03", "[kiln] r7 - Fix typos.", &body)]);
    assert_eq!(
        work.rows("SELECT project, revision, landed, log FROM changes"),
        [format!("kiln|7|1|{log}")]
    );
    assert_eq!(work.dictionary(), ["lenght->length*1", "recieve->receive*1"]);
}
