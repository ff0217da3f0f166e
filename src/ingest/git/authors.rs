//! Names the author of a commit.

use super::tips::Tips;
use super::walk::Header;
use gix::bstr::ByteSlice;
use gix::{ObjectId, Repository};

pub struct Authors(gix::mailmap::Snapshot);

impl Authors {
    pub fn new(repository: &Repository, tips: &Tips) -> Self {
        Self(tips.commits().next().and_then(|tip| mailmap(repository, tip)).unwrap_or_default())
    }

    /// Returns the author's name. Where an address stands in its place, only the login is kept.
    pub fn of(&self, header: &Header<'_>) -> Option<String> {
        let author = typomine_text::decode_labelled(header.author, header.encoding);
        let author = author.as_bytes();
        let (name, rest) = author.split_once_str("<").unwrap_or((author, b""));
        let email = rest.split_str(">").next().unwrap_or_default();
        let signature = gix::actor::SignatureRef {
            name: name.trim().as_bstr(),
            email: email.as_bstr(),
            time: "",
        };
        let name = self.0.resolve_cow(signature).name;
        let name: &[u8] = if name.is_empty() { email } else { &name };
        let name = typomine_text::decode(name.split_str("@").next()?);
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }
}

/// Reads `.mailmap` from the commit and not from the work tree, so that every copy of a repository
/// gives the same names.
fn mailmap(repository: &Repository, tip: ObjectId) -> Option<gix::mailmap::Snapshot> {
    let tree = repository.find_commit(tip).ok()?.tree().ok()?;
    let blob = repository.find_blob(tree.find_entry(".mailmap")?.object_id()).ok()?;
    Some(gix::mailmap::Snapshot::from_bytes(typomine_text::decode(&blob.data).as_bytes()))
}
