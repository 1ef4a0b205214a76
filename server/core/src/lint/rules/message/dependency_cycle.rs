use std::collections::{BTreeSet, VecDeque, hash_map};
use std::iter;

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::dialect::facts::{Event, TaskId};
use crate::lint::finding::{Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "dependency-cycle",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[],
    summary: "Tasks wait for each other in a ring.",
    explanation: "None of them can start. `T4 <<T2` and `T2 >>T4` both say that task 4 waits for task 2, and `delta` on a task \
        clears its dependencies. The search follows at most 256 dependencies from each reference.",
    example: Example {
        given: &[],
        file: "a.agentspeak",
        bad: "gammaT7 <<T8\ngammaT8 <<T7",
        good: "gammaT7 <<T8\nalphaT8",
    },
    check: Check::InOrder(check),
};

/// Keeps a log with very many tasks linear.
const MAX_STEPS: usize = 256;

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let conversations = input.document.facts.conversations.iter();
    Box::new(conversations.flat_map(|events| check_conversation(events)))
}

fn check_conversation(events: &[Event]) -> impl Iterator<Item = Finding> {
    let mut dependencies = Dependencies::default();
    let mut reported = None;
    events.iter().filter_map(move |event| {
        let finding = check_event(event, &mut dependencies)?;
        // One reference may close a ring for each of several tasks.
        let is_new = reported.replace(finding.span) != Some(finding.span);
        is_new.then_some(finding)
    })
}

fn check_event(event: &Event, dependencies: &mut Dependencies) -> Option<Finding> {
    match *event {
        Event::Omission => *dependencies = Dependencies::default(),
        Event::Finish(task) => dependencies.remove(task),
        Event::Wait { task, on, span } => {
            let is_new = dependencies.add(task, on);
            if is_new && let Some(way_back) = dependencies.shortest_path(on, task) {
                return Some(finding(span, task, &way_back));
            }
        }
        _ => {}
    }
    None
}

fn finding(span: Span, task: TaskId, way_back: &[TaskId]) -> Finding {
    let mut problem = format!("these tasks wait for each other: T{task}");
    for next in way_back {
        problem += &format!(" → T{next}");
    }
    Finding::new(span, problem, "drop one of the dependencies")
}

/// Which task waits for which, kept in both directions.
#[derive(Default)]
struct Dependencies {
    waits_for: FxHashMap<TaskId, BTreeSet<TaskId>>,
    awaited_by: FxHashMap<TaskId, BTreeSet<TaskId>>,
}

impl Dependencies {
    /// False if the dependency was known.
    fn add(&mut self, task: TaskId, on: TaskId) -> bool {
        self.awaited_by.entry(on).or_default().insert(task);
        self.waits_for.entry(task).or_default().insert(on)
    }

    fn remove(&mut self, task: TaskId) {
        for other in self.waits_for.remove(&task).unwrap_or_default() {
            self.awaited_by.entry(other).or_default().remove(&task);
        }
        for other in self.awaited_by.remove(&task).unwrap_or_default() {
            self.waits_for.entry(other).or_default().remove(&task);
        }
    }

    /// The shortest chain of waiting from `from` to `to`, both included.
    fn shortest_path(&self, from: TaskId, to: TaskId) -> Option<Vec<TaskId>> {
        if self.awaited_by.get(&to).is_none_or(BTreeSet::is_empty) {
            return None;
        }
        let mut reached_from = FxHashMap::from_iter([(from, None)]);
        let mut queue = VecDeque::from([from]);
        let mut steps_left = MAX_STEPS;
        while !reached_from.contains_key(&to) {
            let task = queue.pop_front()?;
            let Some(awaited) = self.waits_for.get(&task) else {
                continue;
            };
            for &next in awaited.iter().take(steps_left) {
                steps_left -= 1;
                if let hash_map::Entry::Vacant(unseen) = reached_from.entry(next) {
                    unseen.insert(Some(task));
                    queue.push_back(next);
                }
            }
        }
        let mut path: Vec<TaskId> = iter::successors(Some(to), |task| reached_from[task]).collect();
        path.reverse();
        Some(path)
    }
}
