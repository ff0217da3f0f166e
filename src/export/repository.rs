//! Finds the address of the repository in which a change was made.

/// The part of the change's `link` before `/commit/` or `/pull/`, which works for mail too, or else
/// the `origin` from which the source was cloned.
pub fn repository_url<'a>(link: Option<&'a str>, origin: Option<&'a str>) -> Option<&'a str> {
    let pages = ["/-/commit/", "/commit/", "/pull/"];
    pages.iter().find_map(|page| Some(link?.rsplit_once(page)?.0)).or(origin)
}
