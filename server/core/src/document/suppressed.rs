use super::directives::Suppression;
use crate::base::text::Span;

/// Where suppression comments turn one rule off: sorted spans that do not overlap.
pub struct Suppressed(Vec<Span>);

impl Suppressed {
    pub fn new(comments: &[Suppression], rule: &str) -> Self {
        let applies = |comment: &&Suppression| {
            comment.rules.is_empty() || comment.rules.iter().any(|name| name == rule)
        };
        let mut spans: Vec<Span> = comments
            .iter()
            .filter(applies)
            .map(|comment| comment.span)
            .collect();
        spans.sort();

        let mut joined: Vec<Span> = Vec::new();
        for span in spans {
            match joined.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => joined.push(span),
            }
        }
        Self(joined)
    }

    pub fn covers(&self, span: Span) -> bool {
        let index = self.0.partition_point(|it| it.end < span.start);
        self.0.get(index).is_some_and(|it| it.touches(span.start))
    }
}
