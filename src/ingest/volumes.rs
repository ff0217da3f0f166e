//! Tells a broken volume of an archive from an unrelated file beside it.
//!
//! A folder may hold anything, so a file with no mail is usually passed over. But a failed download
//! leaves an error page or an empty file under a volume's name, and the user must hear of that.

use super::remote;
use rustc_hash::FxHashSet;
use std::ffi::OsStr;
use std::path::Path;

const PACKED: [&str; 4] = [".gz", ".xz", ".zst", ".bz2"];

/// The name without the extension of its compression, if it has one.
pub fn unpacked(name: &str) -> &str {
    PACKED.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}

/// The stem and the extension of a file's name, apart from any compression.
pub fn split_name(name: &str) -> (&str, &str) {
    unpacked(name).rsplit_once('.').unwrap_or((unpacked(name), ""))
}

/// The folder and extension of each source that was recognised.
pub struct Neighbours<'a>(FxHashSet<(Option<&'a Path>, &'a str)>);

impl<'a> Neighbours<'a> {
    pub fn of(sources: &[&'a Path]) -> Self {
        Self(sources.iter().map(|path| (path.parent(), split_name(name_of(path)).1)).collect())
    }

    /// Whether a file that holds no mail is named as if it should.
    pub fn should_hold_mail(&self, file: &Path) -> bool {
        let (stem, extension) = split_name(name_of(file));
        let is_among_mail = self.0.contains(&(file.parent(), extension));
        let is_dated = remote::volume_span(stem).is_some();
        if is_dated && is_among_mail {
            return true;
        }
        let may_be_mail = match extension {
            "html" | "htm" => is_among_mail && stem.parse::<u32>().is_ok(),
            "txt" => is_among_mail || is_dated,
            _ => is_among_mail || extension == "mbox",
        };
        // An empty mailbox is nothing unusual.
        may_be_mail
            && remote::start_of(file, 1024).is_ok_and(|start| {
                remote::is_html(&start) || extension == "mbox" && !start.trim_ascii().is_empty()
            })
    }
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}
