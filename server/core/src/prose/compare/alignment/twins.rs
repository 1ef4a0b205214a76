//! Pairs the statements that both sides have word for word.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::prose::compare::read::Side;

#[derive(Clone, Copy)]
pub enum Twin {
    Own(usize),
    /// It is the twin of another statement too, so the text now stands less often.
    Shared(usize),
}

/// For each statement of `from`, the same one in `to`. Of several, it gets the one in its own file and section.
pub fn twins(from: &Side, to: &Side, own_files: &[Option<usize>]) -> Vec<Option<Twin>> {
    let mut pairing = Pairing {
        twins: vec![None; from.statements.len()],
        is_taken: vec![false; to.statements.len()],
    };
    let own_file = |at: usize| own_files[from.statements[at].place.file];
    let file = |at: usize| Some(to.statements[at].place.file);
    let text = |side: &Side, at: usize| side.statements[at].hash;
    let lead_in = |side: &Side, at: usize| side.statements[at].lead_in.map(|it| text(side, it));
    pairing.pair(
        |at| (text(from, at), own_file(at), lead_in(from, at)),
        |at| (text(to, at), file(at), lead_in(to, at)),
    );
    pairing.pair(
        |at| (text(from, at), own_file(at)),
        |at| (text(to, at), file(at)),
    );
    pairing.pair(|at| text(from, at), |at| text(to, at));

    let mut in_file = FxHashMap::default();
    let mut anywhere = FxHashMap::default();
    for at in (0..to.statements.len()).rev() {
        in_file.insert((text(to, at), file(at)), at);
        anywhere.insert(text(to, at), at);
    }
    let shared = |at: usize| {
        let nearby = in_file.get(&(text(from, at), own_file(at)));
        nearby
            .or(anywhere.get(&text(from, at)))
            .map(|it| Twin::Shared(*it))
    };
    let twins = pairing.twins.into_iter().enumerate();
    twins.map(|(at, own)| own.or_else(|| shared(at))).collect()
}

struct Pairing {
    twins: Vec<Option<Twin>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    /// Pairs the statements that are left and have the same key, in their order.
    fn pair<K: Eq + Hash>(&mut self, from_key: impl Fn(usize) -> K, to_key: impl Fn(usize) -> K) {
        let mut left: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        for at in (0..self.is_taken.len())
            .rev()
            .filter(|at| !self.is_taken[*at])
        {
            left.entry(to_key(at)).or_default().push(at);
        }
        for (at, twin) in self.twins.iter_mut().enumerate() {
            if twin.is_none()
                && let Some(found) = left.get_mut(&from_key(at)).and_then(Vec::pop)
            {
                self.is_taken[found] = true;
                *twin = Some(Twin::Own(found));
            }
        }
    }
}
