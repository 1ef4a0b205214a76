"""A generated project, and the marks by which each of its files is known in a request."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class File:
    content: bytes
    # Found in a request only if the text was sent.
    body_mark: str | None = None
    # One of these is found if the name or the description was sent.
    entry_marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    target: str


@dataclass(frozen=True)
class Site:
    """The folders of one run. The project has a parent of its own, so that there can be files above it."""

    folder: Path

    @property
    def root(self) -> Path:
        return self.folder / "work" / "project"

    @property
    def home(self) -> Path:
        return self.folder / "home"


# The home folder, as seen from the root.
HOME = "../../home"


@dataclass
class Project:
    """Its paths start at the root."""

    start_folder: str
    has_git: bool
    has_user_files: bool
    nodes: dict[str, File | Link] = field(default_factory=dict)

    def write(self, site: Site) -> None:
        (site.root / self.start_folder).mkdir(parents=True)
        site.home.mkdir()
        if self.has_git:
            environment = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": str(site.home)}
            subprocess.run(["git", "init", "--quiet", "--template="], cwd=site.root, env=environment, check=True)
        for name, node in self.nodes.items():
            path = site.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(node, Link):
                path.symlink_to(node.target)
            else:
                path.write_bytes(node.content)

    def describe(self) -> str:
        lines = [f"started in {self.start_folder}, git: {self.has_git}, --user: {self.has_user_files}"]
        for name, node in sorted(self.nodes.items()):
            if isinstance(node, Link):
                lines.append(f"{name} -> {node.target}")
            else:
                lines.append(f"{name}: {node.content[:500]!r}")
        return "\n".join(lines)
