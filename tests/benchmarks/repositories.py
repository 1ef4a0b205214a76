"""A git repository with a long history, in which some prompts have gone stale."""

import subprocess
from pathlib import Path

from inputs import Prose

SOURCE_FILES = 1000


def repository(folder: Path, prose: Prose, commits: int, prompts: int, stale: int) -> Path:
    """Every commit edits a source file, and every third a prompt too. Late ones move or remove what `stale` prompts name."""

    def source(n: int, version: int) -> str:
        return write(
            source_path(n), "".join(f"const c{n}_{line} = {line};\n" for line in range(40)) + f"// {version}\n"
        )

    def prompt(n: int, version: int) -> str:
        text = f"Start at `{source_path(n)}`, with `async/await`.\n\n{prose.texts[n % len(prose.texts)]}\n{version}\n"
        return write(f".claude/skills/s{n}/SKILL.md", text)

    steps = ["".join(source(n, 0) for n in range(SOURCE_FILES)) + "".join(prompt(n, 0) for n in range(prompts))]
    for step in range(1, commits):
        changes = source(prompts + step % (SOURCE_FILES - prompts), step)
        if step % 3 == 0:
            changes += prompt(step // 3 % prompts, step)
        n, rest = divmod(commits - 1 - step, 5)
        if n < stale and rest == 0:
            changes += f"R {source_path(n)} lib/f{n}.ts\n" if n % 2 else f"D {source_path(n)}\n"
        steps.append(changes)

    head = "commit refs/heads/main\ncommitter test <test@example.invalid> {} +0000\ndata 0\n"
    stream = "".join(head.format(1_800_000_000 + 60 * n) + changes for n, changes in enumerate(steps))
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream.encode(), check=True)
    subprocess.run(["git", "repack", "-adfq"], cwd=folder, check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)
    return folder


def source_path(n: int) -> str:
    return f"src/part{n % 25}/f{n}.ts"


def write(path: str, text: str) -> str:
    return f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n"
