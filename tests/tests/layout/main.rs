//! The folders show the architecture: imports follow the order of the layers, and never form a ring.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use imports::{Imports, Module};
use liacl_core::lint::{RuleScope, rules};
use liacl_tests::{Folder, repository};

/// A module may use its own folder and the rows above it, but not the rest of its row.
const CORE: &[&[&str]] = &[
    &["base"],
    &["schema"],
    &["dialect"],
    &["document"],
    &["workspace"],
    &["prose"],
    &["lint"],
    &["ide", "report"],
    &["public_api"],
];
const PROSE: &[&[&str]] = &[
    &["lexicon"],
    &["segment"],
    &["guards"],
    &["cuts"],
    &["filler"],
    &["compress", "compare"],
];
const APP: &[&[&str]] = &[&["git", "json"], &["disk"], &["cli"], &["hook", "lsp"]];

fn core() -> Imports {
    imports::of_crate(&repository().join("server/core/src/lib.rs"))
}

fn app() -> Imports {
    imports::of_crate(&repository().join("server/app/src/main.rs"))
}

/// The imports within one top folder, as if it were a crate.
fn inside(folder: &str, imports: &Imports) -> Imports {
    let strip = |module: &Module| module.strip_prefix(&[folder.to_owned()]).map(Vec::from);
    let mut inner = Imports::new();
    for (user, used) in imports {
        if let Some(user) = strip(user) {
            inner.insert(user, used.iter().filter_map(strip).collect());
        }
    }
    inner
}

fn name(module: &Module) -> String {
    if module.is_empty() {
        "crate".into()
    } else {
        module.join("::")
    }
}

fn against_the_order(imports: &Imports, layers: &[&[&str]]) -> Vec<String> {
    // The crate's root stands below every row.
    let row = |module: &Module| {
        let Some(top) = module.first() else {
            return layers.len();
        };
        let row = layers.iter().position(|row| row.contains(&top.as_str()));
        row.unwrap_or_else(|| panic!("`{top}` is in no layer; give it a row in this test"))
    };
    let mut wrong = Vec::new();
    for (user, used) in imports {
        let own_row = row(user);
        for module in used {
            if user.first() != module.first() && row(module) >= own_row {
                wrong.push(format!("{} uses {}", name(user), name(module)));
            }
        }
    }
    wrong
}

/// The shortest ring through each file that is in one.
fn rings(imports: &Imports) -> BTreeSet<String> {
    let mut rings = BTreeSet::new();
    for start in imports.keys() {
        if let Some(mut ring) = shortest_ring(imports, start) {
            let first = (0..ring.len()).min_by_key(|index| &ring[*index]).unwrap();
            ring.rotate_left(first);
            rings.insert(ring.join(" → "));
        }
    }
    rings
}

fn shortest_ring(imports: &Imports, start: &Module) -> Option<Vec<String>> {
    let mut paths = BTreeMap::from([(start, vec![name(start)])]);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(file) = queue.pop_front() {
        for next in &imports[file] {
            if next == start {
                return Some(paths[file].clone());
            }
            if !paths.contains_key(next) {
                paths.insert(next, [paths[file].clone(), vec![name(next)]].concat());
                queue.push_back(next);
            }
        }
    }
    None
}

#[test]
fn imports_follow_the_order_of_the_layers() {
    let wrong = [
        against_the_order(&core(), CORE),
        against_the_order(&inside("prose", &core()), PROSE),
        against_the_order(&app(), APP),
    ]
    .concat();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let found: Vec<String> = rings(&core()).into_iter().chain(rings(&app())).collect();
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn each_rule_is_in_the_folder_of_its_scope() {
    for rule in rules::ALL {
        let folder = match rule.scope {
            RuleScope::Message => "message",
            RuleScope::Prompt => "prompt",
            RuleScope::Project => "project",
        };
        let file = format!(
            "server/core/src/lint/rules/{folder}/{}.rs",
            rule.name.replace('-', "_")
        );
        assert!(repository().join(&file).is_file(), "there is no {file}");
    }
}

#[test]
fn wrong_imports_are_seen_through_re_exports_groups_and_macros() {
    let folder = Folder::with(&[
        ("lib.rs", "mod low; mod high;"),
        ("low/mod.rs", "mod a; mod b; pub use a::A; pub use b::B;"),
        ("low/a.rs", "use super::{B as Other}; pub struct A;"),
        (
            "low/b.rs",
            "pub struct B(crate::low::A); fn f() { vec![crate::high::ONE]; }",
        ),
        ("high.rs", "use crate::low; pub const ONE: u8 = 1;"),
    ]);
    let imports = imports::of_crate(&folder.path("lib.rs"));

    assert_eq!(
        against_the_order(&imports, &[&["low"], &["high"]]),
        ["low::b uses high"]
    );
    assert_eq!(Vec::from_iter(rings(&imports)), ["low::a → low::b"]);
}
