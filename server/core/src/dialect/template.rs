//! Placeholders and template control, which every dialect accepts.

use chumsky::prelude::*;

use super::parts::{leading, not_before, run};
use crate::base::markdown::strip_list_marker;
use crate::base::text::{after_alphanumerics, has_plain_ends};

/// What a placeholder may start with.
pub const STARTS: [char; 4] = ['{', '$', '<', '%'];

/// `{x}`, `{{ x }}`, `{{{x}}}`, `${x}`, `$(x)`, `$X`, `$1`, `<x>`, `%s` or `%(x)s`.
pub fn placeholder<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    let braced = |open, close| run(|c| c != '{' && c != '}').delimited_by(just(open), just(close));
    let in_angles = |c: char| c.is_alphanumeric() || is_space(c) || "_-./|:,".contains(c);
    let is_name = |name: &&str| {
        name.starts_with(char::is_alphabetic)
            && !name.ends_with(|c: char| c == '-' || c.is_whitespace())
    };
    let name = run(|c| c.is_alphanumeric() || c == '_');
    let printf = just('%')
        .then(name.delimited_by(just('('), just(')')).or_not())
        .then(one_of("sd"))
        .then(not_before(char::is_alphanumeric));
    one_of(STARTS).rewind().ignore_then(
        choice((
            braced("{{{", "}}}"),
            braced("{{", "}}"),
            braced("${", "}"),
            braced("{", "}")
                .filter(|inside: &&str| !inside.contains('"') || inside.starts_with('%')),
            run(|c| c != '(' && c != ')').delimited_by(just("$("), just(')')),
            just('$').ignore_then(name),
            printf.to_slice(),
            run(in_angles)
                .filter(is_name)
                .delimited_by(just('<'), just('>'))
                .then_ignore(not_before(|c| c == '>')),
        ))
        .to_slice(),
    )
}

/// Also a no-break space, as text from a web page has.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !c.is_control()
}

/// The placeholder that starts `text`.
pub fn leading_placeholder(text: &str) -> Option<&str> {
    if !text.starts_with(STARTS) {
        return None;
    }
    leading(placeholder(), text).map(|(found, _)| found)
}

pub fn starts_with_placeholder(text: &str) -> bool {
    leading_placeholder(text).is_some()
}

pub fn has_placeholder(text: &str) -> bool {
    let text = after_alphanumerics(text);
    let mut starts = text.bytes().enumerate();
    starts.any(|(at, byte)| {
        STARTS.contains(&char::from(byte))
            && !text[..at].ends_with('<')
            && starts_with_placeholder(&text[at..])
    })
}

pub fn is_ellipsis(text: &str) -> bool {
    matches!(text, "..." | "…" | "...." | "[...]" | "(...)")
}

/// A line or item that stands for text left out.
pub fn is_omission(line: &str) -> bool {
    if has_plain_ends(line) && !line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let line = strip_list_marker(line).unwrap_or(line).trim();
    is_ellipsis(line) || leading_placeholder(line) == Some(line)
}

/// A value that nobody filled in. `{retries: 3}`, `<https://…>` and `$5` have the shape of a placeholder, but say
/// something.
pub fn is_unfilled(value: &str) -> bool {
    let is_price = value
        .strip_prefix('$')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_omission(value) && !is_price && !value.contains([':', '='])
}

/// A line of template control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Open,
    Else,
    Close,
    /// It may write text that we cannot see, as `{% include %}` does.
    Writes,
    Silent,
}

/// What the tag that starts `line` does, in Jinja, Liquid or Handlebars.
pub fn control(line: &str) -> Option<Control> {
    let (open, rest) = line.split_at_checked(2)?;
    let close = match open {
        "{%" => "%}",
        "{#" => "#}",
        "{{" => "}}",
        _ => return None,
    };
    let (tag, after) = rest.split_once(close).unwrap_or((rest, ""));
    let tag = tag.trim_start_matches(['-', '~', '+']).trim_start();
    let control = match open {
        "{%" => statement_control(tag),
        "{{" => handlebars_control(tag)?,
        _ => Control::Silent,
    };
    if !after.trim().is_empty() {
        return Some(Control::Writes);
    }
    Some(control)
}

/// The inside of `{% … %}`.
fn statement_control(tag: &str) -> Control {
    match tag_name(tag) {
        "if" | "unless" | "for" | "case" | "block" | "macro" => Control::Open,
        "else" | "elif" | "elsif" | "when" => Control::Else,
        "endif" | "endunless" | "endfor" | "endcase" | "endblock" | "endmacro" => Control::Close,
        "include" | "render" | "call" => Control::Writes,
        _ => Control::Silent,
    }
}

/// The inside of `{{ … }}`. `None` for a placeholder.
fn handlebars_control(tag: &str) -> Option<Control> {
    if tag_name(tag) == "else" {
        return Some(Control::Else);
    }
    match tag.chars().next()? {
        '#' | '^' => Some(Control::Open),
        '/' => Some(Control::Close),
        '>' => Some(Control::Writes),
        '!' => Some(Control::Silent),
        _ => None,
    }
}

fn tag_name(tag: &str) -> &str {
    tag.split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default()
}

/// Numbers the branches of a template, so that a field may stand once in each.
#[derive(Default)]
pub struct Branches {
    open: Vec<u32>,
    seen: u32,
}

impl Branches {
    pub fn follow(&mut self, control: Control) {
        if matches!(control, Control::Else | Control::Close) {
            self.open.pop();
        }
        if matches!(control, Control::Open | Control::Else) {
            self.seen += 1;
            self.open.push(self.seen);
        }
    }

    pub fn current(&self) -> u32 {
        self.open.last().copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_of_every_template_language() {
        for text in [
            "{x}",
            "{{ x | upper }}",
            "{{{x}}}",
            "${x}",
            "$X",
            "$1",
            "<agent name>",
            "<agent\u{a0}name>",
            "%s",
            "%(name)s",
            "- ...",
        ] {
            assert!(is_omission(text), "{text}");
        }
        for text in [
            "<<T2>>",
            "<a ->",
            "</example>",
            r#"{"a": 1}"#,
            "{}",
            "$",
            "5%stable",
        ] {
            assert!(!is_omission(text) && !has_placeholder(text), "{text}");
        }
    }
}
