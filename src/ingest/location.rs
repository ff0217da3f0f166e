//! A source's location: the one text under which it is stored, however the user spelled it.

use super::remote;
use crate::model::SourceKey;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// What stands between the parts of a location.
pub const SEPARATORS: [char; 2] = ['/', MAIN_SEPARATOR];

/// The location of a path, a URL or `-`. The path need not exist any more.
pub fn of_name(name: &OsStr) -> String {
    match url(name) {
        Some(url) => remote::location(url),
        None if name == "-" => "-".to_owned(),
        None => of_path(&resolved(Path::new(name))),
    }
}

/// The name as the user typed it, but without the secrets of a URL.
pub fn shown(name: &OsStr) -> String {
    url(name).map_or_else(|| displayed(Path::new(name)), remote::location)
}

/// The location of a canonical path: `/src/tools/.git` gives `/src/tools`, as does `/src/tools`.
pub fn of_path(path: &Path) -> String {
    displayed(path.parent().filter(|_| path.ends_with(".git")).unwrap_or(path))
}

/// Returns the name if it is a URL. A path that exists is never taken for one.
pub fn url(name: &OsStr) -> Option<&str> {
    name.to_str().filter(|text| !Path::new(text).exists() && remote::is_remote(text))
}

/// The identity of what a path, a URL or `-` names.
pub fn key_of_name(name: &OsStr) -> SourceKey {
    let fingerprint = url(name).map(remote::fingerprint).unwrap_or_default();
    SourceKey { location: of_name(name), fingerprint }
}

/// The locations for sources that once stood at `/src/work`: `former-1:/src/work`,
/// `former-2:/src/work` and so on. No path or URL has such a location, since paths are absolute.
pub fn former_names(location: &str) -> impl Iterator<Item = String> {
    (1u64..).map(move |number| format!("former-{number}:{}", original(location)))
}

/// Where a source stood before it got one of the [`former_names`]. Other locations stay as they are.
pub fn original(location: &str) -> &str {
    let parts = location.strip_prefix("former-").and_then(|rest| rest.split_once(':'));
    parts.filter(|(number, _)| number.parse::<u64>().is_ok()).map_or(location, |(_, place)| place)
}

/// Whether the source was at a path and is no longer there: the path is gone, or was taken over.
pub fn has_vanished(location: &str) -> bool {
    let path = original(location);
    // A location with `\x` escapes is not the real path, so its existence cannot be tested.
    // On Windows, `\x` starts the name of a folder.
    let has_escapes = cfg!(unix) && path.contains("\\x");
    let is_gone = || path != location || !has_escapes && !Path::new(path).exists();
    Path::new(path).is_absolute() && is_gone()
}

/// The path as text, with `\xff` for each byte that is not UTF-8, so that no two are confused.
pub fn displayed(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Makes a path canonical, even if its last parts no longer exist. On Windows, `dunce` gives the
/// usual `C:\tools` where the standard library gives `\\?\C:\tools`, which git does not take.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}
