//! One piece of filler, with the edit that removes it.

use crate::base::text::{Edit, Span};
use crate::prose::lexicon::{Class, Level};

/// Something that a text can spare.
#[derive(Clone, Debug)]
pub struct Cut {
    /// What to show. The edit may also take a space, or give the next word a capital.
    pub span: Span,
    pub class: Class,
    /// The lowest level that makes it.
    pub level: Level,
    /// The words may have another sense here, so no level makes it, and its fix is unsafe.
    pub is_guess: bool,
    /// `None` for a pleasantry that cannot go, as where it would leave its field empty.
    pub edit: Option<Edit>,
    /// The counted difference in place.
    pub saving: usize,
}

impl Cut {
    pub(super) fn new(span: Span, class: Class, level: Level, edit: Option<Edit>) -> Self {
        Self {
            span,
            class,
            level,
            is_guess: false,
            edit,
            saving: 0,
        }
    }

    /// A cut that shows just what `edit` replaces.
    pub(super) fn of_edit(class: Class, level: Level, edit: Edit) -> Self {
        Self::new(edit.span, class, level, Some(edit))
    }

    /// True if it cannot change what the text says.
    pub fn is_safe(&self) -> bool {
        self.level == Level::Safe && !self.is_guess
    }
}
