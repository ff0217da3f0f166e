//! Downloads: pipermail archives and git remotes.
//!
//! Everything lands in the user's cache folder, and the caller reads it from there.

mod address;
mod busy;
mod cache;
mod download;
mod forward;
mod garbled;
mod git;
mod http;
mod links;
mod proxy;
mod queue;
mod retry;
mod secret;
mod settings;
mod site;
#[cfg(test)]
mod tests;
mod trust;
mod volume;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::period::Period;
use address::Address;
pub use address::{fingerprint, is_remote, location};
pub use download::start_of;
pub use links::is_html;
use settings::Settings;
pub use volume::span as volume_span;

/// One part of a remote source. A `location` never holds credentials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fetched {
    /// A volume, page, mbox or patch. An unchanged file keeps its modification time.
    ///
    /// `may_be_cut` is set if nothing but the closing of the connection marked its end.
    File { location: String, path: PathBuf, may_be_cut: bool },
    /// An up-to-date bare clone, with `HEAD` on the remote's default branch.
    Repository { location: String, path: PathBuf },
    /// This part failed. The others go on, and a rerun completes it.
    Failed { location: String, cause: String },
}

/// Downloads `source`, and calls `each` with its parts, oldest first, as they become ready.
///
/// An error means that the source as a whole failed. It gives the cause, and leaves it to the
/// caller to name the source. A source with a [`fingerprint`] gets its own folder in the cache,
/// since another source may have the same location.
pub fn fetch(
    source: &str,
    fingerprint: &str,
    period: Period,
    each: impl FnMut(Fetched) -> ControlFlow<()>,
) -> Result<()> {
    let mut settings = Settings::from_environment()?;
    settings.cache.push(fingerprint);
    fetch_with(&settings, source, period, each)
}

fn fetch_with(
    settings: &Settings,
    source: &str,
    period: Period,
    mut each: impl FnMut(Fetched) -> ControlFlow<()>,
) -> Result<()> {
    ensure!(is_remote(source), "not a URL");
    let only = match Address::parse(source)? {
        Address::Web(url) => return site::fetch(settings, &url, period, each),
        Address::Git(remote) => git::update(settings, &remote)?,
        Address::File(path) => {
            Fetched::File { location: location(source), path, may_be_cut: false }
        }
    };
    let _ = each(only);
    Ok(())
}
