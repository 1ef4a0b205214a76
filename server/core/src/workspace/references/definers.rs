//! The files that define an agent, a skill or a command, and the names that they give it.

use crate::base::text::is_one_of;
use crate::document::Named;
use crate::document::front_matter;
use crate::document::places::MAX_FORMAT_DEPTH;

/// An agent has these whatever the project defines.
const BUILT_IN: &str = "agent agents ask clear compact config context debug doctor explore general-purpose help \
    hooks init loop mcp memory model permissions plan plugin resume review security-review simplify \
    skills status";

pub struct Definer<'a> {
    pub named: Named,
    path: &'a str,
    /// The path below `agents` or `commands` with no extension, or a skill's folder.
    stem: &'a str,
}

/// Letter case, and `:` for `-`, differ between agents and between the ways to install a plugin.
pub fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', ':', '/'], "-")
}

pub fn is_built_in(name: &str) -> bool {
    is_one_of(BUILT_IN, &name.to_lowercase())
}

impl<'a> Definer<'a> {
    /// `path` starts at the project's root.
    pub fn at(path: &'a str) -> Option<Self> {
        let (named, stem) = match path.strip_suffix("/SKILL.md") {
            Some(folder) => (Named::Skill, folder.rsplit('/').next()?),
            None => agent_or_command(path)?,
        };
        // A page about a command does not define it.
        let is_page = stem.ends_with("README") || path.split('/').any(|part| part == "docs");
        (!is_page).then_some(Self { named, path, stem })
    }

    /// Skills and commands are both called with a slash.
    pub fn fits(&self, named: Named) -> bool {
        (self.named == Named::Agent) == (named == Named::Agent)
    }

    /// The names that its path alone may give it.
    pub fn path_names(&self) -> Vec<String> {
        let mut names = vec![self.stem.replace('/', ":")];
        names.extend(self.stem.rsplit_once('/').map(|(_, last)| last.into()));
        names
    }

    /// All its names, with the usual one first.
    pub fn names(&self, text: &str) -> Vec<String> {
        let declared = front_matter::name(text);
        let mut names = Vec::from_iter(declared.map(String::from));
        // Claude Code knows a subagent only by the name in its front matter.
        let is_subagent = self.named == Named::Agent && !self.path.ends_with(".agent.md");
        if !is_subagent || declared.is_none_or(|name| name.contains(' ')) {
            names.extend(self.path_names());
        }
        names.sort_by_key(|name| name.contains(' '));
        names
    }
}

fn agent_or_command(path: &str) -> Option<(Named, &str)> {
    let endings = [".prompt.md", ".agent.md", ".md", ".toml"];
    let bare = endings
        .iter()
        .find_map(|ending| path.strip_suffix(ending))?;
    for (slash, _) in bare.rmatch_indices('/').take(MAX_FORMAT_DEPTH) {
        let named = match bare[..slash].rsplit('/').next()? {
            "agents" => Named::Agent,
            "commands" => Named::Command,
            "prompts" if path.ends_with(".prompt.md") => Named::Command,
            _ => continue,
        };
        return Some((named, &bare[slash + 1..]));
    }
    None
}
