"""Files of prose, and the files that they import."""

from agents.generator.builder import OUTSIDE, Builder, folder_of, join, relative
from agents.generator.placings import AWKWARD
from agents.project import HOME, File

ODD_NAMES = ["my {}.md", "é{}.md", "_{}.md", ".{}.md", "1{}.md", "+{}.md", "a_{}_b.md", "a@{}.md", "{}(1).md", "{}"]
ODD_EXTENSIONS = ["MD", "txt", "json", "yaml", "py", "ts", "mdc", "mdx", "markdown", "liacl", "jsonc", "tf"]
ODD_FRONT_MATTER = ["title: Notes", "paths: src/**", "title: a: b", "see: also {}"]


def add_prose(builder: Builder, path: str, front_matter: str = "", imports: int = 3, size: int = 0) -> None:
    """Adds a file with up to this many imports, filled up to `size` bytes."""
    if not builder.is_free(path):
        return
    builder.documents.append(path)
    paragraphs = [place(builder, new_target(builder, imports - 1), path) for _ in builder.up_to(imports)]
    write(builder, path, front_matter, paragraphs, size)


def add_importer(builder: Builder, path: str, targets: list[str]) -> None:
    write(builder, path, "", [spell(builder, target, path) for target in targets])


def write(builder: Builder, path: str, front_matter: str, paragraphs: list[str], size: int = 0) -> None:
    mark = builder.unique("BODY")
    opening = f"---\n{front_matter}\n---\n" if front_matter else ""
    # The mark comes first, so that a file which is cut short still shows it.
    content = builder.encode(opening + "\n\n".join([f"Rule {mark} holds.", *paragraphs]) + "\n")
    if size:
        content = (content + b"\nKeep it short." * size)[:size]
    builder.add(path, File(content, mark))


def place(builder: Builder, target: str, importer: str) -> str:
    return builder.rarely("%", AWKWARD, 0.55).replace("%", spell(builder, target, importer))


def spell(builder: Builder, target: str, importer: str) -> str:
    path = relative(target, folder_of(importer))
    if target.startswith(HOME):
        path = target.replace(HOME, "~")
    elif builder.chance(0.3):
        path = f"./{path}"
    if builder.chance(0.7):
        path = path.replace(" ", "\\ ")
    return f"@{path}"


def new_target(builder: Builder, imports: int) -> str:
    """Mostly a new file, so that nothing else hides whether this import loaded it."""
    if builder.chance(0.08):
        return builder.pick(builder.documents)
    if builder.chance(0.12):
        return add_chain(builder)
    path = new_path(builder)
    if builder.chance(0.04):
        # An import of a missing file.
        return path
    if builder.chance(0.1):
        add_linked_prose(builder, path)
        return path

    front_matter = builder.rarely("", ODD_FRONT_MATTER, 0.12)
    if "{}" in front_matter:
        front_matter = front_matter.format(spell(builder, new_target(builder, 0), path))
    add_prose(builder, path, front_matter, max(imports, 0))
    return path


def new_path(builder: Builder) -> str:
    start = builder.project.start_folder
    others = [".", "docs", "api", "web", "ignored", OUTSIDE]
    if builder.project.has_user_files:
        others.append(HOME)
    folder = builder.rarely(builder.pick([start, f"{start}/docs"]), others)
    odd_names = ODD_NAMES + [f"{{}}.{extension}" for extension in ODD_EXTENSIONS]
    return join(folder, builder.rarely("{}.md", odd_names).format(builder.unique("doc")))


def add_linked_prose(builder: Builder, link: str, front_matter: str = "") -> None:
    """Its import names one file from the link's folder and another from the target's, since agents differ on that."""
    target = join(builder.elsewhere(), "text.md")
    name = builder.unique("beside") + ".md"
    builder.add_link(link, target)
    write(builder, target, front_matter, [f"@{name}"])
    add_importer(builder, join(folder_of(target), name), [])
    # In a folder of rules it would be loaded in any case.
    if "/rules/" not in link:
        add_importer(builder, join(folder_of(link), name), [])


def add_chain(builder: Builder) -> str:
    """Adds files of which each imports the next, around the limit on hops. Some also jump ahead or back."""
    folder = join(builder.project.start_folder, "docs")
    chain = [join(folder, builder.unique("hop") + ".md") for _ in range(builder.dice.randint(3, 8))]
    for index, path in enumerate(chain):
        targets = chain[index + 1 : index + 2]
        if builder.chance(0.25):
            targets.append(builder.pick(chain))
            builder.dice.shuffle(targets)
        add_importer(builder, path, targets)
    return chain[0]
