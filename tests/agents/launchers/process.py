"""Runs a program so that it knows nothing of the person who runs the test."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from agents.project import Site

Finished = subprocess.CompletedProcess[str]

# What every agent is asked. A request that lacks it is not the one that we wait for.
PROMPT = "hello-from-the-test"


def run_isolated(command: Sequence[str], site: Site, folder: Path, variables: Mapping[str, str]) -> Finished:
    temporary = site.folder / "tmp"
    temporary.mkdir(exist_ok=True)
    environment = {"HOME": str(site.home), "TMPDIR": str(temporary), "PATH": "/usr/local/bin:/usr/bin:/bin"}
    return subprocess.run(
        command,
        cwd=folder,
        env={**environment, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=180,
        check=False,
    )
