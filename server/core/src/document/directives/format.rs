//! `liacl:format` comments, and the templates below them.

use std::path::Path;
use std::sync::Arc;

use super::comments::{block_after, comment_body, html_comments};
use crate::base::markdown::{Block, BlockKind, IndentedCode, Outline, strip_quote};
use crate::base::text::{self, Span, is_word_char};
use crate::dialect::facts::{Occurrence, Usage};
use crate::dialect::team::declaration::{self, Source, TemplateError};
use crate::document::regions::is_taken_label;
use crate::schema::{Dialect, Format, Kind, Party};

const MAX_NAME_BYTES: usize = 64;

#[derive(Debug)]
pub struct Template {
    pub comment: Span,
    /// The block that the comment governs. Empty if there is none.
    pub block: Span,
    /// `None` after an error that leaves nothing to declare.
    pub format: Option<Arc<Format>>,
    pub errors: Vec<(Span, TemplateError)>,
    pub codes: Vec<Occurrence>,
}

/// A Markdown file that may declare formats.
pub struct Declarer<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    pub path: &'a Arc<Path>,
    pub identity: &'a Arc<Path>,
    /// The agent whose own file it is.
    pub owner: Option<Party>,
}

/// `liacl:format NAME from=a,b to=c`
#[derive(Default)]
struct FormatComment<'a> {
    name: Option<&'a str>,
    from: Option<Vec<Party>>,
    to: Vec<Party>,
    unknown_options: Vec<&'a str>,
}

/// A quick test, which nearly every file fails.
pub fn may_declare(text: &str) -> bool {
    let mut names = memchr::memmem::find_iter(text.as_bytes(), b"liacl:");
    names.any(|at| command(&text[at..]).is_some())
}

pub fn declared_by(templates: &[Template]) -> impl Iterator<Item = &Arc<Format>> {
    templates.iter().filter_map(|it| it.format.as_ref())
}

/// Whether `span` overlaps a template or its comment.
pub fn in_template(templates: &[Template], span: Span) -> bool {
    let index = templates.partition_point(|it| it.block.end <= span.start);
    let template = templates.get(index);
    template.is_some_and(|it| it.comment.start < span.end.max(span.start + 1))
}

/// What follows `liacl:format`.
fn command(body: &str) -> Option<&str> {
    let rest = body.trim_start().strip_prefix("liacl:")?;
    let rest = rest.trim_start().strip_prefix("format")?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

impl<'a> Declarer<'a> {
    /// In document order. A comment in a fence or in indented code is an example, and declares nothing.
    pub fn templates(&self, indented_code: &IndentedCode) -> Vec<Template> {
        let text = self.text;
        let mut comments = Vec::new();
        for span in html_comments(text, self.outline) {
            if let Some(options) = comment_body(span.slice(text)).and_then(command)
                && indented_code.around(text, self.outline, span).is_none()
            {
                comments.push((span, FormatComment::parse(options)));
            }
        }
        let next_starts: Vec<usize> = comments.iter().map(|(it, _)| it.start).skip(1).collect();
        let limits = next_starts.into_iter().chain([text.len()]);
        let pairs = comments.into_iter().zip(limits);
        pairs
            .map(|((span, comment), limit)| self.template(span, comment, limit))
            .collect()
    }

    /// The template ends before `limit`, where the next comment starts.
    fn template(&self, span: Span, comment: FormatComment<'a>, limit: usize) -> Template {
        let mut template = Template {
            comment: span,
            block: self.block_below(span, limit),
            format: None,
            errors: Vec::new(),
            codes: Vec::new(),
        };
        for option in &comment.unknown_options {
            let span = Span::of(self.text, option);
            template.errors.push((span, TemplateError::UnknownOption));
        }
        if let Err(error) = self.declare(comment, &mut template) {
            template.errors.push(error);
        }
        template.errors.sort_by_key(|(span, _)| *span);
        template
    }

    fn declare(
        &self,
        comment: FormatComment<'a>,
        template: &mut Template,
    ) -> Result<(), (Span, TemplateError)> {
        let of_comment = |error| (template.comment, error);
        let name = comment.name.ok_or(of_comment(TemplateError::NoName))?;
        if !is_name(name) {
            return Err((Span::of(self.text, name), TemplateError::BadName));
        }
        let lines = lines_of(self.text, self.outline, template.block);
        let first_line = lines.iter().map(|it| it.trim()).find(|it| !it.is_empty());
        match first_line {
            None => return Err(of_comment(TemplateError::NoTemplate)),
            Some(line) if is_json(line) => return Err(of_comment(TemplateError::Json)),
            Some(_) => {}
        }
        let liacl_type = declaration::liacl_type(&lines);
        if let Some(word) = liacl_type.filter(|word| !word.eq_ignore_ascii_case(name)) {
            let error = TemplateError::OtherType(name.into());
            return Err((Span::of(self.text, word), error));
        }

        let standard_name = liacl_type.map_or(name.into(), str::to_uppercase);
        let source = Source {
            text: self.text,
            path: self.path,
            identity: self.identity,
            name: &standard_name,
        };
        let declared = declaration::read(&lines, source);
        if declared.dialect == Dialect::Team && declared.parts.all().is_empty() {
            return Err(of_comment(TemplateError::NothingDeclared));
        }
        template.errors.extend(declared.errors);
        template.codes = declared.codes;
        if let Some(word) = liacl_type {
            template
                .codes
                .extend([name, word].map(|it| self.type_code(it)));
        }
        template.format = Some(Arc::new(Format {
            origin: source.origin(name),
            name: standard_name,
            dialect: declared.dialect,
            from: comment
                .from
                .unwrap_or_else(|| self.default_sender(&comment.to)),
            to: comment.to,
            template: lines.join("\n").trim_matches('\n').into(),
            parts: declared.parts,
        }));
        Ok(())
    }

    /// An agent that declares its own brief does not answer in that.
    fn default_sender(&self, to: &[Party]) -> Vec<Party> {
        let is_briefed = |owner: &Party| to.iter().any(|party| party.is(owner.name()));
        Vec::from_iter(self.owner.clone().filter(|owner| !is_briefed(owner)))
    }

    /// Its entry is looked up once the document's scope is known.
    fn type_code(&self, word: &str) -> Occurrence {
        Occurrence {
            span: Span::of(self.text, word),
            dialect: None,
            kind: Kind::Type,
            entry: None,
            usage: Usage::Definition,
        }
    }

    /// The rest of the comment's own paragraph, or the next block. A heading or a line that ends in a
    /// colon brings the text below it, or gives way to a fence.
    fn block_below(&self, comment: Span, limit: usize) -> Span {
        let (text, outline) = (self.text, self.outline);
        let none = Span::empty(comment.end);
        if text[comment.end..limit].trim().is_empty() {
            return none;
        }
        let own_end = outline.block_at(comment.end).map_or(0, |it| it.span.end);
        let rest = Span::new(comment.end, own_end);
        let mut block = match block_after(text, outline, comment.end) {
            _ if !rest.slice(text).trim().is_empty() => rest,
            Some(block) => block,
            None => return none,
        };
        let kind_of = |span: Span| outline.block_at(span.start).map(|block| block.kind);
        let is_heading = kind_of(block) == Some(BlockKind::Heading);
        let written = block.slice(text).trim();
        let is_lead_in = written.ends_with(':') && !written.contains(['\n', '\r']);
        if (is_heading || is_lead_in)
            && let Some(below) = block_after(text, outline, block.end)
            && below.start < limit
        {
            match kind_of(below) {
                Some(BlockKind::Fence { .. }) => block = below,
                Some(BlockKind::Text) => block = block.to(below),
                _ => {}
            }
        }
        if block.start >= limit {
            return none;
        }
        Span::new(block.start, block.end.min(limit))
    }
}

/// Those inside a fence, or else all of a block's, with their bullets and indentation.
pub fn lines_of<'a>(text: &'a str, outline: &Outline, block: Span) -> Vec<&'a str> {
    let first = outline
        .blocks
        .partition_point(|it| it.span.end < block.start);
    let mut inside = outline.blocks[first..].iter().take(2);
    let is_last = |it: &&Block| it.span.end == block.end;
    if let Some(fence) = inside.find(is_last)
        && matches!(fence.kind, BlockKind::Fence { .. })
        && (fence.span.start == block.start || block.slice(text).trim_start().starts_with('<'))
    {
        let lines = outline.lines_of(fence).iter();
        return lines.map(|line| line.slice(text)).collect();
    }
    let whole = block.slice(text);
    let lines = text::lines(whole).map(|line| line.slice(whole));
    lines
        .map(|line| strip_quote(line).unwrap_or(line))
        .collect()
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && name.chars().all(is_word_char) && !is_taken_label(name)
}

fn is_json(first_line: &str) -> bool {
    let inside = first_line.trim_start_matches(['[', '{', ' ']);
    inside.len() < first_line.len() && (inside.is_empty() || inside.starts_with('"'))
}

impl<'a> FormatComment<'a> {
    /// Spaces around `=` and after a comma change nothing, and neither do quotation marks.
    fn parse(options: &'a str) -> Self {
        let mut comment = Self::default();
        let mut rest = options.trim_start();
        if let (name, after) = split_word(rest)
            && !name.is_empty()
            && !after.starts_with('=')
        {
            (comment.name, rest) = (Some(name), after);
        }
        while !rest.is_empty() && !rest.starts_with("-- ") {
            let (option, after) = split_word(rest);
            let Some(listed) = after.strip_prefix('=') else {
                comment.unknown_options.push(rest.trim_end());
                break;
            };
            let (parties, after) = split_parties(listed);
            match option {
                "from" => comment.from.get_or_insert_default().extend(parties),
                "to" => comment.to.extend(parties),
                _ => comment.unknown_options.push(option),
            }
            rest = after;
        }
        comment
    }
}

/// The first word of `text`, and what follows the spaces after it.
fn split_word(text: &str) -> (&str, &str) {
    let is_end = |c: char| c.is_whitespace() || c == '=' || c == ',';
    let (word, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn split_parties(text: &str) -> (Vec<Party>, &str) {
    let mut parties = Vec::new();
    let mut rest = text.trim_start();
    loop {
        let (word, after) = split_word(rest);
        // That is the next option, after an empty list.
        if after.starts_with('=') && !word.is_empty() {
            return (parties, rest);
        }
        let name = word.trim_matches(['"', '\'', '“', '”', '`']);
        if !name.is_empty() {
            parties.push(Party::Named(name.into()));
        }
        match after.strip_prefix(',') {
            Some(more) => rest = more.trim_start(),
            None => return (parties, after),
        }
    }
}
