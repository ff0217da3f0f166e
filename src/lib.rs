#![allow(dead_code, unused)]

mod cli;
mod ingest;
mod limits;
mod patch;
mod period;
mod report;
mod store;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
