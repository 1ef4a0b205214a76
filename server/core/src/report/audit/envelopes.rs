//! The wrappings in which Claude Code hands one agent's text to another.

use serde::Deserialize;

use crate::base::text::Span;

const HAND_BACK_OPENING: &str = "[Subagent hand-back]";
const HAND_BACK_INDENT: &str = "  ";
/// How the result of a call starts if the subagent has only been started.
const LAUNCH_NOTICES: [&str; 2] = ["Async agent launched", "Spawned successfully"];
/// Each tag, with the attribute that names the sender.
const ARRIVALS: [(&str, &str); 2] = [
    ("teammate-message", "teammate_id"),
    ("agent-message", "from"),
];

/// The answer of a subagent that ran in the background.
pub struct Notification<'a> {
    pub task_id: &'a str,
    pub tool_use_id: &'a str,
    pub result: String,
}

/// A quick test on JSON, which spares most texts their decoding.
pub fn may_be_in(json: &str) -> bool {
    json.contains("task-notification") || ARRIVALS.iter().any(|(tag, _)| json.contains(tag))
}

/// That of a shell command has no result, and is left out.
pub fn notifications(text: &str) -> impl Iterator<Item = Notification<'_>> {
    elements(text, "task-notification").filter_map(|(_, inside)| {
        let (head, rest) = inside.split_once("<result>")?;
        let (result, _) = rest.rsplit_once("</result>")?;
        let field = |tag| elements(head, tag).next().map_or("", |(_, text)| text);
        (field("status") == "completed").then(|| Notification {
            task_id: field("task-id"),
            tool_use_id: field("tool-use-id"),
            result: unescaped(result),
        })
    })
}

/// The messages from teammates, each with its sender.
pub fn arrivals(text: &str) -> impl Iterator<Item = (&str, &str)> {
    ARRIVALS.into_iter().flat_map(move |(tag, attribute)| {
        elements(text, tag).filter_map(move |(attributes, inside)| {
            // A tag in the middle of a line is only spoken of.
            let start = Span::of(text, attributes).start - "<".len() - tag.len();
            let above = text[..start].trim_end_matches(' ');
            if !above.is_empty() && !above.ends_with(['\n', '>']) {
                return None;
            }
            let (_, value) = attributes.split_once(&format!(" {attribute}=\""))?;
            Some((value.split('"').next()?, inside))
        })
    })
}

/// The attributes and the content of each element with this tag.
fn elements<'a>(text: &'a str, tag: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let (opening, closing) = (format!("<{tag}"), format!("</{tag}>"));
    let mut rest = text;
    std::iter::from_fn(move || {
        let (_, element) = rest.split_once(&opening)?;
        let (element, after) = element.split_once(&closing)?;
        rest = after;
        // A value in quotation marks may hold a `>`.
        let end = match element.starts_with('>') {
            true => 0,
            false => element.find("\">")? + 1,
        };
        Some((&element[..end], &element[end + 1..]))
    })
}

fn unescaped(text: &str) -> String {
    let text = text.replace("&lt;", "<").replace("&gt;", ">");
    text.replace("&amp;", "&")
}

/// A subagent's own words in the texts of a result. `None` if it has only been started.
pub fn report(texts: &[String]) -> Option<String> {
    let first = texts.first()?;
    if LAUNCH_NOTICES.iter().any(|it| first.starts_with(it)) {
        return None;
    }
    if let Some((_, framed)) = first.split_once(HAND_BACK_OPENING) {
        let lines = framed.lines().skip(1);
        let own = lines.map_while(|line| match line {
            "" => Some(line),
            _ => line.strip_prefix(HAND_BACK_INDENT),
        });
        return Some(own.collect::<Vec<_>>().join("\n"));
    }
    let is_own = |text: &&String| !text.starts_with("agentId: ") && !text.starts_with("<usage>");
    let own: Vec<&str> = texts.iter().filter(is_own).map(String::as_str).collect();
    Some(own.join("\n"))
}

/// JSON by which the programs steer each other, such as a notice that a teammate is idle.
pub fn is_control(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Control {
        #[serde(rename = "type")]
        _kind: String,
    }
    text.starts_with('{') && serde_json::from_str::<Control>(text).is_ok()
}
