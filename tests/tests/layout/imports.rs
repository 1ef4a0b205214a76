//! Which source files each file of a crate uses. A name counts for the file that defines it, not for
//! one that only exports it again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ItemMod, ItemUse, Token, UseTree};

/// The path of a module from the crate's root.
pub type Module = Vec<String>;
pub type Imports = BTreeMap<Module, BTreeSet<Module>>;

#[derive(Default)]
struct Crate {
    files: BTreeSet<Module>,
    /// Also those that have no file of their own.
    modules: BTreeSet<Module>,
    /// What each name that `use` brings into a module stands for.
    aliases: BTreeMap<(Module, String), Vec<String>>,
    /// Each path as it is written, with its file and its module.
    paths: Vec<(Module, Module, Vec<String>)>,
}

pub fn of_crate(root: &Path) -> Imports {
    let mut source = Crate::default();
    source.read(root.parent().unwrap(), root, Module::new());

    let mut imports: Imports = source
        .files
        .iter()
        .map(|file| (file.clone(), BTreeSet::new()))
        .collect();
    for (file, module, path) in &source.paths {
        let used = source
            .resolve(module, path)
            .map(|module| source.file_of(module));
        imports
            .get_mut(file)
            .unwrap()
            .extend(used.filter(|used| used != file));
    }
    imports
}

impl Crate {
    fn read(&mut self, folder: &Path, path: &Path, file: Module) {
        let tree = syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap();
        self.files.insert(file.clone());
        self.modules.insert(file.clone());
        FileVisitor {
            source: self,
            folder,
            module: file.clone(),
            file,
        }
        .visit_file(&tree);
    }

    /// The module that `path` ends in. `None` for a local name, and for one from another crate.
    fn resolve(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [module.as_slice(), std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.modules.contains(&child) && path.len() > 1 => module = child,
                _ => {
                    let Some(alias) = self.aliases.get(&(module.clone(), name.clone())) else {
                        return (index > 0).then_some(module);
                    };
                    // `use foo::foo` names another crate, not itself.
                    if alias[0] == *name && !self.modules.contains(&child) {
                        return None;
                    }
                    return self.resolve(&module, &[alias, &path[index + 1..]].concat());
                }
            }
        }
        (path.len() > 1).then_some(module)
    }

    fn file_of(&self, mut module: Module) -> Module {
        while !self.files.contains(&module) {
            module.pop();
        }
        module
    }
}

struct FileVisitor<'a> {
    source: &'a mut Crate,
    folder: &'a Path,
    file: Module,
    module: Module,
}

impl FileVisitor<'_> {
    fn note(&mut self, path: Vec<String>) {
        self.source
            .paths
            .push((self.file.clone(), self.module.clone(), path));
    }
}

impl Visit<'_> for FileVisitor<'_> {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident == "tests" {
            return;
        }
        self.module.push(item.ident.to_string());
        if item.content.is_some() {
            self.source.modules.insert(self.module.clone());
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.folder.join(self.module.join("/"));
            let file = stem.with_extension("rs");
            let file = if file.is_file() {
                file
            } else {
                stem.join("mod.rs")
            };
            self.source.read(self.folder, &file, self.module.clone());
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        for (name, path) in flatten(&item.tree, &[]) {
            self.source
                .aliases
                .insert((self.module.clone(), name), path.clone());
            if matches!(item.vis, syn::Visibility::Inherited) {
                self.note(path);
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(
            path.segments
                .iter()
                .map(|segment| segment.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }

    /// `pub(super)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

/// Each name that a `use` brings in, with its path.
fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let with = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(&path.ident)),
        UseTree::Name(name) if name.ident == "self" => {
            vec![(prefix[prefix.len() - 1].clone(), prefix.to_vec())]
        }
        UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        UseTree::Rename(rename) => vec![(rename.rename.to_string(), with(&rename.ident))],
        UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
        UseTree::Group(group) => group
            .items
            .iter()
            .flat_map(|item| flatten(item, prefix))
            .collect(),
    }
}
