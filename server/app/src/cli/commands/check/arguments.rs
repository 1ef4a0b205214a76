//! The options of `liacl check`.

use liacl_core::lint::Applicability;
use liacl_core::schema::settings::Severity;

use crate::cli::options::Inputs;
use crate::cli::output::ReportFormat;
use crate::cli::source::STDIN;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    /// Read each input as one message that was sent in this format, or by this agent
    #[arg(long = "as", value_name = "NAME")]
    pub due: Option<String>,
    /// Report only the findings that this commit, branch or tag did not have
    #[arg(long, value_name = "REF", conflicts_with = "due")]
    pub since: Option<String>,
    /// Also report hints: form, filler and cost
    #[arg(long)]
    pub hints: bool,
    /// Show every hint in a folder, and not only the first of each rule
    #[arg(long)]
    pub all: bool,
    /// Exit with 1 on warnings too, but not on notes
    #[arg(long)]
    pub deny_warnings: bool,
    /// Apply the safe fixes of the findings that would be printed
    #[arg(long)]
    pub fix: bool,
    /// With --fix or --diff, also apply guesses where there is only one
    #[arg(long)]
    pub unsafe_fixes: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,
}

impl Arguments {
    /// Fixed text from standard input goes to standard output, so the report has to give way.
    pub fn stdout_is_taken(&self) -> bool {
        let paths = &self.inputs.paths;
        self.fix && !self.diff && paths.iter().any(|path| path.as_os_str() == STDIN)
    }

    /// A program that reads the report gets all of it.
    pub fn shortens_report(&self) -> bool {
        self.format == ReportFormat::Text && !self.all
    }

    pub fn least_failing(&self) -> Severity {
        if self.deny_warnings {
            Severity::Warning
        } else {
            Severity::Error
        }
    }

    pub fn least_safe_fix(&self) -> Applicability {
        if self.unsafe_fixes {
            Applicability::Unsafe
        } else {
            Applicability::Safe
        }
    }
}
