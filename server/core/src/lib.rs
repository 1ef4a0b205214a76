//! Parse, check and count LIACL, AgentSpeak and TALC messages and the prompts that hold them.

pub mod compare;
pub mod compress;
pub mod filler;
pub mod markdown;
pub mod model;
pub mod text;
pub mod tokens;
pub mod vocabulary;
