//! The parts of its `settings.json` files that change what it loads.

use std::path::Path;

use jsonc_parser::ParseOptions;
use serde::Deserialize;

use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::ProblemKind;
use crate::workspace::agents::one_or_many::OneOrMany;

const FILE: &str = ".gemini/settings.json";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    context: Context,
    skills: Skills,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Context {
    file_name: Option<OneOrMany>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Skills {
    enabled: Option<bool>,
    disabled: Vec<String>,
}

impl Settings {
    /// Those in the folder of the launch, over the user's own.
    pub fn read(loader: &mut Loader) -> Self {
        let mut settings = read_file(loader, &loader.launch.folder.join(FILE));
        if let Some(path) = loader.in_home(FILE) {
            let Self { context, skills } = read_file(loader, &path);
            settings.context.file_name = settings.context.file_name.or(context.file_name);
            settings.skills.enabled = settings.skills.enabled.or(skills.enabled);
            settings.skills.disabled.extend(skills.disabled);
        }
        settings
    }

    /// What instruction files are called. No setting takes `GEMINI.md` away.
    pub fn file_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(added) = &self.context.file_name {
            // Each is joined to a folder, so none is absolute.
            let relative = added
                .all()
                .iter()
                .map(|name| name.trim().trim_start_matches('/'));
            names.extend(relative.filter(|name| !name.is_empty()).map(String::from));
        }
        names.push("GEMINI.md".into());
        names
    }

    pub fn turns_off_skill(&self, name: &str) -> bool {
        let Skills { enabled, disabled } = &self.skills;
        *enabled == Some(false) || disabled.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

fn read_file(loader: &mut Loader, path: &Path) -> Settings {
    let Some(file) = loader.read(path) else {
        return Settings::default();
    };
    let parsed = if loader.workspace.files.has_bom(path) {
        Err("it starts with a BOM".into())
    } else {
        parse(&file.text)
    };
    parsed.unwrap_or_else(|cause| {
        let effect = "Gemini CLI does not start, and this report leaves the file out";
        loader.report(path, ProblemKind::Settings { cause, effect });
        Settings::default()
    })
}

/// It is JSON with comments, and no other liberties.
fn parse(text: &str) -> Result<Settings, String> {
    let options = ParseOptions {
        allow_trailing_commas: false,
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_serde_value(text, &options);
    parsed.map_err(|error| format!("it is not valid ({error})"))
}
