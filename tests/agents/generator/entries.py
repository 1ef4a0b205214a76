"""One skill, command or subagent, with front matter that may be odd or invalid."""

from agents.generator.builder import Builder
from agents.project import File

USUAL = "name: {name}\ndescription: {description}"
EXTRA_LINES = [
    "disable-model-invocation: true",
    "disable-model-invocation: true",
    'disable-model-invocation: "true"',
    "disable-model-invocation: false",
    "user-invocable: false",
    "when_to_use: On request",
    "tools: Read, Grep",
    "paths: src/**",
    "paths: **/*.ts",
    "argument-hint: [file] [line]",
    "tags:\n\t- one",
]
ODD = [
    *(f"{USUAL}\n{line}" for line in EXTRA_LINES),
    "description: {description}",
    "name: {name}\ndescription: >\n  {description}\n  and more",
    "name: {name}\ndescription: {description}. Use when: asked",
    "name: {name}\ndescription: {description}" + " and more" * 200,
    "name: other-{name}\ndescription: {description}",
    "name: team:{name}\ndescription: {description}",
]
# With these an agent may send only the name, which then has to be one of a kind.
UNDESCRIBED = [
    "",
    "name: {name}",
    'name: {name}\ndescription: ""',
    "name: {name}\ndescription: [{description}]",
    "name: {name}\ndescription: {description}. Use when: asked\n  user: hello",
    f"{USUAL}\ntags:\n  - **/a\n broken",
]
# Names that several entries have, of which an agent may list only one.
COMMON_NAMES = ["deploy", "triage"]


def new_name(builder: Builder) -> str:
    name = builder.rarely(builder.unique("job"), COMMON_NAMES)
    builder.listed_names.append(name)
    return name


def entry(builder: Builder, name: str) -> File:
    description, heading, body = (builder.unique(word) for word in ["ABOUT", "HEADING", "BODY"])
    odd = ODD if name in COMMON_NAMES else ODD + UNDESCRIBED
    front_matter = builder.rarely(USUAL, odd, 0.5).format(name=name, description=description)
    opening = f"---\n{front_matter}\n---\n" if front_matter else ""
    content = builder.encode(f"{opening}# {heading}\n\nRule {body} holds.\n")

    # Where the description is missing, the first line or only the name can be sent in its place.
    marks = [description, heading]
    if name not in COMMON_NAMES:
        marks += [f"- {name}\n", f"{name}: ", f"{name}.MD: ", f"{name}:SKILL: ", f"{name}</name>"]
    return File(content, body, tuple(marks))
