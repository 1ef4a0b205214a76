//! The tokens of a text beside those of its rewrite, as `compress` and `compare` report them.

use serde::Serialize;

use crate::base::tokens::Tokenizer;

/// These are also the first keys in the JSON of both commands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Saving {
    pub tokenizer: Tokenizer,
    pub exact: bool,
    pub before: usize,
    pub after: usize,
    /// Negative if the text has grown.
    pub saved: isize,
    /// `saved` as a share of `before`, to one decimal.
    pub percent: f64,
}

/// What a million such messages cost, in dollars.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bill {
    /// For a million tokens.
    pub price: f64,
    pub before: f64,
    pub after: f64,
    pub saved: f64,
}

impl Saving {
    pub fn between(before: &str, after: &str, tokenizer: Tokenizer) -> Self {
        Self::of_counts(tokenizer.count(before), tokenizer.count(after), tokenizer)
    }

    pub fn of_counts(before: usize, after: usize, tokenizer: Tokenizer) -> Self {
        let saved = before.cast_signed() - after.cast_signed();
        let percent = if before == 0 {
            0.0
        } else {
            (1000.0 * saved as f64 / before as f64).round() / 10.0
        };
        Self {
            tokenizer,
            exact: tokenizer.is_exact(),
            before,
            after,
            saved,
            percent,
        }
    }

    pub fn sentence(&self) -> String {
        let tokenizer = self.tokenizer;
        let change = tokenizer.show(self.saved.unsigned_abs());
        let share = self.percent.abs();
        let verdict = match self.saved {
            0 => "nothing saved".into(),
            1.. => format!("{change} saved ({share:.1}%)"),
            _ if self.before == 0 => format!("{change} more"),
            _ => format!("{change} more ({share:.1}%)"),
        };
        let before = tokenizer.show(self.before);
        let after = tokenizer.show(self.after);
        format!("{before} → {after} tokens ({tokenizer}): {verdict}.")
    }

    /// `price` is in dollars for a million tokens.
    pub fn bill(&self, price: f64) -> Bill {
        Bill {
            price,
            before: cents(self.before as f64, price) / 100.0,
            after: cents(self.after as f64, price) / 100.0,
            saved: cents(self.saved as f64, price) / 100.0,
        }
    }

    /// The figures of `bill` in words.
    pub fn bill_sentence(&self, price: f64) -> String {
        let before = self.dollars(self.before, price);
        let after = self.dollars(self.after, price);
        let change = self.dollars(self.saved.unsigned_abs(), price);
        let verdict = if self.saved < 0 { "more" } else { "saved" };
        format!(
            "A million messages at ${price} per million tokens: {before} → {after}, {change} {verdict}."
        )
    }

    fn dollars(&self, tokens: usize, price: f64) -> String {
        let cents = cents(tokens as f64, price) as usize;
        let mark = if self.exact { "" } else { "≈" };
        let whole_dollars = self.tokenizer.exact().show(cents / 100);
        format!("{mark}${whole_dollars}.{:02}", cents % 100)
    }
}

/// A million messages of n tokens cost n times the price of a million tokens.
fn cents(tokens: f64, price: f64) -> f64 {
    (tokens * price * 100.0).round()
}
