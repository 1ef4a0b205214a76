//! What knows nothing of agents: text, JSON, Markdown blocks and token counts.

mod cancel;
pub mod json;
mod lock;
pub mod markdown;
pub mod text;
pub mod tokens;

pub use cancel::{Cancel, Cancelled};
pub use lock::locked;
