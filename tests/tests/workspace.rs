//! How much the workspace reads, counted on a disk in memory, and that reading less changes no result.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use liacl_core::base::Cancel;
use liacl_core::base::text::{ReadError, Unit};
use liacl_core::base::tokens::Counter;
use liacl_core::lint::{Checker, rules};
use liacl_core::workspace::{Files, MemoryFiles, Node, OpenFile, Stamp, Stamped, Walk, Workspace};
use proptest::prelude::*;

const ROOT: &str = "/team";
const PROTOCOL: &str = "TEAM_PROTOCOL.md";

#[derive(Default)]
struct Disk {
    files: Mutex<MemoryFiles>,
    /// Each walk and each read, until they are taken.
    log: Mutex<Vec<String>>,
}

fn path(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

impl Disk {
    fn with(files: &[(&str, &str)]) -> Arc<Self> {
        let disk = Self::default();
        for (name, text) in files {
            disk.write(name, text);
        }
        disk.write(".git/HEAD", "");
        Arc::new(disk)
    }

    fn write(&self, name: &str, text: &str) {
        self.files.lock().unwrap().0.insert(path(name), text.into());
    }

    fn take_log(&self) -> Vec<String> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    /// A file's stamp follows its text, and a folder's the names in it.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let files = self.files.lock().unwrap();
        let is_folder = files.node(path)? == Node::Folder;
        let mut hasher = DefaultHasher::new();
        files.0.get(path).hash(&mut hasher);
        files.walk(path).files.hash(&mut hasher);
        Some(Stamp {
            fingerprint: hasher.finish(),
            is_folder,
            is_recent: false,
        })
    }
}

impl Files for Disk {
    fn node(&self, path: &Path) -> Option<Node> {
        self.files.lock().unwrap().node(path)
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        let name = path.strip_prefix(ROOT).unwrap().display();
        self.log.lock().unwrap().push(name.to_string());
        self.files.lock().unwrap().read(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError> {
        self.files.lock().unwrap().list(folder)
    }

    fn walk(&self, folder: &Path) -> Walk {
        self.log.lock().unwrap().push("walk".into());
        self.files.lock().unwrap().walk(folder)
    }

    fn stamped_walk(&self, folder: &Path) -> (Walk, Vec<Stamped>) {
        (self.walk(folder), vec![(folder.into(), self.stamp(folder))])
    }

    fn stamps(&self, paths: &[&Path]) -> Vec<Option<Stamp>> {
        paths.iter().map(|path| self.stamp(path)).collect()
    }
}

fn workspace(disk: &Arc<Disk>) -> Workspace {
    Workspace::new(disk.clone(), Vec::new(), rules::names()).for_editor(&[], Unit::Char)
}

fn typed(workspace: &Workspace, name: &str, text: &str, revision: u64) -> Workspace {
    let file = OpenFile {
        path: path(name),
        text: Arc::new(text.to_owned()),
        revision,
    };
    workspace.with_open_file(&path(name), Some(file))
}

fn findings(workspace: &Workspace, name: &str) -> Vec<String> {
    let Ok(document) = workspace.read_document(&path(name)) else {
        return Vec::new();
    };
    let checker = Checker {
        workspace,
        counter: &Counter::new(),
        hints: true,
    };
    checker
        .check(&document)
        .iter()
        .map(|it| format!("{}: {}", it.rule, it.message()))
        .collect()
}

fn team() -> Arc<Disk> {
    Disk::with(&[
        (PROTOCOL, "## Files\n\nHG = src/door/hinge.rs\n"),
        ("a/CLAUDE.md", "Oil HG every week.\n"),
        ("b/CLAUDE.md", "Turn KN twice.\n"),
        ("log.agentspeak", "deltaT1 HG +oil\n"),
    ])
}

#[test]
fn a_second_search_reads_only_what_has_changed() {
    let disk = team();
    let workspace = workspace(&disk);
    assert_eq!(workspace.index(&[ROOT]).unwrap().summaries().count(), 4);
    disk.take_log();

    workspace.rechecked().index(&[ROOT]).unwrap();
    assert_eq!(disk.take_log(), [""; 0]);

    disk.write("b/CLAUDE.md", "Turn KN once.\n");
    workspace.rechecked().index(&[ROOT]).unwrap();
    assert_eq!(disk.take_log(), ["b/CLAUDE.md"]);
}

#[test]
fn typing_in_the_protocol_starts_no_walk_and_reads_only_files_that_may_hold_a_changed_code() {
    let disk = team();
    let text = "## Files\n\nHG = src/door/hinge.rs\n";
    let opened = typed(&workspace(&disk), PROTOCOL, text, 1);
    assert_eq!(findings(&opened, PROTOCOL), [""; 0]);
    disk.take_log();

    let with_prose = typed(&opened, PROTOCOL, &format!("Doors only.\n\n{text}"), 2);
    assert_eq!(findings(&with_prose, PROTOCOL), [""; 0]);
    assert_eq!(disk.take_log(), [""; 0]);

    let with_code = typed(
        &with_prose,
        PROTOCOL,
        &format!("{text}KN = src/door/knob.rs\n"),
        3,
    );
    assert_eq!(findings(&with_code, PROTOCOL), [""; 0]);
    assert_eq!(disk.take_log(), ["b/CLAUDE.md", "log.agentspeak"]);
}

#[test]
fn checking_many_files_with_a_card_searches_once() {
    let disk = team();
    let names: Vec<String> = (0..20).map(|number| format!("{number}.agent.md")).collect();
    for name in &names {
        disk.write(
            name,
            "<!-- liacl:card -->\nFiles: HG=src/hinge.rs\n<!-- /liacl:card -->\n",
        );
    }
    let workspace = workspace(&disk);
    for name in &names {
        assert!(findings(&workspace, name)[0].starts_with("stale-card"));
    }

    let log = disk.take_log();
    let times = |entry: &str| log.iter().filter(|it| *it == entry).count();
    assert_eq!([times("walk"), times("log.agentspeak")], [1, 1]);
}

#[test]
fn checking_an_ordinary_file_reads_only_its_neighbours() {
    let disk = team();
    assert_eq!(findings(&workspace(&disk), "a/CLAUDE.md"), [""; 0]);
    // These may declare formats for the whole project.
    let instructions = [
        ".claude/CLAUDE.md",
        "CLAUDE.md",
        "CLAUDE.local.md",
        "AGENTS.md",
        "GEMINI.md",
    ];
    let copy = "a/AGENTS.md";
    let expected = [&["a/CLAUDE.md"], &instructions[..], &[PROTOCOL, copy]].concat();
    assert_eq!(disk.take_log(), expected);
}

#[test]
fn a_cancelled_search_reads_nothing() {
    let disk = team();
    let cancel = Cancel::default();
    cancel.cancel();

    assert!(
        workspace(&disk)
            .cancelled_by(&cancel)
            .index(&[ROOT])
            .is_err()
    );
    assert_eq!(disk.take_log(), [""; 0]);
}

const NAMES: [&str; 7] = [
    PROTOCOL,
    "a/TEAM_PROTOCOL.md",
    "CLAUDE.md",
    "a/CLAUDE.md",
    "a/notes.md",
    "a/log.agentspeak",
    "liacl.toml",
];
const LINES: [&str; 16] = [
    "## Files\n\nHG = src/hinge.rs",
    "## Files\n\nHG = src/door/hinge.rs",
    "## Files\n\nKN = src/knob.rs",
    "## Roles\n\nKEY = Key cutter",
    "## Statuses\n\nkappa = oiled",
    "## Pointer prefixes\n\ndoor: = Door log",
    "We speak AgentSpeak.",
    "Oil HG and tell KEY.",
    "Turn KN, see door:front and @notes.md",
    "deltaT1 HG +lockKN",
    "kappaT2 KN",
    "@MSG STAT P3 20270112-0840 / FROM:key cutter TO:KEY / STATE: DONE / @END",
    "<!-- liacl:card -->\nFiles: HG=src/hinge.rs\n<!-- /liacl:card -->",
    "exclude = [\"log.*\"]",
    "prompts = [\"notes.md\"]",
    "protocol = [\"a/notes.md\"]",
];

#[derive(Clone, Debug)]
enum Step {
    Type(&'static str, String),
    Save(&'static str, String),
    Close(&'static str),
}

fn step() -> impl Strategy<Value = Step> {
    let name = || prop::sample::select(&NAMES[..]);
    let text = || {
        prop::collection::vec(prop::sample::select(&LINES[..]), 1..4)
            .prop_map(|lines| lines.join("\n\n"))
    };
    prop_oneof![
        3 => (prop::sample::select(&NAMES[..2]), text()).prop_map(|(name, text)| Step::Type(name, text)),
        2 => (name(), text()).prop_map(|(name, text)| Step::Type(name, text)),
        2 => (name(), text()).prop_map(|(name, text)| Step::Save(name, text)),
        1 => name().prop_map(Step::Close),
    ]
}

/// Every code with its places, and every finding.
fn all_that_is_known(workspace: &Workspace) -> Vec<String> {
    let mut known = Vec::new();
    for index in [
        workspace.index(&[ROOT]),
        workspace.index_with_local(&[ROOT]),
    ] {
        for summary in index.unwrap().summaries() {
            for code in &summary.codes {
                let entry = &code.entry;
                known.push(format!(
                    "{:?} {} {} {:?}",
                    summary.path, entry.code, entry.meaning, code.places
                ));
            }
        }
    }
    known.extend(NAMES.iter().flat_map(|name| findings(workspace, name)));
    known
}

proptest! {
    #![proptest_config(liacl_tests::seeded::cases(60))]

    #[test]
    fn after_any_changes_the_workspace_knows_what_a_new_one_would(steps in prop::collection::vec(step(), 1..14)) {
        let disk = team();
        let mut kept = workspace(&disk);
        let mut open = BTreeMap::new();
        for (step, revision) in steps.iter().zip(1..) {
            match step {
                Step::Type(name, text) => {
                    kept = typed(&kept, name, text, revision);
                    open.insert(*name, text);
                }
                Step::Save(name, text) => {
                    disk.write(name, text);
                    kept = if kept.has_changed_dependencies() { kept.reloaded() } else { kept.rechecked() };
                }
                Step::Close(name) => {
                    kept = kept.with_open_file(&path(name), None);
                    open.remove(name);
                }
            }
            // Broken settings give way to the last good ones, which a new workspace does not have.
            if kept.broken_config(&path(PROTOCOL)).is_some() {
                continue;
            }
            let new = open.iter().fold(workspace(&disk), |new, (name, text)| typed(&new, name, text, 0));
            prop_assert_eq!(all_that_is_known(&kept), all_that_is_known(&new));
        }
    }
}
