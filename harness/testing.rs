//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

/// Settings under which a property test tries the same inputs on every run, unless
/// `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    config
}
