#![allow(dead_code, unused)]

mod cli;
mod differ;
mod ingest;
mod learn;
mod lexicon;
mod limits;
mod named_enum;
mod patch;
mod period;
mod report;
mod store;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
use named_enum::named_enum;
