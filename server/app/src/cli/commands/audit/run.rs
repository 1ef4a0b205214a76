//! One audit: it reads each file line by line, and judges the messages in batches.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liacl_core::base::text::{MAX_FILE_BYTES, ReadError};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::report::audit::{Auditor, Collector, Place, Sent, Tally};
use liacl_core::schema::Agent;

use super::report::Report;
use super::{files, json, text};
use crate::cli::options::{Format, parse_price};
use crate::cli::progress::Progress;
use crate::cli::source::STDIN;
use crate::cli::{Exit, Failure, Outcome, Session, parallel, terminal};
use crate::disk;

const BUFFER_BYTES: usize = 256 << 10;
/// So much text waits to be judged.
const BATCH_BYTES: usize = 1 << 20;
/// What a message takes in a batch besides its text.
const BYTES_OF_A_MESSAGE: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// Transcripts, inboxes or folders of them; `-` is standard input [default: this project's]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Dollars per million tokens, to show what the messages cost
    #[arg(long, value_parser = parse_price)]
    price: Option<f64>,
    /// Print the text of the costliest messages
    #[arg(long)]
    show_text: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy [default: claude]
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct Audit<'a> {
    session: &'a Session,
    auditor: Auditor<'a>,
    collector: Collector,
    tally: Tally,
    waiting: Vec<Sent>,
    waiting_bytes: usize,
    /// The identities of the files that were read.
    read: BTreeSet<PathBuf>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let path = session.snippet_path();
    session.verify_codes(&path)?;
    let named = session.workspace.context(&path).settings.named_tokenizer;
    let tokenizer = arguments.tokenizer.or(named);
    let tokenizer = tokenizer.unwrap_or(Agent::ClaudeCode.tokenizer());
    let mut audit = Audit {
        session,
        auditor: Auditor {
            checker: session.checker(),
            path: &path,
            tokenizer,
        },
        collector: Collector::default(),
        tally: Tally::default(),
        waiting: Vec::new(),
        waiting_bytes: 0,
        read: BTreeSet::new(),
    };
    audit.read_all(&arguments.paths)?;
    if audit.read.is_empty() {
        return Ok(Exit::Failure);
    }

    let report = Report {
        files: audit.read.len(),
        tally: audit.tally,
        collector: audit.collector,
        tokenizer,
        price: arguments.price,
        shows_text: arguments.show_text,
    };
    match arguments.format {
        Format::Text => terminal::print(&text::report(&report))?,
        Format::Json => terminal::print_json(&json::report(&report))?,
    }
    if arguments.format == Format::Json && report.collector.lines.understood == 0 {
        terminal::note(text::NOTHING_UNDERSTOOD);
    }
    Ok(Exit::Clean)
}

impl Audit<'_> {
    fn read_all(&mut self, given: &[PathBuf]) -> Result<(), Failure> {
        let session = self.session;
        let own_folders = given.is_empty().then(|| files::of_project(session));
        let mut paths = Vec::new();
        for path in given {
            paths.extend(files::named(path, session));
        }
        for folder in own_folders.iter().flatten() {
            paths.extend(files::under(folder, session));
        }
        // Transcripts tell the types of the agents that inboxes name.
        paths.sort_by_key(|path| {
            (
                files::is_inbox(path),
                path.iter().any(|it| it == "subagents"),
            )
        });
        self.read_files(&paths);
        if own_folders.is_some() {
            self.read_files(&files::inboxes_of_project(&self.collector.teams, session));
        }
        self.judge_waiting();

        if self.read.is_empty() && session.failures().is_empty() {
            let name = own_folders.as_deref().unwrap_or(given)[0]
                .display()
                .to_string();
            return Err(Failure::NoTranscripts { name });
        }
        Ok(())
    }

    fn read_files(&mut self, paths: &[PathBuf]) {
        let progress = Progress::new();
        for path in paths {
            progress.tick();
            let identity = disk::identity(&self.session.folder.join(path));
            if self.read.contains(&identity) {
                continue;
            }
            let name: Arc<str> = path.to_string_lossy().into();
            match self.read_file(path, &name) {
                Ok(()) => _ = self.read.insert(identity),
                Err(cause) => self.session.add_failure(&Failure::Read {
                    name: name.to_string(),
                    cause,
                }),
            }
        }
    }

    fn read_file(&mut self, path: &Path, name: &Arc<str>) -> Result<(), ReadError> {
        let input: Box<dyn Read> = if path == Path::new(STDIN) {
            Box::new(io::stdin().lock())
        } else {
            Box::new(disk::open(path)?.0)
        };
        let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
        let start = String::from_utf8_lossy(input.fill_buf()?);
        if !start
            .trim_start_matches(['\u{feff}', ' ', '\n', '\r'])
            .starts_with('[')
        {
            return Ok(self.read_transcript(input, name)?);
        }
        let (text, _) = disk::read_from(input, 0)?;
        let owner = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = crate::json::mended(text.as_bytes());
        self.collector.inbox(&text, &owner, name);
        self.take_found();
        Ok(())
    }

    fn read_transcript(&mut self, mut input: impl BufRead, name: &Arc<str>) -> io::Result<()> {
        let mut place = Place {
            file: Arc::clone(name),
            line: 0,
        };
        let mut bytes = Vec::new();
        loop {
            place.line += 1;
            bytes.clear();
            let mut limited = (&mut input).take(MAX_FILE_BYTES as u64);
            if limited.read_until(b'\n', &mut bytes)? == 0 {
                return Ok(());
            }
            if bytes.len() == MAX_FILE_BYTES && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                self.collector.lines.cut_off += 1;
                continue;
            }
            let line = crate::json::mended(&bytes);
            let line = line.trim_start_matches('\u{feff}');
            self.collector.transcript_line(line, &place);
            self.take_found();
        }
    }

    fn take_found(&mut self) {
        for sent in self.collector.take() {
            self.waiting_bytes += sent.text.len() + BYTES_OF_A_MESSAGE;
            self.waiting.push(sent);
            if self.waiting_bytes >= BATCH_BYTES {
                self.judge_waiting();
            }
        }
    }

    fn judge_waiting(&mut self) {
        let (batch, auditor) = (mem::take(&mut self.waiting), self.auditor);
        self.waiting_bytes = 0;
        let counts = parallel::map(&batch, |sent| auditor.judge(sent));
        for (sent, count) in batch.into_iter().zip(counts) {
            self.tally.add(sent, &count);
        }
    }
}
