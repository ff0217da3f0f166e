//! The formats of the checkers that can look for several words in a row.

mod harper;
mod lintian;
mod pattern;
mod vale;
mod zip;

pub use harper::Harper;
pub use lintian::Lintian;
pub use vale::Vale;
