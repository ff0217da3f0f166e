//! A source's location: the one text under which it is stored, however the user spelled it.

use super::remote;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

/// The location of a path, a URL or `-`. The path need not exist any more.
pub fn of_name(name: &OsStr) -> String {
    match url(name) {
        Some(url) => remote::location(url),
        None if name == "-" => "-".to_owned(),
        None => of_path(&resolved(Path::new(name))),
    }
}

/// The location of a canonical path: `/src/tools/.git` gives `/src/tools`, as does `/src/tools`.
pub fn of_path(path: &Path) -> String {
    displayed(path.parent().filter(|_| path.ends_with(".git")).unwrap_or(path))
}

/// The name, if it is a URL. A path that exists is never taken for one.
pub fn url(name: &OsStr) -> Option<&str> {
    name.to_str().filter(|text| remote::is_remote(text) && !Path::new(text).exists())
}

/// `work@1`, `work@2` and so on: the names for repositories that once stood at `work`.
pub fn numbered(location: &str) -> impl Iterator<Item = String> {
    (1u64..).map(move |number| format!("{location}@{number}"))
}

/// Whether it is a path at which nothing stands now.
pub fn has_vanished(location: &str) -> bool {
    // A location with escaped bytes is not the path itself.
    Path::new(location).is_absolute() && !location.contains("\\x") && !Path::new(location).exists()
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

/// The canonical path, as far as it still exists.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
