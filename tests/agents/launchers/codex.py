"""Starts the Codex that CODEX names."""

import os
import re
from pathlib import Path

from agents.launchers.process import PROMPT, Finished, run_isolated
from agents.project import Site

SETTINGS = """\
model_provider = "recorder"

[model_providers.recorder]
name = "recorder"
base_url = "{url}"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
"""
# Codex reads a project's own settings only once the user has trusted it.
TRUST = '\n[projects."{}"]\ntrust_level = "trusted"\n'


def ask(site: Site, folder: Path, url: str) -> Finished:
    trust = "".join(TRUST.format(trusted) for trusted in {site.root, folder})
    settings = site.home / ".codex/config.toml"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(SETTINGS.format(url=url) + trust)
    command = [os.environ["CODEX"], "exec", "--ephemeral", "--skip-git-repo-check", PROMPT]
    return run_isolated(command, site, folder, {})


def skills_named(request: str) -> set[Path]:
    """Codex sends no description of a skill, only its name and a path that starts at an alias such as `r0`."""
    roots = dict(re.findall(r"^- `(r\d+)` = `(.+)`$", request, re.MULTILINE))
    entries = re.findall(r"\(file: (r\d+)/(.+)\)$", request, re.MULTILINE)
    return {Path(roots[alias], rest).resolve() for alias, rest in entries}
