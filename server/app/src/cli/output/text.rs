//! Findings for people: each with an excerpt of its line, and a summary at the end.

use std::collections::BTreeMap;
use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use liacl_core::base::text::{Span, list, plural};
use liacl_core::lint::Finding;
use liacl_core::schema::settings::Severity;

use super::file_text::{FileText, Place, RelatedPlace};
use super::rendered::Report;
use super::totals::Totals;
use crate::cli::terminal::escaped;

/// The bytes of a long line that are shown of a finding, and on each side of it.
const MARGIN: usize = 100;
/// Of the findings that may be left out, so many of each rule are shown.
const MAX_OF_A_RULE: usize = 10;

pub fn finding(
    file: &FileText,
    finding: &Finding,
    related: Option<RelatedPlace>,
    renderer: &Renderer,
) -> String {
    let title = level(finding.severity)
        .primary_title(escaped(&finding.problem))
        .id(finding.rule);
    let mut group = Group::with_title(title);
    if file.text.is_empty() {
        group = group.element(origin(file, file.place(finding.span)));
    } else {
        let excerpt = Excerpt::of(file, finding.span);
        group = excerpt.add_to(group, &finding.advice);
    }
    let groups = match related {
        None => vec![group],
        Some(related) => with_related(group, file, related),
    };
    renderer.render(&groups) + "\n\n"
}

fn with_related<'a>(
    group: Group<'a>,
    file: &FileText,
    related: RelatedPlace<'a>,
) -> Vec<Group<'a>> {
    let excerpt = Excerpt::of(related.file, related.span);
    if related.file.path == file.path {
        let snippet = excerpt.into_snippet(AnnotationKind::Context, related.note);
        return vec![group.element(snippet.path(escaped(&related.file.name)))];
    }
    // Another file gets a group of its own, since only a group's first place can be given a column.
    let other = Group::with_title(Level::NOTE.secondary_title(escaped(related.note)));
    vec![group, excerpt.add_to(other, "")]
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Hint => Level::HELP.with_name("hint"),
    }
}

fn origin<'a>(file: &'a FileText, place: Place) -> Origin<'a> {
    Origin::path(escaped(&file.name))
        .line(place.line)
        .char_column(place.column)
}

/// The first line of a span, escaped, and cut to the margins if it is long.
struct Excerpt<'a> {
    file: &'a FileText<'a>,
    /// That of the span in the file.
    place: Place,
    text: String,
    /// The part of `text` to underline.
    marked: Span,
}

impl<'a> Excerpt<'a> {
    fn of(file: &'a FileText, span: Span) -> Self {
        let whole = &*file.text;
        let place = file.place(span);
        let line = file.lines.line(place.line - 1).unwrap_or(span);
        let mark_end = span.end.min(line.end).min(span.start + MARGIN);
        let mark = Span::new(
            span.start.min(line.end),
            whole.floor_char_boundary(mark_end),
        );
        let from = whole.floor_char_boundary(mark.start.saturating_sub(MARGIN));
        let to = whole.floor_char_boundary(mark.end + MARGIN);
        let shown = Span::new(from.max(line.start), to.min(line.end));

        let mut text = String::new();
        if shown.start > line.start {
            text.push('…');
        }
        text += &escaped(Span::new(shown.start, mark.start).slice(whole));
        let marked_start = text.len();
        text += &escaped(mark.slice(whole));
        let marked = Span::new(marked_start, text.len());
        text += &escaped(Span::new(mark.end, shown.end).slice(whole));
        if shown.end < line.end {
            text.push('…');
        }
        Self {
            file,
            place,
            text,
            marked,
        }
    }

    /// Adds the excerpt under its file's name, line and column.
    fn add_to(self, group: Group<'a>, label: &'a str) -> Group<'a> {
        let Self { file, place, .. } = self;
        // The renderer counts columns in the excerpt, which is wrong where that was cut or escaped.
        let counted_column = self.text[..self.marked.start].chars().count() + 1;
        let snippet = self.into_snippet(AnnotationKind::Primary, label);
        if counted_column == place.column {
            group.element(snippet.path(escaped(&file.name)))
        } else {
            group.element(origin(file, place)).element(snippet)
        }
    }

    fn into_snippet(self, kind: AnnotationKind, label: &'a str) -> Snippet<'a, Annotation<'a>> {
        let mut annotation = kind.span(self.marked.start..self.marked.end);
        if !label.is_empty() {
            annotation = annotation.label(escaped(label));
        }
        Snippet::source(self.text)
            .line_start(self.place.line)
            .annotation(annotation)
    }
}

pub fn report(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    report.findings.each(|_| true, &mut |finding| {
        if finding.may_be_left_out {
            let count = counts.entry(finding.rule).or_default();
            *count += 1;
            if *count > MAX_OF_A_RULE {
                return Ok(());
            }
        }
        out.write_all(finding.text.as_bytes())
    })?;
    for (rule, count) in counts {
        if count > MAX_OF_A_RULE {
            let hints = plural(count - MAX_OF_A_RULE, &format!("more `{rule}` hint"));
            writeln!(out, "Not shown: {hints}. Add --all, or name a file.")?;
        }
    }
    out.write_all(summary(report).as_bytes())
}

fn summary(report: &Report) -> String {
    let totals = &report.totals;
    let files = plural(totals.files, "file");
    let messages = plural(totals.messages, "message");
    let since = report.since.map(|name| format!(" since {}", escaped(name)));
    let found = found(totals) + &since.unwrap_or_default();
    let mut summary = format!("Checked {files} and {messages}: {found}.");
    if totals.fixed > 0 {
        summary += &format!(" Fixed {}.", totals.fixed);
    }
    if totals.fixable > 0 {
        let flags = if report.has_hints {
            "--fix --hints"
        } else {
            "--fix"
        };
        summary += &format!(" {} can be fixed with {flags}.", totals.fixable);
    }
    if !report.failures.is_empty() {
        summary += " The run is incomplete; see the errors below.";
    }
    for line in &report.unchecked {
        summary += &format!("\n{}", escaped(line));
    }
    summary + "\n"
}

/// Such as "2 errors and 1 note".
fn found(totals: &Totals) -> String {
    let counts = [
        (totals.errors, "error"),
        (totals.warnings, "warning"),
        (totals.notes, "note"),
        (totals.hints, "hint"),
    ];
    let mut found = Vec::new();
    for (count, noun) in counts {
        if count > 0 {
            found.push(plural(count, noun));
        }
    }
    if found.is_empty() {
        return "no findings".into();
    }
    list(found, "and")
}
