//! Talking to an editor: frames, URIs, positions, and what each side can do.

pub mod capabilities;
pub mod folders;
mod frames;
mod lenient_input;
pub mod lifetime;
pub mod text_map;
pub mod transport;
pub mod uri;
