//! The place in an `AGENTS.md` at which its bytes run out.

use std::path::Path;

use super::config::Config;
use super::instructions::{NAMES, OVERRIDE, add_folders, room_for_text};
use crate::base::text::{Span, grouped, line_start};
use crate::document::Document;
use crate::schema::Agent;
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::Launch;
use crate::workspace::agents::profile::Cut;
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

/// Where it stops reading `document`, when it is started in that file's folder.
pub fn cut(workspace: &Workspace, document: &Document) -> Option<Cut> {
    if !NAMES.iter().any(|name| document.path.ends_with(name)) {
        return None;
    }
    let launch = Launch::at(document.path.parent()?);
    let mut loader = Loader::new(workspace, Agent::Codex, &launch);
    let config = Config::read(&mut loader);
    let mut above = loader.folders_from(loader.repository());
    above.pop();
    let room = add_folders(&mut loader, &above, &config);

    let text = &document.text;
    let end = room_for_text(workspace, &document.path, room);
    let lost = &text[text.floor_char_boundary(end)..];
    // A limit of 0 is no accident, but the way to turn these files off.
    if lost.trim().is_empty() || config.max_bytes == 0 || is_overridden(workspace, &document.path) {
        return None;
    }
    // Nobody starts an agent in a skill, and it reads that skill's files itself.
    if !above.is_empty() && loader.is_file(&launch.folder.join("SKILL.md")) {
        return None;
    }
    let (problem, advice) = explain(lost.len(), room, config.max_bytes, above.is_empty());
    Some(Cut {
        agent: Agent::Codex,
        span: first_line_of(lost, text),
        lost: lost.len(),
        problem,
        advice,
    })
}

fn is_overridden(workspace: &Workspace, path: &Path) -> bool {
    !path.ends_with(OVERRIDE)
        && workspace.files.node(&path.with_file_name(OVERRIDE)) == Some(Node::File)
}

/// The whole line of `text` on which the words of `part` begin.
fn first_line_of(part: &str, text: &str) -> Span {
    let words = part.trim_start();
    let start = Span::of(text, words).start;
    let length = words.find(['\r', '\n']).unwrap_or(words.len());
    Span::new(line_start(text, start), start + length)
}

/// The problem and the advice.
fn explain(lost: usize, room: usize, max_bytes: usize, is_at_root: bool) -> (String, &'static str) {
    let limit = grouped(max_bytes);
    let codex = if is_at_root {
        "Codex"
    } else {
        "Codex, started in this folder,"
    };
    if room == 0 {
        return (
            format!("{codex} loads none of this file: the files above use up its {limit} bytes"),
            "shorten those, or raise `project_doc_max_bytes` in `.codex/config.toml`",
        );
    }
    let shared = if room < max_bytes {
        " with the files above"
    } else {
        ""
    };
    let last = match lost {
        1 => "byte".into(),
        _ => format!("{} bytes", grouped(lost)),
    };
    (
        format!(
            "{codex} stops reading here, after {limit} bytes{shared}, and never sees the last {last}"
        ),
        "shorten it, or raise `project_doc_max_bytes` in `.codex/config.toml`",
    )
}
