use insta::assert_snapshot;
use liacl_core::lint::rules;
use liacl_tests::{Folder, cases};

/// The findings of a project, and then the changes that its fixes make.
fn findings_and_fixes(title: &str, folder: &Folder) -> String {
    let findings = folder.run("check --hints").stdout;
    let safe = folder.run("check --hints --diff").stdout;
    let guessed = folder.run("check --hints --diff --unsafe-fixes").stdout;

    let mut text = format!("=== {title}\n\n{findings}");
    if !safe.is_empty() {
        text += &format!("\nSafe fixes:\n{safe}");
    }
    if guessed != safe {
        text += &format!("\nWith guesses:\n{guessed}");
    }
    text + "\n"
}

#[test]
fn the_marked_cases() {
    for name in ["liacl", "agentspeak", "talc", "team"] {
        let mut text = String::new();
        for case in cases::read(name) {
            let folder = Folder::with(&[]);
            for (path, content) in &case.files {
                folder.write(path, content);
            }
            text += &findings_and_fixes(&case.name, &folder);
        }
        assert_snapshot!(format!("cases_{name}"), text);
    }
}

#[test]
fn the_example_of_each_rule() {
    let mut text = String::new();
    for rule in rules::ALL {
        let folder = Folder::with(rule.example.given);
        folder.write(rule.example.file, format!("{}\n", rule.example.bad));
        text += &findings_and_fixes(rule.name, &folder);
    }
    assert_snapshot!("rule_examples", text);
}
