//! `salt.utils.atomicfile` writes as a plain `open` would, only all at once (the cause of Salt #55275).

mod case;
mod end_to_end;
mod generate;
mod probe;
mod properties;
mod search;
