//! Hovers: what a code, link, value, import or message means.

mod content;
mod explain;

pub use content::Hover;
pub use explain::hover;
