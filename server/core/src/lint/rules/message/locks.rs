//! Who holds which file as a conversation goes on: what `lock-conflict` and `lock-leak` share.

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::dialect::facts::Event;
use crate::document::Document;

enum Violation<'a> {
    Conflict(Conflict<'a>),
    Leak(Leak<'a>),
}

/// A claim of a file that another agent owns.
pub struct Conflict<'a> {
    pub claim: Span,
    pub owner: Owner<'a>,
}

/// A shutdown of an agent that still holds files.
pub struct Leak<'a> {
    pub shutdown: Span,
    pub sender: &'a str,
    /// In document order, and never empty.
    pub claims: Vec<Span>,
}

/// The one holder of a file that is not shared.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub sender: &'a str,
    pub claim: Span,
}

pub fn conflicts(document: &Document) -> impl Iterator<Item = Conflict<'_>> {
    violations(document).filter_map(|violation| match violation {
        Violation::Conflict(conflict) => Some(conflict),
        Violation::Leak(_) => None,
    })
}

pub fn leaks(document: &Document) -> impl Iterator<Item = Leak<'_>> {
    violations(document).filter_map(|violation| match violation {
        Violation::Leak(leak) => Some(leak),
        Violation::Conflict(_) => None,
    })
}

fn violations(document: &Document) -> impl Iterator<Item = Violation<'_>> {
    document.facts.conversations.iter().flat_map(move |events| {
        let mut locks = Locks::default();
        events
            .iter()
            .filter_map(move |event| replay(document, event, &mut locks))
    })
}

fn replay<'a>(
    document: &'a Document,
    event: &'a Event,
    locks: &mut Locks<'a>,
) -> Option<Violation<'a>> {
    match *event {
        Event::Claim {
            ref sender,
            file: claim,
            shared,
        } => {
            let file = file_name(document, claim);
            if shared {
                locks.hold(sender, file, claim);
            } else if let Err(conflict) = locks.own(sender, file, claim) {
                return Some(Violation::Conflict(conflict));
            }
        }
        Event::Release { ref sender, file } => {
            let file = file.map(|file| file_name(document, file));
            match (sender, file) {
                (Some(sender), Some(file)) => locks.release(sender, file),
                (Some(sender), None) => locks.release_sender(sender),
                (None, Some(file)) => locks.release_file(file),
                (None, None) => *locks = Locks::default(),
            }
        }
        Event::Shutdown {
            ref sender,
            span: shutdown,
        } => {
            let claims = locks.claims_of(sender);
            locks.release_sender(sender);
            if !claims.is_empty() {
                return Some(Violation::Leak(Leak {
                    shutdown,
                    sender,
                    claims,
                }));
            }
        }
        Event::Omission => *locks = Locks::default(),
        Event::Wait { .. } | Event::Finish(_) => {}
    }
    None
}

/// `RT` and `src/router.ts` are one file.
fn file_name(document: &Document, span: Span) -> &str {
    let written = document.slice(span);
    match document.scope.team(written) {
        Some(code) => &code.meaning,
        None => written,
    }
}

#[derive(Default)]
struct Locks<'a> {
    /// Each sender's files, and where it claimed them.
    claims: FxHashMap<&'a str, FxHashMap<&'a str, Span>>,
    /// For each file, all that have claimed it. Some may have released it since.
    claimants: FxHashMap<&'a str, Vec<&'a str>>,
    /// By file.
    owners: FxHashMap<&'a str, Owner<'a>>,
}

impl<'a> Locks<'a> {
    fn hold(&mut self, sender: &'a str, file: &'a str, claim: Span) {
        let claims = self.claims.entry(sender).or_default();
        claims.entry(file).or_insert(claim);
        self.claimants.entry(file).or_default().push(sender);
    }

    /// A refused claim holds nothing, so it leads to no second finding.
    fn own(&mut self, sender: &'a str, file: &'a str, claim: Span) -> Result<(), Conflict<'a>> {
        let owner = *self.owners.entry(file).or_insert(Owner { sender, claim });
        if owner.sender != sender {
            return Err(Conflict { claim, owner });
        }
        self.hold(sender, file, claim);
        Ok(())
    }

    /// Where `sender` claimed the files that it holds, in document order.
    fn claims_of(&self, sender: &str) -> Vec<Span> {
        let Some(files) = self.claims.get(sender) else {
            return Vec::new();
        };
        let mut claims: Vec<Span> = files.values().copied().collect();
        claims.sort();
        claims
    }

    fn release(&mut self, sender: &str, file: &str) {
        if let Some(files) = self.claims.get_mut(sender) {
            files.remove(file);
        }
        let owner = self.owners.get(file);
        if owner.is_some_and(|owner| owner.sender == sender) {
            self.owners.remove(file);
        }
    }

    fn release_sender(&mut self, sender: &str) {
        for file in self.claims.remove(sender).unwrap_or_default().into_keys() {
            self.release(sender, file);
        }
    }

    fn release_file(&mut self, file: &str) {
        for sender in self.claimants.remove(file).unwrap_or_default() {
            self.release(sender, file);
        }
    }
}
