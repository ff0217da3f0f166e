//! Tests that run the real binary.
#![allow(dead_code)]

mod export;
mod queries;
mod report;
mod repository;
mod sql;
mod stats;
mod support;
