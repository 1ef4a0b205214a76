//! The agents and roles that a format names in `from=` and `to=`.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Party {
    /// The comment names it. A plugin's agent of that name is meant too.
    Named(String),
    /// The agent in whose own file the comment stands.
    Owner {
        name: String,
        plugin: Option<String>,
    },
}

impl Party {
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) | Self::Owner { name, .. } => name,
        }
    }

    /// `agent` is as Claude Code gives it: `name`, `plugin:name` or `plugin:folder:name`.
    pub fn is(&self, agent: &str) -> bool {
        if agent.eq_ignore_ascii_case(self.name()) {
            return true;
        }
        let (Some((prefix, _)), Some((_, last))) = (agent.split_once(':'), agent.rsplit_once(':'))
        else {
            return false;
        };
        let may_be_in_plugin = match self {
            Self::Named(_) => true,
            Self::Owner { plugin, .. } => plugin.as_deref() == Some(prefix),
        };
        may_be_in_plugin && last.eq_ignore_ascii_case(self.name())
    }
}
