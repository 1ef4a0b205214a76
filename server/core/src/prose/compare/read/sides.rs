//! Reads both sides. A paragraph that both have is read alike on each, however it is wrapped.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::files::FileReader;
use super::line_breaks;
use super::paragraphs::{Paragraph, paragraphs};
use super::side::Side;
use crate::base::tokens::Counter;
use crate::document::Document;
use crate::prose::compare::Version;

/// How the two sides have one paragraph.
#[derive(Default)]
struct Uses {
    counts: [usize; 2],
    /// A hash of where its lines end, in its first use.
    wrapping: u64,
    is_wrapped_unlike: bool,
}

/// By the hash of a paragraph's words.
type AllUses = FxHashMap<u64, Uses>;
/// The paragraphs of a document, each with that hash.
type Paragraphs = Vec<(Paragraph, u64)>;

pub fn read<'a>(
    before: &'a [&'a Document],
    after: &'a [&'a Document],
    counter: &Counter,
) -> [Side<'a>; 2] {
    let mut uses = AllUses::default();
    let old = count_uses(Version::Before, before, &mut uses);
    let new = count_uses(Version::After, after, &mut uses);
    [
        read_side(Side::new(Version::Before, before), old, &uses, counter),
        read_side(Side::new(Version::After, after), new, &uses, counter),
    ]
}

fn count_uses(version: Version, documents: &[&Document], all: &mut AllUses) -> Vec<Paragraphs> {
    let mut files = Vec::new();
    for document in documents {
        let mut file = Paragraphs::new();
        for paragraph in paragraphs(document) {
            let (words, wrapping) = hashes(&document.text, &paragraph);
            let uses = all.entry(words).or_insert(Uses {
                wrapping,
                ..Uses::default()
            });
            uses.counts[version as usize] += 1;
            uses.is_wrapped_unlike |= uses.wrapping != wrapping;
            file.push((paragraph, words));
        }
        files.push(file);
    }
    files
}

/// That of its words, and that of the places where its lines end.
fn hashes(text: &str, paragraph: &Paragraph) -> (u64, u64) {
    let (mut words, mut wrapping) = (paragraph.form as u64, 0);
    for line in &paragraph.lines {
        for word in line.slice(text).split_whitespace() {
            words = xxh3_64_with_seed(word.as_bytes(), words);
        }
        wrapping ^= words;
    }
    (words, wrapping)
}

fn read_side<'a>(
    mut side: Side<'a>,
    files: Vec<Paragraphs>,
    all: &AllUses,
    counter: &Counter,
) -> Side<'a> {
    for (file, paragraphs) in files.into_iter().enumerate() {
        let text = side.documents[file].text.as_str();
        let mut reader = FileReader::new(&mut side, file, counter);
        let mut literals = Vec::new();
        for (paragraph, words) in paragraphs {
            let uses = &all[&words];
            let is_rewrapped = uses.is_wrapped_unlike && !uses.counts.contains(&0);
            let parts = if is_rewrapped {
                vec![paragraph]
            } else {
                line_breaks::split(text, paragraph)
            };
            for part in &parts {
                literals.extend(reader.add_paragraph(part, uses.counts[0] == uses.counts[1]));
            }
        }
        side.literals.push(literals);
    }
    side
}
