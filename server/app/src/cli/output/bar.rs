//! A bar that shows a share of tokens.

use crate::cli::terminal::CYAN;

pub const BAR_WIDTH: usize = 20;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Coloured, and padded to a fixed width, which `full` tokens fill.
pub fn bar(tokens: usize, full: usize) -> String {
    let max_eighths = BAR_WIDTH * 8;
    let eighths = tokens.saturating_mul(max_eighths).div_ceil(full.max(1));
    let eighths = eighths.min(max_eighths);
    let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
    format!("{CYAN}{bar:BAR_WIDTH$}{CYAN:#}")
}
