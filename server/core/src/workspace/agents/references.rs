//! What becomes of each `@path` in one file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::known::Importer;
use crate::base::text::Span;
use crate::document::{Document, Import, ImportSyntax};
use crate::schema::Agent;
use crate::workspace::files::Node;
use crate::workspace::imports::{ImportWalk, Refusal, import_path};
use crate::workspace::snapshot::Workspace;

/// A file's name is taken to have no more spaces than this.
const MAX_SPACES: usize = 4;
const MAX_SPACED_BYTES: usize = 200;

/// An `@path` that was meant as an import.
pub struct ImportReference {
    pub mention: Import,
    pub file: PathBuf,
    /// The folder that its path starts at.
    pub base: Option<PathBuf>,
    pub agent: Agent,
    /// `None` for an agent that has no imports.
    pub syntax: Option<ImportSyntax>,
    /// The file that the agent loads for its name, and which leads to this one.
    pub top: Arc<Path>,
    /// The agent sees an import here, but takes more or less for its path.
    pub is_misread: bool,
    /// `None` if it is loaded.
    pub refusal: Option<Refusal>,
}

impl ImportReference {
    /// Whether the agent goes on to the file, at least when the user lets it.
    pub fn is_followed(&self) -> bool {
        matches!(
            self.refusal,
            None | Some(Refusal::NeedsApproval | Refusal::Unreadable(_))
        )
    }
}

impl Workspace {
    /// There are none in a file whose imports no agent would follow, such as a README.
    pub fn import_references(&self, document: &Document) -> Vec<ImportReference> {
        let meant: Vec<Meant> = document
            .mentions()
            .iter()
            .filter_map(|it| self.meant(document, *it))
            .collect();
        // Finding the importers reads other files, so it comes last.
        if meant.is_empty() {
            return Vec::new();
        }
        let mut importers = self.importers(document);
        importers.sort_by_key(|importer| (importer.scope.rules.agent, importer.hops));
        importers.dedup_by_key(|importer| importer.scope.rules.agent);

        let mut references = Vec::new();
        for meant in meant {
            let all = importers
                .iter()
                .filter_map(|importer| self.judge(document, &meant, importer));
            let best = all.min_by_key(|reference| !reference.is_followed());
            if importers.is_empty() && meant.exists && document.path.ends_with("AGENTS.md") {
                references.push(ImportReference {
                    mention: meant.mention,
                    file: meant.file,
                    base: None,
                    agent: Agent::Codex,
                    syntax: None,
                    is_misread: false,
                    top: Arc::clone(&document.path),
                    refusal: Some(Refusal::NoImports),
                });
            }
            references.extend(best);
        }
        references
    }

    /// The file that `mention` loads, if it does.
    pub fn followed_import(&self, document: &Document, mention: Import) -> Option<PathBuf> {
        let mut references = self.import_references(document).into_iter();
        let reference = references.find(|it| it.mention == mention && it.is_followed())?;
        Some(reference.file)
    }

    /// `None` for what may as well be a handle or a package.
    fn meant(&self, document: &Document, mention: Import) -> Option<Meant> {
        let find = |mention: Import| {
            let file = import_path(document, &mention.path(&document.text), &self.files)?;
            let exists = self.files.node(&file) == Some(Node::File);
            Some(Meant {
                mention,
                file,
                exists,
                has_space: false,
            })
        };
        let plain = find(mention)?;
        if plain.exists {
            return Some(plain);
        }
        if let Some(spaced) = with_next_words(document, mention)
            .and_then(find)
            .filter(|it| it.exists)
        {
            return Some(Meant {
                has_space: true,
                ..spaced
            });
        }
        // The imports of a link may start at its own folder.
        (mention.must_exist(&document.text) || document.path != document.identity).then_some(plain)
    }

    /// `None` where the agent sees no import and no file is there either.
    fn judge(
        &self,
        document: &Document,
        meant: &Meant,
        importer: &Importer,
    ) -> Option<ImportReference> {
        let (mention, scope) = (meant.mention, &importer.scope);
        let file = scope.path(document, &mention.path(&document.text), &self.files)?;
        let imports = document.imports(scope.rules.syntax);
        let position = imports.binary_search_by_key(&mention.span.start, |it| it.span.start);
        let import = position.ok().map(|position| imports[position]);

        let refusal = match ImportWalk::new(self, scope)
            .admit(&file, importer.hops)
            .err()
        {
            Some(Refusal::Missing) if import.is_none() || importer.hops >= scope.rules.max_hops => {
                return None;
            }
            Some(refusal @ (Refusal::Missing | Refusal::Extension)) => Some(refusal),
            _ if meant.has_space => Some(Refusal::Space),
            _ if import != Some(mention) => Some(Refusal::Syntax),
            refusal => refusal,
        };
        Some(ImportReference {
            mention,
            file,
            base: scope.path(document, ".", &self.files),
            agent: scope.rules.agent,
            syntax: Some(scope.rules.syntax),
            is_misread: import.is_some_and(|import| import != mention),
            top: Arc::clone(&importer.top),
            refusal,
        })
    }
}

/// What the writer had in mind.
struct Meant {
    mention: Import,
    file: PathBuf,
    exists: bool,
    /// The mention goes on past a space.
    has_space: bool,
}

/// `mention` with the words after it, up to the first that ends like a file's name.
fn with_next_words(document: &Document, mention: Import) -> Option<Import> {
    let text = &document.text;
    let rest = text[mention.span.end..].strip_prefix(' ')?;
    let line = rest[..rest.floor_char_boundary(MAX_SPACED_BYTES)]
        .split(['\r', '\n'])
        .next()?;
    let words = line.split(' ').take(MAX_SPACES);
    let mut names = words.map(|word| word.trim_end_matches(|c: char| !c.is_alphanumeric()));
    let last = names.find(|name| Path::new(name).extension().is_some())?;
    let span = mention.span.to(Span::of(text, last));
    Some(Import { span })
}
