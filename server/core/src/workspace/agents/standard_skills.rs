//! Skills as their open standard describes them, for the agents whose own handling we have not seen.

use super::item::{Entry, Group, Item, When};
use super::loader::Loader;
use super::search::Search;
use super::sent::Form;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter};

/// `folders` start at that of the launch.
pub fn add(loader: &mut Loader, folders: &[&str]) {
    for folder in folders {
        for skill in loader.read_all(&loader.launch.folder.join(folder), Search::for_skills(1)) {
            let front_matter = loader.front_matter(&skill, Closing::AtLineStart);
            let is_hidden = front_matter.is_true("disable-model-invocation");
            let item = match (front_matter.text("name"), front_matter.text("description")) {
                (Some(name), Some(_)) if !is_hidden => {
                    let entry = Entry::described(format!("{name}: "), description, String::new());
                    Item::listed(&skill, Group::Skill, entry)
                }
                _ => Item::new(&skill, Group::Skill, When::Later, "when you call it"),
            };
            loader.add(item.sent_as(Form::Body));
        }
    }
}

fn description(skill: &Document) -> String {
    let front_matter = FrontMatter::read(&skill.text, Closing::AtLineStart);
    front_matter.text("description").unwrap_or_default().into()
}
