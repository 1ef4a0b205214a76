//! A message in plain English.

use super::escape::unescape;
use super::fields::known_key;
use super::lower::time;
use super::tree::{Diff, Item, Part, Tree};
use crate::dialect::dress::bare_word;
use crate::dialect::expand::Expander;
use crate::dialect::{MessageView, TextRange};

/// The keys that make the first sentence, and the words before each.
const OPENING: [(&str, &str); 3] = [("T", "of type"), ("F", "from"), ("TO", "to")];

struct Reader<'a> {
    view: MessageView<'a>,
    expander: Expander<'a>,
}

pub fn read_out(view: MessageView) -> String {
    let tree: &Tree = view.tree();
    let reader = Reader {
        view,
        expander: Expander::new(view),
    };
    let mut english = String::from("Message");
    let mut later: Vec<&Part> = tree.parts.iter().collect();
    for (key, words) in OPENING {
        let has_key = |part: &&Part| {
            part.field()
                .is_some_and(|field| view.slice(field.key) == key)
        };
        let part = later.iter().position(has_key).map(|at| later.remove(at));
        if let Some(field) = part.and_then(Part::field) {
            english += &format!(" {words} {}", reader.plain(field.value));
        }
    }
    english.push('.');
    for part in later {
        english.push('\n');
        english += &reader.part(part);
    }
    english
}

impl Reader<'_> {
    fn plain(&self, range: TextRange) -> String {
        unescape(&self.expander.expand(range)).into_owned()
    }

    fn part(&self, part: &Part) -> String {
        let field = match part {
            Part::Field(field) => field,
            Part::Results(results) => {
                let items: String = results.items.iter().map(|item| self.result(item)).collect();
                return format!("Results:{items}");
            }
            _ => return self.plain(part.range()),
        };
        let (key, written) = (self.view.slice(field.key), self.view.slice(field.value));
        let value = match (key, time(bare_word(written))) {
            ("K", _) => return self.plain(field.value).replacen('=', ": ", 1),
            ("D", _) => return self.diff(&Diff::of(written)),
            ("TS", Ok(time)) => time.english(written),
            _ => self.plain(field.value),
        };
        match known_key(key) {
            Some(known) => format!("{}: {value}", known.meaning),
            None => format!("  with {key}: {value}"),
        }
    }

    fn result(&self, item: &Item) -> String {
        let mut english = format!("\n- {}", self.plain(item.key));
        if let Some(location) = item.location {
            english += &format!(" at {}", self.plain(location));
        }
        if let Some(priority) = item.priority {
            english += &format!(" ({} priority)", self.plain(priority).to_lowercase());
        }
        english
    }

    fn diff(&self, diff: &Diff) -> String {
        let verb = match diff.sign {
            Some('+') => "Added",
            Some('-') => "Removed",
            _ => "Changed",
        };
        let path = self.plain(TextRange::of(self.view.text(), diff.path));
        match diff.lines {
            None => format!("{verb}: {path}"),
            Some(lines) if lines.from == lines.to => format!("{verb}: {path}, line {}", lines.from),
            Some(lines) => format!("{verb}: {path}, lines {} to {}", lines.from, lines.to),
        }
    }
}
