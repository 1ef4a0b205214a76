//! The shortest reference card that lets an agent read and write a team's messages.

mod inventory;

pub use inventory::{Inventory, Listed};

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
    let mut dialects = choice.dialect.map_or_else(
        || inventory.dialects.iter().copied().collect(),
        |dialect| vec![dialect],
    );
    if dialects.is_empty() && choice.all {
        dialects = Dialect::ALL.into();
    }
    let mut lines = Vec::new();
    for dialect in dialects {
        let (syntax, kinds) = outline(dialect);
        lines.push(syntax.to_owned());
        for kind in kinds {
            let codes = Vocabulary::of(dialect)
                .codes
                .of_kind(*kind)
                .filter(|entry| choice.all || inventory.uses(dialect, entry));
            lines.extend(line(
                *kind,
                Some(dialect),
                codes.map(|entry| builtin(dialect, entry, inventory)),
            ));
        }
    }
    let teams: Vec<&Listed> = inventory
        .codes()
        .filter(|code| code.dialect.is_none())
        .collect();
    for same in teams.chunk_by(|a, b| a.entry.kind == b.entry.kind) {
        lines.extend(line(
            same[0].entry.kind,
            None,
            same.iter().map(|code| of_team(&code.entry, inventory)),
        ));
    }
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
    let dialects = std::iter::once(None).chain(Dialect::ALL.map(Some));
    dialects
        .flat_map(|dialect| [false, true].map(|all| render(inventory, Choice { all, dialect })))
        .collect()
}

/// How a dialect's messages are built, and the kinds of code that go into them.
fn outline(dialect: Dialect) -> (&'static str, &'static [Kind]) {
    use Kind::{
        Action, Category, Domain, Error, Field, Operation, Prefix, Priority, Role, State, Type,
    };
    match dialect {
        Dialect::Liacl => (
            "LIACL lines: @MSG type priority YYYYMMDD-HHMM, FROM:role TO:role, ---, KEY: value, ---, @END",
            &[
                Type, Priority, State, Operation, Error, Prefix, Role, Domain,
            ],
        ),
        Dialect::AgentSpeak => (
            "AgentSpeak: status, task (T3), files, actions, lines (L9-12)",
            &[State, Priority, Action, Category],
        ),
        Dialect::Talc => (
            "TALC line: T1|KEY:value|KEY:value",
            &[Field, State, Priority],
        ),
    }
}

fn line(
    kind: Kind,
    dialect: Option<Dialect>,
    codes: impl Iterator<Item = String>,
) -> Option<String> {
    let label = match (kind, dialect) {
        (Kind::Operation, _) => "OP",
        (Kind::Error, _) => "ERR",
        (Kind::Domain, _) => "DOMAIN",
        (Kind::State, Some(Dialect::Liacl)) => "STATE",
        (Kind::Type, _) => "Types",
        (Kind::Prefix, _) => "Pointers",
        (Kind::Priority, Some(Dialect::AgentSpeak)) => "Severity",
        (Kind::Priority, _) => "Priority",
        (Kind::Action, _) => "Actions",
        (Kind::Field, _) => "Keys",
        (Kind::Category, _) => "After theta",
        _ => kind.heading().unwrap_or_default(),
    };
    let codes: Vec<String> = codes.collect();
    (!codes.is_empty()).then(|| format!("{label}: {}", codes.join(" ")))
}

fn spelled(entry: &Entry) -> String {
    if entry.kind == Kind::Prefix {
        format!("{}:", entry.code)
    } else {
        entry.code.clone()
    }
}

fn of_team(entry: &Entry, inventory: &Inventory) -> String {
    let definition = format!("{}={}", spelled(entry), entry.meaning);
    match inventory.required(&entry.code) {
        Some(fields @ [_, ..]) if entry.kind == Kind::Type => {
            format!("{definition} (needs {})", fields.join(" "))
        }
        _ => definition,
    }
}

/// A code that explains itself stands alone.
fn builtin(dialect: Dialect, entry: &Entry, inventory: &Inventory) -> String {
    let plain = Price::plain_words(entry);
    match (entry.kind, dialect) {
        (Kind::Type, _) => {
            let form = Forms::builtin(dialect).get(Some(&entry.code));
            let keys = match inventory.required(&entry.code) {
                Some(keys) => keys.join(" "),
                None => form.required_by_type().collect::<Vec<_>>().join(" "),
            };
            format!("{}({keys})", entry.code)
        }
        (Kind::State, Dialect::Talc) => format!("{}={plain}", entry.aliases.concat()),
        (Kind::Field, _)
            if !entry.header && entry.detail.starts_with(&format!("{}:", entry.code)) =>
        {
            entry.detail.clone()
        }
        (Kind::Action, _) => format!("{}({plain})", entry.code),
        (Kind::Error | Kind::Prefix | Kind::Category, _) | (Kind::State, Dialect::Liacl) => {
            spelled(entry)
        }
        _ if entry.code.eq_ignore_ascii_case(&plain) => entry.code.clone(),
        _ => format!("{}={plain}", entry.code),
    }
}
