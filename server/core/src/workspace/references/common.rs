//! Names that any project may have, and that fit something in this one's past only by chance.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::claims::nearby;
use super::site::Site;
use crate::base::text::is_one_of;
use crate::document::places::{is_agent_folder, is_instruction_file};
use crate::document::{Document, Named, Reference, ReferenceKind, is_file_name};

const OUTPUT_FOLDERS: &str = "build coverage dist out output target tmp";
const AGENT_PARTS: &str = "agents commands prompts rules skills";
const SKILL_FOLDERS: &str = "assets references scripts";
const EXAMPLE: [&str; 4] = ["e.g.", "example", "such as", "like `"];
const MAX_DEPTH_OF_WORK_FOLDER: usize = 2;
/// A text that names so many commands which the project never had is about another program.
const MIN_FOREIGN_COMMANDS: usize = 3;

impl Site<'_> {
    /// `build/`, `.claude/rules/` and the like.
    pub fn is_usual_place(&self, reference: &Reference) -> bool {
        let is_usual = match self.bare(reference).split_once('/') {
            Some((folder, part)) => {
                is_agent_folder(folder.as_ref()) && is_one_of(AGENT_PARTS, part)
            }
            None => is_one_of(OUTPUT_FOLDERS, self.bare(reference)),
        };
        is_usual && reference.kind == ReferenceKind::Path
    }

    /// The folders that a reference in `file` surely starts at, if it is about this project at all.
    pub fn sure_bases(&self, reference: &Reference, file: &Path) -> Vec<PathBuf> {
        let mut bases = self.bases(reference, file);
        // Those that a `cd` has led to are the first half.
        if reference.folder.is_some() {
            bases.truncate(bases.len() / 2);
        }
        if self.is_common(reference) {
            bases.retain(|base| *base != self.root && self.is_own_folder(base, file));
        }
        bases
    }

    fn is_common(&self, reference: &Reference) -> bool {
        let (path, bare) = (&self.document.path, self.bare(reference));
        let follows_variable = self.document.text[..reference.span.start].ends_with("}/");
        if is_instruction_file(path) || follows_variable {
            return false;
        }
        // Tools keep their state in such folders, and make them when they run.
        let hidden = bare
            .split_once('/')
            .filter(|(it, _)| it.starts_with('.') && *it != "..");
        match (reference.kind, hidden) {
            (ReferenceKind::Path, Some((folder, _))) => {
                self.is_shipped() || !is_agent_folder(folder.as_ref())
            }
            (ReferenceKind::Path, None) => {
                let is_of_any_skill =
                    is_one_of(SKILL_FOLDERS, bare) && path.iter().any(|it| it == "skills");
                is_of_any_skill || (self.is_shipped() && !bare.contains('/'))
            }
            (ReferenceKind::Name(named), _) => {
                self.is_shipped() && !named.is_prompt() && !bare.contains([':', '-'])
            }
            (ReferenceKind::Link, _) => false,
        }
    }

    /// Whether a folder that has been removed may be one that the prompt fills when it runs. Skills and
    /// commands name those far more often than any that must be there, which mostly lie deeper.
    pub fn may_make_folder(&self, reference: &Reference) -> bool {
        let is_shallow = self.bare(reference).split('/').count() <= MAX_DEPTH_OF_WORK_FOLDER;
        reference.kind == ReferenceKind::Path && is_shallow && !self.describes_project()
    }

    /// Instructions, rules and what they import say how the project is. Other prompts say what to do.
    fn describes_project(&self) -> bool {
        let path = self.inside(&self.document.path).unwrap_or_default();
        is_instruction_file(&self.document.path)
            || path.contains("rules/")
            || path.ends_with("instructions.md")
            || self.document.is_protocol
            || !self.document.is_for_agents()
    }

    /// Whether the prompt is made to be used in other projects, as that of a plugin or a template is.
    fn is_shipped(&self) -> bool {
        let path = &self.document.path;
        let folders = || path.ancestors().take_while(|it| *it != self.root);
        let is_own =
            folders().any(is_agent_folder) && !folders().any(|it| it.ends_with("templates"));
        !is_instruction_file(path) && self.document.is_for_agents() && !is_own
    }

    /// Whether it may be the end of one longer path. `origin/main` and the like are no paths. A name
    /// with no folder is often an example, and in a skill or command a file that is still to be written.
    pub fn may_be_ending(&self, reference: &Reference) -> bool {
        let written = self.document.slice(reference.span);
        let is_like_path = written.ends_with('/') || is_file_name(written);
        if reference.kind != ReferenceKind::Path
            || !is_like_path
            || self.is_shipped()
            || self.is_common(reference)
        {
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
