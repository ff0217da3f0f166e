//! Size limits. An item that exceeds one is skipped and reported. `docs/limits.md` lists them.

/// The largest mail, as its archive stores it.
pub const MESSAGE_BYTES: usize = 64 << 20;

/// The longest changed line of a patch. Longer lines come from minified or generated files.
pub const LINE_BYTES: usize = 64 << 10;

/// How deep MIME parts and attached messages may be nested.
pub const MIME_DEPTH: usize = 32;

/// The most MIME parts that one mail may have, at all depths together. Even an empty part takes a
/// few hundred bytes of memory.
pub const MIME_PARTS: usize = 100_000;

/// The largest version of a file, or other git object, that is read.
pub const BLOB_BYTES: u64 = 16 << 20;

/// The most words on either side of one run of removed and added lines.
pub const BLOCK_WORDS: usize = 200_000;
