//! Tests that run the real binary.
#![allow(dead_code)]

mod export;
mod support;
