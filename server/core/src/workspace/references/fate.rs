//! A reference that has gone stale.

use crate::document::Reference;
use crate::workspace::history::Moment;

/// A thing is followed through so many renames.
pub(super) const MAX_RENAMES: usize = 20;

pub struct Stale {
    pub reference: Reference,
    pub fate: Fate,
}

#[derive(Clone)]
pub enum Fate {
    Removed(Moment),
    /// `to` is a path from the project's root, and `written` the same as it would stand in the text.
    Moved {
        moment: Moment,
        to: String,
        written: Option<String>,
    },
    /// Likewise for a name.
    Renamed {
        moment: Moment,
        to: String,
        written: Option<String>,
    },
    /// It is where it was, but the line has moved to another folder.
    LeftBehind {
        moment: Moment,
        written: Option<String>,
    },
    /// A link that leads nowhere, with no history to say why.
    Unknown,
}
