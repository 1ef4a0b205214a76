use super::Lowering;
use crate::base::text::Span;
use crate::dialect::facts::{Facts, Usage};
use crate::schema::{Dialect, Kind, Scope};

/// Spells out the codes in the parts of one message.
pub struct Expander<'a> {
    source: &'a str,
    facts: Facts,
}

impl<'a> Expander<'a> {
    pub fn new(dialect: Dialect, source: &'a str, scope: &Scope) -> Self {
        Self {
            source,
            facts: Lowering::alone(dialect, source, scope),
        }
    }

    /// `part`, a slice of the message, with meanings in place of codes.
    pub fn expand(&self, part: &str) -> String {
        let span = Span::of(self.source, part);
        let all = &self.facts.occurrences;
        let inside = all[all.partition_point(|code| code.span.start < span.start)..].iter();
        let (mut english, mut done, mut after_code) = (String::new(), span.start, false);
        for code in inside.take_while(|code| code.span.end <= span.end) {
            let Some(entry) = code.entry.as_ref().filter(|_| code.span.start >= done) else {
                continue;
            };
            let between = Span::new(done, code.span.start).slice(self.source);
            let joins = after_code
                && matches!(between.trim(), "+" | "," | "/" | "|")
                && code.usage != Usage::Mention;
            english += if joins { " and " } else { between };
            done = code.span.end;
            // In free text a built-in may be an ordinary word in capitals, so that stays as written.
            let ambiguous = code.usage == Usage::Mention && entry.origin.is_none();
            match code.kind {
                Kind::Prefix => {
                    english += &format!("{} ", entry.meaning);
                    done = span.end.min(done + 1);
                }
                Kind::Error | Kind::Output => english += &entry.meaning,
                _ if ambiguous => english += code.span.slice(self.source),
                _ => english += &entry.meaning,
            }
            after_code = code.kind != Kind::Prefix;
        }
        english + Span::new(done, span.end).slice(self.source)
    }
}

/// "1 March 2026, 09:15", with seconds if there are any.
pub fn date_in_english(time: jiff::civil::DateTime) -> String {
    time.strftime(if time.second() == 0 {
        "%-d %B %Y, %H:%M"
    } else {
        "%-d %B %Y, %H:%M:%S"
    })
    .to_string()
}
