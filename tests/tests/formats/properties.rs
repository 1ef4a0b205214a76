//! What holds for any template and any answer.

use std::path::Path;
use std::sync::Arc;

use liacl_core::base::tokens::Counter;
use liacl_core::document::FileKind;
use liacl_core::ide::completion::Request;
use liacl_core::lint::sent::Role;
use liacl_core::lint::{Checker, rules};
use liacl_core::workspace::{MemoryFiles, Workspace};
use liacl_tests::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{BUILDER, PROTOCOL};

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "  ",
    "\t",
    "\u{a0}",
    "- ",
    "## ",
    "> ",
    "1. ",
    "**",
    "`",
    "_",
    "```",
    "\n```\n",
    ":",
    ": ",
    "：",
    " | ",
    "|",
    ", ",
    ". ",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "\\",
    "✅",
    "é",
    "İ",
    "Result",
    "Commits",
    "Obstacle",
    "Problems",
    "MODE",
    "Result: ",
    "DONE",
    "STUCK",
    "DONE_IN_PART",
    "2",
    "...",
    "AUDIT CLEAN",
    "===TICK===",
    "===END===",
    "[FINISHED]",
    "<vote>",
    "</vote>",
    "<why>",
    "</why>",
    "<choice>",
    "<number>",
    "(optional)",
    "(if Result is ",
    " or ",
    "@MSG X",
    " / ",
    "@END",
    "T1|T:a",
    "\n<!-- liacl:format x -->\n",
    "<!-- liacl:format X from=",
    "-->",
];

fn any_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..30).prop_map(|pieces| pieces.concat())
}

fn with_project(protocol: &str, test: impl FnOnce(Checker)) {
    let files = [BUILDER, (PROTOCOL.0, protocol)];
    let files = files.map(|(name, text)| (Path::new("/").join(name), text.into()));
    let disk = Arc::new(MemoryFiles(files.into()));
    let workspace = Workspace::new(disk, vec!["/".into()], rules::names());
    test(Checker {
        workspace: &workspace,
        counter: &Counter::new(),
        hints: true,
    });
}

/// The answer's errors, and each of its messages as JSON.
fn read(checker: Checker, text: &str, role: Role, agent: &str) -> (Vec<&'static str>, Vec<String>) {
    let path = Path::new("/-");
    let due = checker
        .workspace
        .context(path)
        .formats
        .all
        .answers_of(agent);
    let judged = checker.judge(text, role, &due, path);
    for error in &judged.errors {
        let edits = error.fixes.iter().flat_map(|fix| &fix.edits);
        for span in edits.map(|edit| edit.span).chain([error.span]) {
            assert!(text.get(span.start..span.end).is_some());
        }
    }
    let document = &judged.document;
    let messages = document.facts.messages.iter();
    let objects = messages.map(|message| document.view(message).json());
    (
        judged.errors.iter().map(|it| it.rule).collect(),
        objects.collect(),
    )
}

/// A field's line in one of the ways that models write it.
fn dressed(key: &'static str, value: &'static str) -> impl Strategy<Value = String> {
    let bullet = select(&["", "- ", "* ", "1. ", "### "][..]);
    let keys = select(&["K: ", "**K:** ", "**K**: ", "`K`: ", "__K:__ ", "✅ K:  "][..]);
    let values = select(&["V", "**V**", "`V`", "V.", "[V]"][..]);
    (bullet, keys, values, any::<bool>()).prop_map(move |(bullet, keys, values, is_lower)| {
        let line = format!(
            "{bullet}{}{}",
            keys.replace('K', key),
            values.replace('V', value)
        );
        if is_lower { line.to_lowercase() } else { line }
    })
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn any_answer_is_read(text in any_text()) {
        with_project(PROTOCOL.1, |checker| {
            for (role, agent) in [(Role::Answer, "builder"), (Role::Answer, "auditor"), (Role::Answer, ""), (Role::Teammate, "")] {
                read(checker, &text, role, agent);
            }
        });
    }

    #[test]
    fn any_template_is_read(template in any_text(), text in any_text()) {
        let protocol = format!("<!-- liacl:format x from=a -->\n{template}\n\n```x\n{text}");
        with_project(&protocol, |checker| {
            let path = Path::new("/TEAM_PROTOCOL.md");
            let document = checker.workspace.document(path, FileKind::Markdown, protocol.clone());
            for span in checker.check(&document).iter().map(|it| it.span).chain(document.all_codes().map(|it| it.span)) {
                assert!(protocol.get(span.start..span.end).is_some());
            }
            document.undeclared_templates();
            let request = Request {
                document: &document,
                workspace: checker.workspace,
                offset: protocol.len(),
                now: Default::default(),
                unasked: false,
            };
            request.complete();
            read(checker, &text, Role::Answer, "a");
        });
    }

    #[test]
    fn dress_changes_no_value(result in dressed("Result", "DONE_IN_PART"), commits in dressed("Commits", "12"), gap in select(&["\n", "\n\n", "\r\n"][..])) {
        with_project("", |checker| {
            let text = format!("Here you are.{gap}{result}{gap}{commits}");
            let json = r#"{"format":"report","fields":{"Result":"DONE_IN_PART","Commits":12}}"#;
            assert_eq!(read(checker, &text, Role::Answer, "builder"), (vec![], vec![json.into()]));
        });
    }
}
