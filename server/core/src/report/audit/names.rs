//! Which agent a record, an id or a teammate's name stands for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::memory::Memory;
use super::record::Record;

/// The agent that gets a brief which names none.
pub const DEFAULT_SUBAGENT: &str = "general-purpose";
const LEAD: &str = "lead";
const OTHER_NAMES_OF_LEAD: [&str; 2] = ["main", "team-lead"];
/// For an agent that no record names, and for all past the limit.
pub const UNNAMED: &str = "unnamed";
const MAX_NAMES: usize = 10_000;
const MAX_NAME_BYTES: usize = 100;

#[derive(Default)]
pub struct Names {
    all: Vec<Arc<str>>,
    positions: FxHashMap<Arc<str>, u32>,
    aliases: Memory,
}

impl Names {
    /// The agent whose transcript this is.
    pub fn owner_of(&mut self, record: &Record) -> Arc<str> {
        if let Some(agent) = record.agent_id.and_then(|id| self.aliased(id)) {
            return agent;
        }
        match (&record.agent_name, &record.attribution_agent) {
            (Some(name), _) => self.agent_called(name),
            (_, Some(own_type)) if record.is_sidechain => self.named(own_type),
            _ if record.is_sidechain => self.named(UNNAMED),
            _ => self.named(LEAD),
        }
    }

    /// The agent that others call `name`, which may also be its id.
    pub fn agent_called(&mut self, name: &str) -> Arc<str> {
        if OTHER_NAMES_OF_LEAD.contains(&name) {
            return self.named(LEAD);
        }
        self.aliased(name).unwrap_or_else(|| self.named(name))
    }

    pub fn named(&mut self, name: &str) -> Arc<str> {
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        if let Some((known, _)) = self.positions.get_key_value(name) {
            return Arc::clone(known);
        }
        if self.all.len() >= MAX_NAMES && name != UNNAMED {
            return self.named(UNNAMED);
        }
        let name: Arc<str> = name.into();
        let position = self.all.len() as u32;
        self.positions.insert(Arc::clone(&name), position);
        self.all.push(Arc::clone(&name));
        name
    }

    /// `alias` is the id of a call, the id of the agent that it started, or that agent's name in its team.
    pub fn add_alias(&mut self, alias: &str, agent: &Arc<str>) {
        if let Some(&position) = self.positions.get(agent) {
            self.aliases.entry(alias)[0] = position;
        }
    }

    pub fn aliased(&self, alias: &str) -> Option<Arc<str>> {
        let [position, ..] = self.aliases.get(alias)?;
        self.all.get(position as usize).cloned()
    }
}
