//! References that may fit something in a project's past only by chance.

use std::path::{Path, PathBuf};

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::site::Site;
use crate::base::text::Span;
use crate::document::places::{PLUGIN_PARTS, is_agent_folder, is_instruction_file};
use crate::document::{Document, Named, Reference, ReferenceKind, is_file_name};

/// So many bytes on each side of a reference say how it is meant.
const NEARBY_BYTES: usize = 120;
/// "`a.md` does not exist" has the word among so many.
const NEXT_WORDS: usize = 3;
const OPTIONAL: [&str; 3] = ["if present", "if available", "if it exists"];
const AGENT_PARTS: [&str; 5] = ["agents", "commands", "prompts", "rules", "skills"];
const DATE_BYTES: usize = "2000-01-01".len();
const EXAMPLE: [&str; 4] = ["e.g.", "example", "such as", "like `"];
const RECORDS: [&str; 14] = [
    "archive",
    "archived",
    "backlog",
    "changelog",
    "completed",
    "drafts",
    "handoffs",
    "history",
    "logs",
    "plans",
    "reports",
    "reviews",
    "sessions",
    "specs",
];
/// Any skill may have these.
const SKILL_FOLDERS: [&str; 3] = ["assets", "references", "scripts"];
/// A text that names so many commands which the project never had is about another program.
const MIN_FOREIGN_COMMANDS: usize = 3;

impl Site<'_> {
    /// Whether it tells what was done or planned once, and so rightly names what has gone since.
    pub fn is_record(&self) -> bool {
        let path = self
            .inside(&self.document.identity)
            .unwrap_or_default()
            .to_lowercase();
        let parts = path.trim_end_matches(".md").split('/');
        // A skill or a command may be called anything.
        let mut outer = parts
            .clone()
            .take_while(|part| !PLUGIN_PARTS.contains(part) && *part != "rules");
        let has_record_name = outer.any(|part| RECORDS.contains(&part));
        let is_skills_changelog =
            path.ends_with("/changelog.md") && parts.clone().any(|it| it == "skills");
        (has_record_name || is_skills_changelog) && !is_instruction_file(&self.document.path)
    }

    /// Whether the prompt is made to be used in other projects, as that of a plugin is.
    fn is_shipped(&self) -> bool {
        let path = &self.document.path;
        let mut folders = path.ancestors().take_while(|it| *it != self.root);
        !is_instruction_file(path) && self.document.is_for_agents() && !folders.any(is_agent_folder)
    }

    /// The folders that a reference in `file` surely starts at, if it is about this project at all.
    pub fn sure_bases(&self, reference: &Reference, file: &Path) -> Vec<PathBuf> {
        let mut bases = self.bases(reference, file);
        // Those that a `cd` has led to are the first half.
        if reference.folder.is_some() {
            bases.truncate(bases.len() / 2);
        }
        if self.means_any_project(reference) || self.means_any_skill(reference) {
            bases.retain(|base| *base != self.root);
        }
        bases
    }

    /// Whether a shipped prompt means the project that it is used in: a plain name such as `scripts/`
    /// or `build`, or a hidden folder, where tools keep their state.
    fn means_any_project(&self, reference: &Reference) -> bool {
        let bare = self.bare(reference);
        let is_hidden = bare.starts_with('.') && !bare.starts_with("..");
        let is_common = match reference.kind {
            ReferenceKind::Path => !bare.contains('/') || is_hidden,
            ReferenceKind::Name(named) => !named.is_prompt() && !bare.contains([':', '-']),
            ReferenceKind::Link => false,
        };
        let follows_variable = self.document.text[..reference.span.start].ends_with("}/");
        is_common && !follows_variable && self.is_shipped()
    }

    fn means_any_skill(&self, reference: &Reference) -> bool {
        SKILL_FOLDERS.contains(&self.bare(reference))
            && self.document.path.iter().any(|it| it == "skills")
    }

    /// Whether it may be the end of one longer path. `origin/main` and the like are no paths. A name
    /// with no folder is often an example, and in a skill or command a file that is still to be written.
    pub fn may_be_ending(&self, reference: &Reference) -> bool {
        let written = self.document.slice(reference.span);
        let is_like_path = written.ends_with('/') || is_file_name(written);
        if reference.kind != ReferenceKind::Path || !is_like_path || self.is_shipped() {
            return false;
        }
        let (before, _) = nearby(self.document, reference);
        let is_example = EXAMPLE.iter().any(|it| before.contains(it));
        self.bare(reference).contains('/')
            || (is_instruction_file(&self.document.path) && !is_example)
    }

    fn bare(&self, reference: &Reference) -> &str {
        let written = self.document.slice(reference.span);
        written.trim_start_matches("./").trim_end_matches('/')
    }
}

/// Whether the line itself allows that it is not there, or names a place that any project may have,
/// such as `.claude/rules`.
pub fn may_be_absent(document: &Document, reference: &Reference) -> bool {
    let path = Path::new(document.slice(reference.span));
    let is_usual_place = path
        .parent()
        .is_some_and(|folder| folder.iter().count() == 1 && is_agent_folder(folder))
        && AGENT_PARTS.iter().any(|part| path.ends_with(part));
    let (_, after) = nearby(document, reference);
    let sentence = after.split(". ").next().unwrap_or_default();
    // It starts in the reference's own code span. The other paths of a list do not count.
    let prose = sentence.split('`').skip(1).step_by(2);
    let words = prose.flat_map(|it| it.split(|c: char| !c.is_alphabetic()));
    let mut next_words = words
        .filter(|it| !matches!(*it, "" | "and" | "or"))
        .take(NEXT_WORDS);
    let asks_for_it = next_words.any(|it| matches!(it, "exist" | "exists"));
    is_usual_place || asks_for_it || OPTIONAL.iter().any(|it| sentence.contains(it))
}

/// The sections that tell what happened on one day, in the order of the text.
pub fn diary_entries(document: &Document) -> Vec<Span> {
    let mut entries: Vec<Span> = Vec::new();
    let mut open_level = None;
    for heading in &document.outline.headings {
        if open_level.is_some_and(|level| heading.level > level) {
            continue;
        }
        if let (Some(_), Some(entry)) = (open_level.take(), entries.last_mut()) {
            entry.end = heading.line.start;
        }
        // A date in the file's title is that of its last change.
        if heading.level > 1 && has_date(document.slice(heading.title)) {
            entries.push(Span::new(heading.line.start, document.text.len()));
            open_level = Some(heading.level);
        }
    }
    entries
}

fn has_date(title: &str) -> bool {
    let mut words = title.split(|c: char| !c.is_ascii_digit() && c != '-');
    words.any(|word| word.len() == DATE_BYTES && word.parse::<Date>().is_ok())
}

/// Leaves out commands of one word, such as `/reset`, where most are those of another program.
pub fn drop_foreign_commands(
    document: &Document,
    unknown: &[&Reference],
    suspects: &mut Vec<&Reference>,
) {
    let plain_command = |reference: &Reference| {
        let name = document.slice(reference.span);
        let is_command = reference.kind == ReferenceKind::Name(Named::Command);
        (is_command && !name.contains([':', '-'])).then_some(name)
    };
    let foreign: FxHashSet<&str> = unknown.iter().filter_map(|it| plain_command(it)).collect();
    if foreign.len() >= MIN_FOREIGN_COMMANDS {
        suspects.retain(|reference| plain_command(reference).is_none());
    }
}

/// The text of its line before and after it, in lower case.
fn nearby(document: &Document, Reference { span, line, .. }: &Reference) -> (String, String) {
    let text = &document.text;
    let from = text.floor_char_boundary(span.start.saturating_sub(NEARBY_BYTES));
    let to = text.floor_char_boundary(span.end + NEARBY_BYTES);
    let before = &text[from.max(line.start)..span.start];
    let after = &text[span.end..to.min(line.end)];
    (before.to_lowercase(), after.to_lowercase())
}
