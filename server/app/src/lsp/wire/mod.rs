//! Talking to an editor: frames, URIs, positions, and what each side can do.

pub mod capabilities;
mod frames;
pub mod lifetime;
pub mod text_map;
mod tolerance;
pub mod transport;
pub mod uri;
