//! Whole downloads, from servers on loopback and local repositories.

mod addresses;
mod archives;
mod faults;
mod remotes;
mod server;

use std::fs;
use std::io::Write;
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::*;
use server::{Reply, Server, status};

/// The login `dev1:s3cret/1`, as a URL holds it and, below, as a header does.
const LOGIN: &str = "dev1:s3cret%2F1";
const AUTHORIZATION: &str = "Basic ZGV2MTpzM2NyZXQvMQ==";

struct Rig {
    server: Server,
    settings: Settings,
    folder: TempDir,
}

impl Rig {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let settings = Settings {
            cache: folder.path().join("cache"),
            stall: Duration::from_secs(30),
            back_off: Duration::from_millis(1),
            patience: Duration::from_secs(60),
            proxies: proxy::Proxies::default(),
            certificates_for_git: None,
            git_variables: vec![
                ("no_proxy", "*".into()),
                ("NO_PROXY", "*".into()),
                ("GIT_ASKPASS", String::new()),
                ("GIT_CONFIG_NOSYSTEM", "1".into()),
                ("GIT_CONFIG_GLOBAL", folder.path().join("gitconfig").display().to_string()),
            ],
        };
        Self { server: Server::start(), settings, folder }
    }

    /// Serves `/list/`, linking these names.
    fn index(&self, names: &[&str]) {
        self.server.serve("/list/", page(names));
    }

    fn fetch(&self, source: &str, period: Period) -> Result<Vec<Fetched>> {
        let mut all = Vec::new();
        fetch_with(&self.settings, source, period, |fetched| {
            all.push(fetched);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// Each result as `name = content` or `name ! cause`.
    fn describe(&self, fetched: Vec<Fetched>) -> Vec<String> {
        let line = |fetched| match fetched {
            Fetched::File { location, path, .. } => {
                let content = download::start_of(&path, 1000).unwrap();
                format!("{location} = {}", String::from_utf8_lossy(&content))
            }
            Fetched::Failed { location, cause } => format!("{location} ! {cause}"),
            Fetched::Repository { location, .. } => format!("{location} is a repository"),
        };
        fetched.into_iter().map(|part| line(part).replace(&self.server.url("/list/"), "")).collect()
    }

    fn read(&self, path: &str) -> Vec<String> {
        self.describe(self.fetch(&self.server.url(path), Period::ALWAYS).unwrap())
    }

    fn error(&self, source: &str) -> String {
        format!("{:#}", self.fetch(source, Period::ALWAYS).unwrap_err())
    }

    fn assert_no_secret_is_stored(&self) {
        for entry in WalkDir::new(self.folder.path()).into_iter().flatten() {
            let bytes = fs::read(entry.path()).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&bytes).contains("s3cret"), "{:?}", entry.path());
        }
    }
}

fn page(links: &[&str]) -> String {
    let links: Vec<String> = links.iter().map(|to| format!("<A href=\"{to}\">link</a>")).collect();
    format!("<!DOCTYPE HTML><HTML>{}</HTML>", links.concat())
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}
