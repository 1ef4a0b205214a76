use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::text::UnreadFile;
use crate::schema::settings::Settings;
use crate::schema::{Dialect, Entry, Format, Formats, Kind, Vocabulary};
use crate::workspace::index::IndexedFile;

/// The codes that a set of files declares and uses.
#[derive(Debug, Default)]
pub struct Inventory {
    /// Those that the files hold messages in.
    pub dialects: BTreeSet<Dialect>,
    required: BTreeMap<String, Required>,
    /// A file that belongs in it and could not be read.
    pub unread: Option<UnreadFile>,
    codes: BTreeMap<(Option<Dialect>, Kind, String, String), Listed>,
    /// By name, file and template.
    formats: BTreeMap<(String, Arc<Path>, String), Arc<Format>>,
    /// Those whose formats have been added.
    tables: Vec<Arc<Formats>>,
}

#[derive(Debug)]
pub struct Listed {
    pub entry: Arc<Entry>,
    /// `None` for a team's code, which serves every dialect.
    pub dialect: Option<Dialect>,
    pub uses: usize,
}

#[derive(Debug)]
struct Required {
    fields: Vec<String>,
    /// The folder of the `liacl.toml` that says so.
    settings: PathBuf,
}

impl Inventory {
    pub fn add_files<'a>(&mut self, files: impl IntoIterator<Item = IndexedFile<'a>>) {
        // Thousands of files share a few contexts and entries, so those are gathered by address.
        let mut contexts = FxHashSet::default();
        let mut uses = FxHashMap::default();
        for file in files {
            let sees_only_its_context = file.summary.definitions.is_empty()
                && file.summary.formats.is_empty()
                && !file.context.has_protocol(&file.summary.identity);
            if !sees_only_its_context || contexts.insert(Arc::as_ptr(file.context)) {
                self.add_scope(file);
            }
            self.dialects.extend(&file.summary.dialects);
            for code in file.summary.uses().filter(|it| !it.entry.is_of_format()) {
                let is_in_prose = code.dialect.is_none();
                if is_in_prose && file.summary.is_presumed_prompt {
                    continue;
                }
                let key = (Arc::as_ptr(&code.entry), code.dialect);
                let (_, count) = uses.entry(key).or_insert((&code.entry, 0));
                *count += code.places.len();
            }
        }
        for ((_, dialect), (entry, count)) in uses {
            self.add_uses(entry, dialect, count);
        }
    }

    /// The team's codes that `file` sees, used or not, and its settings.
    fn add_scope(&mut self, file: IndexedFile) {
        let IndexedFile { summary, context } = file;
        if self.unread.is_none() {
            self.unread = context.unread_protocols.first().cloned();
        }
        self.add_required(&context.settings);
        let of_project = &context.formats.all;
        let is_added = |table| Arc::ptr_eq(table, of_project);
        if !of_project.is_empty() && !self.tables.iter().any(is_added) {
            self.tables.push(Arc::clone(of_project));
            of_project.all().iter().for_each(|it| self.add_format(it));
        }
        summary.formats.iter().for_each(|it| self.add_format(it));

        let own = summary.definitions.iter().map(|(entry, _)| entry);
        let own = own.filter(|entry| !entry.is_of_format());
        let protocols = context
            .protocols
            .iter()
            .filter(|it| it.identity != summary.identity);
        let mut seen = FxHashSet::default();
        for entry in own.chain(protocols.flat_map(|it| it.definitions.entries())) {
            let is_hidden = !seen.insert((entry.kind, entry.code.as_str()));
            if !is_hidden && !entry.restates() {
                self.listed(entry, None);
            }
        }
    }

    fn add_format(&mut self, format: &Arc<Format>) {
        let identity = Arc::clone(&format.origin.identity);
        let key = (format.name.clone(), identity, format.template.clone());
        self.formats.insert(key, Arc::clone(format));
        if format.dialect != Dialect::Team {
            self.dialects.insert(format.dialect);
        }
    }

    pub fn formats(&self) -> impl Iterator<Item = &Format> {
        self.formats.values().map(AsRef::as_ref)
    }

    fn add_uses(&mut self, entry: &Arc<Entry>, dialect: Option<Dialect>, count: usize) {
        let dialect = dialect.unwrap_or(Dialect::OF_PROSE);
        let is_the_teams = entry.origin.is_some() && !entry.restates();
        let listed = match Vocabulary::of(dialect).codes.exact(entry.kind, &entry.code) {
            Some(builtin) if !is_the_teams => self.listed(builtin, Some(dialect)),
            _ => self.listed(entry, None),
        };
        listed.uses += count;
    }

    fn add_required(&mut self, settings: &Settings) {
        for (name, fields) in &settings.required {
            // Where settings differ, the outermost hold, in whichever order the files come.
            if self
                .required
                .get(name)
                .is_none_or(|known| settings.root < known.settings)
            {
                let required = Required {
                    fields: fields.clone(),
                    settings: settings.root.clone(),
                };
                self.required.insert(name.clone(), required);
            }
        }
    }

    /// The fields that `liacl.toml` asks of a message type.
    pub fn required(&self, message_type: &str) -> Option<&[String]> {
        self.required
            .get(&message_type.to_uppercase())
            .map(|required| required.fields.as_slice())
    }

    pub fn without_required(self) -> Self {
        Self {
            required: BTreeMap::new(),
            ..self
        }
    }

    fn listed(&mut self, entry: &Arc<Entry>, dialect: Option<Dialect>) -> &mut Listed {
        let key = (
            dialect,
            entry.kind,
            entry.code.clone(),
            entry.meaning.clone(),
        );
        self.codes.entry(key).or_insert_with(|| Listed {
            entry: Arc::clone(entry),
            dialect,
            uses: 0,
        })
    }

    /// The team's codes first.
    pub fn codes(&self) -> impl Iterator<Item = &Listed> {
        self.codes.values()
    }

    pub fn uses(&self, dialect: Dialect, entry: &Entry) -> bool {
        self.codes.contains_key(&(
            Some(dialect),
            entry.kind,
            entry.code.clone(),
            entry.meaning.clone(),
        ))
    }
}
