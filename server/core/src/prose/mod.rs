//! Ordinary words: the filler in them, a shorter text without it, and what a rewrite has lost.

pub mod compare;
pub mod compress;
pub mod filler;
