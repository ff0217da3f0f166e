//! Downloads the files of an archive two at a time, and hands them over in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::{Context, Result, bail};
use url::Url;

use super::download::{Download, Request, cached_path, download};
use super::http::{CONNECTIONS, Client};
use super::links::Folder;
use super::retry::{ATTEMPTS, Failure};
use super::{Fetched, busy};
use typomine_text::counted;

/// After this many files in a row have run out of retries, the next get one attempt each.
const DOUBTFUL_AFTER: usize = 4;
/// After this many files in a row have failed, the server is taken to be down.
const DOWN_AFTER: usize = 8;

/// A file that an index links.
pub struct Wanted {
    pub location: String,
    /// A URL to try before `url`. It is no error if the server lacks it.
    pub preferred: Option<Url>,
    pub url: Url,
    pub is_page: bool,
}

struct Queue {
    client: Arc<Client>,
    folder: Folder,
    files: Vec<Wanted>,
    taken: AtomicUsize,
    failures_in_a_row: AtomicUsize,
}

pub fn run(
    client: Arc<Client>,
    folder: Folder,
    files: Vec<Wanted>,
    mut each: impl FnMut(Fetched) -> ControlFlow<()>,
) -> Result<()> {
    let queue =
        Arc::new(Queue { client, folder, files, taken: 0.into(), failures_in_a_row: 0.into() });
    let (sender, finished) = mpsc::channel();
    // The threads are not joined, so that stopping never waits for a connection or a retry.
    for sender in [(); CONNECTIONS].map(|()| sender.clone()) {
        let queue = Arc::clone(&queue);
        let work =
            move || std::iter::from_fn(|| queue.next()).try_for_each(|done| sender.send(done));
        thread::Builder::new().spawn(work).context("cannot start a download")?;
    }
    drop(sender);

    let mut early = HashMap::new();
    let mut due = 0;
    for (index, fetched) in finished {
        early.insert(index, fetched);
        while let Some(fetched) = early.remove(&due) {
            due += 1;
            if each(fetched).is_break() {
                queue.client.close();
                return Ok(());
            }
        }
    }
    if let Some(untried) = queue.files.get(due) {
        let left = counted((queue.files.len() - due) as u64, "file", "files");
        let cause = busy::check(&untried.url).err().map(|busy| busy.cause);
        let cause = cause.as_deref().unwrap_or("the server keeps failing");
        bail!(
            "{cause}, so {left} could not be downloaded, starting with {}; run again later",
            untried.location
        );
    }
    Ok(())
}

impl Queue {
    fn next(&self) -> Option<(usize, Fetched)> {
        let failures = self.failures_in_a_row.load(Relaxed);
        // The files of an archive are all on one server, so checking the first URL is enough.
        if failures >= DOWN_AFTER || busy::check(&self.files.first()?.url).is_err() {
            return None;
        }
        let index = self.taken.fetch_add(1, Relaxed);
        let file = self.files.get(index)?;
        let result = self.download(file, if failures < DOUBTFUL_AFTER { ATTEMPTS } else { 1 });
        if result.as_ref().is_err_and(|failure| failure.passing) {
            self.failures_in_a_row.fetch_add(1, Relaxed);
        } else {
            self.failures_in_a_row.store(0, Relaxed);
        }
        let location = file.location.clone();
        let fetched = match result {
            Ok(Download { path, may_be_cut, .. }) => Fetched::File { location, path, may_be_cut },
            Err(failure) => Fetched::Failed { location, cause: failure.cause },
        };
        Some((index, fetched))
    }

    fn download(&self, file: &Wanted, attempts: u32) -> Result<Download, Failure> {
        let get = |url: &Url, attempts: u32| {
            let request =
                Request { url, within: Some(&self.folder), refuse_html: !file.is_page, attempts };
            download(&self.client, request).map_err(|failure| {
                let name = self.folder.name_of(url).unwrap_or_default();
                if file.location.ends_with(name) {
                    return failure;
                }
                Failure { cause: format!("{name}: {failure}"), ..failure }
            })
        };
        let Some(preferred) = &file.preferred else { return get(&file.url, attempts) };
        let known = cached_path(&self.client, preferred).exists();
        match get(preferred, if known { attempts } else { 1 }) {
            // Do not fall back after a temporary failure if the preferred file is cached, since the
            // other may be older, or if the server asked for a pause.
            Err(failure) if failure.passing && (known || busy::check(preferred).is_err()) => {
                Err(failure)
            }
            Err(_) => get(&file.url, attempts),
            done => done,
        }
    }
}
