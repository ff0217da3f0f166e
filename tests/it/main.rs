//! Tests that run the real binary.

mod downloads;
mod export;
mod faults;
mod formats;
mod git;
mod identity;
mod layers;
mod limits;
mod mail;
mod maintain;
mod manual;
mod plain_text;
mod queries;
mod replaced;
mod report;
mod repository;
mod reruns;
mod review;
mod shards;
mod sources;
mod sql;
mod stats;
mod support;
mod traps;
mod upstream;
mod variants;
