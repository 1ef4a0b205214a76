//! The audit as a table with bars.

use liacl_core::base::text::{grouped, list};
use liacl_core::report::audit::{Costly, Sender};

use super::report::{Report, kind_of};
use crate::cli::output::bar;
use crate::cli::terminal::{BOLD, DIM, RED, escaped};

pub const NOTHING_UNDERSTOOD: &str =
    "No line was understood. These are no transcripts of Claude Code, or their format has changed.";

const MAX_AGENTS: usize = 30;
const MAX_FINDINGS: usize = 3;

pub fn report(report: &Report) -> String {
    let total = report.tally.total();
    let mut text = if report.collector.lines.understood == 0 {
        format!("{NOTHING_UNDERSTOOD}\n")
    } else if total.messages == 0 {
        format!(
            "No agent sent another a message in {}.\n",
            counted(report.files, "file")
        )
    } else {
        let width = report.tokenizer.show(total.tokens).chars().count();
        headline(&total, report) + &agents(report, width) + &costliest(report, width)
    };
    text += &left_out(&total, report);
    text
}

fn headline(total: &Sender, report: &Report) -> String {
    let tokenizer = report.tokenizer;
    let method = if tokenizer.is_exact() {
        tokenizer.to_string()
    } else {
        format!("an estimate for {tokenizer}")
    };
    let cost = cost(total.tokens, report).map_or(String::new(), |it| format!(", {it}"));
    format!(
        "{BOLD}{}{BOLD:#} in {}: {BOLD}{}{BOLD:#} tokens ({method}){cost}\n",
        counted(total.messages, "message"),
        counted(report.files, "file"),
        tokenizer.show(total.tokens)
    )
}

fn agents(report: &Report, width: usize) -> String {
    let ranked = report.tally.ranked();
    let full = ranked.first().map_or(0, |(_, sender)| sender.tokens);
    let mut text = String::new();
    for (name, sender) in ranked.iter().take(MAX_AGENTS) {
        let (tokens, name) = (report.tokenizer.show(sender.tokens), escaped(name));
        let (bar, verdicts) = (bar(sender.tokens, full), verdicts(sender));
        text += &format!("{tokens:>width$}  {bar}  {BOLD}{name}{BOLD:#}  {verdicts}\n");
        let details = details(sender, report);
        if !details.is_empty() {
            text += &format!(
                "{:width$}  {}    {DIM}{details}{DIM:#}\n",
                "",
                self::bar(0, full)
            );
        }
    }
    if let Some(rest @ [_, ..]) = ranked.get(MAX_AGENTS..) {
        let agents = counted(rest.len(), "more agent");
        text += &format!("{DIM}`--format json` lists {agents}.{DIM:#}\n");
    }
    text
}

/// "12 messages: 9 valid, 2 faulty, 1 prose in place of its format"
fn verdicts(sender: &Sender) -> String {
    let kinds = [
        (sender.valid, "valid", false),
        (sender.faulty, "faulty", true),
        (sender.ignored_format, "prose in place of a format", true),
        (sender.prose - sender.ignored_format, "prose", false),
        (sender.unchecked, "unchecked", false),
    ];
    let mut parts = Vec::new();
    for (count, kind, is_fault) in kinds.into_iter().filter(|(count, ..)| *count > 0) {
        let part = format!("{} {kind}", grouped(count));
        parts.push(if is_fault {
            format!("{RED}{part}{RED:#}")
        } else {
            part
        });
    }
    format!(
        "{}: {}",
        counted(sender.messages, "message"),
        parts.join(", ")
    )
}

/// "$0.12; missing-field in 3; 40 tokens of filler"
fn details(sender: &Sender, report: &Report) -> String {
    let mut parts = Vec::from_iter(cost(sender.tokens, report));
    let findings = sender.ranked_findings().into_iter().take(MAX_FINDINGS);
    let findings: Vec<String> = findings
        .map(|(rule, count)| format!("{rule} in {}", grouped(count)))
        .collect();
    if !findings.is_empty() {
        parts.push(findings.join(", "));
    }
    if sender.filler > 0 {
        let noun = if sender.filler == 1 {
            "token"
        } else {
            "tokens"
        };
        parts.push(format!(
            "{} {noun} of filler",
            report.tokenizer.show(sender.filler)
        ));
    }
    parts.join("; ")
}

fn costliest(report: &Report, width: usize) -> String {
    let mut text = String::from("\nThe costliest messages:\n");
    for Costly { tokens, sent } in &report.tally.costliest {
        let tokens = report.tokenizer.show(*tokens);
        let to = sent
            .to
            .as_ref()
            .map_or(String::new(), |to| format!(" to {}", escaped(to)));
        let (kind, from) = (kind_of(sent.role), escaped(&sent.from));
        let place = format!("{}:{}", escaped(&sent.place.file), sent.place.line);
        text += &format!("{tokens:>width$}  {kind} from {from}{to}  {DIM}{place}{DIM:#}\n");
        for line in sent.text.lines().filter(|_| report.shows_text) {
            text += &format!("{:width$}  │ {}\n", "", escaped(line));
        }
    }
    text
}

fn left_out(total: &Sender, report: &Report) -> String {
    let lines = report.collector.lines;
    let kinds = [
        (lines.cut_off, "cut-off line"),
        (lines.unknown, "unknown line"),
    ];
    let skipped = kinds.into_iter().filter(|(count, _)| *count > 0);
    let mut text = match list(skipped.map(|(count, noun)| counted(count, noun)), "and") {
        skipped if skipped.is_empty() => skipped,
        skipped => format!("Skipped {skipped}.\n"),
    };
    if total.unchecked > 0 {
        text += "A message over 1 MiB is counted, and not checked.\n";
    }
    text
}

/// Less than a cent is still shown.
fn cost(tokens: usize, report: &Report) -> Option<String> {
    let dollars = report.dollars(tokens)?;
    let mark = if report.tokenizer.is_exact() {
        ""
    } else {
        "≈"
    };
    let digits = if dollars < 0.1 { 4 } else { 2 };
    Some(format!("{mark}${dollars:.digits$}"))
}

fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}
