//! The scripts of a `package.json`, and the targets of a Makefile or justfile.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::document::Named;

#[derive(Default)]
pub struct Tasks {
    pub all: Vec<Definition>,
    /// The other build files that it reads, as they are written.
    pub includes: Vec<String>,
    /// The start and the end of each target such as `test-%`.
    patterns: Vec<(String, String)>,
    /// Other words that may run: dependencies, and the values of variables where one is a target.
    others: FxHashSet<String>,
}

pub struct Definition {
    pub name: String,
    /// What it does. A new name with the same body is a rename.
    pub body: Option<String>,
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
pub fn parse(named: Named, text: &str) -> Option<Tasks> {
    if named == Named::Script {
        return serde_json::from_str(text).ok().map(|it| scripts(&it));
    }
    let mut tasks = Tasks {
        all: targets(named, text),
        includes: includes(text).map(String::from).collect(),
        ..Tasks::default()
    };
    let patterns = tasks.all.iter().filter_map(|it| pattern(&it.name));
    tasks.patterns = patterns.collect();
    if tasks.all.iter().any(|it| it.name.starts_with('$')) {
        let values = text
            .lines()
            .filter_map(|line| Some(line.split_once('=')?.1));
        tasks.others = values
            .flat_map(str::split_whitespace)
            .map(String::from)
            .collect();
    }
    Some(tasks)
}

impl Tasks {
    /// Whether something else than a definition of that name may run for it.
    pub fn may_cover(&self, name: &str) -> bool {
        let fits = |(start, end): &(String, String)| name.starts_with(start) && name.ends_with(end);
        self.others.contains(name) || self.patterns.iter().any(fits)
    }
}

fn scripts(package: &Value) -> Tasks {
    let entries = |key: &str| package[key].as_object().into_iter().flatten();
    let scripts = entries("scripts").map(|(name, command)| Definition {
        name: name.clone(),
        body: command.as_str().map(String::from),
    });
    let dependencies = entries("dependencies").chain(entries("devDependencies"));
    Tasks {
        all: scripts.collect(),
        others: dependencies.map(|(name, _)| name.clone()).collect(),
        ..Tasks::default()
    }
}

fn targets(named: Named, text: &str) -> Vec<Definition> {
    let mut targets = Vec::new();
    let mut lines = text.lines().peekable();
    // Make lets a rule be indented by spaces, and just its steps.
    let is_step = |line: &&str| {
        line.starts_with('\t') || (named == Named::JustRecipe && line.starts_with(' '))
    };
    while let Some(line) = lines.next() {
        let names = target_names(named, line);
        let prerequisites = line.split_once(':').map_or("", |(_, rest)| rest);
        let mut body = prerequisites
            .split('#')
            .next()
            .unwrap_or_default()
            .trim()
            .to_owned();
        while let Some(step) = lines.next_if(is_step) {
            body += step.trim();
        }
        // `$@` is the target's own name.
        let is_telling = names.len() == 1 && !body.is_empty() && !body.contains("$@");
        targets.extend(names.into_iter().map(|name| Definition {
            name: name.into(),
            body: is_telling.then(|| body.clone()),
        }));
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

fn pattern(target: &str) -> Option<(String, String)> {
    match target.split_once('$') {
        Some(("", _)) => None,
        Some((start, _)) => Some((start.into(), String::new())),
        None => target
            .split_once('%')
            .map(|(start, end)| (start.into(), end.into())),
    }
}

fn includes(text: &str) -> impl Iterator<Item = &str> {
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
