//! The outcome of a proof.

/// What the context says about a cut. Of several verdicts, the least counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Wrong,
    Guess,
    Sure,
}

impl Verdict {
    pub fn sure_if(is_proved: bool) -> Self {
        if is_proved { Self::Sure } else { Self::Guess }
    }

    pub fn wrong_unless(is_proved: bool) -> Self {
        if is_proved { Self::Sure } else { Self::Wrong }
    }
}
