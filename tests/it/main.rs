//! Tests that run the real binary.
#![allow(dead_code)]

mod downloads;
mod export;
mod git;
mod identity;
mod maintain;
mod queries;
mod report;
mod repository;
mod reruns;
mod review;
mod shards;
mod sources;
mod sql;
mod stats;
mod support;
