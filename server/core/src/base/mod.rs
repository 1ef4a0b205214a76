//! What knows nothing of agents: text, JSON, Markdown blocks and token counts.

mod cancel;
pub mod json;
pub mod markdown;
pub mod text;
pub mod tokens;

pub use cancel::{Cancel, Cancelled};
