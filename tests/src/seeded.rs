//! Property tests that try the same inputs on every run.

use proptest::test_runner::{Config, RngSeed};

pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x11AC1),
        failure_persistence: None,
        ..Config::default()
    }
}
