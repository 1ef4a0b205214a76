//! The commands, run as a person or a script runs them.

mod agents;
mod audit;
mod check;
mod context;
mod copies;
mod costs;
#[cfg(unix)]
mod identity;
mod limits;
mod loading_notes;
mod long_reports;
mod notes;
mod places;
mod sections;
mod small_commands;
mod unread_text;
mod unreadable;
mod walks;
mod writing;

const NONE: [&str; 0] = [];
const FAULTY: &str = "```talc\nT1|T:scan|P:7\n```\n";
const LOOSE: &str = "@msg stat p3 2027-01-12 08:40 / from:inf to:pri / state: done / @end\n";
const STANDARD: &str = "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END\n";
