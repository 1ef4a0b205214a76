//! Real git in a test's folder.

use std::fs::{self, File};
use std::process::Command;

use crate::folder::Folder;

/// Every commit is made on this day.
pub const DAY: &str = "2031-05-06";

impl Folder {
    /// A repository whose first commit has the `files`.
    pub fn committed(files: &[(&str, &str)]) -> Self {
        let folder = Self::with(files);
        folder.git("init -b main");
        folder.commit();
        folder
    }

    /// The machine's own settings do not apply.
    fn git_command(&self, arguments: &str) -> Command {
        let mut git = Command::new("git");
        git.args(arguments.split_whitespace())
            .current_dir(self.path(""));
        git.env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", self.path("home/.gitconfig"));
        for role in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{role}_NAME"), "test");
            git.env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
            git.env(format!("GIT_{role}_DATE"), format!("{DAY}T12:00:00Z"));
        }
        git
    }

    /// `arguments` are split at spaces.
    pub fn git(&self, arguments: &str) -> String {
        let output = self.git_command(arguments).output().unwrap();
        assert!(output.status.success(), "git {arguments}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Commits all files, and returns the short id.
    pub fn commit(&self) -> String {
        self.git("add --all");
        self.git("commit --allow-empty -m change");
        self.git("rev-parse --short=7 HEAD")
    }

    /// Adds many commits at once, each of which changes one file.
    pub fn add_commits(&self, count: usize) {
        let mut stream = String::new();
        for number in 0..count {
            let parent = if number == 0 {
                "from refs/heads/main^0\n"
            } else {
                ""
            };
            stream += "commit refs/heads/main\ncommitter test <test@example.invalid> 1935835200 +0000\ndata 0\n";
            stream += &format!("{parent}M 644 inline counter\ndata 8\n{number:08}\n");
        }
        self.write(".git/stream", stream);
        let mut git = self.git_command("fast-import --quiet");
        git.stdin(File::open(self.path(".git/stream")).unwrap());
        assert!(git.status().unwrap().success());
        self.git("reset --hard");
    }

    /// `git mv`, into a folder that need not be there yet.
    pub fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        self.git(&format!("mv {from} {to}"));
    }
}
