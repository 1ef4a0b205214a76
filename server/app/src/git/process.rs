//! One run of git, which starts no other program, uses no network and has a deadline.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use liacl_core::workspace::history::Gap;

/// All the waiting for one repository in one run.
pub const PATIENCE: Duration = Duration::from_secs(5);
const CHUNK_BYTES: usize = 64 << 10;

/// Git sets these for its hooks, and they may be about another repository than ours.
const INHERITED: [&str; 6] = [
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
];

/// Threads serve its pipes, since only a channel can be waited for with a deadline.
pub struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: BufReader<Pipe>,
    errors: Pipe,
}

struct Pipe {
    chunks: Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    deadline: Instant,
}

/// Only plumbing that reads objects and the index is run. Of all that a repository's settings can
/// name, that leaves a file monitor and the helpers that fetch missing objects.
fn command(root: &Path, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.args([
        "--no-pager",
        "-c",
        "core.fsmonitor=",
        "-c",
        "safe.bareRepository=explicit",
    ]);
    git.arg("-C").arg(root).args(arguments);
    git.env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_ALLOW_PROTOCOL", "none");
    // Git would otherwise write each commit by itself.
    git.env("GIT_FLUSH", "0");
    git.env("GIT_OPTIONAL_LOCKS", "0").env("LC_ALL", "C");
    git.env("GIT_CEILING_DIRECTORIES", root.parent().unwrap_or(root));
    for name in INHERITED {
        git.env_remove(name);
    }
    git.stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    git
}

impl Process {
    pub fn start(root: &Path, arguments: &[&str], deadline: Instant) -> Result<Self, Gap> {
        let mut child = command(root, arguments)
            .spawn()
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => Gap::NoGit,
                _ => Gap::Failed(error.to_string()),
            })?;
        let (input, requests) = mpsc::channel::<Vec<u8>>();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || requests.iter().try_for_each(|it| stdin.write_all(&it)));
        }
        Ok(Self {
            input: Some(input),
            output: BufReader::with_capacity(CHUNK_BYTES, Pipe::new(child.stdout.take(), deadline)),
            errors: Pipe::new(child.stderr.take(), deadline),
            child,
        })
    }

    /// All that git prints, once it has ended well.
    pub fn run(root: &Path, arguments: &[&str], deadline: Instant) -> Result<Vec<u8>, Gap> {
        Self::start(root, arguments, deadline)?.finish()
    }

    /// If git has ended, the next read says why.
    pub fn send(&self, lines: String) {
        if let Some(input) = &self.input {
            let _ = input.send(lines.into());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Sends `lines` to a git that stays running, and has `read` take its answer.
    pub fn ask<T>(
        &mut self,
        lines: String,
        deadline: Instant,
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>,
    ) -> Result<T, Gap> {
        self.output.get_mut().deadline = deadline;
        self.errors.deadline = deadline;
        self.send(lines);
        read(&mut self.output).map_err(|error| self.gap(&error))
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Gap> {
        self.close_input();
        let mut output = Vec::new();
        let outcome = self
            .output
            .read_to_end(&mut output)
            .and_then(|_| self.child.wait());
        match outcome {
            Ok(status) if status.success() => Ok(output),
            Ok(status) => Err(self.gap(&io::Error::other(status.to_string()))),
            Err(error) => Err(self.gap(&error)),
        }
    }

    fn gap(&mut self, error: &io::Error) -> Gap {
        if error.kind() == ErrorKind::TimedOut {
            return Gap::TooSlow {
                seconds: PATIENCE.as_secs(),
            };
        }
        let _ = self.child.kill();
        let mut errors = Vec::new();
        let _ = self.errors.read_to_end(&mut errors);
        let errors = String::from_utf8_lossy(&errors);
        if errors.contains("not a git repository") {
            return Gap::NoRepository;
        }
        if errors.contains("promisor") || errors.contains("lazy fetch") {
            return Gap::Partial;
        }
        let fatal = errors.lines().find_map(|line| line.strip_prefix("fatal: "));
        let reason = fatal.or(errors.lines().next());
        Gap::Failed(reason.map_or_else(|| error.to_string(), String::from))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Pipe {
    fn new(source: Option<impl Read + Send + 'static>, deadline: Instant) -> Self {
        let (sender, chunks) = mpsc::channel();
        if let Some(mut source) = source {
            thread::spawn(move || {
                let mut buffer = vec![0; CHUNK_BYTES];
                while let Ok(length @ 1..) = source.read(&mut buffer)
                    && sender.send(buffer[..length].to_vec()).is_ok()
                {}
            });
        }
        Self {
            chunks,
            chunk: Cursor::default(),
            deadline,
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.fill_buf()?.is_empty() {
            let left = self.deadline.checked_duration_since(Instant::now());
            match self.chunks.recv_timeout(left.ok_or(ErrorKind::TimedOut)?) {
                Ok(chunk) => self.chunk = Cursor::new(chunk),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.chunk.read(buffer)
    }
}
