//! One file, as one agent treats it.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::sent::Form;
use crate::document::Document;

/// The reason of a file that is loaded just for its name.
pub const PROJECT_INSTRUCTIONS: &str = "project instructions";
/// The same in the home folder.
pub const OWN_INSTRUCTIONS: &str = "your own instructions";
/// The reason of a skill or command that the agent is not told about.
pub const ON_CALL: &str = "when you call it";

/// Earliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    /// Its text is sent with every request.
    Start,
    /// Only its entry in a list is.
    Listed,
    /// It is loaded when something happens.
    Later,
    /// It looks loaded and is not.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Instructions,
    Import,
    Rule,
    Skill,
    Command,
    Subagent,
}

#[derive(Clone)]
pub struct Item {
    /// Where the file really is. The document has the name that the agent reached it by.
    pub path: Arc<Path>,
    pub document: Arc<Document>,
    pub when: When,
    pub group: Group,
    /// What the file is to the agent, or what loads it, or why nothing does.
    pub reason: String,
    /// The identity of the file that imports it.
    pub importer: Option<Arc<Path>>,
    pub form: Form,
    /// How often its text is sent. Some agents do not notice that they have a file already.
    pub copies: usize,
    /// For a listed file.
    pub entry: Option<Entry>,
}

/// What an agent is told about a skill, command or subagent with every request.
#[derive(Clone)]
pub struct Entry {
    pub(super) before: String,
    /// `None` where only the name is sent.
    pub(super) describe: Option<fn(&Document) -> String>,
    pub(super) after: String,
}

impl When {
    /// Whether it is paid for with every request.
    pub fn is_in_start(self) -> bool {
        self <= Self::Listed
    }
}

impl Group {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Instructions => "instruction file",
            Self::Import => "import",
            Self::Rule => "rule",
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Subagent => "subagent",
        }
    }
}

impl Item {
    pub(super) fn new(
        document: &Arc<Document>,
        group: Group,
        when: When,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            path: Arc::clone(&document.path),
            document: Arc::clone(document),
            when,
            group,
            reason: reason.into(),
            importer: None,
            form: Form::AsSaved,
            copies: 1,
            entry: None,
        }
    }

    pub(super) fn listed(document: &Arc<Document>, group: Group, entry: Entry) -> Self {
        let reason = match entry.describe {
            Some(_) => format!("a {}'s name and description", group.noun()),
            None => format!("a {}'s name", group.noun()),
        };
        Self {
            entry: Some(entry),
            ..Self::new(document, group, When::Listed, reason)
        }
    }

    pub(super) fn sent_as(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub fn identity(&self) -> &Path {
        &self.document.identity
    }
}

impl Entry {
    pub(super) fn described(
        before: String,
        describe: fn(&Document) -> String,
        after: String,
    ) -> Self {
        Self {
            before,
            describe: Some(describe),
            after,
        }
    }

    /// With a description that may come from another file.
    pub(super) fn fixed(text: String) -> Self {
        Self::described(text, |_| String::new(), String::new())
    }

    pub(super) fn name_only(text: String) -> Self {
        Self {
            before: text,
            describe: None,
            after: String::new(),
        }
    }

    pub fn has_description(&self) -> bool {
        self.describe.is_some()
    }

    /// As it is sent. `document` is the item's own, or a newer text of it.
    pub fn text(&self, document: &Document) -> String {
        let description = self.describe.map(|describe| describe(document));
        format!(
            "{}{}{}\n",
            self.before,
            description.unwrap_or_default(),
            self.after
        )
    }
}
