//! The prompts in a folder that a walk leaves out: those that git ignores, and `.cursorrules`.

use std::path::Path;

use liacl_core::document::FileKind;
use liacl_core::document::places::{self, CURSOR_RULES};
use liacl_core::workspace::{Node, Walk};

use super::session::Session;
use super::source::{Origin, Source};
use crate::git;

/// `walk` is that of `folder`.
pub fn find(folder: &Source, walk: &Walk, session: &Session) -> Vec<Source> {
    let mut finder = Finder {
        folder,
        session,
        found: Vec::new(),
    };
    for file in &walk.files {
        if file.ends_with(CURSOR_RULES) {
            finder.add_file(file);
        }
    }
    finder.add_passed_over(walk);
    finder.found
}

struct Finder<'a> {
    folder: &'a Source,
    session: &'a Session,
    found: Vec<Source>,
}

impl Finder<'_> {
    fn add_passed_over(&mut self, walk: &Walk) {
        for (path, node) in &walk.passed_over {
            match node {
                Node::File => self.add_file(path),
                Node::Folder if places::holds_local_prompts(path) => self.add_folder(path),
                Node::Folder | Node::BrokenLink => {}
            }
        }
    }

    fn add_folder(&mut self, path: &Path) {
        if path.is_symlink() || git::is_checkout(path) {
            return;
        }
        let walk = self.session.workspace.walk(path);
        for file in &walk.files {
            self.add_file(file);
        }
        for unread in &walk.unread {
            self.session.skip(&self.source(&unread.path), &unread.cause);
        }
        self.add_passed_over(&walk);
    }

    fn add_file(&mut self, path: &Path) {
        let context = self.session.workspace.context(path);
        if context.presumes_prompt(path) && !context.settings.excludes(path) {
            self.found.push(self.source(path));
        }
    }

    fn source(&self, path: &Path) -> Source {
        Source {
            origin: Origin::Extra,
            ..Source::walked(self.folder, path.into(), FileKind::Markdown)
        }
    }
}
