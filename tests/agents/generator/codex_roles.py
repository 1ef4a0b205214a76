"""Codex's subagents, which are TOML files or tables in its settings."""

from agents.generator.builder import Builder, join
from agents.generator.entries import new_name
from agents.project import File


def add_role(builder: Builder, folder: str) -> None:
    name, description, body = new_name(builder), builder.unique("ABOUT"), builder.unique("BODY")
    lines = [f'name = "{name}"', f'description = "{description}"', f'developer_instructions = "{body}"']
    if builder.chance(0.2):
        lines.remove(builder.pick(lines))
    path = join(folder, builder.rarely("{}.toml", ["team/{}.toml"]).format(name))
    builder.add(path, File("\n".join(lines).encode(), body, (description,)))


def add_settings_with_roles(builder: Builder, folder: str, settings: str) -> None:
    """Adds the `config.toml` of `folder`. A role with no file of its own counts for that file."""
    tables, marks = [settings], []
    for _ in builder.up_to(2):
        name, description = builder.unique("role"), builder.unique("ABOUT")
        tables += [f"[agents.{name}]", builder.rarely(f'description = "{description}"', [""])]
        if builder.chance(0.25):
            marks.append(description)
            continue
        path = f"{builder.pick(['agents', 'roles'])}/{name}.toml"
        tables.append(f'config_file = "{path}"')
        add_declared_role(builder, join(folder, path), description)
    builder.add(join(folder, "config.toml"), File("\n".join(tables).encode(), None, tuple(marks)))


def add_declared_role(builder: Builder, path: str, declared_description: str) -> None:
    description, body = builder.unique("ABOUT"), builder.unique("BODY")
    more = builder.rarely("", [f'description = "{description}"', "= broken"], 0.4)
    text = f'developer_instructions = "{body}"\n{more}\n'
    builder.add(path, File(text.encode(), body, (description, declared_description)))
