//! Parse, check and count LIACL, AgentSpeak and TALC messages and the prompts that hold them.

pub mod card;
pub mod check;
pub mod compare;
pub mod compress;
pub mod config;
pub mod cost;
pub mod definitions;
pub mod dialect;
pub mod document;
pub mod filler;
pub mod ide;
pub mod markdown;
pub mod model;
pub mod project;
pub mod rules;
pub mod text;
pub mod tokens;
pub mod vocabulary;
