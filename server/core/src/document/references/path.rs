//! Which words may be paths.

use crate::base::text::is_one_of;

/// Each stands for a folder above the prompt that uses it.
const OWN_FOLDERS: [&str; 8] = [
    "${CLAUDE_PLUGIN_ROOT}/",
    "$CLAUDE_PLUGIN_ROOT/",
    "${CLAUDE_PROJECT_DIR}/",
    "$CLAUDE_PROJECT_DIR/",
    "${CLAUDE_SKILL_DIR}/",
    "$CLAUDE_SKILL_DIR/",
    "${workspaceFolder}/",
    "{baseDir}/",
];

/// Without a slash, only such an ending tells a file from `console.log` or `user.name`.
const EXTENSIONS: &str = "bash bat c cc cfg cjs conf cpp cs css csv cts dart ex exs go gradle graphql h \
    hpp html ini ipynb java jpg js json jsonc jsonl jsx kt lock lua md mdc mdx mjs mod mts nix pdf php png \
    prisma proto ps1 py rb rs rst scala scss sh sql svelte svg swift tf toml ts tsx txt vue xml yaml yml \
    zig zsh";
const BARE_NAMES: [&str; 6] = [
    "Dockerfile",
    "Gemfile",
    "Justfile",
    "LICENSE",
    "Makefile",
    "justfile",
];

pub fn is_path_char(character: char) -> bool {
    character.is_alphanumeric() || "._-/@+".contains(character)
}

/// The path that `word` may be. Of a pattern, it is the folder that is searched.
pub fn path_in(word: &str) -> Option<&str> {
    let path = without_place(without_own_folder(word));
    // Go writes `/...` for all that is below a folder.
    let path = path.strip_suffix("/...").unwrap_or(path);
    let path = match path.split_once('*') {
        Some((fixed, _)) => &fixed[..=fixed.rfind('/')?],
        None => path,
    };
    let is_like_path = path.contains('/') || is_file_name(path);
    // An absolute path is on some machine, or is the route of a web server.
    (is_like_path && !path.starts_with('/') && is_literal(path)).then_some(path)
}

/// `word` without a variable or an `@` before it.
pub fn without_own_folder(word: &str) -> &str {
    let word = word.strip_prefix('@').unwrap_or(word);
    let mut stripped = OWN_FOLDERS.iter().filter_map(|it| word.strip_prefix(it));
    stripped.next().unwrap_or(word)
}

/// Whether `path` has no placeholder and is no option. Some web frameworks put brackets in names.
pub fn is_literal(path: &str) -> bool {
    let is_allowed = |c: char| is_path_char(c) || "[]()".contains(c);
    path.chars().all(is_allowed)
        && path.contains(char::is_alphanumeric)
        && !path.starts_with(['-', '[', '('])
        && !path.contains("...")
        && !path.contains("//")
}

pub fn is_file_name(name: &str) -> bool {
    let has_known_extension = name
        .rsplit_once('.')
        .is_some_and(|(stem, extension)| !stem.is_empty() && is_one_of(EXTENSIONS, extension));
    has_known_extension || is_dot_file(name) || BARE_NAMES.contains(&name)
}

/// `.cursorrules`, but not `.json` or `.then()`.
fn is_dot_file(name: &str) -> bool {
    name.strip_prefix('.').is_some_and(|rest| {
        let is_plain = rest
            .chars()
            .all(|c| c.is_ascii_lowercase() || "._-".contains(c));
        is_plain && rest.len() > 4
    })
}

/// `a.py` for `a.py:40`, `a.py::test_b` and `a.md#part`.
pub fn without_place(word: &str) -> &str {
    match word.split_once([':', '#']) {
        Some((file, _)) if is_file_name(file) => file,
        _ => word,
    }
}
