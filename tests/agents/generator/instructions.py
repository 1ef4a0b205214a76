"""The files that agents find by their names, and Claude Code's rules."""

from agents.generator.builder import FOLDERS, Builder, folder_of, join
from agents.generator.imports import add_linked_prose, add_prose
from agents.project import HOME

# Each name, with the chance that a folder has it.
CLAUDE_NAMES = {"CLAUDE.md": 0.6, ".claude/CLAUDE.md": 0.2, "CLAUDE.local.md": 0.2}
OTHER_NAMES = {
    "AGENTS.md": 0.7,
    "GEMINI.md": 0.65,
    "AGENTS.override.md": 0.15,
    ".claude/AGENTS.md": 0.1,
    "TEAM.md": 0.25,
    "CLAUDE-old.md": 0.05,
    ".gemini/GEMINI.md": 0.05,
}
USER_NAMES = [".claude/CLAUDE.md", ".codex/AGENTS.md", ".codex/AGENTS.override.md", ".gemini/GEMINI.md"]
# Gemini CLI does not start if one of its own names is a link in a loop.
CAN_LOOP = (".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.override.md")

# Codex reads 32,768 bytes. With these sizes its cut never falls within a mark.
LARGE_SIZES = [20_000, 32_768, 40_000]

RULE_NAMES = ["web/{}.md", "a/b/{}.md", ".{}.md", ".drafts/{}.md", "{}.txt", "{}.MD", "{}.local.md"]
RULE_FRONT_MATTER = [
    "description: House style",
    "globs: src/**",
    "paths: src/**",
    'paths:\n  - "web/**"\n  - "*.ts"',
    "paths: [src, web]",
    'paths: "**"',
    'paths: ["**"]',
    'paths: "**/*"',
    'paths: "**, src"',
    "paths:",
    "paths: []",
    "paths: **/*.ts",
    "paths: {src,web}/*.ts",
    "paths:\n  - **/*.ts",
    "paths:\n\t- src",
    "description: Use when: always\npaths: src/**",
]


def add_instructions(builder: Builder) -> None:
    # AGENTS.md matters to Claude Code only where it has no file of its own.
    names = OTHER_NAMES if builder.chance(0.3) else OTHER_NAMES | CLAUDE_NAMES
    folders = [*FOLDERS, ".."] if builder.project.has_user_files else FOLDERS
    for folder in folders:
        for name, probability in names.items():
            if builder.chance(probability):
                add_instruction_file(builder, join(folder, name))
        if builder.chance(0.5):
            add_rules(builder, join(folder, ".claude/rules"))

    if builder.project.has_user_files:
        for name in USER_NAMES:
            if builder.chance(0.6):
                add_instruction_file(builder, join(HOME, name))
        add_rules(builder, join(HOME, ".claude/rules"))


def add_instruction_file(builder: Builder, path: str) -> None:
    match builder.rarely("plain", ["blank", "dangling", "loop", "link", "link", "twin", "twin", "front matter"], 0.3):
        case "blank":
            builder.add_text(path, builder.pick(["", " \n\n"]))
        case "dangling":
            builder.add_link(path, "gone.md")
        case "loop" if path.endswith(CAN_LOOP):
            builder.add_link(path, path)
        case "link":
            add_linked_prose(builder, path)
        case "twin" if not path.endswith("AGENTS.md"):
            builder.add_link(path, join(builder.pick([folder_of(path), "."]), "AGENTS.md"))
        case "twin" if path != "AGENTS.md":
            builder.add_link(path, "AGENTS.md")
        case "front matter":
            add_prose(builder, path, builder.pick(RULE_FRONT_MATTER))
        case _:
            is_large = path.endswith("AGENTS.md") and builder.chance(0.25)
            add_prose(builder, path, imports=4, size=builder.pick(LARGE_SIZES) if is_large else 0)


def add_rules(builder: Builder, folder: str) -> None:
    if builder.chance(0.2):
        store = join(builder.elsewhere(), "rules")
        builder.add_link(builder.pick([folder, join(folder, "shared")]), store)
        add_rule(builder, store)
    for _ in builder.up_to(4):
        add_rule(builder, folder)
    if builder.chance(0.05):
        builder.add_link(join(folder, "again"), folder)


def add_rule(builder: Builder, folder: str) -> None:
    path = join(folder, builder.rarely("{}.md", RULE_NAMES).format(builder.unique("rule")))
    front_matter = builder.rarely("", RULE_FRONT_MATTER, 0.55)
    if builder.chance(0.12):
        add_linked_prose(builder, path, front_matter)
    else:
        add_prose(builder, path, front_matter, imports=2)
