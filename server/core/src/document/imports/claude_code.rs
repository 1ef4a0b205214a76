//! What Claude Code takes for an import. It parses Markdown, and looks into each run of plain text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::import::Import;
use crate::base::text::Span;

/// These are dropped from the end of a path, but only after `.md`.
const CLOSING_MARKS: [char; 9] = ['.', ',', ';', ':', '!', '?', ')', ']', '}'];

/// The imports in `body`, which is `text` after its front matter.
pub fn claude_code_imports(text: &str, body: &str) -> Vec<Import> {
    if !body.contains('@') {
        return Vec::new();
    }
    let mut imports = BTreeSet::new();
    for run in TextRuns::of(body) {
        let run = run.slice(body);
        for (at, _) in run.match_indices('@') {
            if (at == 0 || run[..at].ends_with(char::is_whitespace))
                && let Some(word) = import_word(&run[at..])
            {
                imports.insert(Import::of(text, word));
            }
        }
    }
    imports.into_iter().collect()
}

/// The import that `text` starts with, if it is one.
pub(super) fn import_word(text: &str) -> Option<&str> {
    let word = &text[..path_end(text)];
    let path = &word[1..];
    let starts_well = path.starts_with("~/")
        || path.starts_with(|c: char| c.is_ascii_alphanumeric() || "._-/".contains(c));
    if !starts_well {
        return None;
    }
    let bare = word.trim_end_matches(CLOSING_MARKS);
    let is_markdown = bare.to_ascii_lowercase().ends_with(".md");
    Some(if is_markdown { bare } else { word })
}

/// A path ends at a space, an anchor, or a backslash that escapes no space.
pub(super) fn path_end(text: &str) -> usize {
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        if c == '\\' && chars.next_if(|(_, next)| *next == ' ').is_some() {
            continue;
        }
        if c == '\\' || c == '#' || c.is_whitespace() {
            return at;
        }
    }
    text.len()
}

/// Gathers the parts of a Markdown text that are searched for imports.
struct TextRuns<'a> {
    markdown: &'a str,
    runs: Vec<Span>,
    /// The last run ends where more text may join it.
    is_open: bool,
    /// How many code blocks and images are open.
    hidden: usize,
    /// For each open quote or list item, whether it is an item.
    containers: Vec<bool>,
    /// The inline content so far of a paragraph in a list item.
    item_paragraph: Option<Span>,
}

impl<'a> TextRuns<'a> {
    fn of(markdown: &'a str) -> Vec<Span> {
        let mut runs = Self {
            markdown,
            runs: Vec::new(),
            is_open: false,
            hidden: 0,
            containers: Vec::new(),
            item_paragraph: None,
        };
        for (event, range) in Parser::new(&as_claude_code_reads(markdown)).into_offset_iter() {
            runs.take(&event, Span::new(range.start, range.end));
        }
        runs.runs
    }

    fn take(&mut self, event: &Event, span: Span) {
        self.follow_item_paragraph(event, span);
        match event {
            Event::Text(_) if self.hidden == 0 => return self.add_text(span),
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => self.hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => self.hidden -= 1,
            Event::Start(Tag::Item) => self.containers.push(true),
            Event::Start(Tag::BlockQuote(_)) => self.containers.push(false),
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => {
                self.containers.pop();
            }
            Event::Start(Tag::HtmlBlock) => self.add_text_beside_comments(span),
            _ => {}
        }
        self.is_open = false;
    }

    fn add_text(&mut self, mut span: Span) {
        let is_escaped = self.markdown[..span.start].ends_with('\\')
            && self.runs.last().is_none_or(|run| run.end < span.start);
        if is_escaped {
            // An escaped character is a piece of its own, after which a new run begins.
            span.start = self
                .markdown
                .ceil_char_boundary(span.start + 1)
                .min(span.end);
        }
        match self.runs.last_mut() {
            Some(run) if self.is_open && run.end == span.start => run.end = span.end,
            _ => self.runs.push(span),
        }
        self.is_open = true;
    }

    /// Nothing in an HTML block counts, unless the block starts with a comment.
    fn add_text_beside_comments(&mut self, block: Span) {
        let mut rest = block.slice(self.markdown).trim_start();
        while let Some((_, after)) = rest
            .strip_prefix("<!--")
            .and_then(|it| it.split_once("-->"))
        {
            let (text, next) = after.split_at(after.find("<!--").unwrap_or(after.len()));
            self.runs.push(Span::of(self.markdown, text));
            rest = next;
        }
    }

    /// In a list item a paragraph is also searched as it is written, with its code spans and comments.
    fn follow_item_paragraph(&mut self, event: &Event, span: Span) {
        if let Event::Start(Tag::Heading { .. }) = event {
            self.containers.push(false);
        } else if let Event::End(TagEnd::Heading(_)) = event {
            self.containers.pop();
        }
        let is_in_item = self.containers.last() == Some(&true) && self.hidden == 0;
        if is_inline(event) {
            if is_in_item {
                let so_far = self.item_paragraph.unwrap_or(span);
                self.item_paragraph = Some(Span::new(so_far.start, so_far.end.max(span.end)));
            }
        } else if let Some(mut paragraph) = self.item_paragraph.take() {
            if self.markdown[..paragraph.start].ends_with('\\') {
                paragraph.start -= 1;
            }
            self.runs.push(paragraph);
            self.is_open = false;
        }
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => is_inline_tag(tag.to_end()),
        Event::End(tag) => is_inline_tag(*tag),
        Event::Html(_) | Event::Rule => false,
        _ => true,
    }
}

fn is_inline_tag(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
    )
}

/// Mends the two points on which our parser differs from that of Claude Code, and keeps every offset:
/// a lone CR ends a line, and the name of a tag may hold underscores.
fn as_claude_code_reads(markdown: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(markdown);
    for at in memchr::memchr_iter(b'\r', markdown.as_bytes()) {
        if !markdown[at..].starts_with("\r\n") {
            mended.to_mut().replace_range(at..=at, "\n");
        }
    }
    for at in memchr::memchr_iter(b'<', markdown.as_bytes()) {
        let name = tag_name(&markdown[at + 1..]);
        if name.contains('_') {
            let place = at + 1..=at + name.len();
            mended
                .to_mut()
                .replace_range(place, &name.replace('_', "-"));
        }
    }
    mended
}

/// The name that `text` starts with, with the slash of a closing tag.
fn tag_name(text: &str) -> &str {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "/-_".contains(c);
    let end = text.find(|c| !is_in_name(c)).unwrap_or(text.len());
    &text[..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(text: &str) -> Vec<String> {
        let imports = claude_code_imports(text, text);
        imports.iter().map(|it| it.path(text)).collect()
    }

    #[test]
    fn an_import_starts_a_run_of_text_or_follows_a_space() {
        assert_eq!(
            paths("[@a.md](x) **b:**@b.md \\(@c.md"),
            ["a.md", "b.md", "c.md"]
        );
        assert!(paths("(@a.md) \"@b.md\" \\@c.md x@d.md ![@e.md](x) @é.md").is_empty());
    }

    #[test]
    fn only_markdown_names_lose_their_punctuation() {
        assert_eq!(
            paths("@a.md). @b.txt. @c.md#top @d\\ e.md @f_g_h.md"),
            ["a.md", "b.txt.", "c.md", "d e.md", "f_g_h.md"]
        );
    }

    #[test]
    fn html_blocks_and_code_hide_imports() {
        let hidden =
            "<team_rules>\n@a.md\n</team_rules>\n\n    @b.md\n\n`x @c.md `\n\n<!-- @d.md -->";
        assert!(paths(hidden).is_empty());
        assert_eq!(
            paths("<rules>\n\n@a.md\n\n</rules>\n\n<!-- x --> @b.md"),
            ["a.md", "b.md"]
        );
    }

    #[test]
    fn a_list_item_is_also_searched_as_written() {
        assert_eq!(paths("- `x @a.md y`\n\n  ```\n  @b.md\n  ```"), ["a.md"]);
    }
}
