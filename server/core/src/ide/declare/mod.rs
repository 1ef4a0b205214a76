//! Declares an unknown code in the team's protocol file, in the style that the file already uses.

mod declaration;
mod style;

pub use declaration::{Declaration, declare};
