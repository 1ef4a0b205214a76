//! The scripts and targets that a command asks npm, make or their like to run.

use super::path::is_file_name;
use super::reference::Named;
use crate::base::text::is_one_of;

/// pnpm and yarn take any other first word for a script.
const OWN_COMMANDS: &str = "add approve-builds audit bin cache config create dedupe deploy dlx exec \
    fetch global help i import info init install link list login ls outdated pack patch prune publish \
    rebuild remove rm set setup store unlink up update upgrade version why workspace workspaces";
/// These choose another package or build file than the nearest.
const ELSEWHERE: [&str; 17] = [
    "-C",
    "-F",
    "-d",
    "-f",
    "-r",
    "-w",
    "--cwd",
    "--dir",
    "--directory",
    "--file",
    "--filter",
    "--if-present",
    "--justfile",
    "--prefix",
    "--recursive",
    "--workspace",
    "--workspaces",
];

pub fn tasks<'a>(program: &str, arguments: &[&'a str]) -> Vec<(Named, &'a str)> {
    let own = arguments.iter().copied().take_while(|word| *word != "--");
    let is_elsewhere = |word: &str| {
        word.split('=')
            .next()
            .is_some_and(|it| ELSEWHERE.contains(&it))
    };
    if own.clone().any(is_elsewhere) {
        return Vec::new();
    }
    let words: Vec<&str> = own
        .filter(|word| !word.starts_with('-') && !word.contains('='))
        .collect();
    let mut tasks = match (program, words.as_slice()) {
        ("npm" | "pnpm" | "yarn" | "bun", ["run" | "run-script", script, ..])
        | ("npm", [script @ ("test" | "start"), ..]) => vec![(Named::Script, *script)],
        ("pnpm" | "yarn", [script, ..]) if !is_own_command(script) && *script != "run" => {
            vec![(Named::Script, *script)]
        }
        ("just", [recipe, ..]) => vec![(Named::JustRecipe, *recipe)],
        ("make", targets) => targets.iter().map(|it| (Named::MakeTarget, *it)).collect(),
        _ => Vec::new(),
    };
    tasks.retain(|(named, name)| is_task_name(name) && !is_file_to_run(*named, name));
    tasks
}

pub fn is_own_command(word: &str) -> bool {
    is_one_of(OWN_COMMANDS, word)
}

fn is_task_name(word: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_:./".contains(c);
    word.starts_with(char::is_alphabetic) && word.chars().all(is_allowed)
}

/// As in `bun run build.ts`.
fn is_file_to_run(named: Named, word: &str) -> bool {
    named == Named::Script && (word.contains('/') || is_file_name(word))
}
