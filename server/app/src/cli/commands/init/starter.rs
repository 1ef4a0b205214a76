//! The texts of the two files, chosen for what a repository holds.

use std::collections::BTreeSet;

use super::survey::Survey;

const FOR_DIALECTS: &str = include_str!("../../../../starter/protocol.md");
const FOR_FORMATS: &str = include_str!("../../../../starter/formats.md");
const SETTINGS: &str = include_str!("../../../../starter/settings.toml");
/// So many files are suggested for `protocol`.
const MAX_SUGGESTED_FILES: usize = 3;

impl Survey {
    /// A team that has agents and uses no dialect has formats of its own, or none.
    pub fn suits_formats(&self) -> bool {
        let has_agents = !self.coding_agents.is_empty() || !self.subagents.is_empty();
        let has_team = has_agents || !self.templates.is_empty() || !self.formats.is_empty();
        has_team && self.dialects.is_empty()
    }
}

pub fn protocol(survey: &Survey) -> String {
    if !survey.suits_formats() {
        return FOR_DIALECTS.into();
    }
    let is_plain = |name: &&String| {
        name.chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let agent = survey.subagents.iter().find(is_plain);
    FOR_FORMATS.replace("AGENT", agent.map_or("reviewer", String::as_str))
}

/// Every line is a comment, so the file changes no result until somebody chooses a setting.
pub fn settings(survey: &Survey) -> String {
    let mut text = SETTINGS.to_owned();
    let out_of_sight = survey.templates.iter().filter(|it| it.is_out_of_sight);
    let files: BTreeSet<&str> = out_of_sight.map(|it| it.file.as_str()).collect();
    if !files.is_empty() {
        let files: Vec<&str> = files.into_iter().take(MAX_SUGGESTED_FILES).collect();
        text = text.replace(r#"["docs/codes.md"]"#, &crate::json::compact(&files));
    }
    if !survey.coding_agents.is_empty() {
        let ids: Vec<&str> = survey.coding_agents.iter().map(|it| it.id()).collect();
        text = text.replace(r#"["claude-code"]"#, &crate::json::compact(&ids));
    }
    text
}
