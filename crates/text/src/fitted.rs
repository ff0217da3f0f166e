//! The one way to read a fitted file: an embedded file that the rebuild makes from the corpus.
//!
//! The rebuild runs the miner and the checker to make these same files, and its result must not
//! depend on the ones that it replaces. So each of its steps is a process that starts by calling
//! [`hand_over`] with the step's inputs. Such a process never sees an embedded fitted file.

use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The contents of files by their path from a crate's `data` folder, such as `corpus/words.fst`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The files that stand in for the embedded ones. It becomes `None` when an embedded file is read.
static HANDED: OnceLock<Option<Files>> = OnceLock::new();

/// The bytes of a fitted file, given its path from the `data` folder of the calling crate.
#[macro_export]
macro_rules! fitted_bytes {
    ($name:literal) => {
        $crate::fitted::bytes(
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)),
        )
    };
}

/// The text of a fitted file, given its path from the `data` folder of the calling crate.
#[macro_export]
macro_rules! fitted_text {
    ($name:literal) => {
        $crate::fitted::text(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)),
        )
    };
}

/// Makes this process read these files in place of all embedded fitted ones.
pub fn hand_over(files: Files) -> Result<()> {
    HANDED.set(Some(files)).map_err(|_| anyhow!("fitted files were already read or handed over"))
}

/// What [`fitted_bytes`] gives.
pub fn bytes(name: &str, embedded: &'static [u8]) -> &'static [u8] {
    handed(name).unwrap_or(embedded)
}

/// What [`fitted_text`] gives.
pub fn text(name: &str, embedded: &'static str) -> &'static str {
    handed(name).map_or(embedded, |bytes| str::from_utf8(bytes).unwrap_or_default())
}

/// The file that was handed over, or `None` in a process that reads the embedded files.
///
/// It panics if other files were handed over and this one was not. That is a fault in the list of a
/// step's inputs, which the test of the rebuild finds.
fn handed(name: &str) -> Option<&'static [u8]> {
    let file = HANDED.get_or_init(|| None).as_ref()?.get(name);
    Some(file.unwrap_or_else(|| panic!("{name} is not among this step's inputs")))
}
