use super::frame::{self, Frame, Item};
use super::line::Keyword;
use super::memory::Index;
use super::scan;
use super::timestamp::Timestamp;
use super::tree::{Field, Tree};
use crate::base::text::list;
use crate::dialect::expand::Expander;
use crate::dialect::facts::Place;
use crate::schema::Scope;

pub fn read_out(source: &str, scope: &Scope) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let Some(Item::Frame(frame)) = frame::items(&lines, Place::Dedicated).into_iter().next() else {
        return source.into();
    };
    let expander = Expander::new(source, scan::alone(source, scope));
    match frame.keyword {
        Keyword::Index => index(&frame, &expander),
        Keyword::Fetch => {
            format!(
                "Load the memories ranked {}.",
                list(frame.arguments().split(',').map(str::trim), "and")
            )
        }
        _ => message(&Tree::of(&frame, scope), &expander),
    }
}

fn message(tree: &Tree, expander: &Expander) -> String {
    let value = |field: &Field| {
        let parts: Vec<String> = field.filled().map(|part| expander.expand(part)).collect();
        parts
            .join(if field.block.is_some() { "\n  " } else { " " })
            .replace("\n  }", "\n}")
    };
    let route = ["FROM", "TO"].map(|key| tree.fields.iter().find(|field| field.is(key)));
    let mut opening = tree
        .message_type
        .map_or("Message".into(), |word| expander.expand(word));
    for (word, field) in ["from", "to"].into_iter().zip(route) {
        opening.extend(field.map(|field| format!(" {word} {}", value(field))));
    }
    opening.extend(
        tree.priority
            .map(|word| format!(", {} priority", expander.expand(word).to_lowercase())),
    );
    opening.extend(tree.timestamp.map(|text| {
        format!(
            ", {}",
            Timestamp::parse(text).map_or(text.into(), |time| time.english())
        )
    }));
    let rest = tree
        .fields
        .iter()
        .filter(|field| route.iter().flatten().all(|used| used.piece != field.piece));
    let fields = rest.map(|field| {
        format!(
            "{}: {}",
            field.known.map_or(field.key, |known| &known.meaning),
            value(field)
        )
    });
    let loose = tree.loose_text.iter().map(|text| expander.expand(text));
    std::iter::once(opening + ".")
        .chain(fields)
        .chain(loose)
        .collect::<Vec<_>>()
        .join("\n")
}

fn index(frame: &Frame, expander: &Expander) -> String {
    let index = Index::of(frame);
    let mut english = format!(
        "A memory search for \"{}\" found {}:",
        index.query.unwrap_or_default(),
        index.count.unwrap_or("these")
    );
    for entry in &index.entries {
        english += &format!("\n{}. {}", entry.rank, entry.columns.first().unwrap_or(&""));
        english.extend(entry.columns.get(1).map(|size| {
            format!(
                " ({})",
                size.replace('~', "about ")
                    .replace("tokens", "tok")
                    .replace("tok", " tokens")
            )
        }));
        english.extend(
            entry
                .columns
                .get(2)
                .map(|summary| format!(": {}", expander.expand(summary))),
        );
    }
    english
}
