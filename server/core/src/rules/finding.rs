use crate::config::Severity;
use crate::text::{Edit, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The checker fills this in.
    pub rule: &'static str,
    /// The checker lowers this to the severity of the rule.
    pub severity: Severity,
    pub span: Span,
    /// What is wrong.
    pub problem: String,
    /// What to write instead. May be empty.
    pub advice: String,
    pub fixes: Vec<Fix>,
    /// Another place that explains this one.
    pub related: Option<(Span, &'static str)>,
    /// The tokens that its fix saves, counted in place.
    pub saving: Option<usize>,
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
            severity: Severity::Error,
            span,
            problem,
            advice,
            fixes: Vec::new(),
            related: None,
            saving: None,
        }
    }

    #[must_use]
    pub fn fix(mut self, applicability: Applicability, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fixes.push(Fix { title: title.into(), applicability, edits });
        self
    }

    /// Offers `text` in place of what the finding stands on.
    #[must_use]
    pub fn guess(self, text: &str) -> Self {
        let edit = Edit::replace(self.span, text);
        self.fix(Applicability::Unsafe, format!("Change to `{text}`"), vec![edit])
    }

    #[must_use]
    pub fn related(self, span: Span, note: &'static str) -> Self {
        Self { related: Some((span, note)), ..self }
    }

    /// Keeps this finding from failing a build, whatever the severity of its rule.
    #[must_use]
    pub fn into_note(self) -> Self {
        Self { severity: Severity::Note, ..self }
    }

    /// The problem and the advice as one line.
    pub fn message(&self) -> String {
        if self.advice.is_empty() { self.problem.clone() } else { format!("{}; {}", self.problem, self.advice) }
    }
}
