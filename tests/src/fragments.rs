//! Random files that are nearly right, which is where parsers and fixes go wrong.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// The name and text of each valid fixture.
pub const VALID: [(&str, &str); 6] = [
    ("a.liacl", include_str!("../fixtures/valid/standard.liacl")),
    ("a.liacl", include_str!("../fixtures/valid/loose.liacl")),
    ("a.liacl", include_str!("../fixtures/valid/template.liacl")),
    (
        "a.agentspeak",
        include_str!("../fixtures/valid/run.agentspeak"),
    ),
    (
        "a.agentspeak",
        include_str!("../fixtures/valid/template.agentspeak"),
    ),
    ("a.talc", include_str!("../fixtures/valid/log.talc")),
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\r\n", "\r", " ", "  ", "\t", "\u{a0}", "🚀", "名前", "é", ":", "+", ",", "|", " / ", "/", "\\", "\"", "`", "#", " # ",
    "{", "}", "[", "]", "(", ")", "...", "{{ x }}", "\n{% if a %}\n", "\n---\n", "\n@END\n", "@end", "\n@MSG stat p3 ", "\nstate:done",
    "\nOP: fix", "to:pri", "mem:", "\n- ", "\n> ", "\n```\n", "\n# Files\nXY = x.ts\n", "\nDelta", "RT", "T1", "P9", ". omega", " +lock",
    " <<T1", "L9-2", "\nT1|", "Thanks! ", " in order to ",
    "**", "_", "：", ".", "—", "\n—\n", "---", "\u{feff}", "\nReport: ", "<m>", "</m>", "%s",
];

pub fn fragment() -> impl Strategy<Value = &'static str> {
    select(FRAGMENTS)
}

/// Where in a text, how many bytes go, and what comes in their place.
type Slip = (Index, usize, &'static str);

/// A fixture with a few slips, as a message file or inside Markdown.
pub fn file() -> impl Strategy<Value = (&'static str, String)> {
    let slips = prop::collection::vec((any::<Index>(), 0..6_usize, fragment()), 0..8);
    (select(&VALID[..]), slips, 0..6).prop_map(|((name, text), slips, place)| {
        let text = with_slips(text, slips);
        match place {
            0 => ("CLAUDE.md", text),
            1 => ("CLAUDE.md", in_a_quoted_list(&name["a.".len()..], &text)),
            2 => ("CLAUDE.md", format!("```\n{text}```\n")),
            _ => (name, text),
        }
    })
}

fn with_slips(text: &str, slips: Vec<Slip>) -> String {
    let mut text = text.to_owned();
    for (index, length, new) in slips {
        let start = text.floor_char_boundary(index.index(text.len()));
        let end = text.ceil_char_boundary(start + length);
        text.replace_range(start..end, new);
    }
    text
}

/// A fence in a list in a block quote, with CRLF.
fn in_a_quoted_list(label: &str, text: &str) -> String {
    format!("# 🚀\n\n> - ```{label}\n{text}```")
        .replace("\n", "\r\n>   ")
        .replacen(">   ", "", 2)
}
