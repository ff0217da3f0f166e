//! Whatever happens to a source, `ingest` removes nothing that was stored. `--prune` does.

mod branches;
mod mail;
mod names;
mod random;
