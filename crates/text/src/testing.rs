//! Helpers for unit tests.

use proptest::test_runner::{Config, RngSeed};

/// A proptest configuration with a fixed seed, so that every run tries the same cases.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(314_519), failure_persistence: None, ..Config::default() }
}
