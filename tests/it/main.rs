//! Tests that run the real binary.
#![allow(dead_code)]

mod export;
mod queries;
mod report;
mod sql;
mod stats;
mod support;
