"""What the parts of the generator share: the dice, unique names, and the project so far."""

import itertools
import posixpath
import random
from collections.abc import Sequence
from typing import TypeVar

from agents.project import File, Link, Project

T = TypeVar("T")

FOLDERS = [".", "api", "api/v2", "api/v2/jobs", "web"]
START_FOLDERS = [".", ".", "api", "api", "api/v2"]
# Beside the project, where only a link or an import leads.
OUTSIDE = "../outside"


def join(*parts: str) -> str:
    return posixpath.normpath(posixpath.join(*parts))


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def relative(path: str, folder: str) -> str:
    """How `path` is written in `folder`."""
    root = "/site/work/project"
    return posixpath.relpath(join(root, path), join(root, folder))


class Builder:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.numbers = itertools.count(1)
        self.project = Project(self.pick(START_FOLDERS), has_git=self.chance(0.9), has_user_files=self.chance(0.25))
        # What later files and settings can refer to.
        self.documents: list[str] = []
        self.listed_names: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return self.dice.choice(choices)

    def rarely(self, usual: T, others: Sequence[T], probability: float = 0.25) -> T:
        return self.pick(others) if self.chance(probability) else usual

    def up_to(self, most: int) -> range:
        return range(self.dice.randint(0, most))

    def unique(self, word: str) -> str:
        """The closing letter keeps one name from being the start of another."""
        return f"{word}{next(self.numbers)}x"

    def is_free(self, path: str) -> bool:
        for taken in self.project.nodes:
            if path == taken or path.startswith(f"{taken}/") or taken.startswith(f"{path}/"):
                return False
        return True

    def add(self, path: str, node: File | Link) -> None:
        """The first to take a path keeps it, and nothing is written through a link."""
        if self.is_free(path):
            self.project.nodes[path] = node

    def add_text(self, path: str, text: str) -> None:
        self.add(path, File(text.encode()))

    def add_link(self, path: str, target: str) -> None:
        self.add(path, Link(relative(target, folder_of(path))))

    def elsewhere(self) -> str:
        """A new folder in which no agent looks by itself."""
        parent = self.pick(["shared", "shared", f"{self.project.start_folder}/shared", OUTSIDE])
        return join(parent, self.unique("store"))

    def encode(self, text: str) -> bytes:
        """Now and then as an editor on Windows would. Always UTF-8, as liacl reports other bytes as unreadable."""
        if self.chance(0.12):
            text = text.replace("\n", "\r\n")
        mark = "\ufeff" if self.chance(0.06) else ""
        return (mark + text).encode()
