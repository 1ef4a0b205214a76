//! The names that one text defines, whatever kind of file it is.

use rustc_hash::FxHashMap;

use super::definers::{self, Definer};
use super::tasks::{self, Definition, Tasks};
use crate::document::Named;

/// Among more names that do the same, no rename can be told.
const MAX_ALIKE: usize = 8;

#[derive(Default)]
pub struct Definitions {
    pub tasks: Tasks,
    is_of_prompt: bool,
    /// These two have places in `tasks.all`.
    by_key: FxHashMap<String, usize>,
    by_body: FxHashMap<String, Vec<usize>>,
}

impl Definitions {
    /// Those of `text`, as the file at `path` from the root. `None` if it is not valid.
    pub fn parse(named: Named, path: &str, text: &str) -> Option<Self> {
        let mut definitions = Self {
            is_of_prompt: named.is_prompt(),
            ..Self::default()
        };
        if named.is_prompt() {
            let names = Definer::at(path)?.names(text).into_iter();
            // All the names of one file stand for the same.
            let body = Some(String::new());
            definitions.tasks.all = names
                .map(|name| Definition {
                    name,
                    body: body.clone(),
                })
                .collect();
        } else {
            definitions.tasks = tasks::parse(named, text)?;
        }
        for (index, Definition { name, body }) in definitions.tasks.all.iter().enumerate() {
            let key = definitions.key(name);
            definitions.by_key.entry(key).or_insert(index);
            if let Some(body) = body {
                definitions
                    .by_body
                    .entry(body.clone())
                    .or_default()
                    .push(index);
            }
        }
        Some(definitions)
    }

    fn key(&self, name: &str) -> String {
        if self.is_of_prompt {
            definers::key(name)
        } else {
            name.into()
        }
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.tasks.all.get(*self.by_key.get(&self.key(name))?)
    }

    /// What takes the place of `name` from the text `before`: the same name, or a new one that does the same.
    pub fn heir_of(&self, name: &str, before: &Self) -> Option<&str> {
        if let Some(same) = self.get(name) {
            return Some(&same.name);
        }
        let alike = self.by_body.get(before.get(name)?.body.as_ref()?)?;
        let alike = alike
            .iter()
            .take(MAX_ALIKE)
            .map(|index| self.tasks.all[*index].name.as_str());
        let mut new = alike.filter(|name| before.get(name).is_none());
        new.next()
            .filter(|_| self.is_of_prompt || new.next().is_none())
    }
}
