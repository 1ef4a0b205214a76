use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::document::Document;
use crate::model::Usage;
use crate::project::Project;
use crate::vocabulary::{Dialect, Entry, Kind};

/// The codes that a set of files declares and uses.
#[derive(Debug, Default)]
pub struct Inventory {
    /// Those that the files hold messages in.
    pub dialects: BTreeSet<Dialect>,
    codes: BTreeMap<(Option<Dialect>, Kind, String, String), Listed>,
}

#[derive(Debug)]
pub struct Listed {
    pub entry: Arc<Entry>,
    /// `None` for a team's code, which serves every dialect.
    pub dialect: Option<Dialect>,
    pub uses: usize,
}

impl Inventory {
    /// That of the files that share a protocol with `document`.
    pub fn around(project: &Project, document: &Document) -> Self {
        let governed = document.context.protocols.first().and_then(|protocol| project.governed_folder(&protocol.path));
        let folder = governed.as_deref().or(document.context.root.as_deref());
        let mut inventory = Self::default();
        inventory.add(document);
        let others = folder.into_iter().flat_map(|folder| project.documents_under(folder, |_| true));
        others.filter(|other| other.path != document.path).for_each(|other| inventory.add(&other));
        inventory
    }

    pub fn add(&mut self, document: &Document) {
        self.dialects.extend(document.facts.messages.iter().map(|message| message.dialect));
        for entry in document.scope.team_codes().filter(|entry| !entry.restates()) {
            self.listed(entry, None);
        }
        for code in document.all_codes().filter(|code| code.usage != Usage::Definition) {
            let Some(entry) = &code.entry else { continue };
            let is_teams = entry.origin.is_some() && !entry.restates();
            // An error code in prose is LIACL's.
            let dialect = (!is_teams).then(|| code.dialect.unwrap_or(Dialect::Liacl));
            let builtin = dialect
                .and_then(|dialect| crate::vocabulary::Vocabulary::of(dialect).codes.exact(entry.kind, &entry.code));
            self.listed(builtin.unwrap_or(entry), dialect.filter(|_| builtin.is_some())).uses += 1;
        }
    }

    fn listed(&mut self, entry: &Arc<Entry>, dialect: Option<Dialect>) -> &mut Listed {
        let key = (dialect, entry.kind, entry.code.clone(), entry.meaning.clone());
        self.codes.entry(key).or_insert_with(|| Listed { entry: Arc::clone(entry), dialect, uses: 0 })
    }

    /// The team's codes first.
    pub fn codes(&self) -> impl Iterator<Item = &Listed> {
        self.codes.values()
    }

    pub fn uses(&self, dialect: Dialect, entry: &Entry) -> bool {
        self.codes.contains_key(&(Some(dialect), entry.kind, entry.code.clone(), entry.meaning.clone()))
    }
}
