//! Lines as tokens. It decides where each value ends, and gives no token for the text around the message.

use super::line::{Lead, Line, Setting, Shape};
use super::placement::{Named, Placed};
use crate::base::text::Span;
use crate::dialect::template::is_omission;
use crate::dialect::tokens::Tokens;
use crate::schema::{Content, Format, Part};

/// A heading of this level or above is no part of a value.
const SECTION_LEVEL: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The first token of every message.
    Message,
    /// These three have the position of their part in the format.
    Marker(usize),
    Key(usize),
    OpenTag(usize),
    /// A key that the format does not have.
    OtherKey,
    CloseTag,
    /// The text after a key, which may be empty.
    Value,
    /// A further line of the value, with its indentation.
    More,
    /// A line that is only `...` or a placeholder, outside any value.
    Omission,
    /// Any other line between two parts.
    Text,
}

/// The field whose value may go on.
#[derive(Clone, Copy)]
struct OpenField<'a, 'f> {
    line: Line<'a>,
    /// `None` for a field that the format does not have.
    part: Option<&'f Part>,
    has_value: bool,
}

struct Lexer<'a, 'f, 't> {
    format: &'f Format,
    /// The lines as they are written, with their indentation.
    written: &'t [&'a str],
    tokens: &'t mut Tokens<'a, Kind>,
    open: Option<OpenField<'a, 'f>>,
    /// The first key of the format, whose dress shows what other fields look like.
    model: Option<Line<'a>>,
    /// The first and the last line that gave a token.
    extent: Option<(usize, usize)>,
    /// The lines since the last token. They are in the message only if another part follows.
    loose: Vec<&'a str>,
}

/// Returns the numbers of the message's first and last line, if it has any part.
pub fn lex<'a>(
    placed: &[Placed<'a>],
    written: &[&'a str],
    format: &Format,
    tokens: &mut Tokens<'a, Kind>,
) -> Option<(usize, usize)> {
    let first = placed.iter().position(|it| it.part.is_some())?;
    tokens.push(Kind::Message, placed[first].line.written);
    let is_key = |it: &&Placed| it.part.is_some() && matches!(it.line.shape, Shape::Key { .. });
    let mut lexer = Lexer {
        format,
        written,
        tokens,
        open: None,
        model: placed.iter().find(is_key).map(|it| it.line),
        extent: None,
        loose: Vec::new(),
    };
    let last_closings = last_closing_tags(placed, format);
    let mut next = first;
    while let Some(Placed { line, part }) = placed.get(next) {
        next += 1;
        match *part {
            Some(part) if last_closings[part.position] >= next && lexer.opens_tag(line, part) => {
                next += lexer.closed_tag(line, part, &placed[next..]);
            }
            Some(part) => lexer.part(line, part),
            None => lexer.other_line(line),
        }
    }
    lexer.extent
}

/// For each part, the last line that closes a tag of its name.
fn last_closing_tags(placed: &[Placed], format: &Format) -> Vec<usize> {
    let mut last = vec![0; format.parts.all().len()];
    for (index, it) in placed.iter().enumerate() {
        if let Some(position) = closed_field(&it.line, format) {
            last[position] = index;
        }
    }
    last
}

fn closed_field(line: &Line, format: &Format) -> Option<usize> {
    match line.shape {
        Shape::CloseTag { name } => format.parts.key_position(name),
        _ => None,
    }
}

impl<'a, 'f> Lexer<'a, 'f, '_> {
    fn push(&mut self, kind: Kind, text: &str, line: &Line) {
        for loose in self.loose.drain(..) {
            self.tokens.push(Kind::Text, loose);
        }
        self.tokens.push(kind, text);
        let first = self.extent.map_or(line.number, |(first, _)| first);
        self.extent = Some((first, line.number));
    }

    fn opens_tag(&self, line: &Line, part: Named) -> bool {
        let is_marker = self.format.parts.all()[part.position].is_marker();
        !is_marker && matches!(line.shape, Shape::OpenTag { .. })
    }

    /// All up to the closing tag is the value. Returns how many of the `later` lines that takes.
    fn closed_tag(&mut self, line: &Line<'a>, part: Named<'a>, later: &[Placed<'a>]) -> usize {
        self.part(line, part);
        self.open = None;
        for (index, Placed { line, .. }) in later.iter().enumerate() {
            if closed_field(line, self.format) == Some(part.position) {
                self.push(Kind::CloseTag, line.written, line);
                return index + 1;
            }
            self.more(line);
        }
        later.len()
    }

    fn part(&mut self, line: &Line<'a>, Named { position, name }: Named<'a>) {
        let part = &self.format.parts.all()[position];
        self.open = None;
        match line.shape {
            _ if part.is_marker() => self.push(Kind::Marker(position), name, line),
            Shape::OpenTag { .. } => self.field(Kind::OpenTag(position), name, line, Some(part)),
            _ => self.field(Kind::Key(position), name, line, Some(part)),
        }
    }

    fn field(&mut self, kind: Kind, name: &str, line: &Line<'a>, part: Option<&'f Part>) {
        let value = match line.shape {
            Shape::Key { value, .. } | Shape::OpenTag { value, .. } => value,
            _ => &line.written[line.written.len()..],
        };
        self.push(kind, name, line);
        self.push(Kind::Value, value, line);
        self.open = Some(OpenField {
            line: *line,
            part,
            has_value: !value.is_empty(),
        });
    }

    fn other_line(&mut self, line: &Line<'a>) {
        let other_key = self.other_key(line);
        if let Some(open) = &mut self.open
            && open.takes(line, other_key.is_some())
        {
            open.has_value = true;
            return self.more(line);
        }
        self.open = None;
        if let Some(name) = other_key {
            self.field(Kind::OtherKey, name, line, None);
        } else if line.setting == Setting::Open && is_omission(line.written) {
            self.push(Kind::Omission, line.written, line);
        } else if line.setting != Setting::Border && !line.is_divider() {
            self.loose.push(line.written);
        }
    }

    /// The key of a line that is dressed like the format's own fields.
    fn other_key(&self, line: &Line<'a>) -> Option<&'a str> {
        let (Shape::Key { name, .. }, Some(model)) = (line.shape, &self.model) else {
            return None;
        };
        let dress = |line: &Line| (line.lead, line.indent, line.is_emphasised());
        (line.setting == Setting::Open && dress(line) == dress(model)).then_some(name)
    }

    /// With its indentation, unless it shares its line with what came before.
    fn more(&mut self, line: &Line<'a>) {
        let whole = self.written[line.number];
        let is_first_on_line = self.extent.is_none_or(|(_, last)| last < line.number);
        let end = Span::of(whole, line.written).end;
        let text = if is_first_on_line {
            &whole[..end]
        } else {
            line.written
        };
        self.push(Kind::More, text, line);
    }
}

impl OpenField<'_, '_> {
    /// Whether `line` is part of this field's value.
    fn takes(&self, line: &Line, is_other_field: bool) -> bool {
        let is_closed = self.part.is_some_and(Part::is_closed);
        match line.setting {
            Setting::Border => return false,
            Setting::Verbatim => return !is_closed,
            Setting::Open => {}
        }
        if line.is_divider() || matches!(line.shape, Shape::CloseTag { .. }) {
            return false;
        }
        if line.lead == Lead::Heading {
            return !is_closed && line.level() > self.line.level().max(SECTION_LEVEL);
        }

        let is_deeper = line.indent > self.line.indent;
        let is_in_list = self.line.lead == Lead::Bullet && !is_deeper;
        let is_next_item = is_in_list && line.lead == Lead::Bullet;
        if self.has_value && (is_next_item || (is_in_list && line.follows_blank)) {
            return false;
        }
        // Under a key with no value yet, `**Critical:**` is a title within that value.
        let is_title = matches!(line.shape, Shape::Key { value: "", .. }) && !self.has_value;
        if is_other_field && (self.has_value || is_next_item || (line.is_emphasised() && !is_title))
        {
            return false;
        }
        let is_item = line.lead == Lead::Bullet || line.written.starts_with('|') || is_title;
        match self.part.map(|part| &part.content) {
            Some(Content::Text) => true,
            Some(Content::Number | Content::OneOf(_)) => is_deeper || !self.has_value,
            Some(Content::List | Content::Marker) | None => {
                is_item || is_deeper || !line.follows_blank
            }
        }
    }
}
