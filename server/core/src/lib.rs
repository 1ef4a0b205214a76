//! Parse, check and count LIACL, AgentSpeak and TALC messages and the prompts that hold them.

pub mod markdown;
pub mod model;
pub mod text;
pub mod tokens;
pub mod vocabulary;
