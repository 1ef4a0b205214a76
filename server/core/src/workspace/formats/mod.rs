//! The formats that hold for a whole project, from the files of its agents, commands and skills.
//!
//! Any check may need them, so they come from a `scan` of a few `places` and not from the index.

mod gather;
mod places;
mod scan;

pub(super) use gather::gather;
pub(super) use places::Site;
pub(super) use scan::{Scan, Scans};
