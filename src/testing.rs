//! Helpers for unit tests.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so that a failure is never luck.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(314_519), failure_persistence: None, ..Config::default() }
}
