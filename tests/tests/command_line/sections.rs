//! Where sections begin and end.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::Folder;
use serde_json::Value;

fn sections(text: &str) -> Value {
    let folder = Folder::with(&[("AGENTS.md", text)]);
    folder.run("tokens --sections --format json").json()["files"][0]["sections"].take()
}

/// The titles, with subsections in brackets.
fn shape(sections: &Value) -> String {
    let mut shapes = Vec::new();
    for section in sections.as_array().unwrap() {
        let title = section["title"].as_str().unwrap();
        shapes.push(match shape(&section["sections"]).as_str() {
            "" => title.to_owned(),
            inside => format!("{title}[{inside}]"),
        });
    }
    shapes.join(" ")
}

#[track_caller]
fn assert_shape(text: &str, expected: &str) {
    for line_end in ["\n", "\r\n"] {
        assert_eq!(shape(&sections(&text.replace('\n', line_end))), expected);
    }
}

#[test]
fn a_heading_ends_with_the_tag_around_it() {
    let heading = "# Voice\nBe plain.\n";
    let tag = format!("<tone kind=\"dry\">\n{heading}</tone>\n");
    let found = sections(&format!("{tag}\nMuch more text follows here.\n"));
    assert_eq!(shape(&found), "<tone kind=\"dry\">[Voice]");
    assert_eq!(found[0]["tokens"], Tokenizer::Cl100k.count(&tag));
    let inner = &found[0]["sections"][0];
    assert_eq!(inner["tokens"], Tokenizer::Cl100k.count(heading));
}

#[test]
fn a_tag_ends_the_headings_before_it_but_not_the_title() {
    let rest = "## A\nx\n### B\nx\n\n<CODE>\nx\n</CODE>\n\n---\n\n<two>\nx\n</two>\n";
    assert_shape(rest, "A[B] <CODE> <two>");
    assert_shape(&format!("# T\nx\n{rest}"), "T[A[B] <CODE> <two>]");
    assert_shape("# A\nx\n# B\nx\n<one>\nx\n</one>\n", "A B <one>");
}

#[test]
fn a_tag_that_reads_as_part_of_a_heading_stays_under_it() {
    let one = "<one>\nx\n</one>\n";
    assert_shape(&format!("## A\n\n{one}{one}"), "A[<one> <one>]");
    assert_shape(
        &format!("## A\n**Like this:**\n{one}{one}"),
        "A[<one>] <one>",
    );
    assert_shape(&format!("## A\nx\n{one}More.\n"), "A[<one>]");
    assert_shape(&format!("## A\nx\n{one}### B\n"), "A[<one> B]");
    assert_shape("## A\nx\n<example>x\ny</example>\n", "A[<example>]");
}

#[test]
fn other_tags_make_no_section() {
    for text in [
        "<name>\nx\n</other>\n",
        "<one>x</one>\n<one/>\nx\n</one>\n",
        "<details>\n<summary>\nx\n</summary>\n<div>\nx\n</div>\n</details>\n",
        "```\n<one>\nx\n</one>\n```\n",
        "<!--\n<one>\nx\n</one>\n-->\n",
        "x\n\n    <one>\n    x\n    </one>\n",
        "> <one>\n> x\n> </one>\n",
        "`<one>`\nx\n`</one>`\n",
    ] {
        assert_shape(text, "");
    }
}

#[test]
fn odd_pairs_leave_a_tree() {
    assert_shape("<one>\n<name>\n<two>\n</one>\n</two>\n", "<one>");
    assert_shape(
        "<one>\n\n    <two>\n    x\n    </two>\n\n</one>\n---\n",
        "<one>[<two>]",
    );
    assert_shape("\u{feff}<one>\n- x\n  </one>", "<one>");
    let deep = "<x>\n".repeat(20_000) + &"</y>\n</x>\n".repeat(20_000);
    assert_eq!(shape(&sections(&deep)).matches("<x>").count(), 8);
}
