//! The tests of the rebuild and of the manifest that it leaves.

mod manifest;
mod rebuild;
mod tiny_corpus;
