//! The links that would break if a part of a document went to another file.
//!
//! A model follows a link directly under a tag too, where CommonMark sees only HTML. So the lines
//! are searched as text, and what merely looks like a link counts.

use rustc_hash::FxHashSet;

use crate::base::markdown::plain_text;
use crate::base::text::Span;
use crate::document::Document;

const TARGET_OPENERS: [&str; 3] = ["](", "href=", "src="];

/// What the text on one side of the cut offers and needs.
#[derive(Default)]
struct Side<'a> {
    /// The labels of its reference definitions and footnotes, in lower case.
    defined: FxHashSet<String>,
    /// All that it has in brackets, in lower case.
    used: FxHashSet<String>,
    anchors: FxHashSet<String>,
    targets: Vec<&'a str>,
}

/// `changes_folder` says that the new file is not beside the document.
pub fn would_break(document: &Document, moved: Span, changes_folder: bool) -> bool {
    let (inside, outside) = sides(document, moved);
    if inside.needs(&outside) || outside.needs(&inside) {
        return true;
    }
    changes_folder && inside.targets.iter().any(|target| is_relative(target))
}

fn sides(document: &Document, moved: Span) -> (Side<'_>, Side<'_>) {
    let mut sides = [Side::default(), Side::default()];
    let side_of = |line: Span| usize::from(line.overlaps(moved));
    let outline = &document.outline;
    for block in outline.blocks.iter().filter(|it| it.kind.is_prose()) {
        for line in outline.lines_of(block) {
            sides[side_of(*line)].read(document.slice(*line).trim());
        }
    }
    for heading in &outline.headings {
        let anchor = anchor(&plain_text(document.slice(heading.title)));
        sides[side_of(heading.line)].anchors.insert(anchor);
    }
    let [outside, inside] = sides;
    (inside, outside)
}

impl<'a> Side<'a> {
    fn read(&mut self, line: &'a str) {
        if let Some((label, target)) = line.strip_prefix('[').and_then(|it| it.split_once("]:")) {
            self.defined.insert(label.to_lowercase());
            if !label.starts_with('^') {
                self.add_target(target);
            }
        }
        for after_bracket in line.split('[').skip(1) {
            if let Some((label, _)) = after_bracket.split_once(']') {
                self.used.insert(label.to_lowercase());
            }
        }
        for opener in TARGET_OPENERS {
            for rest in line.split(opener).skip(1) {
                self.add_target(rest);
            }
        }
    }

    fn add_target(&mut self, rest: &'a str) {
        let rest = rest.trim_start_matches([' ', '<', '"', '\'']);
        self.targets
            .extend(rest.split([' ', '>', '"', '\'', ')']).next());
    }

    fn needs(&self, other: &Self) -> bool {
        let mut anchors = self.targets.iter().filter_map(|it| it.strip_prefix('#'));
        !self.used.is_disjoint(&other.defined)
            || anchors.any(|name| other.anchors.contains(&anchor(name)))
    }
}

/// What a title and its anchor have in common, whichever program made the anchor.
fn anchor(text: &str) -> String {
    text.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_relative(target: &str) -> bool {
    let has_scheme = target.contains("://") || target.starts_with("mailto:");
    !has_scheme && !target.starts_with(['#', '/'])
}
