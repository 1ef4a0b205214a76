//! The text of a card.

use super::{Inventory, Listed, formats};
use crate::dialect::{CardLayout, language};
use crate::schema::{Dialect, Entry, Forms, Kind, Vocabulary};
use crate::workspace::cost::Price;

#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    /// Every built-in code, not only those in use.
    pub all: bool,
    pub dialect: Option<Dialect>,
}

/// The card, with no final line end. It is empty if there is nothing to tell.
pub fn render(inventory: &Inventory, choice: Choice) -> String {
    let mut lines = Vec::new();
    for dialect in chosen_dialects(inventory, choice) {
        lines.extend(dialect_lines(dialect, inventory, choice));
    }
    lines.extend(team_lines(inventory));
    lines.extend(formats::lines(inventory.formats()));
    lines.join("\n")
}

/// The cards that a pasted one may be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variants {
    /// Every card that `liacl card` can print, the default one first.
    pub current: Vec<String>,
    /// The same without what `[required]` says, as the first release printed them.
    pub without_required: Vec<String>,
}

impl Variants {
    pub fn of(inventory: Inventory) -> Self {
        Self {
            current: variants(&inventory),
            without_required: variants(&inventory.without_required()),
        }
    }
}

fn variants(inventory: &Inventory) -> Vec<String> {
    let mut cards = Vec::new();
    for dialect in [None].into_iter().chain(Dialect::ALL.map(Some)) {
        for all in [false, true] {
            cards.push(render(inventory, Choice { all, dialect }));
        }
    }
    cards
}

fn chosen_dialects(inventory: &Inventory, choice: Choice) -> Vec<Dialect> {
    if let Some(dialect) = choice.dialect {
        return vec![dialect];
    }
    if inventory.dialects.is_empty() && choice.all {
        return Dialect::ALL.into();
    }
    inventory.dialects.iter().copied().collect()
}

/// How a dialect's messages are built, and then a line for each kind of built-in code.
fn dialect_lines(dialect: Dialect, inventory: &Inventory, choice: Choice) -> Vec<String> {
    let layout = language(dialect).card();
    let mut lines = vec![layout.syntax.to_owned()];
    for &kind in layout.kinds {
        let mut codes = Vec::new();
        for entry in Vocabulary::of(dialect).codes.of_kind(kind) {
            if choice.all || inventory.uses(dialect, entry) {
                codes.push(builtin_code(dialect, &layout, entry, inventory));
            }
        }
        if !codes.is_empty() {
            let label = layout.label(kind).unwrap_or(label(kind));
            lines.push(format!("{label}: {}", codes.join(" ")));
        }
    }
    lines
}

fn team_lines(inventory: &Inventory) -> Vec<String> {
    let listed: Vec<&Listed> = inventory
        .codes()
        .filter(|code| code.dialect.is_none())
        .collect();
    let mut lines = Vec::new();
    for same_kind in listed.chunk_by(|a, b| a.entry.kind == b.entry.kind) {
        let label = label(same_kind[0].entry.kind);
        let codes: Vec<String> = same_kind
            .iter()
            .map(|code| team_code(&code.entry, inventory))
            .collect();
        lines.push(format!("{label}: {}", codes.join(" ")));
    }
    lines
}

fn label(kind: Kind) -> &'static str {
    match kind {
        Kind::Operation => "OP",
        Kind::Error => "ERR",
        Kind::Domain => "DOMAIN",
        Kind::Type => "Types",
        Kind::Prefix => "Pointers",
        Kind::Priority => "Priority",
        Kind::Action => "Actions",
        Kind::Field => "Keys",
        Kind::Category => "After theta",
        _ => kind.heading().unwrap_or_default(),
    }
}

fn spelled(entry: &Entry) -> String {
    if entry.kind == Kind::Prefix {
        format!("{}:", entry.code)
    } else {
        entry.code.clone()
    }
}

fn team_code(entry: &Entry, inventory: &Inventory) -> String {
    let definition = format!("{}={}", spelled(entry), entry.meaning);
    match inventory.required(&entry.code) {
        Some(fields @ [_, ..]) if entry.kind == Kind::Type => {
            format!("{definition} (needs {})", fields.join(" "))
        }
        _ => definition,
    }
}

/// A code that explains itself stands alone.
fn builtin_code(
    dialect: Dialect,
    layout: &CardLayout,
    entry: &Entry,
    inventory: &Inventory,
) -> String {
    let code = &entry.code;
    let meaning = Price::plain_words(entry);
    match entry.kind {
        kind if layout.by_alias.contains(&kind) => format!("{}={meaning}", entry.aliases.concat()),
        kind if layout.self_explanatory.contains(&kind) => spelled(entry),
        Kind::Error | Kind::Prefix | Kind::Category => spelled(entry),
        Kind::Type => format!("{code}({})", required_keys(dialect, code, inventory)),
        Kind::Action => format!("{code}({meaning})"),
        Kind::Field if detail_shows_use(entry) => entry.detail.clone(),
        _ if code.eq_ignore_ascii_case(&meaning) => code.clone(),
        _ => format!("{code}={meaning}"),
    }
}

/// The team's `[required]` takes the place of the built-in form.
fn required_keys(dialect: Dialect, message_type: &str, inventory: &Inventory) -> String {
    if let Some(keys) = inventory.required(message_type) {
        return keys.join(" ");
    }
    let form = Forms::builtin(dialect).get(Some(message_type));
    form.required_by_type().collect::<Vec<_>>().join(" ")
}

/// Whether a body field's detail is an example, such as `K:name=value`.
fn detail_shows_use(field: &Entry) -> bool {
    !field.header && field.detail.starts_with(&format!("{}:", field.code))
}
