use super::lower::time;
use super::scan;
use super::tree::{Diff, Item, Part, Results, Tree, unescape};
use crate::dialect::expand::Expander;
use crate::schema::{Dialect, Kind, Scope, Vocabulary};

pub fn read_out(source: &str, scope: &Scope) -> String {
    let tree = Tree::of(source);
    let expander = Expander::new(source, scan::alone(source, scope));
    let plain = |text: &str| unescape(&expander.expand(text));
    let in_opening =
        ["T", "F", "TO"].map(|key| tree.parts.iter().position(|part| part.key == Some(key)));
    let mut english = String::from("Message");
    for (words, index) in ["of type", "from", "to"].into_iter().zip(in_opening) {
        english.extend(index.map(|index| format!(" {words} {}", plain(tree.parts[index].value))));
    }
    english += ".";
    for (_, part) in tree
        .parts
        .iter()
        .enumerate()
        .filter(|(index, _)| !in_opening.contains(&Some(*index)))
    {
        english += "\n";
        english += &line(part, &plain);
    }
    english
}

fn line(part: &Part, plain: &dyn Fn(&str) -> String) -> String {
    let Some(key) = part.key.filter(|_| part.unclosed.is_none()) else {
        return plain(part.text);
    };
    let value = match key {
        "TS" => time(part.value).unwrap_or_else(|_| plain(part.value)),
        "R" => {
            return std::iter::once("Results:".into())
                .chain(
                    Results::of(part.value)
                        .items
                        .iter()
                        .map(|item| result(item, plain)),
                )
                .collect();
        }
        "K" => return plain(part.value).replacen('=', ": ", 1),
        "D" => return diff(&Diff::of(part.value), plain),
        _ => plain(part.value),
    };
    match Vocabulary::of(Dialect::Talc).codes.exact(Kind::Field, key) {
        Some(known) => format!("{}: {value}", known.meaning),
        None => format!("  with {key}: {value}"),
    }
}

fn result(item: &Item, plain: &dyn Fn(&str) -> String) -> String {
    let mut english = format!("\n- {}", plain(item.key));
    english.extend(
        item.location
            .map(|location| format!(" at {}", plain(location))),
    );
    english.extend(
        item.priority
            .map(|priority| format!(" ({} priority)", plain(priority).to_lowercase())),
    );
    english
}

fn diff(diff: &Diff, plain: &dyn Fn(&str) -> String) -> String {
    let verb = match diff.sign {
        Some('+') => "Added",
        Some('-') => "Removed",
        _ => "Changed",
    };
    let lines = diff.lines.map(|(_, from, to)| {
        if from == to {
            format!(", line {from}")
        } else {
            format!(", lines {from} to {to}")
        }
    });
    format!("{verb}: {}{}", plain(diff.path), lines.unwrap_or_default())
}
