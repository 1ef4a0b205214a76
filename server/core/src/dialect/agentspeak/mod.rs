//! AgentSpeak: a line starts a message by its `head`, and the loose text after that is read as `token`s.

mod codes;
mod english;
mod events;
mod grammar;
mod head;
mod lists;
mod lower;
mod record;
mod scan;
mod slot;
mod standalone;
mod token;
mod tree;

pub use grammar::AgentSpeak;
