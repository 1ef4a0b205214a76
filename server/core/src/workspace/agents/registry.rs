//! The questions about agents, each passed on to their rules.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::importers::owner_of;
use super::item::{Group, Item, When};
use super::loader::Loader;
use super::loading::{Extent, Launch, Loading, ProblemKind};
use super::profile::{Cut, Misplaced, Profile};
use super::starts::Starts;
use super::{claude_code, codex, copilot, cursor, gemini};
use crate::base::Cancelled;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter};
use crate::document::kind::is_markdown;
use crate::document::places::{is_in_prompt_folder, is_instruction_file};
use crate::schema::Agent;
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

fn profile(agent: Agent) -> &'static Profile {
    match agent {
        Agent::ClaudeCode => &claude_code::PROFILE,
        Agent::Codex => &codex::PROFILE,
        Agent::Gemini => &gemini::PROFILE,
        Agent::Cursor => &cursor::PROFILE,
        Agent::Copilot => &copilot::PROFILE,
    }
}

impl Workspace {
    /// Those that the settings name, or else those whose own files are there for a start in `folder`.
    pub fn agents_in_use(&self, folder: &Path) -> Vec<Agent> {
        let mut agents = Agent::ALL.to_vec();
        agents.retain(|agent| self.is_in_use(*agent, folder));
        agents
    }

    /// Those in use. Where none is, those that have a file further down, which takes a search.
    pub fn agents_to_report(&self, launch: &Launch) -> Result<Vec<Agent>, Cancelled> {
        let mut agents = self.agents_in_use(&launch.folder);
        if !agents.is_empty() {
            return Ok(agents);
        }
        for agent in Agent::ALL {
            let loading = self.loading(agent, launch)?;
            if !loading.items.is_empty() || !loading.problems.is_empty() {
                agents.push(agent);
            }
        }
        Ok(agents)
    }

    pub fn is_in_use(&self, agent: Agent, folder: &Path) -> bool {
        if let Some(named) = &self.context_in(folder).settings.context.agents {
            return named.contains(&agent);
        }
        let profile = profile(agent);
        let top = if profile.looks_up {
            &self.root_of(folder)
        } else {
            folder
        };
        let has_own_file = |folder: &Path| {
            let mut own_files = profile.own_files.iter();
            own_files.any(|name| self.files.node(&folder.join(name)).is_some())
        };
        folder
            .ancestors()
            .take_while(|it| it.starts_with(top))
            .any(has_own_file)
    }

    /// This is a search, since it may read any number of files.
    pub fn loading(&self, agent: Agent, launch: &Launch) -> Result<Loading, Cancelled> {
        self.begin_search()?;
        let listing = match launch.extent {
            Extent::Instructions | Extent::Start => None,
            Extent::Everything => Some(self.listing(&launch.folder)?),
        };
        let mut below = Vec::new();
        if let Some(listing) = &listing {
            self.note_plain(listing.plain_folders());
            below = listing.files_with_open(&self.files);
            // What git ignores is loaded all the same.
            let ignored = listing
                .passed_over()
                .iter()
                .filter(|(_, node)| *node != Node::Folder);
            below.extend(ignored.map(|(path, _)| path.as_path()));
        }

        let mut loader = Loader::new(self, agent, launch);
        loader.below = &below;
        (profile(agent).load)(&mut loader);
        add_misplaced(&mut loader, agent);
        for folder in listing.iter().flat_map(|listing| listing.unread()) {
            loader.report(
                &folder.path,
                ProblemKind::ClosedFolder(folder.cause.clone()),
            );
        }
        self.check_cancelled()?;
        Ok(loader.finish())
    }

    /// The files under `folder` that a loading will probably read. A caller with several threads can
    /// pass each to `cached_document` first.
    pub fn likely_loaded(&self, folder: &Path) -> Result<Vec<PathBuf>, Cancelled> {
        let listing = self.listing(folder)?;
        self.note_plain(listing.plain_folders());
        let is_likely = |path: &&Path| {
            let inside = path.strip_prefix(folder).unwrap_or(path);
            let is_in_skill = inside.iter().any(|part| part == "skills");
            let is_entry = is_markdown(path) && (!is_in_skill || path.ends_with("SKILL.md"));
            is_instruction_file(path) || (is_entry && is_in_prompt_folder(inside))
        };
        let files = listing.files_with_open(&self.files).into_iter();
        Ok(files.filter(is_likely).map(Path::to_path_buf).collect())
    }

    /// It is made once for each folder.
    pub fn starts(&self, folder: &Path) -> Result<Arc<Starts>, Cancelled> {
        self.begin_search()?;
        if let Some(known) = self.neighbours.starts.get(folder) {
            return Ok(known);
        }
        let launch = Launch::at(folder);
        let mut loadings = Vec::new();
        for agent in Agent::ALL {
            loadings.push(self.loading(agent, &launch)?);
        }
        Ok(self
            .neighbours
            .starts
            .put(folder, Arc::new(Starts::new(loadings))))
    }

    /// The agent that `document` looks meant for, if its name or place keeps that agent from it.
    pub fn misplaced(&self, document: &Document) -> Option<(Agent, Misplaced)> {
        let path = judged_path(&document.path, document.context.root.as_deref()?)?;
        Agent::ALL.into_iter().find_map(|agent| {
            let misplaced = (profile(agent).misplaced)(&path)?;
            is_meant(self, document, misplaced).then_some((agent, misplaced))
        })
    }

    /// Where the agents in use stop reading `document`.
    pub fn cuts(&self, document: &Document) -> Vec<Cut> {
        let mut agents = Agent::ALL.to_vec();
        // Only an agent's own files are cut, and these show that it is in use.
        agents.retain(|agent| document.settings().context.admits(*agent));
        let cut = |agent: Agent| (profile(agent).cut)(self, document);
        agents.into_iter().filter_map(cut).collect()
    }
}

fn add_misplaced(loader: &mut Loader, agent: Agent) {
    for path in loader.below {
        if let Some(judged) = judged_path(path, &loader.root)
            && let Some(misplaced) = (profile(agent).misplaced)(&judged)
            && let Ok(document) = loader.workspace.cached_document(path)
            && is_meant(loader.workspace, &document, misplaced)
        {
            let reason = format!("{agent} {}", misplaced.rule);
            loader.add(Item::new(
                &document,
                Group::Instructions,
                When::Never,
                reason,
            ));
        }
    }
}

fn judged_path(path: &Path, root: &Path) -> Option<String> {
    let inside = path.to_str()?.strip_prefix(root.to_str()?)?;
    Some(inside.replace(MAIN_SEPARATOR, "/"))
}

fn is_meant(workspace: &Workspace, document: &Document, misplaced: Misplaced) -> bool {
    let stem = document.path.file_stem().unwrap_or_default();
    // A README among the rules is for people.
    if stem.eq_ignore_ascii_case("README") || is_reached_otherwise(workspace, document) {
        return false;
    }
    let front_matter = FrontMatter::read(&document.text, Closing::AtLineStart);
    misplaced
        .telling_key
        .is_none_or(|key| front_matter.span_of(key, &document.text).is_some())
}

/// A skill may lead to any file in its folder, and a plugin may name a skill at any depth.
fn is_reached_otherwise(workspace: &Workspace, document: &Document) -> bool {
    let owner = owner_of(&document.path);
    let is_skill = document.path.ends_with("SKILL.md");
    let folders = document.path.ancestors().skip(1 + usize::from(is_skill));
    let mut skills = folders
        .take_while(|folder| *folder != owner)
        .map(|folder| folder.join("SKILL.md"));
    skills.any(|skill| workspace.files.node(&skill).is_some())
        || (is_skill && document.context.plugins.contains(owner))
}
