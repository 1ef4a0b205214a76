//! AgentSpeak: a status or another head starts a message, and loose details follow it.

mod codes;
mod english;
mod events;
mod grammar;
mod language;
mod lexer;
mod lists;
mod lower;
mod record;
mod scan;
mod slot;
mod standalone;
mod tree;

pub use language::AgentSpeak;
