//! Finds out what an http(s) URL is (an index, a list of messages, a file or a git remote),
//! and fetches it as that.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use memchr::memmem;
use url::Url;

use super::address::{Login, Remote, location};
use super::download::{Download, Request, cached_path, download, is_page, start_of};
use super::http::{Client, header};
use super::links::{Folder, Link, has_extension, message_number};
use super::queue::{self, Wanted};
use super::retry::{ATTEMPTS, Failure, persist};
use super::settings::Settings;
use super::volume::{Volume, volumes};
use super::{Fetched, git};
use crate::limits::MESSAGE_BYTES;
use crate::period::Period;

const MAIL_EXTENSIONS: [&str; 6] = ["txt", "gz", "mbox", "eml", "patch", "diff"];

enum Content {
    File(Download),
    Files(Folder, Vec<Wanted>),
    Repository,
    /// The server showed nothing of use and asked for a login, which git may have.
    Locked(anyhow::Error),
}

pub fn fetch(
    settings: &Settings,
    url: &Url,
    period: Period,
    mut each: impl FnMut(Fetched) -> ControlFlow<()>,
) -> Result<()> {
    let client = Arc::new(Client::new(settings, Login::of(url)?));
    let clone = || {
        client.close();
        git::update(settings, &Remote::of_url(url)?)
    };
    let only = match examine(&client, url, period)? {
        Content::Files(folder, files) => return queue::run(client, folder, files, each),
        Content::File(Download { path, may_be_cut, .. }) => {
            Fetched::File { location: location(url.as_str()), path, may_be_cut }
        }
        Content::Repository => clone()?,
        Content::Locked(error) => clone().map_err(|git| anyhow!("{error}; {git:#}"))?,
    };
    let _ = each(only);
    Ok(())
}

fn examine(client: &Client, url: &Url, period: Period) -> Result<Content> {
    if url.path().trim_end_matches('/').ends_with(".git") {
        return Ok(Content::Repository);
    }
    // A project on a forge may have a name like a file's, so try git before giving up.
    let git_or = |error: anyhow::Error| match is_git(client, url) {
        Ok(true) => Ok(Content::Repository),
        Err(Failure { status: Some(401), .. }) => Ok(Content::Locked(error)),
        _ => Err(error),
    };
    let request = Request { url, within: None, refuse_html: false, attempts: ATTEMPTS };
    let page = match download(client, request) {
        Err(failure) if failure.status.is_some() && !failure.passing => {
            return git_or(failure.into());
        }
        page => page?,
    };
    if !is_page(&page.path)? {
        let is_mail = has_extension(url, &MAIL_EXTENSIONS) || url.query().is_some();
        let is_git = !is_mail && is_git(client, url).unwrap_or(false);
        return Ok(if is_git { Content::Repository } else { Content::File(page) });
    }
    let html = start_of(&page.path, MESSAGE_BYTES)?;
    if message_number(page.url.path()).is_some()
        || memmem::find(&html, b"<!--beginarticle-->").is_some()
    {
        return Ok(Content::File(page));
    }

    // Stored locations are built from the URL as given, so that they survive a change of redirect.
    let given = Folder::of(url);
    let folder = Folder::of(&page.url);
    let links = folder.links(&html);
    let volumes = volumes(&links);
    let messages = message_files(&given, links);
    if volumes.iter().all(|volume| volume.span.is_none()) {
        if !messages.is_empty() {
            return Ok(Content::Files(folder, messages));
        }
        if volumes.is_empty() {
            return git_or(anyhow!(
                "found no volumes (.txt or .txt.gz) or messages linked under {}, and no git \
                 repository there; expected a pipermail index such as /pipermail/LIST/",
                location(page.url.as_str())
            ));
        }
        // Try git before taking undated `.txt` links for volumes. They may be files such as
        // LICENSE.txt on a git project's page.
        if is_git(client, url).unwrap_or(false) {
            return Ok(Content::Repository);
        }
    }
    Ok(Content::Files(folder, volume_files(client, &given, &volumes, period)?))
}

fn message_files(given: &Folder, mut links: Vec<Link>) -> Vec<Wanted> {
    links.retain(|link| message_number(&link.name).is_some());
    links.sort_by_cached_key(|link| (message_number(&link.name), link.name.clone()));
    links.dedup_by(|a, b| a.name == b.name);
    let file = |Link { name, url }| Wanted {
        location: given.locate(&name),
        preferred: None,
        url,
        is_page: true,
    };
    links.into_iter().map(file).collect()
}

fn volume_files(
    client: &Client,
    given: &Folder,
    volumes: &[Volume],
    period: Period,
) -> Result<Vec<Wanted>> {
    let newest = volumes.iter().rfind(|volume| volume.span.is_some()).map(|volume| &volume.name);
    let file = |volume: &Volume| {
        let url = volume.packed.as_ref().or(volume.plain.as_ref())?.clone();
        let plain = volume.plain.clone().unwrap_or_else(|| unpacked(&url));
        // Prefer the newest volume's .txt, since its .gz may be a day behind. A .txt that is
        // already cached stays preferred, which saves downloading the .gz.
        let prefer_plain =
            plain != url && (newest == Some(&volume.name) || cached_path(client, &plain).exists());
        let location = given.locate(&volume.name);
        Some(Wanted { location, preferred: prefer_plain.then_some(plain), url, is_page: false })
    };
    let files: Vec<Wanted> =
        volumes.iter().filter(|volume| volume.may_hold(period)).filter_map(file).collect();
    if let ([], Some(oldest), Some(newest)) = (&files[..], volumes.first(), newest) {
        bail!(
            "no volume is within --since and --until; the archive runs from {} to {newest}",
            oldest.name
        );
    }
    Ok(files)
}

fn unpacked(packed: &Url) -> Url {
    let mut url = packed.clone();
    url.set_path(packed.path().trim_end_matches(".gz"));
    url
}

/// Whether the URL is a git remote. This asks for the list of refs, which both smart and dumb git
/// servers have.
fn is_git(client: &Client, url: &Url) -> Result<bool, Failure> {
    let mut refs = url.clone();
    refs.set_path(&format!("{}/info/refs", url.path().trim_end_matches('/')));
    refs.set_query(Some("service=git-upload-pack"));
    persist(&client.settings, 3, || {
        let (_, mut response) = client.get(&refs, None, None)?;
        if header(&response, "content-type")
            .is_some_and(|kind| kind.starts_with("application/x-git-"))
        {
            return Ok(true);
        }
        let mut start = Vec::new();
        let read = response.body_mut().as_reader().take(80).read_to_end(&mut start);
        read.map_err(|error| client.explain(error.into()))?;
        let digits = start.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        Ok(matches!(digits, 40 | 64) && start.get(digits) == Some(&b'\t'))
    })
}
