//! Two counts side by side, as `compress` and `compare` report them.

use liacl_core::base::tokens::Tokenizer;
use serde_json::{Value, json};

pub struct Saving {
    pub tokenizer: Tokenizer,
    pub before: usize,
    pub after: usize,
}

impl Saving {
    pub fn between(before: &str, after: &str, tokenizer: Tokenizer) -> Self {
        Self {
            tokenizer,
            before: tokenizer.count(before),
            after: tokenizer.count(after),
        }
    }

    /// Negative if the text has grown.
    pub fn tokens(&self) -> isize {
        self.before.cast_signed() - self.after.cast_signed()
    }

    pub fn percent(&self) -> f64 {
        if self.before == 0 {
            0.0
        } else {
            (1000.0 * self.tokens() as f64 / self.before as f64).round() / 10.0
        }
    }

    pub fn sentence(&self) -> String {
        let Self {
            tokenizer,
            before,
            after,
        } = *self;
        let (change, share) = (tokenizer.show(before.abs_diff(after)), self.percent().abs());
        let verdict = match self.tokens() {
            0 => "nothing saved".into(),
            1.. => format!("{change} saved ({share:.1}%)"),
            _ if before == 0 => format!("{change} more"),
            _ => format!("{change} more ({share:.1}%)"),
        };
        format!(
            "{} → {} tokens ({tokenizer}): {verdict}.",
            tokenizer.show(before),
            tokenizer.show(after)
        )
    }

    /// The counts, followed by the keys of `rest`.
    pub fn json_with(&self, rest: Value) -> Value {
        let mut report = json!({
            "tokenizer": self.tokenizer, "exact": self.tokenizer.is_exact(),
            "before": self.before, "after": self.after, "saved": self.tokens(), "percent": self.percent(),
        });
        if let (Value::Object(report), Value::Object(rest)) = (&mut report, rest) {
            report.extend(rest);
        }
        report
    }
}
