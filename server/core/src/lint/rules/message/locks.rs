//! Who holds which file as a conversation goes on: what `lock-conflict` and `lock-leak` share.

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::dialect::facts::Event;
use crate::document::Document;

pub enum Fault<'a> {
    Conflict {
        claim: Span,
        holder: &'a str,
        held: Span,
    },
    Leak {
        shutdown: Span,
        sender: &'a str,
        held: Vec<Span>,
    },
}

#[derive(Default)]
struct Locks<'a> {
    /// Each sender's files, and where it claimed them.
    by_sender: FxHashMap<&'a str, FxHashMap<&'a str, Span>>,
    holders: FxHashMap<&'a str, Vec<&'a str>>,
    /// The one holder of a file that is not shared.
    owner: FxHashMap<&'a str, (&'a str, Span)>,
}

pub fn faults(document: &Document) -> Vec<Fault<'_>> {
    // `RT` and `src/router.ts` are one file.
    let name = |file: Span| {
        document
            .scope
            .team(document.slice(file))
            .map_or(document.slice(file), |entry| &entry.meaning)
    };
    let mut faults = Vec::new();
    for events in &document.facts.conversations {
        let mut locks = Locks::default();
        for event in events {
            match event {
                Event::Claim {
                    sender,
                    file,
                    shared,
                } => match locks.owner.get(name(*file)) {
                    // A refused claim holds nothing, so it leads to no second finding.
                    Some(&(holder, held)) if holder != sender && !shared => {
                        faults.push(Fault::Conflict {
                            claim: *file,
                            holder,
                            held,
                        })
                    }
                    _ => locks.claim(sender, name(*file), *file, *shared),
                },
                Event::Release {
                    sender: Some(sender),
                    file: Some(file),
                } => locks.release(sender, name(*file)),
                Event::Release {
                    sender: Some(sender),
                    file: None,
                } => drop(locks.release_all(sender)),
                Event::Release {
                    sender: None,
                    file: Some(file),
                } => {
                    for holder in locks.holders.remove(name(*file)).unwrap_or_default() {
                        locks.release(holder, name(*file));
                    }
                }
                Event::Release {
                    sender: None,
                    file: None,
                }
                | Event::Omission => locks = Locks::default(),
                Event::Shutdown { sender, span } => {
                    let held = locks.release_all(sender);
                    faults.extend((!held.is_empty()).then_some(Fault::Leak {
                        shutdown: *span,
                        sender,
                        held,
                    }));
                }
                Event::Wait { .. } | Event::Finish(_) => {}
            }
        }
    }
    faults
}

impl<'a> Locks<'a> {
    fn claim(&mut self, sender: &'a str, file: &'a str, span: Span, shared: bool) {
        self.by_sender
            .entry(sender)
            .or_default()
            .entry(file)
            .or_insert(span);
        self.holders.entry(file).or_default().push(sender);
        if !shared {
            self.owner.entry(file).or_insert((sender, span));
        }
    }

    fn release(&mut self, sender: &'a str, file: &'a str) {
        self.by_sender.entry(sender).or_default().remove(file);
        if self
            .owner
            .get(file)
            .is_some_and(|(owner, _)| *owner == sender)
        {
            self.owner.remove(file);
        }
    }

    /// Returns where the files were claimed.
    fn release_all(&mut self, sender: &'a str) -> Vec<Span> {
        let files = self.by_sender.remove(sender).unwrap_or_default();
        files.keys().for_each(|file| self.release(sender, file));
        let mut claims: Vec<Span> = files.into_values().collect();
        claims.sort();
        claims
    }
}
