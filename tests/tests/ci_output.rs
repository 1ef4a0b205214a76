//! What other programs read: SARIF, GitHub's annotations and completion scripts.
//! `.ci/packaging` validates the SARIF against its schema.

use liacl_tests::Folder;
use serde_json::{Value, json};

fn results(folder: &Folder, arguments: &str) -> Vec<Value> {
    folder
        .run(&format!("check --format sarif {arguments}"))
        .json()["runs"][0]["results"]
        .as_array()
        .unwrap()
        .clone()
}

/// Makes the replacements of a SARIF fix, in their order.
fn apply(text: &str, fix: &Value) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for replacement in fix["artifactChanges"][0]["replacements"]
        .as_array()
        .unwrap()
    {
        let number = |key: &str| replacement["deletedRegion"][key].as_u64().unwrap() as usize - 1;
        let offset = |line, column| {
            text.split_inclusive(|c| *c == '\n')
                .take(number(line))
                .map(<[char]>::len)
                .sum::<usize>()
                + number(column)
        };
        let deleted = offset("startLine", "startColumn")..offset("endLine", "endColumn");
        text.splice(
            deleted,
            replacement["insertedContent"]["text"]
                .as_str()
                .unwrap()
                .chars(),
        );
    }
    text.into_iter().collect()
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
    assert_eq!(
        (
            run.code,
            &result["level"],
            &result["locations"][0]["physicalLocation"]
        ),
        (1, &json!("error"), &place)
    );
    let rule = &log["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(
        (&rule["id"], &result["ruleId"]),
        (&json!("unknown-code"), &json!("unknown-code"))
    );
    assert!(rule["help"]["markdown"].as_str().unwrap().contains("```"));
}

#[test]
fn a_files_text_makes_no_link_or_placeholder_in_sarif() {
    let folder = Folder::with(&[("a.talc", "T1|T:a|P:[x](y){\nT1|T:a|R:1[V:x")]);
    let results = results(&folder, "./a.talc");
    assert!(
        results[0]["message"]["text"]
            .as_str()
            .unwrap()
            .contains(r"`\[x\](y){{`"),
        "{results:?}"
    );
    assert!(
        results[1]["message"]["text"]
            .as_str()
            .unwrap()
            .starts_with("this `[` is never closed")
    );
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
    assert!(
        lines[0].starts_with(start) && lines[1].starts_with("::warning file="),
        "{run:?}"
    );
    assert_eq!(
        (run.code, &lines[2..]),
        (
            1,
            &["Checked 1 file and 1 message: 1 error and 1 warning."][..]
        )
    );
}

#[test]
fn each_shells_script_knows_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = Folder::with(&[]).run(&format!("completions {shell}"));
        assert!(
            run.code == 0 && run.stdout.contains("convert") && run.stdout.contains("deny-warnings"),
            "{shell}"
        );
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
