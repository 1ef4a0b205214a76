//! Finds the messages in records, and gives each once.
//!
//! One message may stand in its sender's transcript, its receiver's and an inbox, and a resumed
//! session repeats whole records. So a record counts once by its id, and a text as often as the
//! one of those three sides that has it most.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use super::memory::Memory;
use super::names::{DEFAULT_SUBAGENT, Names, UNNAMED};
use super::record::{self, AgentResult, ApiUsage, Attachment, Block, Input, Message, Record};
use super::sent::{Place, Sent};
use super::{envelopes, inbox};
use crate::base::text::Span;
use crate::lint::sent::Role;

const MAX_TEAMS: usize = 10_000;
const MAX_TEAM_BYTES: usize = 100;

/// How many lines of transcripts and items of inboxes were read.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Lines {
    pub understood: usize,
    /// Not whole JSON, or too long to read.
    pub cut_off: usize,
    pub unknown: usize,
}

/// The tokens of all of an agent's requests, as the API counted them.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Usage {
    pub input: u64,
    pub output: u64,
}

#[derive(Clone, Copy)]
enum Side {
    Sender,
    Receiver,
    Inbox,
}

#[derive(Default)]
pub struct Collector {
    pub lines: Lines,
    pub usage: BTreeMap<Arc<str>, Usage>,
    /// Those that the transcripts name.
    pub teams: BTreeSet<String>,
    found: Vec<Sent>,
    memory: Memory,
    names: Names,
}

impl Collector {
    /// The messages that were found since the last call.
    pub fn take(&mut self) -> Vec<Sent> {
        mem::take(&mut self.found)
    }

    /// A session's own file has to come before those of its subagents, which it names.
    pub fn transcript_line(&mut self, line: &str, place: &Place) {
        if line.trim().is_empty() {
            return;
        }
        let count = match serde_json::from_str::<Record>(line) {
            Ok(record) if line.trim_start().starts_with('{') => match self.record(&record, place) {
                Some(()) => &mut self.lines.understood,
                None => &mut self.lines.unknown,
            },
            Err(error) if !error.is_data() => &mut self.lines.cut_off,
            _ => &mut self.lines.unknown,
        };
        *count += 1;
    }

    /// `owner` is the agent that it belongs to.
    pub fn inbox(&mut self, json: &str, owner: &str, file: &Arc<str>) {
        let (items, is_whole) = inbox::items(json);
        self.lines.cut_off += usize::from(!is_whole);
        let (mut line, mut done) = (1, 0);
        for item in items {
            let start = Span::of(json, item.get()).start;
            line += json[done..start].matches('\n').count();
            done = start;
            let Some(inbox::Letter { from, text }) = record::parse(item) else {
                self.lines.unknown += 1;
                continue;
            };
            self.lines.understood += 1;
            let file = Arc::clone(file);
            let sent = Sent {
                from: self.names.agent_called(&from),
                to: Some(self.names.agent_called(owner)),
                role: Role::Teammate,
                text,
                place: Place { file, line },
            };
            self.add(sent, Side::Inbox);
        }
    }

    /// `None` for a record of an unknown type or shape.
    fn record(&mut self, record: &Record, place: &Place) -> Option<()> {
        self.note_team(record.team_name.as_deref());
        let is_compaction = record.is_compact_summary
            || record.agent_id.is_some_and(|id| id.starts_with("acompact"));
        match &*record.kind {
            "assistant" | "user" if is_compaction => Some(()),
            "assistant" => self.response(record, place),
            "user" => {
                let message: Message = record::parse(record.message?)?;
                self.received(message.content, record, place)
            }
            "attachment" => {
                let attachment: Attachment = record::parse(record.attachment?)?;
                match attachment.prompt {
                    Some(prompt) if attachment.kind == "queued_command" => {
                        self.received(prompt, record, place)
                    }
                    _ => Some(()),
                }
            }
            kind => record::SILENT_TYPES.contains(&kind).then_some(()),
        }
    }

    fn response(&mut self, record: &Record, place: &Place) -> Option<()> {
        let message: Message = record::parse(record.message?)?;
        let own = self.names.owner_of(record);
        if let (Some(id), Some(usage)) = (message.id, &message.usage) {
            self.add_usage(&own, id, usage);
        }
        for block in record::blocks(message.content)? {
            if let Some(tool @ ("Agent" | "Task" | "SendMessage" | "SubagentHandback")) = block.name
                && block.id.is_none_or(|id| self.memory.is_new(("call", id)))
            {
                self.call(tool, &block, &own, place)?;
            }
        }
        Some(())
    }

    /// One response spans several lines, each with the usage so far.
    fn add_usage(&mut self, agent: &Arc<str>, response: &str, usage: &ApiUsage) {
        let inputs = [
            usage.input_tokens,
            usage.cache_creation_input_tokens,
            usage.cache_read_input_tokens,
        ];
        let input = inputs.into_iter().flatten().fold(0, u32::saturating_add);
        let output = usage.output_tokens.unwrap_or(0);
        let [known_input, known_output, _] = self.memory.entry(("usage", response));
        let total = self.usage.entry(Arc::clone(agent)).or_default();
        total.input += u64::from(input.saturating_sub(*known_input));
        total.output += u64::from(output.saturating_sub(*known_output));
        (*known_input, *known_output) = (input.max(*known_input), output.max(*known_output));
    }

    fn call(&mut self, tool: &str, block: &Block, own: &Arc<str>, place: &Place) -> Option<()> {
        let input: Input = record::parse(block.input?)?;
        let (role, to, text) = match tool {
            "SubagentHandback" => (Role::Answer, None, input.text()),
            "SendMessage" => {
                let name = input.to.as_deref().or(input.recipient.as_deref());
                let to = name.map(|name| self.names.agent_called(name));
                (Role::Teammate, to, input.text())
            }
            _ => (
                Role::Brief,
                Some(self.start(&input, block.id)),
                input.prompt,
            ),
        };
        let sent = Sent {
            from: Arc::clone(own),
            to,
            role,
            text: text.unwrap_or_default(),
            place: place.clone(),
        };
        self.add(sent, Side::Sender);
        Some(())
    }

    /// The agent that a call starts. One of no special type goes by the name that it is given.
    fn start(&mut self, input: &Input, call: Option<&str>) -> Arc<str> {
        self.note_team(input.team_name.as_deref());
        let own_type = input.subagent_type.as_deref();
        let special = own_type.filter(|it| *it != DEFAULT_SUBAGENT);
        let agent = self.names.named(
            special
                .or(input.name.as_deref())
                .unwrap_or(DEFAULT_SUBAGENT),
        );
        for alias in [call, input.name.as_deref()].into_iter().flatten() {
            self.names.add_alias(alias, &agent);
        }
        agent
    }

    fn received(&mut self, content: &RawValue, record: &Record, place: &Place) -> Option<()> {
        for block in record::blocks(content)? {
            if block.kind == "tool_result" {
                self.result(&block, record, place);
            } else if let Some(text) = block.text.filter(|it| envelopes::may_be_in(it.get())) {
                self.envelopes(&record::parse::<String>(text)?, record, place);
            }
        }
        Some(())
    }

    /// `None` for the result of another tool, and for one that holds no answer.
    fn result(&mut self, block: &Block, record: &Record, place: &Place) -> Option<()> {
        let call = block.tool_use_id?;
        let called = self.names.aliased(call);
        // A file that starts in the middle of a session may lack the call.
        let details = record.tool_use_result;
        let details = details.filter(|it| called.is_some() || it.get().contains("\"agentId\""));
        let details: AgentResult = details.and_then(record::parse).unwrap_or_default();
        let from = called.or_else(|| Some(self.names.named(details.agent_type.as_deref()?)))?;
        if let Some(id) = details.agent_id {
            self.names.add_alias(id, &from);
        }

        let is_complete = details.status.is_none_or(|status| status == "completed");
        if !is_complete || block.is_error == Some(true) || !self.memory.is_new(("result", call)) {
            return None;
        }
        let texts = record::texts(details.content.or(block.content)?);
        self.add_received(
            from,
            Role::Answer,
            envelopes::report(&texts)?,
            record,
            place,
        );
        Some(())
    }

    fn envelopes(&mut self, text: &str, record: &Record, place: &Place) {
        for notice in envelopes::notifications(text) {
            let ids = [notice.task_id, notice.tool_use_id];
            if self.memory.is_new(("notice", ids, &notice.result)) {
                let from = ids.iter().find_map(|id| self.names.aliased(id));
                let from = from.unwrap_or_else(|| self.names.named(UNNAMED));
                self.add_received(from, Role::Answer, notice.result, record, place);
            }
        }
        if record
            .uuid
            .is_none_or(|id| self.memory.is_new(("arrivals", id, text)))
        {
            for (name, text) in envelopes::arrivals(text) {
                let from = self.names.agent_called(name);
                self.add_received(from, Role::Teammate, text.into(), record, place);
            }
        }
    }

    fn add_received(
        &mut self,
        from: Arc<str>,
        role: Role,
        text: String,
        record: &Record,
        place: &Place,
    ) {
        let sent = Sent {
            from,
            to: Some(self.names.owner_of(record)),
            role,
            text,
            place: place.clone(),
        };
        self.add(sent, Side::Receiver);
    }

    fn add(&mut self, mut sent: Sent, side: Side) {
        let text = sent.text.trim();
        if text.is_empty() || (sent.role == Role::Teammate && envelopes::is_control(text)) {
            return;
        }
        let copies = self.memory.entry(("text", sent.role == Role::Answer, text));
        let counted = copies.iter().copied().max().unwrap_or(0);
        copies[side as usize] += 1;
        if copies[side as usize] > counted {
            sent.text = text.into();
            self.found.push(sent);
        }
    }

    fn note_team(&mut self, team: Option<&str>) {
        let is_new = |team: &&str| team.len() <= MAX_TEAM_BYTES && !self.teams.contains(*team);
        if let Some(team) = team.filter(is_new).filter(|_| self.teams.len() < MAX_TEAMS) {
            self.teams.insert(team.into());
        }
    }
}
