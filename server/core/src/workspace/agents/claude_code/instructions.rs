//! `CLAUDE.md` and its kin, rules, and their imports.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::entries::narrowing_paths;
use super::settings::Settings;
use crate::document::front_matter::Closing;
use crate::document::kind::is_claude_name;
use crate::document::{Document, ImportSyntax};
use crate::schema::Agent;
use crate::workspace::agents::item::{Group, Item, OWN_INSTRUCTIONS, PROJECT_INSTRUCTIONS, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;
use crate::workspace::agents::sent::Form;
use crate::workspace::imports::{ImportRules, ImportScope, ImportWalk, Refusal};
use crate::workspace::snapshot::Workspace;

const IMPORTS: ImportRules = ImportRules {
    agent: Agent::ClaudeCode,
    syntax: ImportSyntax::ClaudeCode,
    max_hops: 4,
    takes_extension,
    starts_at_link_target: true,
    sends_repeats: false,
    follows_links_inward: false,
    outside: Refusal::NeedsApproval,
};

const EXTENSIONS: &str = "adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs \
    css csv cts cxx dart diff edn ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl \
    hs htm html hxx ini jade java js json jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org \
    patch php pl pm properties proto ps1 pug py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex \
    text toml ts tsx txt vue xml yaml yml zsh";

/// In each folder: these, the rules, and then the local file.
const SHARED: [&str; 2] = ["CLAUDE.md", ".claude/CLAUDE.md"];
const RULES: &str = ".claude/rules";
const LOCAL: &str = "CLAUDE.local.md";
const OWN_NAMES: [&str; 3] = [SHARED[0], SHARED[1], LOCAL];
/// Loaded only if none of the three names is, in any folder.
const FALLBACKS: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

const MARKDOWN: Search = Search::for_files(|name| name.ends_with(".md"));
const MAX_BYTES: usize = 4 << 20;

pub fn add(loader: &mut Loader, settings: &Settings) {
    let mut seen = FxHashSet::default();
    if let Some(home) = loader.in_home("") {
        let scope = scope(loader, settings, None);
        let mut own = Instructions::new(loader, &scope);
        own.add_named(&home.join(SHARED[1]), When::Start, OWN_INSTRUCTIONS);
        own.add_rules(&home, When::Start, "a rule of your own");
        seen = own.walk.into_seen();
    }

    let folders = loader.folders_from_top();
    let scope = scope(loader, settings, Some(&loader.launch.folder));
    let mut project = Instructions::new(loader, &scope);
    project.walk.skip(seen);
    let mut has_own_file = false;
    for folder in &folders {
        has_own_file |= project.add_folder(folder);
    }
    // This is a walk of its own, which may get further along a chain than that of a rule did.
    let mut fallbacks = Instructions::new(loader, &scope);
    for folder in &folders {
        fallbacks.add_fallbacks(folder, has_own_file);
    }
    add_below(loader, &scope, has_own_file);
}

fn add_below(loader: &mut Loader, scope: &ImportScope, has_own_file: bool) {
    let mut names = Vec::from(OWN_NAMES);
    if !has_own_file {
        names.extend(FALLBACKS);
    }
    // A longer name goes first, as the shorter one would take `.claude` for the folder.
    names.sort_by_key(|name| Reverse(name.len()));
    for name in names {
        for (path, reason) in loader.named_below(name) {
            Instructions::new(loader, scope).add_named(path, When::Later, &reason);
        }
    }
    for (folder, reason) in loader.owners_below(RULES) {
        Instructions::new(loader, scope).add_rules(folder, When::Later, &reason);
    }
}

struct Instructions<'a, 'b> {
    loader: &'b mut Loader<'a>,
    scope: &'b ImportScope,
    walk: ImportWalk<'b>,
}

impl<'a, 'b> Instructions<'a, 'b> {
    fn new(loader: &'b mut Loader<'a>, scope: &'b ImportScope) -> Self {
        let walk = ImportWalk::new(loader.workspace, scope);
        Self {
            loader,
            scope,
            walk,
        }
    }

    /// True if one of the three names was loaded.
    fn add_folder(&mut self, folder: &Path) -> bool {
        let mut has_own_file = false;
        let is_home = self.loader.in_home("").is_some_and(|home| home == folder);
        for name in if is_home { &SHARED[..1] } else { &SHARED } {
            has_own_file |= self.add_named(&folder.join(name), When::Start, PROJECT_INSTRUCTIONS);
        }
        self.add_rules(folder, When::Start, "a rule for every file");
        has_own_file | self.add_named(&folder.join(LOCAL), When::Start, "local instructions")
    }

    fn add_fallbacks(&mut self, folder: &Path, has_own_file: bool) {
        for path in FALLBACKS.map(|name| folder.join(name)) {
            if has_own_file {
                let reason = "a CLAUDE.md is read in its place, and does not import it";
                self.loader
                    .add_file(&path, Group::Instructions, When::Never, reason);
            } else {
                let reason = "project instructions, as there is no CLAUDE.md";
                self.add_named(&path, When::Start, reason);
            }
        }
    }

    /// True if it is there and has text to send.
    fn add_named(&mut self, path: &Path, when: When, reason: &str) -> bool {
        let Some(document) = self.loader.read(path) else {
            return false;
        };
        if self.walk.has_seen(&document) {
            return !is_blank(&document);
        }
        let items = self.with_imports(Item::new(&document, Group::Instructions, when, reason));
        let is_loaded = items.first().is_some_and(|top| top.when == when);
        items.into_iter().for_each(|item| self.loader.add(item));
        is_loaded
    }

    /// Each file is judged by its own `paths`, so what a rule for some paths imports is loaded at the start.
    fn add_rules(&mut self, folder: &Path, when: When, reason: &str) {
        for rule in self.loader.read_all(&folder.join(RULES), MARKDOWN) {
            let mut top = Item::new(&rule, Group::Rule, when, reason);
            if self.is_reached_by_link_out(&rule, folder) {
                top = never(top, "a link on the way to it leaves the working folder");
            } else if self.scope.excluded.is_match(&rule.identity) {
                top = never(top, &Refusal::Excluded.to_string());
            }
            for mut item in self.with_imports(top) {
                if item.when != When::Never
                    && let Some(paths) = self.paths_of(&item.document)
                {
                    item.when = When::Later;
                    item.reason = format!("when it works on {paths}");
                }
                self.loader.add(item);
            }
        }
    }

    /// Each link on the way counts, even if a later one leads back in.
    fn is_reached_by_link_out(&self, rule: &Document, folder: &Path) -> bool {
        if rule.identity == rule.path {
            return false;
        }
        let files = &self.loader.workspace.files;
        let (rules, real_rules) = (folder.join(RULES), files.identity(folder).join(RULES));
        let leads_out = |step: &Path| {
            let real = files.identity(step);
            let is_linked = real.strip_prefix(&real_rules) != step.strip_prefix(&rules);
            is_linked && !self.scope.holds(&real, &real)
        };
        let steps = rule.path.ancestors();
        steps.take_while(|it| it.starts_with(&rules)).any(leads_out)
    }

    /// `top` and what it imports. Nothing if it has been loaded already.
    fn with_imports(&mut self, top: Item) -> Vec<Item> {
        let top = top.sent_as(Form::Stripped);
        let document = Arc::clone(&top.document);
        if top.when == When::Never {
            return vec![top];
        }
        if self.walk.has_seen(&document) {
            return Vec::new();
        }
        if self.scope.excluded.is_match(&document.path) {
            return vec![never(top, &Refusal::Excluded.to_string())];
        }
        if document.text.len() > MAX_BYTES {
            return vec![never(top, "it is larger than 4 MiB")];
        }
        let followed = self.walk.follow(&document);
        let mut items = self.loader.imports_of(&top, followed, Form::Stripped);
        items.insert(0, top);
        items.retain(|item| !is_blank(&item.document));
        items
    }

    /// The globs of a file that applies only to some paths.
    fn paths_of(&mut self, document: &Document) -> Option<String> {
        let front_matter = self.loader.front_matter(document, Closing::Anywhere);
        narrowing_paths(&front_matter)
    }
}

fn never(item: Item, reason: &str) -> Item {
    Item {
        when: When::Never,
        reason: reason.into(),
        ..item
    }
}

fn is_blank(document: &Document) -> bool {
    Form::Stripped.text(document).trim().is_empty()
}

fn takes_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return true;
    };
    let mut known = EXTENSIONS.split(' ');
    known.any(|known| extension.eq_ignore_ascii_case(known))
}

fn scope(loader: &Loader, settings: &Settings, boundary: Option<&Path>) -> ImportScope {
    let mut scope = ImportScope::new(&IMPORTS, boundary, &loader.workspace.files);
    scope.excluded = settings.excluded();
    scope
}

/// How it follows imports when it is started in the folder of the launch. The user's own files import from anywhere.
pub fn importing(loader: &mut Loader) -> ImportScope {
    let settings = Settings::read(loader);
    let folder = &loader.launch.folder;
    let home = loader.workspace.files.home();
    let is_home =
        home.is_some_and(|home| folder.starts_with(home.join(".claude")) || *folder == home);
    scope(loader, &settings, (!is_home).then_some(folder))
}

/// Whether only Claude Code loads a file with this path. A name such as `CLAUDE.template.md` is
/// taken for what it will become.
pub fn has_own_name(path: &Path) -> bool {
    let is_markdown = path.extension().is_some_and(|it| it == "md");
    is_claude_name(path) || (is_markdown && path.ancestors().any(|it| it.ends_with(RULES)))
}

/// Whether it loads `document` for its name.
pub fn is_top(workspace: &Workspace, document: &Document) -> bool {
    if !document.path.ends_with(FALLBACKS[0]) {
        return has_own_name(&document.path);
    }
    if !document.settings().context.admits(Agent::ClaudeCode) {
        return false;
    }
    let root = document.context.root.as_deref().or(document.path.parent());
    let is_in_project = |folder: &&Path| root.is_some_and(|root| folder.starts_with(root));
    let has_text = |path: &Path| {
        let file = workspace.cached_document(path);
        file.is_ok_and(|file| !is_blank(&file))
    };
    let has_own_file = |folder: &Path| OWN_NAMES.iter().any(|name| has_text(&folder.join(name)));
    let above = document.path.ancestors().skip(1);
    !above.take_while(is_in_project).any(has_own_file)
}

/// The files of `folder` that it may load for their names.
pub fn tops_in(loader: &mut Loader, folder: &Path) -> Vec<Arc<Document>> {
    let mut tops = loader.read_all(&folder.join(RULES), MARKDOWN);
    for name in OWN_NAMES.iter().chain(&FALLBACKS) {
        tops.extend(loader.read(&folder.join(name)));
    }
    tops
}
