use std::path::Path;
use std::sync::Arc;

use crate::base::text::{Edit, Span};
use crate::schema::Agent;
use crate::schema::settings::Severity;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The checker fills in these two.
    pub rule: &'static str,
    pub tags: &'static [Tag],
    /// The checker lowers this to the severity of the rule.
    pub severity: Severity,
    pub span: Span,
    /// What is wrong.
    pub problem: String,
    /// What to write instead. May be empty.
    pub advice: String,
    pub fixes: Vec<Fix>,
    /// Another place that explains this one.
    pub related: Option<Related>,
    /// The tokens that its fix saves, counted in place.
    pub saving: Option<usize>,
    /// The one agent that it concerns.
    pub agent: Option<Agent>,
    /// For a fault that can grow, such as the overrun of a budget, how large it is.
    pub size: usize,
    /// The tokens of the text that is wrong or not needed, by which such findings are ranked.
    pub gain: usize,
    /// Its span is only a place to show it.
    pub is_for_whole_file: bool,
}

/// Findings in the order of the text, each made when it is asked for.
pub type Findings<'a> = Box<dyn Iterator<Item = Finding> + 'a>;

/// What the rest of the program needs to know about a rule, so that none of it keeps a list of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// It judges how one message is written, so `convert` refuses a message with such an error.
    BlocksConversion,
    /// It reports a word that a team may declare, and an editor offers to do that.
    Declarable,
    /// Its safe fixes change only form, or text that liacl wrote, so they may run unseen on every save.
    FixOnSave,
    /// It concerns what an agent loads, so the report on that shows it too.
    Loading,
    /// It says nothing true about a text that has no files around it, so the library leaves it out.
    NeedsOtherFiles,
    /// It reads history, or all that an agent starts with. An editor runs it when the typing pauses.
    Slow,
    /// It reports text that could go, which editors show faded.
    Unnecessary,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    /// `None` for the file of the finding.
    pub file: Option<Arc<Path>>,
    pub span: Span,
    pub note: &'static str,
    /// Whether the command line shows it too.
    pub is_printed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub applicability: Applicability,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applicability {
    /// It keeps the meaning.
    Safe,
    /// It is a guess.
    Unsafe,
    /// It leaves something for a person to type, so only an editor offers it.
    Manual,
}

impl Finding {
    pub fn new(span: Span, problem: impl Into<String>, advice: impl Into<String>) -> Self {
        let (problem, advice) = (problem.into(), advice.into());
        Self {
            rule: "",
            tags: &[],
            severity: Severity::Error,
            span,
            problem,
            advice,
            fixes: Vec::new(),
            related: None,
            saving: None,
            agent: None,
            size: 0,
            gain: 0,
            is_for_whole_file: false,
        }
    }

    #[must_use]
    pub fn fix(
        mut self,
        applicability: Applicability,
        title: impl Into<String>,
        edits: Vec<Edit>,
    ) -> Self {
        self.fixes.push(Fix {
            title: title.into(),
            applicability,
            edits,
        });
        self
    }

    /// Offers `text` in place of what the finding stands on.
    #[must_use]
    pub fn guess(self, text: &str) -> Self {
        let edit = Edit::replace(self.span, text);
        self.fix(
            Applicability::Unsafe,
            format!("Change to `{text}`"),
            vec![edit],
        )
    }

    /// Points at another place in the same file.
    #[must_use]
    pub fn related(self, span: Span, note: &'static str) -> Self {
        self.with_related(Related {
            file: None,
            span,
            note,
            is_printed: true,
        })
    }

    /// Points at a place in another file.
    #[must_use]
    pub fn related_in(self, file: &Arc<Path>, span: Span, note: &'static str) -> Self {
        self.with_related(Related {
            file: Some(Arc::clone(file)),
            span,
            note,
            is_printed: true,
        })
    }

    /// The same as a link in editors only, for a finding whose words name that file already.
    #[must_use]
    pub fn linked_to(self, file: &Arc<Path>, span: Span, note: &'static str) -> Self {
        self.with_related(Related {
            file: Some(Arc::clone(file)),
            span,
            note,
            is_printed: false,
        })
    }

    fn with_related(self, related: Related) -> Self {
        Self {
            related: Some(related),
            ..self
        }
    }

    #[must_use]
    pub fn about(self, agent: Agent) -> Self {
        Self {
            agent: Some(agent),
            ..self
        }
    }

    #[must_use]
    pub fn sized(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// For text that is not needed, whose tokens are both the size of the fault and the gain.
    #[must_use]
    pub fn costing(self, tokens: usize) -> Self {
        Self {
            gain: tokens,
            ..self.sized(tokens)
        }
    }

    #[must_use]
    pub fn for_whole_file(self) -> Self {
        Self {
            is_for_whole_file: true,
            ..self
        }
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    /// Keeps this finding from failing a build, whatever the severity of its rule.
    #[must_use]
    pub fn into_note(self) -> Self {
        Self {
            severity: Severity::Note,
            ..self
        }
    }

    /// The problem and the advice as one line.
    pub fn message(&self) -> String {
        if self.advice.is_empty() {
            self.problem.clone()
        } else {
            format!("{}; {}", self.problem, self.advice)
        }
    }
}
