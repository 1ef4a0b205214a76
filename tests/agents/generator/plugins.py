"""Makes the project a plugin for Claude Code, or a marketplace of several."""

import json

from agents.generator.builder import Builder, join
from agents.generator.entries import entry
from agents.generator.listings import add_entries, add_skills


def add_plugins(builder: Builder) -> None:
    match builder.rarely("none", ["plugin", "marketplace"], 0.35):
        case "plugin":
            add_manifest(builder, ".", {"name": "kit", **add_components(builder, ".")})
        case "marketplace":
            add_marketplace(builder)


def add_manifest(builder: Builder, folder: str, manifest: dict[str, object]) -> None:
    builder.add_text(join(folder, ".claude-plugin/plugin.json"), json.dumps(manifest))


def add_components(builder: Builder, folder: str) -> dict[str, object]:
    """Fills the usual folders and some others. Gives the keys of a manifest that names a few of the others."""
    add_skills(builder, join(folder, "skills"))
    add_entries(builder, join(folder, "commands"))
    add_entries(builder, join(folder, "agents"))
    add_skills(builder, join(folder, "more-skills"))
    add_entries(builder, join(folder, "more-commands"))
    skill, agent = builder.unique("job"), builder.unique("job")
    builder.add(join(folder, f"skills/{skill}/SKILL.md"), entry(builder, skill))
    builder.add(join(folder, f"team/{agent}.md"), entry(builder, agent))

    choices: dict[str, list[object]] = {
        "skills": ["./more-skills", ["./more-skills/"], [f"./skills/{skill}"]],
        "commands": ["./more-commands", ["./commands", "./more-commands"]],
        "agents": [[f"./team/{agent}.md"], f"./team/{agent}.md", "./team"],
    }
    return {key: builder.pick(values) for key, values in choices.items() if builder.chance(0.3)}


def add_marketplace(builder: Builder) -> None:
    plugins = []
    for folder in builder.pick([["."], ["plugins/one"], ["plugins/one", "plugins/two"]]):
        name = builder.unique("kit")
        keys = add_components(builder, folder)
        plugin: dict[str, object] = {"name": name, "source": "./" if folder == "." else f"./{folder}"}
        if folder != "." and builder.chance(0.25):
            plugin["source"] = folder.removeprefix("plugins/")
        match builder.pick(["manifest", "manifest", "marketplace", "marketplace", "both"]):
            case "manifest":
                add_manifest(builder, folder, {"name": name, **keys})
            case "marketplace":
                plugin |= {"strict": False, **keys}
            case "both":
                add_manifest(builder, folder, {"name": name})
                plugin |= {"strict": builder.chance(0.5), **keys}
        plugins.append(plugin)
    metadata = {"pluginRoot": "./plugins"}
    marketplace = {"name": "shop", "owner": {"name": "Team"}, "metadata": metadata, "plugins": plugins}
    builder.add_text(".claude-plugin/marketplace.json", json.dumps(marketplace))
