//! `salt.utils.atomicfile` writes as a plain `open` would, only all at once (the cause of Salt
//! #55275).
//!
//! These are property tests. `generate` makes each input, a `case`, and `probe` has the release's
//! own Python carry it out. `properties` says what must then be true, and `search` shrinks an input
//! for each way in which it is not. `end_to_end` checks the same rule on a real master.

mod case;
mod end_to_end;
mod generate;
mod probe;
mod properties;
mod search;
