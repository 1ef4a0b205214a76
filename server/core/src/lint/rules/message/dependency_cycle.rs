use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::dialect::facts::{Event, TaskId};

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
    check,
};

/// Keeps a log with very many tasks linear.
const MAX_STEPS: usize = 256;

#[derive(Default)]
struct Graph {
    waits_for: FxHashMap<TaskId, BTreeSet<TaskId>>,
    awaited_by: FxHashMap<TaskId, BTreeSet<TaskId>>,
}

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    for events in &input.document.facts.conversations {
        let mut graph = Graph::default();
        for event in events {
            match *event {
                Event::Omission => graph = Graph::default(),
                Event::Finish(task) => graph.remove(task),
                Event::Wait { task, on, span } if graph.add(task, on) => {
                    let Some(ring) = graph.path(on, task) else {
                        continue;
                    };
                    let ring: Vec<String> = std::iter::once(task)
                        .chain(ring)
                        .map(|task| format!("T{task}"))
                        .collect();
                    let problem = format!("these tasks wait for each other: {}", ring.join(" → "));
                    findings.push(Finding::new(span, problem, "drop one of the dependencies"));
                }
                _ => {}
            }
        }
    }
    findings.dedup_by_key(|finding| finding.span);
    findings
}

impl Graph {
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
    fn path(&self, from: TaskId, to: TaskId) -> Option<Vec<TaskId>> {
        self.awaited_by
            .get(&to)
            .filter(|waiting| !waiting.is_empty())?;
        let mut reached_from = FxHashMap::from_iter([(from, None)]);
        let (mut queue, mut steps) = (VecDeque::from([from]), 0);
        while !reached_from.contains_key(&to) {
            let task = queue.pop_front()?;
            for &next in self
                .waits_for
                .get(&task)
                .into_iter()
                .flatten()
                .take(MAX_STEPS - steps)
            {
                steps += 1;
                reached_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(task)
                });
            }
        }
        let mut path: Vec<TaskId> =
            std::iter::successors(Some(to), |task| reached_from[task]).collect();
        path.reverse();
        Some(path)
    }
}
