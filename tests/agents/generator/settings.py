"""The settings of agents, and git's ignore rules. They come last, because they name other files."""

import json
import posixpath

from agents.generator.builder import Builder, join
from agents.generator.codex_roles import add_settings_with_roles
from agents.project import HOME

EXCLUDES = ["**/CLAUDE.md", "**/api/CLAUDE.md", "**/AGENTS.md", "**/*.local.md", "**/rules/web/**", "**/docs/*.md"]
# These look as if they would exclude something.
IDLE_EXCLUDES = ["CLAUDE.md", "api/**", ".claude/rules/*.md", "**/rules"]
IGNORED = ["ignored/", "*.local.md", "*.local.json", ".claude/", ".agents/", "GEMINI.md", "AGENTS.md", "shared/"]
CODEX_SETTINGS = [
    "project_doc_max_bytes = 0",
    "project_doc_max_bytes = 12000",
    "project_doc_max_bytes = 131072",
    'project_doc_fallback_filenames = ["TEAM.md"]',
    'project_doc_fallback_filenames = ["CLAUDE.md", "TEAM.md"]',
]


def add_settings(builder: Builder) -> None:
    builder.add_text(".gitignore", "\n".join(builder.dice.sample(IGNORED, 3)) + "\n")
    for folder in sorted({".", "api", builder.project.start_folder}):
        for name in [".claude/settings.json", ".claude/settings.local.json"]:
            if builder.chance(0.35):
                builder.add_text(join(folder, name), claude_settings(builder))
        if builder.chance(0.35):
            add_settings_with_roles(builder, join(folder, ".codex"), builder.pick(CODEX_SETTINGS))
        if builder.chance(0.5):
            builder.add_text(join(folder, ".gemini/settings.json"), gemini_settings(builder))
    if builder.project.has_user_files and builder.chance(0.5):
        builder.add_text(join(HOME, ".claude/settings.json"), claude_settings(builder))


def some_names(builder: Builder) -> list[str]:
    names = builder.listed_names
    return builder.dice.sample(names, len(names) // 6)


def claude_settings(builder: Builder) -> str:
    documents = [f"**/{posixpath.basename(path)}" for path in builder.documents if "(" not in path]
    patterns = EXCLUDES + IDLE_EXCLUDES + builder.dice.sample(documents, min(len(documents), 10))
    modes = ["off", "on", "user-invocable-only", "name-only"]
    settings = {
        "claudeMdExcludes": builder.dice.sample(patterns, 2),
        # A name that is sent alone must tell which file it stands for.
        "skillOverrides": {name: builder.pick(modes) for name in some_names(builder) if name.startswith("job")},
        "permissions": {"deny": [f"Agent({name})" for name in some_names(builder)]},
    }
    return builder.rarely("%", ["\ufeff%", "// A comment\n%", "%,"], 0.15).replace("%", json.dumps(settings))


def gemini_settings(builder: Builder) -> str:
    names = builder.pick(["AGENTS.md", ["AGENTS.md", "GEMINI.md"], ["TEAM.md", "CLAUDE.md"], []])
    disabled = [builder.rarely(name, [name.upper()]) for name in some_names(builder)]
    settings = {"context": {"fileName": names}, "skills": {"enabled": builder.chance(0.9), "disabled": disabled}}
    return builder.rarely("", ["// A comment\n", "/* A comment */"]) + json.dumps(settings)
