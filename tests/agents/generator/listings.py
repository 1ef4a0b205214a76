"""Folders of skills, commands and subagents."""

from agents.generator.builder import FOLDERS, Builder, folder_of, join
from agents.generator.codex_roles import add_role
from agents.generator.entries import entry, new_name
from agents.project import HOME

SKILL_FOLDERS = [".claude/skills", ".agents/skills", ".codex/skills", ".gemini/skills"]
ODD_SKILL_PATHS = [
    "group/{}/SKILL.md",
    "a/b/c/d/e/{}/SKILL.md",
    "a/b/c/d/e/f/{}/SKILL.md",
    ".{}/SKILL.md",
    "{}/skill.md",
    "{}.md",
    "SKILL.md",
]
ODD_ENTRY_PATHS = ["team/{}.md", "a/b/{}.md", ".{}.md", "{}.txt", "{}.MD", "{}/SKILL.md", "node_modules/{}.md"]
CODEX_POLICIES = ["policy:\n  allow_implicit_invocation: false\n", "policy:\n  allow_implicit_invocation: true\n", "["]


def add_listings(builder: Builder) -> None:
    folders = [*FOLDERS, "..", HOME] if builder.project.has_user_files else FOLDERS
    for folder in folders:
        probability = 0.8 if folder in (".", builder.project.start_folder) else 0.35
        for name in SKILL_FOLDERS:
            if builder.chance(probability):
                add_skills(builder, join(folder, name))
        for name in [".claude/commands", ".claude/agents"]:
            if builder.chance(probability):
                add_entries(builder, join(folder, name))
        if builder.chance(0.2):
            add_entries(builder, join(folder, ".gemini/agents"))
        if builder.chance(0.3):
            add_role(builder, join(folder, ".codex/agents"))


def add_skills(builder: Builder, folder: str) -> None:
    if builder.chance(0.1):
        # One folder of skills often serves several agents.
        builder.add_link(folder, join(folder, "../..", builder.pick(SKILL_FOLDERS)))
    for _ in builder.up_to(4):
        add_skill(builder, folder)


def add_skill(builder: Builder, folder: str) -> None:
    name = new_name(builder)
    path = join(folder, builder.rarely("{}/SKILL.md", ODD_SKILL_PATHS, 0.2).format(name))
    store = join(builder.elsewhere(), name)
    match builder.rarely("plain", ["folder link", "folder link", "file link", "dangling"], 0.2):
        case "folder link":
            builder.add_link(join(folder, name), store)
            path = join(store, "SKILL.md")
        case "file link":
            builder.add_link(path, join(store, "SKILL.md"))
            path = join(store, "SKILL.md")
        case "dangling":
            builder.add_link(join(folder, name), store)
            return
    builder.add(path, entry(builder, name))
    if builder.chance(0.1):
        builder.add_text(join(folder_of(path), "agents/openai.yaml"), builder.pick(CODEX_POLICIES))
    if builder.chance(0.1):
        builder.add(join(folder_of(path), "details.md"), entry(builder, builder.unique("details")))


def add_entries(builder: Builder, folder: str) -> None:
    """Adds commands or subagents, which are a file each."""
    for _ in builder.up_to(4):
        name = new_name(builder)
        path = join(folder, builder.rarely("{}.md", ODD_ENTRY_PATHS).format(name))
        store = builder.elsewhere()
        match builder.rarely("plain", ["folder link", "file link"], 0.15):
            case "folder link":
                builder.add_link(join(folder, "shared"), store)
                path = join(store, f"{name}.md")
            case "file link":
                builder.add_link(path, join(store, f"{name}.md"))
                path = join(store, f"{name}.md")
        builder.add(path, entry(builder, name))
