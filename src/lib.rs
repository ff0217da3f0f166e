#![allow(dead_code)]

mod ingest;
mod limits;
mod patch;
mod period;
#[cfg(test)]
mod testing;
mod text;
