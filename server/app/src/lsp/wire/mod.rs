//! Talking to an editor: frames, URIs, positions, and what each side can do.

pub mod capabilities;
pub mod lifetime;
pub mod text_map;
pub mod tolerance;
pub mod transport;
pub mod uri;
