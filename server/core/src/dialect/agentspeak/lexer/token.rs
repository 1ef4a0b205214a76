//! The kinds of tokens.

use crate::dialect::tokens;

pub type Token = tokens::Token<Kind>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    pub is: Is,
    /// White space stands before it on its line.
    pub spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Is {
    // Before the details.
    /// With `Receivers`, a route. It may be the one that the message stands under.
    Sender,
    Receivers,
    /// Text between the route and the head.
    Preamble,
    /// `!!` or `..`
    Urgency,
    Status(Meaning),
    /// Digits fused to the status: the progress, or for a bug the severity.
    Digits,
    /// The sign of `? coder:`, `! coder:` or `-> coder:`, and the name after it.
    Address,
    Addressee,
    /// Where a message starts with its details: `@coder [ … ]`, a lock, or `DONE`.
    Bare,
    /// A line outside any message.
    Other,

    // In the details.
    /// The start of a line that continues the message.
    Break,
    Placeholder,
    Ellipsis,
    Quoted,
    /// `+lockRT,DB`
    Lock,
    /// `>>` or `<<`, with its tasks. A team's own ids give none.
    Depends,
    /// `L40-66,70`
    Lines,
    Task,
    Severity,
    /// `attempt:2/3`
    Attempt,
    /// `3items`
    Items,
    /// `PROTO:v2.0`, `HOOK:verify` or `?nextT`.
    Keyword,
    /// The sign of `+x`, `-x`, `~x`, `!x` or `?x`.
    Action(u8),
    /// The same signs where they belong to the text: `N+1`, `~5min`.
    Sign,
    Arrow,
    Agent,
    Word(Word),
    /// A bracket of an outermost list, or a comma between its items.
    List(u8),
    /// Any other single character. It is 0 outside ASCII.
    Mark(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Plain,
    Number,
    /// Capitals, or a file name.
    Name,
    Batch,
    Done,
    /// `retry` or `fail`
    Outcome,
}

/// The status that a word is, or is one edit from. Only those with rules of their own are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Blocked,
    Done,
    Bug,
    Shutdown,
    Feedback,
    Other,
}

impl Meaning {
    pub fn of(status: &str) -> Self {
        let all = [
            ("gamma", Self::Blocked),
            ("delta", Self::Done),
            ("epsilon", Self::Bug),
            ("omega", Self::Shutdown),
            ("theta", Self::Feedback),
        ];
        let found = all
            .into_iter()
            .find(|(code, _)| code.eq_ignore_ascii_case(status));
        found.map_or(Self::Other, |(_, meaning)| meaning)
    }
}

impl Kind {
    pub fn is_mark(self, mark: u8) -> bool {
        self.is == Is::Mark(mark) || self.is == Is::List(mark)
    }

    pub fn is_any_mark(self) -> bool {
        matches!(self.is, Is::Mark(_) | Is::List(_))
    }

    pub fn is_word(self) -> bool {
        matches!(self.is, Is::Word(_))
    }

    pub fn is_number(self) -> bool {
        self.is == Is::Word(Word::Number)
    }

    /// Whether it may name a file.
    pub fn is_name(self) -> bool {
        matches!(self.is, Is::Word(Word::Name | Word::Batch))
    }

    /// The `+` or `,` between two names.
    pub fn joins(self) -> bool {
        !self.spaced && (self.is_mark(b',') || matches!(self.is, Is::Action(b'+') | Is::Mark(b'+')))
    }
}

/// A token's range shows its character, so that is left out.
impl std::fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(if self.spaced { "spaced " } else { "" })?;
        match self.is {
            Is::Action(_) => formatter.write_str("Action"),
            Is::List(_) => formatter.write_str("List"),
            Is::Mark(_) => formatter.write_str("Mark"),
            Is::Word(word) => write!(formatter, "{word:?}"),
            other => write!(formatter, "{other:?}"),
        }
    }
}
