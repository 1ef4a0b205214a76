//! What Gemini CLI takes for an import. Of Markdown it knows only backticks.

use super::import::Import;
use crate::base::text::Span;

const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

/// A path runs up to the next space, so a full stop after it spoils it.
pub fn gemini_imports(text: &str) -> Vec<Import> {
    if !text.contains('@') {
        return Vec::new();
    }
    let code = between_backticks(text);
    let mut imports = Vec::new();
    for word in text.split(SPACES) {
        let Some(path) = word.strip_prefix('@') else {
            continue;
        };
        let import = Import::of(text, word);
        let after = code.partition_point(|span| span.start <= import.span.start);
        let is_code = after > 0 && import.span.start < code[after - 1].end;
        if !is_code && path.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.' || c == '/') {
            imports.push(import);
        }
    }
    imports
}

/// Code opens with as many backticks of a run as stand together again later, and closes there.
fn between_backticks(text: &str) -> Vec<Span> {
    let runs = backtick_runs(text);
    // The longest run from each one on.
    let mut longest = vec![0; runs.len() + 1];
    for (index, run) in runs.iter().enumerate().rev() {
        longest[index] = longest[index + 1].max(run.len());
    }

    let mut code = Vec::new();
    let mut used = 0;
    let mut index = 0;
    while let Some(run) = runs.get(index) {
        let opening = Span::new(run.start.max(used), run.end);
        let width = opening.len().min(longest[index + 1]).max(opening.len() / 2);
        if width == 0 {
            index += 1;
            continue;
        }
        if 2 * width <= opening.len() {
            used = opening.start + 2 * width;
        } else {
            index += 1 + runs[index + 1..]
                .iter()
                .take_while(|run| run.len() < width)
                .count();
            used = runs.get(index).map_or(text.len(), |run| run.start + width);
        }
        code.push(Span::new(opening.start, used));
    }
    code
}

fn backtick_runs(text: &str) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for at in memchr::memchr_iter(b'`', text.as_bytes()) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(Span::new(at, at + 1)),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(text: &str) -> Vec<String> {
        gemini_imports(text)
            .iter()
            .map(|it| it.path(text))
            .collect()
    }

    #[test]
    fn only_backticks_hide_an_import() {
        assert_eq!(
            paths("@a `x @b ` <!-- @c -->\n~~~\n@d\n~~~"),
            ["a", "c", "d"]
        );
        assert_eq!(paths("```\n@a ` @b\n```\n@c"), ["c"]);
        assert_eq!(paths("`` @a"), ["a"]);
        assert_eq!(paths("``` @a `` @b ` @c"), ["b", "c"]);
    }

    #[test]
    fn a_path_stands_between_spaces() {
        assert_eq!(paths("(@a) @b.md. @1.md @~/c @./d"), ["b.md.", "./d"]);
    }
}
