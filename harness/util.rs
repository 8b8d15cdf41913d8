//! Small helpers for text and threads that every layer needs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::error::Result;

/// A panic in one scenario must not take the others' shared state with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Applies `work` to every item, each on its own thread, and keeps their order.
pub fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items
            .into_iter()
            .map(|item| scope.spawn(|| work(item)))
            .collect();
        threads
            .into_iter()
            .map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    })
}

/// Looks until there is something to see or the time is up, and at least once.
pub fn poll<T>(within: Duration, mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let deadline = Instant::now() + within;
    loop {
        let started = Instant::now();
        let seen = look()?;
        if seen.is_some() || Instant::now() >= deadline {
            return Ok(seen);
        }
        // A look that costs something must leave the CPU to what it waits for.
        std::thread::sleep(
            (started.elapsed() * 4).clamp(Duration::from_millis(20), Duration::from_millis(250)),
        );
    }
}

/// Text from Salt or from a file must not be able to steer a terminal, reorder a line or break XML.
pub fn printable(text: &str) -> String {
    let steers = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    text.replace(steers, "\u{fffd}")
}

/// Quotes text as one shell word.
pub fn quote(word: &str) -> String {
    shlex::Quoter::new()
        .allow_nul(true)
        .quote(word)
        .map_or_else(|_| String::new(), Into::into)
}

/// A short, stable name for some content.
pub fn fingerprint<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    hex(&hash.finalize()[..8])
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn random_name() -> String {
    format!("{:08x}", fastrand::u32(..))
}

pub fn last_lines(text: &str, count: usize) -> String {
    let mut lines: Vec<_> = text.trim_end().lines().rev().take(count).collect();
    lines.reverse();
    lines.join("\n")
}

/// Shortens text to about `limit` bytes by leaving out its middle.
pub fn abridge(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let (head, tail) = (
        text.floor_char_boundary(limit / 2),
        text.ceil_char_boundary(text.len() - limit / 2),
    );
    format!(
        "{}\n[... {} bytes left out ...]\n{}",
        &text[..head],
        tail - head,
        &text[tail..]
    )
}

pub fn indent(text: &str, by: usize) -> String {
    let (margin, mut indented) = (" ".repeat(by), String::new());
    text.lines()
        .for_each(|line| indented.extend([&margin, line, "\n"]));
    indented.pop();
    indented
}

/// Ends a complaint about `wrong` with the likely intended word, or else with all the choices.
pub fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<_> = choices.into_iter().collect();
    let likeness = |choice: &str| strsim::jaro_winkler(&wrong.to_lowercase(), choice);
    match choices
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(best) if likeness(best) > 0.8 => format!("did you mean `{best}`?"),
        Some(_) if choices.len() <= 24 => format!("the choices are {}", choices.join(", ")),
        Some(_) => "nothing has a similar name".to_owned(),
        None => "there is none to choose from".to_owned(),
    }
}

/// Settings under which a property test tries the same inputs on every run, unless `PROPTEST_RNG_SEED` asks for others.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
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
