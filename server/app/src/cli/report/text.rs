use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use liacl_core::base::text::{Span, list, plural};
use liacl_core::lint::{Finding, Related};
use liacl_core::schema::settings::Severity;

use super::{Checked, Report};
use crate::cli::terminal::{BOLD, CYAN, GREEN, RED, escaped};

/// Bytes of a long line that are shown on each side of a finding.
const MARGIN: usize = 100;

pub fn item(file: &Checked, finding: &Finding, colour: bool) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Hint => Level::HELP.with_name("hint"),
    };
    let mut group = Group::with_title(
        level
            .primary_title(escaped(&finding.problem))
            .id(finding.rule),
    );
    let place = file.place(finding.span);
    let (snippet, column) = excerpt(file, finding.span, AnnotationKind::Primary, &finding.advice);
    let origin = Origin::path(escaped(file.name))
        .line(place.line)
        .char_column(place.column);
    group = match column {
        _ if file.text.is_empty() => group.element(origin),
        // The renderer counts columns in the excerpt, which is wrong where that was cut or escaped.
        column if column != place.column => group.element(origin).element(snippet),
        _ => group.element(snippet.path(escaped(file.name))),
    };
    if let Some(Related {
        span,
        note,
        is_printed: true,
        ..
    }) = finding.related
    {
        group = group.element(
            excerpt(file, span, AnnotationKind::Context, note)
                .0
                .path(escaped(file.name)),
        );
    }
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group]) + "\n\n"
}

/// The first line of `span`, marked, and the column of the mark in it.
fn excerpt<'a>(
    file: &Checked,
    span: Span,
    kind: AnnotationKind,
    label: &'a str,
) -> (Snippet<'a, Annotation<'a>>, usize) {
    let (text, number) = (file.text, file.lines.line_of(span.start));
    let line = file.lines.line(number).unwrap_or(span);
    let marked = Span::new(
        span.start.min(line.end),
        text.floor_char_boundary(span.end.min(line.end).min(span.start + MARGIN)),
    );
    let from = text
        .floor_char_boundary(marked.start.saturating_sub(MARGIN))
        .max(line.start);
    let to = text.floor_char_boundary(marked.end + MARGIN).min(line.end);
    let cut = |is_cut: bool| if is_cut { "…" } else { "" };
    let before = format!(
        "{}{}",
        cut(from > line.start),
        escaped(Span::new(from, marked.start).slice(text))
    );
    let inside = escaped(marked.slice(text));
    let source = format!(
        "{before}{inside}{}{}",
        escaped(Span::new(marked.end, to).slice(text)),
        cut(to < line.end)
    );
    let annotation = kind
        .span(before.len()..before.len() + inside.len())
        .label((!label.is_empty()).then(|| escaped(label)));
    (
        Snippet::source(source)
            .line_start(number + 1)
            .annotation(annotation),
        before.chars().count() + 1,
    )
}

pub fn summary(report: &Report) -> String {
    let Report { totals, hints, .. } = *report;
    let counts = [
        (totals.errors, "error"),
        (totals.warnings, "warning"),
        (totals.notes, "note"),
        (totals.hints, "hint"),
    ];
    let found: Vec<String> = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| plural(count, noun))
        .collect();
    let found = if found.is_empty() {
        "no findings".into()
    } else {
        list(found, "and")
    };
    let mut summary = format!(
        "Checked {} and {}: {found}.",
        plural(totals.files, "file"),
        plural(totals.messages, "message")
    );
    if totals.fixed > 0 {
        summary += &format!(" Fixed {}.", totals.fixed);
    }
    if totals.fixable > 0 {
        summary += &format!(
            " {} can be fixed with --fix{}.",
            totals.fixable,
            if hints { " --hints" } else { "" }
        );
    }
    if !report.failures.is_empty() {
        summary += " The run is incomplete; see the errors below.";
    }
    summary + "\n"
}

pub fn diff(name: &str, old: &str, new: &str) -> String {
    // The deadline keeps a huge file from taking quadratic time. Past it the diff is coarser, but still right.
    let diff = similar::TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(old, new);
    let patch = diff
        .unified_diff()
        .header(&escaped(name), &escaped(name))
        .to_string();
    let line = |(index, line): (usize, &str)| {
        let (content, end) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
        let style = match line.as_bytes().first() {
            _ if index < 2 => BOLD,
            Some(b'-') => RED,
            Some(b'+') => GREEN,
            Some(b'@') => CYAN,
            _ => anstyle::Style::new(),
        };
        format!("{style}{}{style:#}{end}", escaped(content))
    };
    patch.split_inclusive('\n').enumerate().map(line).collect()
}
