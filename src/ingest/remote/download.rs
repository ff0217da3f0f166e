//! Brings one URL into the cache, unless it is there already.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use flate2::read::MultiGzDecoder;
use url::Url;

use super::address::location;
use super::cache::{self, Slot, Version};
use super::http::{CUT_SHORT, Client, Response, header};
use super::links::{self, Folder};
use super::retry::{Failure, persist};

/// The largest download. It stops an endless response before that fills the disk.
const DOWNLOAD_BYTES: u64 = 16 << 30;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub url: &'a Url,
    /// The folder that redirects must stay in, or `None` if they may lead anywhere.
    pub within: Option<&'a Folder>,
    /// Whether to refuse a web page. Where mail is expected, a page is a login form or an error
    /// sent with status 200.
    pub refuse_html: bool,
    pub attempts: u32,
}

pub struct Download {
    pub path: PathBuf,
    /// The URL that gave the file, after redirects.
    pub url: Url,
    /// Whether only the closing of the connection marked the end of the file.
    pub may_be_cut: bool,
}

pub fn cached_path(client: &Client, url: &Url) -> PathBuf {
    cache::file_path(&client.settings.cache, &location(url.as_str()))
}

pub fn download(client: &Client, request: Request<'_>) -> Result<Download, Failure> {
    persist(&client.settings, request.attempts, || attempt(client, request))
}

/// Reads up to `limit` bytes from the start of a file, unpacking gzip as far as it can.
pub fn start_of(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        if is_gzip(path)? {
            // Ignore damage here, since the mail reader will report it.
            let _ = MultiGzDecoder::new(file).take(limit as u64).read_to_end(&mut bytes);
        } else {
            file.take(limit as u64).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn is_page(path: &Path) -> anyhow::Result<bool> {
    Ok(links::is_html(&start_of(path, 1024)?))
}

fn attempt(client: &Client, request: Request<'_>) -> Result<Download, Failure> {
    let slot = Slot::lock(cached_path(client, request.url))?;
    let (url, mut response) = client.get(request.url, request.within, slot.version().as_ref())?;
    if response.status() != 304 {
        let chunked = header(&response, "transfer-encoding")
            .is_some_and(|codings| codings.to_ascii_lowercase().ends_with("chunked"));
        let framed = chunked || response.body().content_length().is_some();
        let length = save(client, &mut response, &slot.part())?;
        if request.refuse_html && is_page(&slot.part())? {
            return Err(Failure::lasting("the server sent a web page instead of mail"));
        }
        if !framed && length < GZIP_MAGIC.len() as u64 {
            return Err(Failure::passing(CUT_SHORT));
        }
        // A body that may be truncated gets no version, so the next run downloads it again. Valid
        // gzip gets one, but still counts as `may_be_cut`: it may have stopped between two members.
        let looks_whole = framed || is_sound_gzip(&slot.part())?;
        let version = Version {
            location: location(url.as_str()),
            etag: header(&response, "etag").map(str::to_owned),
            modified: header(&response, "last-modified").map(str::to_owned),
            length,
            framed,
        };
        slot.commit(looks_whole.then_some(&version))?;
    }
    let may_be_cut = slot.version().is_none_or(|version| !version.framed);
    Ok(Download { path: slot.path.clone(), url, may_be_cut })
}

fn save(client: &Client, response: &mut Response, path: &Path) -> Result<u64, Failure> {
    let mut file = File::create(path).with_context(|| cache::unwritable(path))?;
    let mut body = response.body_mut().as_reader();
    let mut buffer = vec![0; 1 << 16];
    let mut length = 0;
    while length <= DOWNLOAD_BYTES {
        let count = body.read(&mut buffer).map_err(|error| client.explain(error.into()))?;
        if client.is_closed() {
            return Err(Failure::lasting("stopped"));
        }
        if count == 0 {
            return Ok(length);
        }
        file.write_all(&buffer[..count]).with_context(|| cache::unwritable(path))?;
        length += count as u64;
    }
    Err(Failure::lasting(format_args!("larger than {} GiB", DOWNLOAD_BYTES >> 30)))
}

fn is_gzip(path: &Path) -> io::Result<bool> {
    let mut magic = Vec::new();
    File::open(path)?.take(2).read_to_end(&mut magic)?;
    Ok(magic == GZIP_MAGIC)
}

/// Whether the file is gzip that checks out to its end. Gzip that stops early is a failure.
fn is_sound_gzip(path: &Path) -> Result<bool, Failure> {
    let check = || -> io::Result<bool> {
        let mut text = MultiGzDecoder::new(File::open(path)?).take(DOWNLOAD_BYTES);
        Ok(is_gzip(path)? && io::copy(&mut text, &mut io::sink())? < DOWNLOAD_BYTES)
    };
    match check() {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(Failure::passing(CUT_SHORT))
        }
        checked => Ok(checked.unwrap_or(false)),
    }
}
