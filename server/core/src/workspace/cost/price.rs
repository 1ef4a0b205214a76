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

    /// Whether a code of this kind stands for words, and is not just syntax.
    pub fn applies_to(kind: Kind) -> bool {
        !matches!(
            kind,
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
        let meaning = entry.meaning.split(" (").next().unwrap_or_default();
        let meaning = if entry.origin.is_none() && entry.kind != Kind::Error {
            meaning.split('/').next().unwrap_or(meaning)
        } else {
            meaning
        };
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
        let verdict = match self.saving() {
            0 => "saves nothing".into(),
            saving @ 1.. => format!(
                "saves {saving} each use, and pays for its definition after {}",
                plural(self.definition.div_ceil(saving.unsigned_abs()), "use")
            ),
            saving => format!("costs {} more each use", -saving),
        };
        format!(
            "{} against {} for the plain words ({}): {verdict}",
            plural(self.code, "token"),
            self.meaning,
            self.tokenizer
        )
    }
}
