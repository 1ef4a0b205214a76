use std::path::PathBuf;

use liacl_core::base::text::apply;
use liacl_core::base::tokens::Tokenizer;
use liacl_core::prose::compress::{Level, Options, compress};
use serde_json::json;

use crate::cli::saving::Saving;
use crate::cli::session::Session;
use crate::cli::source::Origin;
use crate::cli::{Exit, Outcome, options::Format, terminal};

/// Below this share, cutting words is not what makes a file cheaper.
const LITTLE_PERCENT: f64 = 2.0;
/// A shorter text has no sections to weigh.
const LONG_TOKENS: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    /// `-` is standard input
    file: PathBuf,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
    /// How much to cut [default: safe, or terse with --snippet]
    #[arg(long, value_enum)]
    level: Option<LevelName>,
    /// The text is a memory snippet: also write known codes for names and paths
    #[arg(long)]
    snippet: bool,
    /// Replace the file instead of printing the shorter text
    #[arg(long)]
    write: bool,
    /// cl100k, o200k, or the estimates claude and claude-legacy
    #[arg(long)]
    tokenizer: Option<Tokenizer>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LevelName {
    /// Pleasantries, wordy phrases with an exact twin, table padding and trailing space
    Safe,
    /// Also articles, hedges, intensifiers, narration, bold, decoration and hard wraps
    Terse,
}

pub fn run(arguments: &Arguments, session: &Session) -> Outcome {
    let source = session.source(&arguments.file, arguments.stdin_name.as_deref());
    let loaded = session.load_named(&source)?;
    let document = &loaded.document;
    let level = match (arguments.level, arguments.snippet) {
        (Some(LevelName::Terse), _) | (None, true) => Level::Terse,
        (Some(LevelName::Safe), _) | (None, false) => Level::Safe,
    };
    let tokenizer = arguments.tokenizer.unwrap_or(document.settings().tokenizer);
    let edits = compress(
        document,
        Options {
            counter: &session.counter,
            tokenizer,
            level,
            snippet: arguments.snippet,
        },
    );
    let shorter = apply(&document.text, &edits);
    let saving = Saving::between(&document.text, &shorter, tokenizer);

    let to_file = arguments.write && source.origin != Origin::Stdin;
    if to_file && !edits.is_empty() {
        session.write(&source, &loaded, &shorter)?;
    }
    if arguments.format == Format::Json {
        let report =
            json!({ "path": source.name, "level": level, "edits": edits.len(), "text": shorter });
        return terminal::print_json(&saving.json_with(report)).map(|()| Exit::Clean);
    }
    if !to_file {
        terminal::write_bytes(&loaded.encoding.encode(&shorter))?;
    }
    terminal::note(&saving.sentence());
    if saving.percent() < LITTLE_PERCENT && saving.before > LONG_TOKENS {
        terminal::note(
            "Edited text has little filler. `liacl tokens --sections` shows where its tokens go.",
        );
    }
    Ok(Exit::Clean)
}
