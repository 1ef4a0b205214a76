use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::model::Target;
use crate::project::{Node, relative};
use crate::text::{distance, quoted};

pub const RULE: Rule = Rule {
    name: "broken-pointer",
    severity: Severity::Warning,
    summary: "A pointer or an `@import` leads to no file.",
    explanation: "Only prefixes that `[pointers]` maps to a folder are checked, and never `cred:` or a destination that a task \
        is still to write. An import is checked if it ends in `.md` or starts with `./` or `../`; absolute paths and \
        `~` differ by machine and are left alone.",
    example: Example {
        given: &[("docs/review.md", "Read the tests first.")],
        file: "CLAUDE.md",
        bad: "Follow @docs/reveiw.md.",
        good: "Follow @docs/review.md.",
    },
    check,
};

/// Looking for a near name lists a folder, which is not worth doing for thousands of pointers.
const MOST_GUESSES: usize = 20;

fn check(input: &Input) -> Vec<Finding> {
    let (document, project) = (input.document, input.project);
    let pointers = document.facts.links.iter().filter_map(|link| {
        let Target::Pointer { prefix, path, planned: false } = &link.target else { return None };
        let file = project.pointer_path(document, prefix, document.slice(*path))?;
        // A pointer may name a folder, or a note without its extension.
        let exists =
            project.files.node(&file).is_some() || project.files.node(&file.with_added_extension("md")).is_some();
        (!exists).then_some((link.span, file))
    });
    let imports = document.imports().iter().filter(|import| import.must_exist(&document.text));
    let imports = imports.filter_map(|import| Some((import.span, project.import_path(document, *import)?)));
    let mut imports: Vec<_> = imports.filter(|(_, file)| project.files.node(file) != Some(Node::File)).collect();
    if !imports.is_empty() && !project.follows_imports(document) {
        imports.clear();
    }
    let base = document.context.root.as_deref().or(document.path.parent()).unwrap_or(&document.path);
    let findings = pointers.chain(imports).enumerate().map(|(index, (span, file))| {
        let written = document.slice(span);
        let problem = format!("{} leads to no file", quoted(written));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let siblings =
            file.parent().filter(|_| index < MOST_GUESSES).map(|folder| project.files.list(folder)).unwrap_or_default();
        let near = siblings
            .iter()
            .map(|(other, _)| other)
            .find(|other| (1..=usize::from(name.len() > 6)).contains(&distance(other, &name)));
        match near.zip(written.strip_suffix(name.as_ref())) {
            Some((near, folder)) => {
                Finding::new(span, problem, format!("did you mean {}?", quoted(near))).guess(&format!("{folder}{near}"))
            }
            None => {
                Finding::new(span, problem, format!("create {} or correct the path", quoted(&relative(&file, base))))
            }
        }
    });
    findings.collect()
}
