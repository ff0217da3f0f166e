//! Derives a project name and links to commits from a repository's location or origin.

use crate::ingest::remote;
use gix::Repository;
use gix::bstr::ByteSlice;
use std::path::Path;

/// The URL that the repository was cloned from, without credentials. A local path does not count as
/// one.
pub fn remote_origin(repository: &Repository) -> Option<String> {
    let url = repository.config_snapshot().string("remote.origin.url")?.to_str_lossy().into_owned();
    Some(remote::location(&url)).filter(|url| !Path::new(url).is_absolute() && url.contains(':'))
}

/// The last part of the location that is not a generic name: `widget` for `widget/src`.
pub fn project_name(location: &str) -> &str {
    let mut names = location.rsplit(['/', '\\', ':']).map(|name| name.trim_end_matches(".git"));
    let is_generic =
        |name: &str| ["", "repo", "repository", "src", "source", "checkout"].contains(&name);
    names.find(|name| !is_generic(name)).unwrap_or(location)
}

/// The start of a link to a commit, for the forges whose links are known.
pub fn commit_link(remote: &str) -> Option<String> {
    // A colon precedes the port in `ssh://host:22/path`, and the path in `host:path`.
    let (server, path) = match remote.split_once("://") {
        Some((_, address)) => address.split_once('/')?,
        None => remote.split_once(':')?,
    };
    let host = server.rsplit('@').next()?.split(':').next()?.to_ascii_lowercase();
    let host = ["www.", "ssh.", "altssh."]
        .iter()
        .find_map(|alias| host.strip_prefix(alias))
        .unwrap_or(&host);
    let path = path.trim_matches('/').trim_end_matches(".git");
    ["github.com", "gitlab.com", "codeberg.org"]
        .contains(&host)
        .then(|| format!("https://{host}/{path}/commit/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_remote_gives_one_link() {
        for remote in [
            "ssh://git@github.com:22/o/r.git",
            "ssh://ssh.github.com:443/o/r",
            "https://www.GitHub.com:443/o/r.git/",
            "github.com:o/r.git",
            "github.com:/o/r",
        ] {
            assert_eq!(commit_link(remote).unwrap(), "https://github.com/o/r/commit/", "{remote}");
        }
        assert_eq!(commit_link("github.com:22/r").unwrap(), "https://github.com/22/r/commit/");
        assert_eq!(commit_link("https://example.org/github.com/o/r"), None);
    }

    #[test]
    fn the_project_is_the_last_telling_name() {
        for location in ["/a/widget", "/a/widget/src", "git@example.org:widget.git/"] {
            assert_eq!(project_name(location), "widget");
        }
    }
}
