//! Whether a word can move up to the start of its sentence or line, when the words before it go.

use crate::base::text;
use crate::prose::lexicon::word::{bare, is_plain};
use crate::prose::lexicon::words;
use crate::prose::segment::{Passage, PassageKind};
use crate::schema::is_greek_letter;

/// The word at `at` is an ordinary one in small letters, and no name or command.
pub fn takes_capital(passage: &Passage, at: usize) -> bool {
    let lists = words();
    let token = passage
        .after(at)
        .split_whitespace()
        .next()
        .unwrap_or_default();
    let word = token.trim_end_matches([',', '.', '!', '?', ':', ';']);
    let is_command = word != "make" && lists.commands.has(word);
    if !is_plain(word) || is_command {
        return false;
    }
    if lists.function.has(word) || lists.verbs.has(word) || word.ends_with("ed") {
        return true;
    }
    // In "main branch", the first word is a name.
    let noun = passage.words_after(at).nth(1);
    !noun.is_some_and(|noun| lists.named.has(noun))
}

/// At the start of a line, other tokens could open a list, a field, a command or a message.
pub fn may_start_line(passage: &Passage, token: &str) -> bool {
    let is_code_span = token.starts_with('`') && !token.starts_with("``");
    if is_code_span {
        return true;
    }
    let word = bare(token);
    let is_key = token.contains([':', '|', '='])
        || (passage.kind == PassageKind::Message && word.len() > 1 && text::is_capitals(word));
    let small_letters = word.split(|c: char| !c.is_ascii_lowercase()).next();
    let is_status = is_greek_letter(small_letters.unwrap_or_default());
    token.starts_with(char::is_alphabetic) && !is_key && !is_status
}
