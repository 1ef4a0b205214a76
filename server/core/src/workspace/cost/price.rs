//! Whether a code is worth its tokens.

use crate::base::text::plural;
use crate::base::tokens::Tokenizer;
use crate::schema::{Entry, Kind};

/// What a code costs beside the words that it stands for. Both are counted after a space, as in a message.
#[derive(Clone, Debug)]
pub struct Price {
    /// The words that someone would write in its place.
    pub plain: String,
    pub code: usize,
    pub meaning: usize,
    /// Telling an agent once what it means: ` CODE=meaning`.
    pub definition: usize,
    pub tokenizer: Tokenizer,
}

impl Price {
    /// A ratio says nothing about one word, so an estimating tokenizer gives way to an exact one.
    pub fn of(entry: &Entry, tokenizer: Tokenizer) -> Self {
        let tokenizer = tokenizer.exact();
        let plain = Self::plain_words(entry);
        let count = |text: &str| tokenizer.count(&format!(" {text}"));
        Self {
            code: count(&entry.code),
            meaning: count(&plain),
            definition: count(&format!("{}={plain}", entry.code)),
            plain,
            tokenizer,
        }
    }

    /// Whether a code stands for words, and is not just syntax or a part of a format.
    pub fn applies_to(entry: &Entry) -> bool {
        !entry.is_of_format()
            && !matches!(
                entry.kind,
                Kind::Keyword
                    | Kind::Field
                    | Kind::Action
                    | Kind::Label
                    | Kind::Category
                    | Kind::Output
            )
    }

    /// The meaning without a remark in parentheses, and in lower case unless it is a name.
    pub fn plain_words(entry: &Entry) -> String {
        if entry.plain {
            return entry.code.to_lowercase();
        }
        let mut meaning = before(&entry.meaning, " (");
        // A built-in's meaning lists alternatives, but that of an error is one phrase.
        if entry.origin.is_none() && entry.kind != Kind::Error {
            meaning = before(meaning, "/");
        }
        let is_name = matches!(entry.kind, Kind::Domain | Kind::File | Kind::Entity)
            || meaning.chars().skip(1).any(char::is_uppercase);
        if is_name {
            meaning.into()
        } else {
            meaning.to_lowercase()
        }
    }

    /// Tokens saved by each use.
    pub fn saving(&self) -> isize {
        self.meaning.cast_signed() - self.code.cast_signed()
    }

    /// The gain from `uses` uses, after paying for the definition once.
    pub fn net(&self, uses: usize) -> isize {
        self.saving() * uses.cast_signed() - self.definition.cast_signed()
    }

    pub fn verdict(&self) -> String {
        let outcome = match self.saving() {
            0 => "saves nothing".into(),
            saving @ 1.. => {
                let uses = plural(self.definition.div_ceil(saving.unsigned_abs()), "use");
                format!("saves {saving} each use, and pays for its definition after {uses}")
            }
            saving => format!("costs {} more each use", -saving),
        };
        let Self {
            meaning, tokenizer, ..
        } = self;
        let code = plural(self.code, "token");
        format!("{code} against {meaning} for the plain words ({tokenizer}): {outcome}")
    }
}

/// `text` up to the first `mark`, or all of it.
fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(start, _)| start)
}
