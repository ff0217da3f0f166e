//! Git remotes: local repositories, reached directly or through the server.

use std::path::Path;
use std::process::Command;

use url::Url;

use super::*;

impl Rig {
    fn git(&self, folder: &Path, arguments: &str) -> String {
        let mut git = Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.args(["-c", "user.name=dev1", "-c", "user.email=dev1@example.org"]);
        git.env("GIT_CONFIG_NOSYSTEM", "1").current_dir(folder).args(arguments.split(' '));
        let output = git.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// A repository with one commit, and its URL.
    fn origin(&self) -> (PathBuf, String) {
        self.git(self.folder.path(), "init -b main origin");
        let origin = self.folder.path().join("origin");
        self.git(&origin, "commit --allow-empty -m one");
        (origin.clone(), Url::from_file_path(origin).unwrap().into())
    }

    /// Serves `origin` as `/project` over git's "dumb" HTTP protocol, which is only static files.
    fn publish(&self, server: &Server, origin: &Path) {
        self.git(origin, "update-server-info");
        let root = origin.join(".git");
        for entry in WalkDir::new(&root).into_iter().flatten() {
            let name = entry.path().strip_prefix(&root).unwrap().display().to_string();
            if let Ok(bytes) = fs::read(entry.path()) {
                server.serve(&format!("/project/{}", name.replace('\\', "/")), bytes);
            }
        }
    }

    fn clone_of(&self, source: &str) -> PathBuf {
        match &self.fetch(source, Period::ALWAYS).unwrap()[..] {
            [Fetched::Repository { location: at, path }] if *at == location(source) => path.clone(),
            other => panic!("{other:?}"),
        }
    }

    fn last_title(&self, source: &str) -> String {
        self.git(&self.clone_of(source), "log -1 --format=%s")
    }
}

#[test]
fn a_clone_follows_rewrites_deletions_and_a_new_default_branch() {
    let rig = Rig::new();
    let (origin, url) = rig.origin();
    assert_eq!(rig.last_title(&url), "one");
    rig.git(&origin, "commit --allow-empty --amend -m rewritten");
    assert_eq!(rig.last_title(&url), "rewritten");
    rig.git(&origin, "branch -m trunk");
    let clone = rig.clone_of(&url);
    assert_eq!(rig.git(&clone, "symbolic-ref HEAD"), "refs/heads/trunk");
    assert_eq!(rig.git(&clone, "for-each-ref --format=%(refname)"), "refs/heads/trunk");
    rig.git(&origin, "checkout --detach");
    rig.git(&origin, "commit --allow-empty -m detached");
    assert_eq!(rig.last_title(&url), "detached");
}

#[test]
fn what_a_kill_leaves_behind_does_no_harm() {
    let rig = Rig::new();
    let (origin, url) = rig.origin();
    let part = cache::clone_path(&rig.settings.cache, &url).with_extension("part");
    fs::create_dir_all(part.join("half/objects")).unwrap();
    let clone = rig.clone_of(&url);
    assert!(!part.exists());

    fs::write(clone.join("refs/heads/main.lock"), "").unwrap();
    rig.git(&origin, "commit --allow-empty -m two");
    assert_eq!(rig.last_title(&url), "two");
    fs::remove_file(clone.join("HEAD")).unwrap();
    assert_eq!(rig.last_title(&url), "two");
}

#[test]
fn a_url_without_a_suffix_is_recognised_by_its_refs() {
    let rig = Rig::new();
    let (origin, _) = rig.origin();
    rig.publish(&rig.server, &origin);
    let project_page = Reply::Body(page(&["/project/blob/LICENSE.txt"]).into());
    for front in [status(404), status(403), project_page, Reply::Body("hello".into())] {
        rig.server.script("/project", [front]);
        assert_eq!(rig.last_title(&rig.server.url("/project")), "one");
    }
}

#[test]
fn a_smart_server_is_recognised() {
    let rig = Rig::new();
    let no_refs = "HTTP/1.1 200 OK\r\nContent-Type: application/x-git-upload-pack-advertisement\r\n\
                   Connection: close\r\n\r\n001e# service=git-upload-pack\n00000000";
    rig.server.script("/project/info/refs", [Reply::Cut(no_refs)]);
    let clone = rig.clone_of(&rig.server.url("/project"));
    assert_eq!(rig.git(&clone, "rev-parse --is-bare-repository"), "true");
}

#[test]
fn credentials_are_used_but_neither_stored_nor_shown() {
    let rig = Rig::new();
    let (origin, _) = rig.origin();
    let store = rig.folder.path().join("store").display().to_string();
    let configuration = format!("[credential]\nhelper = store --file {store}\n");
    fs::write(rig.folder.path().join("gitconfig"), configuration).unwrap();
    rig.server.state().login = Some(AUTHORIZATION.into());
    let source = format!("http://{LOGIN}@{}/project", rig.server.host);
    for title in ["two", "three"] {
        rig.git(&origin, &format!("commit --allow-empty -m {title}"));
        rig.publish(&rig.server, &origin);
        assert_eq!(rig.last_title(&source), title);
    }
    rig.assert_no_secret_is_stored();

    let error = rig.error(&format!("http://dev1:s3cret@{}/project.git", rig.server.host));
    assert!(error.contains("Authentication failed") && !error.contains("s3cret"), "{error}");
}

#[test]
fn git_takes_no_credentials_along_a_redirect() {
    let rig = Rig::new();
    let moved = Server::start();
    moved.state().login = Some(AUTHORIZATION.into());
    let refs = moved.url("/project/info/refs?service=git-upload-pack");
    rig.server.redirect("/project.git/info/refs", &refs);
    rig.error(&format!("http://{LOGIN}@{}/project.git", rig.server.host));
    assert_eq!(moved.statuses("/project/info/refs"), [401]);
}

#[cfg(unix)]
#[test]
fn no_hook_or_template_is_used() {
    use std::os::unix::fs::PermissionsExt;

    let rig = Rig::new();
    let (origin, url) = rig.origin();
    let root = rig.folder.path().display();
    let hook = rig.folder.path().join("template/hooks/reference-transaction");
    fs::create_dir_all(hook.parent().unwrap()).unwrap();
    fs::write(&hook, format!("#!/bin/sh\ntouch '{root}/ran'\n")).unwrap();
    fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
    let configuration = format!(
        "[init]\ntemplateDir = {root}/template\n[core]\nhooksPath = {root}/template/hooks\n"
    );
    fs::write(rig.folder.path().join("gitconfig"), configuration).unwrap();
    rig.clone_of(&url);
    rig.git(&origin, "commit --allow-empty -m two");
    assert!(!rig.clone_of(&url).join("hooks").exists());
    assert!(!rig.folder.path().join("ran").exists());
}

#[test]
fn a_remote_that_fails_or_stalls_ends_with_its_cause() {
    let mut rig = Rig::new();
    let source = rig.server.url("/project.git");
    rig.server.script("/project.git/info/refs", [status(503), status(404)]);
    assert!(rig.error(&source).contains("not found"));
    assert_eq!(rig.server.statuses("/project.git/info/refs"), [503, 404]);

    rig.server.script("/project.git/info/refs", [Reply::Stall("")]);
    rig.settings.stall = Duration::from_millis(50);
    assert!(rig.error(&source).contains("timed out"));
    assert!(!cache::clone_path(&rig.settings.cache, &source).exists());
}
