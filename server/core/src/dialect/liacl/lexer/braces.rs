//! Pairs the braces of a message, to find the blocks that span several lines.

use memchr::memchr;

use super::frame::Frame;

/// What becomes of the braces that a piece opens.
#[derive(Clone, Copy)]
pub enum Closer {
    NotNeeded,
    /// The index of a later piece.
    At(u32),
    Never,
}

/// By piece. Empty if the message has no brace.
pub fn closers(frame: &Frame) -> Vec<Closer> {
    let ends = frame.pieces.first().zip(frame.pieces.last());
    let whole = ends.map(|(first, last)| frame.slice(first.written.to(last.written)));
    let first_brace = whole.and_then(|text| memchr(b'{', text.as_bytes()));
    if first_brace.is_none() {
        return Vec::new();
    }
    let texts = frame.pieces.iter().map(|piece| frame.slice(piece.written));
    let mut closers = vec![Closer::NotNeeded; frame.pieces.len()];
    let mut open: Vec<u32> = Vec::new();
    for (index, text) in (0..).zip(texts) {
        let has_paired_quotes = text.matches('"').count() % 2 == 0;
        let mut is_quoted = false;
        for byte in text.bytes() {
            match byte {
                b'"' => is_quoted ^= has_paired_quotes,
                b'{' if !is_quoted => open.push(index),
                b'}' if !is_quoted => {
                    if let Some(opener) = open.pop().filter(|&opener| opener != index) {
                        closers[opener as usize] = Closer::At(index);
                    }
                }
                _ => {}
            }
        }
    }
    for opener in open {
        closers[opener as usize] = Closer::Never;
    }
    closers
}
