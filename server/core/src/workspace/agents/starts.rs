//! What every agent looks at when it starts in one folder, ready for rules to ask about file after file.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::item::When;
use super::loading::Loading;
use crate::schema::Agent;

pub struct Starts {
    pub loadings: Vec<Loading>,
    by_identity: FxHashMap<Arc<Path>, Vec<(Agent, When)>>,
}

impl Starts {
    pub(super) fn new(loadings: Vec<Loading>) -> Self {
        let mut by_identity: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for loading in &loadings {
            for item in &loading.items {
                let uses = by_identity
                    .entry(Arc::clone(&item.document.identity))
                    .or_default();
                uses.push((loading.agent, item.when));
            }
        }
        Self {
            loadings,
            by_identity,
        }
    }

    /// The agents that know the file with this identity, and when each loads it.
    pub fn uses_of(&self, identity: &Path) -> &[(Agent, When)] {
        self.by_identity.get(identity).map_or(&[], Vec::as_slice)
    }
}
