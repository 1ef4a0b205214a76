use rustc_hash::FxHashSet;

use crate::base::text::{Unit, list};
use crate::document::{Document, Fences, Statement};
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::Agent;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "drifted-copy",
    severity: Severity::Note,
    scope: RuleScope::Project,
    tags: &[Tag::NeedsOtherFiles, Tag::Loading, Tag::Slow],
    summary: "A `CLAUDE.md` and the `AGENTS.md` beside it are nearly the same, and some lines differ.",
    explanation: "Somebody has changed one copy and not the other, so two agents get different instructions. Files are \
        nearly the same if they share six words in ten, in whole sentences. How lines are wrapped is no difference, and \
        neither is a line that names one of the agents. Bring the lines that you want into `AGENTS.md`, and leave only \
        `@AGENTS.md` and what is for Claude alone in `CLAUDE.md`.",
    example: Example {
        given: &[(
            "AGENTS.md",
            "Format the code before you commit.\nKeep the public API small.\nAsk before you add a dependency.\nThe tests need Node 24.",
        )],
        file: "CLAUDE.md",
        bad: "Format the code before you commit.\nKeep the public API small.\nAsk before you add a dependency.\nThe tests need Node 20.",
        good: "@AGENTS.md",
    },
    check: Check::AtOnce(check),
};

const OTHER: &str = "AGENTS.md";
const MIN_SHARED_PERCENT: usize = 60;
/// Shorter files may be alike by chance.
const MIN_SHARED_WORDS: usize = 12;
const MAX_LISTED_LINES: usize = 6;
/// So many statements at the top say whom a file is for.
const PREAMBLE: usize = 3;

/// One of the two files, compared with the other.
struct Side<'a> {
    document: &'a Document,
    shared: Vec<Statement>,
    /// Those that the other lacks, and that are not about one agent.
    drifted: Vec<Statement>,
    words: usize,
}

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    if !document.path.ends_with("CLAUDE.md") {
        return Vec::new();
    }
    let Ok(other) = input
        .workspace
        .cached_document(&document.path.with_file_name(OTHER))
    else {
        return Vec::new();
    };
    let (agent, identity) = (Agent::ClaudeCode, &other.identity);
    let folder = document.path.parent().unwrap_or(&document.path);
    if *identity == document.identity || input.workspace.is_imported_in(folder, identity, agent) {
        return Vec::new();
    }

    let [ours, theirs] = [document, &other].map(|it| it.statements(Fences::ByLine));
    let here = Side::new(document, &ours, &theirs);
    let there = Side::new(&other, &theirs, &ours);
    let shared = words(&here.shared) + words(&there.shared);
    let is_copy = words(&here.shared) >= MIN_SHARED_WORDS
        && shared * 100 >= (here.words + there.words) * MIN_SHARED_PERCENT;
    if !is_copy || (here.drifted.is_empty() && there.drifted.is_empty()) {
        return Vec::new();
    }
    vec![finding(input, &here, &there)]
}

fn finding(input: &Input, here: &Side, there: &Side) -> Finding {
    let meter = input.meter(Agent::ClaudeCode);
    let count = |side: &Side, statements: &[Statement]| {
        let texts: Vec<&str> = statements
            .iter()
            .map(|it| side.document.slice(it.span))
            .collect();
        meter.costs.text(&texts.join("\n"))
    };
    let shared = meter.show(count(here, &here.shared));
    let drifted = count(here, &here.drifted) + count(there, &there.drifted);
    let problem = format!(
        "this file and `{OTHER}` have drifted apart: {shared} tokens are in both, and {} in only one",
        meter.show(drifted)
    );
    let places = [(here, "here"), (there, "there")];
    let differences = places
        .iter()
        .filter_map(|(side, place)| Some(format!("{} {place}", side.drifted_lines()?)));
    let advice = format!(
        "compare {}, then keep one text and import it with `@{OTHER}`",
        list(differences, "with")
    );

    let first = here.drifted.first().or(here.shared.first());
    let mut finding = Finding::new(first.map(|it| it.span).unwrap_or_default(), problem, advice);
    if let Some(first) = there.drifted.first() {
        finding = finding.related_in(&there.document.path, first.span, "only there");
    }
    finding.costing(drifted).for_whole_file()
}

impl<'a> Side<'a> {
    fn new(document: &'a Document, own: &[Statement], other: &[Statement]) -> Self {
        let others: FxHashSet<u64> = other.iter().map(|statement| statement.hash).collect();
        let mut side = Self {
            document,
            shared: Vec::new(),
            drifted: Vec::new(),
            words: words(own),
        };
        for (index, statement) in own.iter().enumerate() {
            if others.contains(&statement.hash) {
                side.shared.push(*statement);
            } else if statement.words > 0
                && !names_its_reader(document.slice(statement.span), index)
            {
                side.drifted.push(*statement);
            }
        }
        side
    }

    /// "lines 4 and 9"
    fn drifted_lines(&self) -> Option<String> {
        let index = self.document.line_index(Unit::Byte);
        let line_of = |statement: &Statement| (index.line_of(statement.span.start) + 1).to_string();
        let mut lines: Vec<String> = self.drifted.iter().map(line_of).collect();
        lines.dedup();
        if lines.len() > MAX_LISTED_LINES {
            let rest = lines.split_off(MAX_LISTED_LINES - 1);
            lines.push(format!("{} more", rest.len()));
        }
        match lines.as_slice() {
            [] => None,
            [only] => Some(format!("line {only}")),
            _ => Some(format!("lines {}", list(lines, "and"))),
        }
    }
}

fn names_its_reader(statement: &str, index: usize) -> bool {
    let text = statement.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has_any(&["claude", "codex", "agents.md", ".agents/"])
        || (index < PREAMBLE && has_any(&["agent", "assistant", "guidelines"]))
}

fn words(statements: &[Statement]) -> usize {
    statements.iter().map(|statement| statement.words).sum()
}
