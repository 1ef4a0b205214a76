//! What commits have changed, from git's raw diffs.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead};
use std::num::NonZero;
use std::thread;

use liacl_core::workspace::history::{BlobId, Change, Commit, Gap, Moment};

use super::objects::{Objects, field};
use super::process::Process;

/// Renames are left out, since finding them reads the text of every file that was added or removed.
const CHANGES: [&str; 9] = [
    "diff-tree",
    "--stdin",
    "-r",
    "-z",
    "-c",
    "--raw",
    "--root",
    "--format=%H %cd",
    "--date=short",
];
const RENAMES: &[&str] = &[
    "diff-tree",
    "--stdin",
    "--no-commit-id",
    "-r",
    "-z",
    "-M",
    "--no-rename-empty",
    "--name-status",
    "--diff-filter=R",
];
const MAX_PROCESSES: usize = 4;
/// Neighbours share most of their trees, which one process then unpacks once.
const COMMITS_IN_A_TURN: usize = 128;

impl Objects {
    /// At most `count`, after the `skipped` newest ones.
    pub(super) fn commits(
        &self,
        tip: &str,
        skipped: usize,
        count: usize,
    ) -> Result<Vec<Commit>, Gap> {
        let range = [format!("--skip={skipped}"), format!("--max-count={count}")];
        let processes = thread::available_parallelism().map_or(1, NonZero::get);
        self.timed(|deadline| {
            let start = |arguments: &[&str]| Process::start(&self.root, arguments, deadline);
            let mut list = start(&["rev-list", &range[0], &range[1], tip, "--"])?;
            let differs = (0..processes.min(MAX_PROCESSES)).map(|_| start(&CHANGES));
            let mut differs = differs.collect::<Result<Vec<_>, _>>()?;
            let order = list.ask(String::new(), deadline, |ids| deal(ids, &differs))?;
            list.finish()?;

            differs.iter_mut().for_each(Process::close_input);
            let mut commits = Vec::new();
            for process in differs {
                read_commits(&process.finish()?, &mut commits);
            }
            commits.sort_by_cached_key(|it| {
                it.moment.commit_id().and_then(|id| order.get(id).copied())
            });
            Ok(commits)
        })
    }

    /// Files that are deleted and not staged, and then what is staged. To compare the text of a
    /// working file, git would run the repository's filters.
    pub(super) fn uncommitted(&self, head: &str) -> Result<Vec<Commit>, Gap> {
        let deleted = self.run(&["ls-files", "--deleted", "-z"])?;
        let mut changes = Vec::new();
        for path in String::from_utf8_lossy(&deleted).split_terminator('\0') {
            changes.extend(self.id(&format!(":0:{path}"))?.map(|blob| Change {
                path: path.into(),
                before: vec![blob.into()],
                after: None,
            }));
        }
        let moment = Moment::Unstaged;
        let staged = Commit {
            moment: Moment::Staged,
            changes: Vec::new(),
        };
        let mut commits = vec![Commit { moment, changes }, staged];
        let staged = self.run(&["diff-index", "--cached", "--raw", "-z", head, "--"])?;
        read_commits(&staged, &mut commits);
        Ok(commits)
    }

    pub(super) fn renames(
        &self,
        moment: &Moment,
        head: &str,
    ) -> Result<BTreeMap<String, String>, Gap> {
        match moment {
            // Git repeats a line that is no commit, which shows where its answer ends.
            Moment::Committed { id, .. } => self.ask(RENAMES, format!("{id}\nend\n"), read_renames),
            Moment::Staged => {
                let arguments = [&["diff-index", "--cached"], &RENAMES[3..], &[head, "--"]];
                let mut output = self.run(&arguments.concat())?;
                output.push(b'\n');
                Ok(read_renames(&mut output.as_slice()).unwrap_or_default())
            }
            Moment::Unstaged => Ok(BTreeMap::new()),
        }
    }
}

/// Hands the `ids` to the processes in turns, while git still lists more. Returns the place of each.
fn deal(ids: &mut dyn BufRead, processes: &[Process]) -> io::Result<HashMap<String, usize>> {
    let mut order = HashMap::new();
    let mut lines = ids.lines();
    for process in processes.iter().cycle() {
        let hand = lines
            .by_ref()
            .take(COMMITS_IN_A_TURN)
            .collect::<io::Result<Vec<_>>>()?;
        if hand.is_empty() {
            break;
        }
        process.send(hand.join("\n") + "\n");
        let first = order.len();
        order.extend(hand.into_iter().zip(first..));
    }
    Ok(order)
}

/// Each commit is `ID DATE`, and then `:MODES BLOBS STATUS` and a path for each file.
fn read_commits(output: &[u8], commits: &mut Vec<Commit>) {
    let output = String::from_utf8_lossy(output);
    let mut fields = output.split('\0');
    while let Some(field) = fields.next().map(str::trim_start) {
        if field.starts_with(':') {
            let change = fields.next().and_then(|path| change(field, path));
            if let Some(commit) = commits.last_mut() {
                commit.changes.extend(change);
            }
        } else if let Some((id, date)) = field.split_once(' ') {
            let (id, date) = (id.into(), date.into());
            commits.push(Commit {
                moment: Moment::Committed { id, date },
                changes: Vec::new(),
            });
        }
    }
}

/// `None` for a file with a conflict. There is one colon for each parent.
fn change(record: &str, path: &str) -> Option<Change> {
    let parents = record.bytes().take_while(|byte| *byte == b':').count();
    let mut blobs = record.split(' ').skip(parents + 1);
    let present = |blob: &str| blob.contains(|c| c != '0').then(|| BlobId::from(blob));
    let before = blobs.by_ref().take(parents).filter_map(present).collect();
    let after = present(blobs.next()?);
    (blobs.next()? != "U").then(|| Change {
        path: path.into(),
        before,
        after,
    })
}

/// Each is `R90`, the old path and the new one. A line ends them.
fn read_renames(output: &mut dyn BufRead) -> io::Result<BTreeMap<String, String>> {
    let mut renames = BTreeMap::new();
    while output.fill_buf()?.starts_with(b"R") {
        field(output, 0)?;
        renames.insert(field(output, 0)?, field(output, 0)?);
    }
    field(output, b'\n')?;
    Ok(renames)
}
