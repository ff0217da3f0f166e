//! What a repository's location says about its commits.

/// The last part of the location that says something: `widget` for `widget/src`.
pub fn project_name(location: &str) -> &str {
    let mut names = location.rsplit(['/', '\\', ':']).map(|name| name.trim_end_matches(".git"));
    let is_generic =
        |name: &str| ["", "repo", "repository", "src", "source", "checkout"].contains(&name);
    names.find(|name| !is_generic(name)).unwrap_or(location)
}

/// For the forges whose links are known.
pub fn commit_link(remote: &str) -> Option<String> {
    let address = remote.split_once("://").map_or(remote, |(_, address)| address);
    let (host, path) = address.split_once([':', '/'])?;
    let path = path.trim_end_matches('/').trim_end_matches(".git");
    ["github.com", "gitlab.com", "codeberg.org"]
        .contains(&host)
        .then(|| format!("https://{host}/{path}/commit/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_project_is_the_last_telling_name() {
        for location in ["/a/widget", "/a/widget/src", "git@example.org:widget.git/"] {
            assert_eq!(project_name(location), "widget");
        }
    }
}
