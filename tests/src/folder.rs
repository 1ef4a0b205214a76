//! A project in a temporary folder, and what the binary prints there.

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// `LIACL_BIN`, or the binary that `cargo test` has built beside the tests.
pub fn binary() -> PathBuf {
    let path = env::var_os("LIACL_BIN").map_or_else(built_binary, PathBuf::from);
    assert!(
        path.is_file(),
        "{} is not built; run `cargo test` at the top of the repository",
        path.display()
    );
    path
}

/// A test runs from `target/PROFILE/deps`, and the binary is in `target/PROFILE`.
fn built_binary() -> PathBuf {
    let test = env::current_exe().unwrap();
    let profile = test.ancestors().nth(2).unwrap();
    profile.join(format!("liacl{EXE_SUFFIX}"))
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A git repository in a temporary folder.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path(".git")).unwrap();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A symbolic link. `target` starts at the link's folder.
    #[cfg(unix)]
    pub fn link(&self, name: &str, target: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, ready to run here. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env("HOME", self.path("home"));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        // The command may stop reading early, which is its right.
        thread::spawn(move || stdin.write_all(&input));
        let (done, finished) = mpsc::channel();
        thread::spawn(move || done.send(child.wait_with_output()));
        let output = finished
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("`liacl {arguments}` hangs"))
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let run = Run {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(
            (0..=2).contains(&run.code),
            "`liacl {arguments}` crashed: {run:?}"
        );
        run
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    /// The findings of a JSON report, each as `path:line:column rule`.
    pub fn findings(&self) -> Vec<String> {
        self.places("findings")
    }

    /// Its notes, likewise.
    pub fn notes(&self) -> Vec<String> {
        self.places("notes")
    }

    fn places(&self, list: &str) -> Vec<String> {
        let report = self.json();
        let mut places = Vec::new();
        for finding in report[list].as_array().unwrap() {
            let path = finding["path"].as_str().unwrap();
            let rule = finding["rule"].as_str().unwrap();
            places.push(format!(
                "{path}:{}:{} {rule}",
                finding["line"], finding["column"]
            ));
        }
        places
    }
}
