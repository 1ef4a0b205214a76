//! The formats that a team declares, through `check --as`, `convert`, the card and the hook.

mod answers;
mod hook;
mod output;
mod properties;

const BUILDER: (&str, &str) = (
    ".claude/agents/builder.md",
    "---\nname: builder\ndescription: Builds\n---\nEnd with:\n\n<!-- liacl:format report -->\n\
     - **Result:** DONE | DONE_IN_PART | STUCK\n\
     - **Commits:** <number>\n\
     - **Worries:** <what may break> (optional)\n\
     - **Obstacle:** <what you wait for> (if Result is STUCK)\n",
);

const PROTOCOL: (&str, &str) = (
    "TEAM_PROTOCOL.md",
    "<!-- liacl:format clean from=auditor -->\n```markdown\n## AUDIT CLEAN\n\n**Files:** {number}\n```\n\n\
     <!-- liacl:format dirty from=auditor -->\n```markdown\n## AUDIT DIRTY\n\n**Problems:**\n- {file}: {problem}\n```\n\n\
     <!-- liacl:format tick -->\n```\n===TICK===\nMODE: [RUNNING | IDLE]\nJOBS_LEFT: <number>\n===END===\n```\n\n\
     <!-- liacl:format vote -->\n```xml\n<vote>\n  <choice>YES | NO</choice>\n  <why>your reasons</why>\n</vote>\n```\n\n\
     <!-- liacl:format job to=builder -->\nGoal: <one sentence>\nBranch: <name>\n\n\
     <!-- liacl:format end -->\n[FINISHED]\n",
);
