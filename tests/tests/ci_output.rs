//! What other programs read: SARIF, GitHub's annotations and completion scripts.
//! `.ci/packaging` validates the SARIF against its schema.

use liacl_tests::Folder;
use serde_json::{Value, json};

fn results(folder: &Folder, arguments: &str) -> Vec<Value> {
    let run = folder.run(&format!("check --format sarif {arguments}"));
    run.json()["runs"][0]["results"].as_array().unwrap().clone()
}

/// Makes the replacements of a SARIF fix, in their order.
fn apply(text: &str, fix: &Value) -> String {
    let mut text: Vec<char> = text.chars().collect();
    let replacements = &fix["artifactChanges"][0]["replacements"];
    for replacement in replacements.as_array().unwrap() {
        let region = &replacement["deletedRegion"];
        let start = offset(&text, &region["startLine"], &region["startColumn"]);
        let end = offset(&text, &region["endLine"], &region["endColumn"]);
        let inserted = replacement["insertedContent"]["text"].as_str().unwrap();
        text.splice(start..end, inserted.chars());
    }
    text.into_iter().collect()
}

/// `line` and `column` start at 1.
fn offset(text: &[char], line: &Value, column: &Value) -> usize {
    let from_zero = |number: &Value| number.as_u64().unwrap() as usize - 1;
    let lines_above = text.split_inclusive(|c| *c == '\n').take(from_zero(line));
    lines_above.map(<[char]>::len).sum::<usize>() + from_zero(column)
}

#[test]
fn a_sarif_fix_gives_the_same_text_as_ours() {
    let text = "# 🚧\r\n@MSG STAT P3 20270112-0840 / FROM:INF TO:PRI / NOTE: 🚧 名 / STATE: DONE / @END\r\n";
    let folder = Folder::with(&[("a.liacl", text)]);
    let fix = results(&folder, "--hints")[0]["fixes"][0].clone();
    assert_eq!(fix["properties"]["safe"], true);
    folder.run("check --hints --fix");
    assert_ne!(folder.read("a.liacl"), text);
    assert_eq!(apply(text, &fix), folder.read("a.liacl"));
}

#[test]
fn a_sarif_result_leads_to_its_place_and_its_rules_help() {
    let folder = Folder::with(&[("logs/a b#é.talc", "T1|T:🚧|P:9")]);
    let run = folder.run("check --format sarif");
    let log = &run.json()["runs"][0];
    let result = &log["results"][0];
    let place = json!({
        "artifactLocation": { "uri": "logs/a%20b%23%C3%A9.talc" },
        "region": { "startLine": 1, "startColumn": 10, "endLine": 1, "endColumn": 11 },
    });
    assert_eq!(run.code, 1);
    assert_eq!(result["level"], "error");
    assert_eq!(result["locations"][0]["physicalLocation"], place);
    let rule = &log["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(rule["id"], "unknown-code");
    assert_eq!(result["ruleId"], "unknown-code");
    assert!(rule["help"]["markdown"].as_str().unwrap().contains("```"));
}

#[test]
fn a_files_text_makes_no_link_or_placeholder_in_sarif() {
    let folder = Folder::with(&[("a.talc", "T1|T:a|P:[x](y){\nT1|T:a|R:1[V:x")]);
    let results = results(&folder, "./a.talc");
    let message = |index: usize| results[index]["message"]["text"].as_str().unwrap();
    assert!(message(0).contains(r"`\[x\](y){{`"), "{results:?}");
    assert!(message(1).starts_with("this `[` is never closed"));
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a.talc"
    );
}

#[cfg(unix)]
#[test]
fn a_files_name_and_text_stay_inside_their_github_annotation() {
    let folder = Folder::with(&[("a,b:\n::stop.talc", "T1|T:a|P:%0A\u{1b}|S:paused")]);
    let run = folder.run("check --format github");
    let lines: Vec<&str> = run.stdout.lines().collect();
    let start = "::error file=a%2Cb%3A%0A%3A%3Astop.talc,line=1,endLine=1,col=10,endColumn=14,\
        title=liacl (unknown-code)::unknown priority `%250A\\u{1b}`";
    assert!(lines[0].starts_with(start), "{run:?}");
    assert!(lines[1].starts_with("::warning file="), "{run:?}");
    assert_eq!(run.code, 1);
    assert_eq!(
        lines[2..],
        ["Checked 1 file and 1 message: 1 error and 1 warning."][..]
    );
}

#[test]
fn each_shells_script_knows_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = Folder::with(&[]).run(&format!("completions {shell}"));
        assert_eq!(run.code, 0, "{shell}");
        assert!(run.stdout.contains("convert"), "{shell}");
        assert!(run.stdout.contains("deny-warnings"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_a_value() {
    let script = Folder::with(&[]).run("completions bash").stdout;
    let ask = r#"
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _liacl liacl "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }
        offer liacl conv
        offer liacl check --format s"#;
    let output = std::process::Command::new("bash")
        .args(["-c", &(script + ask)])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "convert\nsarif\n");
}
