//! The items for each thing that a dialect expects at the cursor.

use jiff::civil::DateTime;

use super::item::{Item, ItemKind};
use crate::base::text::resolve;
use crate::dialect::facts::{Expected, Fields, Message};
use crate::dialect::{Snippet, language};
use crate::document::Document;
use crate::schema::{Dialect, Entry, Form, Forms, Kind};
use crate::workspace::{Node, Workspace};

pub struct Offers<'a> {
    pub document: &'a Document,
    pub workspace: &'a Workspace,
    pub offset: usize,
    pub now: DateTime,
    pub dialect: Dialect,
    /// The message that is being written.
    pub message: Option<&'a Message>,
}

impl Offers<'_> {
    pub fn items(&self, expected: &Expected) -> Vec<Item> {
        match expected {
            Expected::Code(kind, suffix) => self.codes(*kind, suffix),
            Expected::Field => self.keys(),
            Expected::HeaderField => {
                let form = self.form();
                let mut keys = self.keys();
                keys.retain(|key| form.is_header(&key.label));
                keys
            }
            Expected::Message => self.snippets().into_iter().map(Item::snippet).collect(),
            Expected::Timestamp => {
                let time = self.now.strftime("%Y%m%d-%H%M").to_string();
                vec![Item::plain(time, "Now, in UTC", ItemKind::Time)]
            }
            Expected::Path { prefix, folder } => self.paths(prefix, folder),
        }
    }

    pub fn snippets(&self) -> Vec<Snippet> {
        language(self.dialect).snippets(&self.document.scope, self.forms(), self.now)
    }

    fn codes(&self, kind: Kind, suffix: &str) -> Vec<Item> {
        let form = self.form();
        let mut items = Vec::new();
        for entry in self.document.scope.codes(self.dialect, kind) {
            let is_builtin_state = kind == Kind::State && entry.origin.is_none();
            if !is_builtin_state || form.allows_state(&entry.code) {
                items.push(Item::code(entry, suffix));
            }
        }
        items
    }

    /// The keys that the message can still take, the required ones first.
    fn keys(&self) -> Vec<Item> {
        let Some(fields) = self.fields().filter(|fields| fields.has_form) else {
            return Vec::new();
        };
        let form = self.form();
        let optional = form.optional().map(|field| field.code.as_str());
        let is_due = |key: &&str| {
            form.required_with(|key| fields.value_of(key))
                .any(|it| it == *key)
        };
        let (due, optional): (Vec<&str>, Vec<&str>) = optional.partition(is_due);
        form.required()
            .chain(due)
            .chain(optional)
            .filter_map(|key| self.key(key, &fields, form))
            .collect()
    }

    /// `None` if the message has this key, and it cannot repeat.
    fn key(&self, key: &str, fields: &Fields, form: Form) -> Option<Item> {
        let field = match form.field(key) {
            Some(known) => known,
            None => &team_field(key),
        };
        // The key under the cursor is the one being typed.
        let is_given = fields
            .given
            .iter()
            .any(|given| given.name == key && !given.key.touches(self.offset));
        if is_given && !field.repeats {
            return None;
        }
        let (_, suffix) = language(self.dialect).around_key(field.header);
        let mut item = Item::code(field, suffix);
        if !is_given && form.requires(key) {
            item.meaning = format!("{} (required)", field.meaning).trim().into();
        }
        Some(item)
    }

    /// What is in `folder`, under the folder of a pointer prefix.
    fn paths(&self, prefix: &str, folder: &str) -> Vec<Item> {
        if folder.starts_with('/') || folder.contains("..") {
            return Vec::new();
        }
        let root = self.workspace.pointer_folder(self.document, prefix);
        let Some(folder) = root.and_then(|root| resolve(&root, folder)) else {
            return Vec::new();
        };
        let mut items = Vec::new();
        for (mut name, node) in self.workspace.files.list(&folder) {
            if name.starts_with('.') {
                continue;
            }
            if node == Node::Folder {
                name.push('/');
            }
            items.push(Item::plain(name, "", ItemKind::Path(node)));
        }
        items
    }

    fn fields(&self) -> Option<Fields<'_>> {
        self.document.view(self.message?).fields()
    }

    fn forms(&self) -> Forms<'_> {
        Forms::new(self.dialect, self.document.settings())
    }

    fn form(&self) -> Form<'_> {
        let fields = self.fields().unwrap_or_default();
        let form = self.forms().get(fields.message_type);
        form.declared_by(fields.format)
    }
}

/// A key that only `[required]` in liacl.toml knows.
fn team_field(key: &str) -> Entry {
    Entry {
        code: key.into(),
        kind: Kind::Field,
        ..Entry::default()
    }
}
