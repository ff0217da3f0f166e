//! Sizes past which one item is skipped and named. `docs/limits.md` lists them for users.

/// One mail, as stored in its archive.
pub const MESSAGE_BYTES: usize = 64 << 20;

/// One changed line of a patch. Longer ones are minified or generated.
pub const LINE_BYTES: usize = 64 << 10;

/// MIME parts and attached messages inside one another.
pub const MIME_DEPTH: usize = 32;

/// MIME parts of one mail, at all depths. Even an empty one costs some hundred bytes.
pub const MIME_PARTS: usize = 100_000;

/// One version of one file, or any other git object.
pub const BLOB_BYTES: u64 = 16 << 20;

/// Words on either side of one run of removed and added lines.
pub const BLOCK_WORDS: usize = 200_000;

/// One file of a tree whose words are counted. Larger ones are data, and are passed over.
pub const TREE_FILE_BYTES: u64 = 2 << 20;
