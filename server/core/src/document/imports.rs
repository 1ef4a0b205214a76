use super::Document;
use crate::base::text::{Span, code_spans};

/// `@docs/style.md`, in a file that may have imports.
#[derive(Clone, Copy, Debug)]
pub struct Import {
    /// With the `@`.
    pub span: Span,
}

impl Import {
    pub fn path(self, text: &str) -> String {
        self.span.slice(text)[1..].replace("\\ ", " ")
    }

    /// Whether this must be a file, or could as well be a package, a handle or a file of one machine.
    pub fn must_exist(self, text: &str) -> bool {
        let path = self.path(text);
        let looks_like_file = path.to_ascii_lowercase().ends_with(".md")
            || path.starts_with("./")
            || path.starts_with("../");
        let is_absolute = path.starts_with(['/', '~', '\\']) || path.contains(':');
        looks_like_file
            && !is_absolute
            && !path.ends_with('/')
            && !path.contains(['{', '$', '<', '*', '[', '…'])
            && !path.contains("...")
    }
}

/// Every `@word` outside code, comments and messages. Only those that name a file are imports.
pub fn candidates(document: &Document) -> Vec<Import> {
    let text = document.text.as_str();
    let mut imports = Vec::new();
    let outline = &document.outline;
    let has_sign = |span: Span| memchr::memchr(b'@', span.slice(text).as_bytes()).is_some();
    let blocks = outline
        .blocks
        .iter()
        .filter(|block| block.kind.is_prose() && has_sign(block.span));
    for line in blocks
        .flat_map(|block| outline.lines_of(block))
        .filter(|line| has_sign(**line))
    {
        if document
            .indented_code
            .around(text, outline, *line)
            .is_some()
        {
            continue;
        }
        let line = line.slice(text);
        let code = code_spans(line);
        let commented = line
            .find("<!--")
            .map(|start| Span::new(start, line.rfind("-->").unwrap_or(line.len())));
        let mut done = 0;
        for (at, _) in line.match_indices('@') {
            let in_code = code
                .get(code.partition_point(|span| span.end <= at))
                .is_some_and(|span| span.start <= at);
            let lead = line[done.min(at)..at].trim_end_matches(['*', '_', '(']);
            if at < done
                || in_code
                || commented.is_some_and(|span| span.touches(at))
                || lead.ends_with(|c: char| !c.is_whitespace())
            {
                continue;
            }
            let ends = |(index, c): &(usize, char)| {
                c.is_whitespace() && !line[at..at + index].ends_with('\\')
            };
            done = line[at..]
                .char_indices()
                .find(ends)
                .map_or(line.len(), |(index, _)| at + index);
            let word = line[at..done]
                .split('#')
                .next()
                .unwrap_or_default()
                .trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '*', '_', '"', '\'']);
            let span = Span::of(text, word);
            if word.len() > 1 && document.message_at(span.start).is_none() {
                imports.push(Import { span });
            }
        }
    }
    imports
}
