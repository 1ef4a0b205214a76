//! Sound messages in the form that was asked for, one after another.

use std::mem;

use super::error::{Cause, ConvertError, OtherDialect};
use super::translator::Translator;
use crate::dialect::{Level, MessageView, language};
use crate::schema::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    English,
    Json,
    /// The message's own dialect. With no level, each message keeps its own.
    Dialect(Dialect, Option<Level>),
}

impl Target {
    /// Whether messages of the dialect `own` can be given in this form.
    pub fn accept(self, own: Dialect) -> Result<(), OtherDialect> {
        match self {
            Self::Dialect(wanted, _) if wanted != own => Err(OtherDialect { own, wanted }),
            _ => Ok(()),
        }
    }
}

/// A message with its line ends, or the reason why there is none.
pub type Converted = Result<String, ConvertError>;

pub struct Output {
    pub target: Target,
    /// The message that was written last, with its line end.
    previous: String,
    converted: Vec<Converted>,
}

impl Output {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            previous: String::new(),
            converted: Vec::new(),
        }
    }

    /// All that was added since the last call.
    pub fn take(&mut self) -> Vec<Converted> {
        mem::take(&mut self.converted)
    }

    pub fn error(&mut self, error: ConvertError) {
        self.converted.push(Err(error));
    }

    pub fn message(&mut self, translator: &Translator, view: MessageView) -> Result<(), Cause> {
        let dialect = view.message.dialect;
        self.target.accept(dialect).map_err(Cause::OtherDialect)?;
        let text = match self.target {
            Target::English => view.english(),
            Target::Json => view.json(),
            Target::Dialect(_, Some(level)) => language(dialect).at_level(view, level),
            Target::Dialect(_, None) => view.standalone(),
        };
        let gap = self.gap();
        if self.previous_runs_on() {
            let before = format!("{}{gap}", self.previous);
            if !translator.stands_after(dialect, &before, &text) {
                return Err(Cause::JoinsPrevious);
            }
        }
        self.previous = text + "\n";
        self.converted.push(Ok(format!("{gap}{}", self.previous)));
        Ok(())
    }

    /// What stands between the previous message and the next.
    fn gap(&self) -> &'static str {
        if self.previous.is_empty() {
            return "";
        }
        // After a route on a line of its own, only a blank line ends what its sender says.
        let has_several_lines = self.previous.trim().contains('\n');
        if has_several_lines || self.target == Target::English {
            "\n"
        } else {
            ""
        }
    }

    fn previous_runs_on(&self) -> bool {
        let Target::Dialect(dialect, _) = self.target else {
            return false;
        };
        language(dialect).detection().runs_on && !self.previous.is_empty()
    }
}
