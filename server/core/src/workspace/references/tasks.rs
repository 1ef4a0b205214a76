//! The scripts of a `package.json`, and the targets of a Makefile or justfile.

use serde_json::Value;

use crate::document::Named;

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    /// What it runs. A new name with the same body is a rename.
    pub body: String,
}

impl Definition {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            body: String::new(),
        }
    }
}

pub fn file_names(named: Named) -> &'static [&'static str] {
    match named {
        Named::Script => &["package.json"],
        Named::MakeTarget => &["GNUmakefile", "makefile", "Makefile"],
        Named::JustRecipe => &["justfile", "Justfile", ".justfile"],
        Named::Agent | Named::Skill | Named::Command => &[],
    }
}

/// `None` for a file that is not valid, and so may be meant to define anything.
pub fn definitions(named: Named, text: &str) -> Option<Vec<Definition>> {
    if named != Named::Script {
        return Some(targets(named, text));
    }
    let package: Value = serde_json::from_str(text).ok()?;
    let scripts = package["scripts"].as_object().into_iter().flatten();
    let scripts = scripts.map(|(name, command)| Definition {
        name: name.clone(),
        body: command.to_string(),
    });
    Some(scripts.collect())
}

/// pnpm and yarn also run the programs of dependencies.
pub fn has_dependency(package: &str, name: &str) -> bool {
    let package: Value = serde_json::from_str(package).unwrap_or_default();
    let lists = ["dependencies", "devDependencies"];
    lists.iter().any(|list| package[list].get(name).is_some())
}

fn targets(named: Named, text: &str) -> Vec<Definition> {
    let mut targets = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let names = target_names(named, line);
        let mut body = String::new();
        while let Some(step) = lines.next_if(|it| it.starts_with('\t') || it.starts_with("  ")) {
            // Make lets a rule be indented by spaces.
            if named == Named::MakeTarget && step.starts_with(' ') {
                targets.extend(target_names(named, step).into_iter().map(Definition::named));
            }
            body += step.trim();
        }
        match names[..] {
            [name] => targets.push(Definition {
                name: name.into(),
                body,
            }),
            _ => targets.extend(names.into_iter().map(Definition::named)),
        }
    }
    targets
}

fn target_names(named: Named, line: &str) -> Vec<&str> {
    let mut words = line.split([' ', ':', '?']).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    if named == Named::JustRecipe && matches!(first, "alias" | "mod") {
        return Vec::from_iter(words.next());
    }
    let Some((head, rest)) = line.split_once(':') else {
        return Vec::new();
    };
    if line.starts_with('#') || rest.trim_start_matches(':').starts_with('=') {
        return Vec::new();
    }
    match named {
        Named::JustRecipe => vec![first.trim_start_matches('@')],
        _ if head.contains('=') => Vec::new(),
        _ => head.split_whitespace().collect(),
    }
}

/// Whether a pattern or a variable among the targets may stand for `name`.
pub fn may_stand_for(target: &str, name: &str) -> bool {
    let Some((start, rest)) = target.split_once(['%', '$']) else {
        return target == name;
    };
    let end = if target.contains('$') { "" } else { rest };
    name.starts_with(start) && name.ends_with(end)
}

/// The other build files that this one reads, as they are written.
pub fn includes(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter_map(|line| line.trim().split_once(' '));
    let includes = lines.filter(|(keyword, _)| {
        matches!(
            *keyword,
            "include" | "-include" | "sinclude" | "import" | "import?"
        )
    });
    let paths = includes.flat_map(|(_, paths)| paths.split_whitespace());
    paths.map(|path| path.trim_matches(['"', '\'']))
}
