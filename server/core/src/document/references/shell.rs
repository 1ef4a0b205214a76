//! The references in shell commands: what they run and read, but not what they write or delete.

use std::sync::Arc;

use super::path::{is_literal, path_in, without_own_folder};
use super::reference::{Found, Named, ReferenceKind};
use super::{names, runners};
use crate::base::text::is_one_of;

/// Their arguments need not exist, or are text.
const WITHOUT_INPUTS: [&str; 15] = [
    "[", "[[", "curl", "echo", "export", "gh", "if", "ln", "mkdir", "printf", "rm", "rmdir", "tee",
    "test", "touch",
];
const BEFORE_OUTPUT: [&str; 9] = [
    ">",
    ">>",
    "2>",
    "&>",
    "-o",
    "--out",
    "--out-dir",
    "--output",
    "--output-dir",
];
/// In a fence with no label, only a line that starts with one of these is a command.
const PROGRAMS: &str = "bash bun cargo cat cd cp deno docker go just make node npm npx pnpm pytest \
    python python3 ruby sh source tsx uv yarn";
const MAX_FOLDER_BYTES: usize = 200;

/// What earlier lines of one fence have done.
#[derive(Default)]
pub struct Shell<'a> {
    folder: Option<Arc<str>>,
    /// A `cd` has led to a place that the text does not show.
    is_elsewhere: bool,
    /// The word that ends the here-document which is open.
    text_until: Option<&'a str>,
    /// The program of a command that a backslash has left open.
    continued: Option<&'a str>,
}

pub fn starts_like_command(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_program = is_one_of(PROGRAMS, first);
    is_program || first == "$" || first.starts_with("./") || names::command(first).is_some()
}

impl<'a> Shell<'a> {
    pub fn is_in_command(&self) -> bool {
        self.continued.is_some() || self.text_until.is_some()
    }

    pub fn read(&mut self, line: &'a str, found: &mut Found) {
        if let Some(end) = self.text_until {
            self.text_until = (line.trim() != end).then_some(end);
            return;
        }
        let words = line.split_whitespace();
        let words: Vec<&str> = words.take_while(|word| !word.starts_with('#')).collect();
        self.text_until = end_of_text(&words);

        let mut program = self.continued.take();
        let mut last_program = None;
        for command in words.split_inclusive(|word| word.ends_with(['&', '|', ';'])) {
            let command: Vec<&str> = command.iter().filter_map(|it| bare_word(it)).collect();
            last_program = match program.take() {
                Some(program) => {
                    self.read_inputs(program, &command, found);
                    Some(program)
                }
                None => self.read_command(&command, found),
            };
        }
        self.continued = last_program.filter(|_| words.last() == Some(&"\\"));
    }

    /// Returns its program.
    fn read_command(&mut self, words: &[&'a str], found: &mut Found) -> Option<&'a str> {
        let is_prelude = |word: &&str| matches!(*word, "$" | "sudo") || word.contains('=');
        let start = words.iter().position(|word| !is_prelude(word))?;
        let (program, arguments) = words[start..].split_first()?;
        if let Some(name) = names::command(program) {
            found.add(ReferenceKind::Name(Named::Command), name);
            return None;
        }
        if self.is_elsewhere {
            return None;
        }
        if *program == "popd" {
            self.folder = None;
        }
        if matches!(*program, "cd" | "pushd") {
            self.change_folder(arguments.first().copied().unwrap_or("~"), found);
            return None;
        }
        // What follows is about the new clone.
        self.is_elsewhere = *program == "git" && arguments.first() == Some(&"clone");

        if let Some(path) = path_in(program) {
            self.add(ReferenceKind::Path, path, found);
        }
        let tasks = runners::tasks(program, arguments);
        for (named, name) in &tasks {
            self.add(ReferenceKind::Name(*named), name, found);
        }
        if *program != "make" {
            self.read_inputs(program, arguments, found);
        }
        Some(program)
    }

    fn read_inputs(&self, program: &str, arguments: &[&str], found: &mut Found) {
        let inputs = match (program, arguments) {
            _ if self.is_elsewhere || WITHOUT_INPUTS.contains(&program) => return,
            ("git", [subcommand, ..]) if *subcommand != "add" => return,
            ("cp" | "mv", [sources @ .., _]) => sources,
            _ => arguments,
        };
        let mut before = "";
        for word in inputs {
            let (option, value) = word.split_once('=').unwrap_or((before, word));
            if !BEFORE_OUTPUT.contains(&option)
                && let Some(path) = path_in(value)
            {
                self.add(ReferenceKind::Path, path, found);
            }
            before = word;
        }
    }

    fn change_folder(&mut self, written: &str, found: &mut Found) {
        let path = without_own_folder(written);
        let from = self.folder.as_deref().unwrap_or(".");
        let is_known = (is_literal(path) || path.starts_with("..")) && !path.starts_with('/');
        if !is_known || from.len() + path.len() > MAX_FOLDER_BYTES {
            self.is_elsewhere = true;
            return;
        }
        // The lines of a fence are often separate examples, each from the top.
        let folder = if path.starts_with("..") {
            format!("{from}/{path}")
        } else {
            self.add(ReferenceKind::Path, path, found);
            path.into()
        };
        self.folder = Some(folder.into());
    }

    fn add(&self, kind: ReferenceKind, written: &str, found: &mut Found) {
        found.add_in(self.folder.as_ref(), kind, written);
    }
}

/// Without its quotes and the mark that ends its command. `None` if nothing else is left.
fn bare_word(word: &str) -> Option<&str> {
    let bare = word
        .trim_end_matches(['&', '|', ';'])
        .trim_matches(['"', '\'']);
    (!bare.is_empty() && bare != "\\").then_some(bare)
}

/// `EOF` in `cat <<'EOF'` and `cat << EOF`.
fn end_of_text<'a>(words: &[&'a str]) -> Option<&'a str> {
    let is_opening = |word: &&str| word.starts_with("<<") && !word.starts_with("<<<");
    let from = words.iter().position(is_opening)?;
    let mut marks = words[from..]
        .iter()
        .map(|it| it.trim_matches(['<', '-', '"', '\'']));
    marks.find(|mark| !mark.is_empty())
}
