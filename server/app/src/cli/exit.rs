//! How a run ends.

use std::process::ExitCode;

use super::failure::Failure;

/// The exit status. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    Findings = 1,
    Failure = 2,
}

/// What a command returns. An `Err` is printed, and the run ends with `Exit::Failure`.
pub type Outcome = Result<Exit, Failure>;

impl Exit {
    pub fn findings_if(found: bool) -> Self {
        if found { Self::Findings } else { Self::Clean }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
