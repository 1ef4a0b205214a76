//! Does at build time what would slow every start: above all, it lays tiktoken's vocabularies out as hash tables.
#![allow(clippy::disallowed_methods, reason = "a build script writes files")]

#[path = "src/base/tokens/layout.rs"]
mod layout;
#[path = "build/odds.rs"]
mod odds;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use regex_syntax::hir::{Class, HirKind};
use tiktoken_rs::CoreBPE;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    write_ranks(&tiktoken_rs::cl100k_base()?, &folder.join("cl100k"))?;
    write_ranks(&tiktoken_rs::o200k_base()?, &folder.join("o200k"))?;
    write_classes(&folder.join("classes"))?;
    write_vocabularies(&folder)?;
    odds::write(&folder.join("odds"))?;
    write_openers(&folder.join("openers"))
}

/// Each file of `vocabulary/` as JSON, which is read in a quarter of the time that TOML takes.
fn write_vocabularies(folder: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=vocabulary");
    for file in fs::read_dir("vocabulary")? {
        let file = file?;
        if file.path().extension().is_some_and(|it| it == "toml") {
            let table: toml::Table = fs::read_to_string(file.path())?.parse()?;
            let target = folder.join(file.file_name()).with_extension("json");
            fs::write(target, serde_json::to_string(&table)?)?;
        }
    }
    Ok(())
}

/// How the pleasantries of the lexicon start, one to a line.
fn write_openers(path: &Path) -> Outcome {
    let lexicon: toml::Table = fs::read_to_string("vocabulary/filler.toml")?.parse()?;
    let mut lines = BTreeSet::new();
    for group in items(&lexicon["group"]) {
        if !matches!(
            group["class"].as_str(),
            Some("greeting" | "thanks" | "sign-off")
        ) {
            continue;
        }
        for phrase in items(&group["phrases"])
            .iter()
            .filter_map(toml::Value::as_str)
        {
            let opener: Vec<&str> = phrase.split(' ').take(2).collect();
            lines.insert(opener.join(" ").to_lowercase() + "\n");
        }
    }
    fs::write(path, String::from_iter(lines))?;
    Ok(())
}

fn items(array: &toml::Value) -> &[toml::Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn write_ranks(source: &CoreBPE, stem: &Path) -> Outcome {
    // A gap in the ranks parts the ordinary tokens from the special ones.
    let tokens: Vec<Vec<u8>> = (0..)
        .map_while(|rank| source.decode_bytes(&[rank]).ok())
        .collect();
    let mut slots = vec![layout::EMPTY; (2 * tokens.len()).next_power_of_two()];
    let mut starts = vec![0];
    for (rank, token) in tokens.iter().enumerate() {
        let (mut slot, tag) = layout::home(token, slots.len());
        while slots[slot] != layout::EMPTY {
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = tag | u32::try_from(rank)?;
        starts.push(starts[rank] + u32::try_from(token.len())?);
    }
    fs::write(stem.with_extension("slots"), little_endian(&slots))?;
    fs::write(stem.with_extension("starts"), little_endian(&starts))?;
    fs::write(stem.with_extension("tokens"), tokens.concat())?;
    Ok(())
}

fn little_endian(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

/// The classes come from the regex engine that tiktoken splits with, so both know the same Unicode.
fn write_classes(stem: &Path) -> Outcome {
    let mut classes = vec![0; char::MAX as usize + 1];
    for (pattern, class) in [
        (r"\p{L}", layout::LETTER),
        (r"\p{N}", layout::NUMBER),
        (r"\s", layout::SPACE),
        (r"[\r\n]", layout::LINE_END),
        (r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", layout::UPPER),
        (r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]", layout::LOWER),
    ] {
        let HirKind::Class(Class::Unicode(set)) = regex_syntax::parse(pattern)?.into_kind() else {
            return Err(format!("{pattern} is no class of characters").into());
        };
        for range in set.iter() {
            for c in range.start()..=range.end() {
                classes[c as usize] |= class;
            }
        }
    }
    // Most pages are alike, so each is stored once.
    let mut pages: Vec<&[u8]> = Vec::new();
    let mut index = Vec::new();
    for page in classes.chunks(layout::PAGE) {
        let number = pages
            .iter()
            .position(|known| *known == page)
            .unwrap_or(pages.len());
        if number == pages.len() {
            pages.push(page);
        }
        index.push(u8::try_from(number)?);
    }
    fs::write(stem.with_extension("index"), index)?;
    fs::write(stem.with_extension("pages"), pages.concat())?;
    Ok(())
}
