"""Compares what an agent sends with what `liacl context` says that it sends."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from agents.launchers import claude_code, codex, gemini
from agents.launchers.process import PROMPT, run_isolated
from agents.project import File, Project, Site
from agents.recorder import recording

AGENTS = {"claude-code": claude_code.ask, "codex": codex.ask, "gemini": gemini.ask}

IN_START = ("start", "listed")

Items = list[dict[str, str]]
# `start` or `listed`, by real path, so that a link and its target are one file.
Loaded = dict[Path, str]


class NoAnswer(Exception):
    """One of the two programs gave nothing to compare."""


@dataclass(frozen=True)
class Outcome:
    sent: Loaded
    differences: list[str]


def compare(agent: str, project: Project, site: Site) -> Outcome:
    # Ours is asked first, because an agent leaves files of its own in the home folder.
    lists = ask_liacl(agent, project, site)
    request = record_request(agent, project, site)
    (site.folder / "request.txt").write_text(request)
    sent = find_files(request, project, site)

    differences = []
    claimed: Loaded = {}
    for items in lists:
        counted = [(real_path(item["path"], site), item["when"]) for item in items if item["when"] in IN_START]
        if len(dict(counted)) < len(counted):
            differences.append("liacl counts a file twice")
        claimed = dict(counted) | claimed

    for path in sorted(sent.keys() | claimed.keys()):
        theirs, ours = sent.get(path, "not sent"), claimed.get(path, "not sent")
        if theirs != ours:
            differences.append(f"{os.path.relpath(path, site.root)}: {agent}: {theirs}, liacl: {ours}")
    return Outcome(sent, differences)


def ask_liacl(agent: str, project: Project, site: Site) -> list[Items]:
    """The project's own items, and then those of each plugin, since the launcher enables them all."""
    command = [os.environ["LIACL_BIN"], "context", "--agent", agent, "--format", "json", project.start_folder]
    if project.has_user_files:
        command.append("--user")
    finished = run_isolated(command, site, site.root, {})
    if finished.returncode != 0:
        raise NoAnswer(f"liacl ended with {finished.returncode}:\n{finished.stderr}")
    [report] = json.loads(finished.stdout)["agents"]
    return [part["items"] for part in [report, *report["plugins"]]]


def real_path(printed: str, site: Site) -> Path:
    if printed.startswith("~/"):
        return (site.home / printed.removeprefix("~/")).resolve()
    return (site.root / printed).resolve()


def record_request(agent: str, project: Project, site: Site) -> str:
    with recording() as recorder:
        finished = AGENTS[agent](site, site.root / project.start_folder, recorder.url)
    request = recorder.text()
    if PROMPT not in request:
        raise NoAnswer(f"{agent} sent no request:\n{finished.stdout}{finished.stderr}")
    return request


def find_files(request: str, project: Project, site: Site) -> Loaded:
    named = codex.skills_named(request)
    sent: Loaded = {}
    for name, node in project.nodes.items():
        if not isinstance(node, File):
            continue
        path = (site.root / name).resolve()
        if node.body_mark and node.body_mark in request:
            sent[path] = "start"
        elif path in named or any(mark in request for mark in node.entry_marks):
            sent[path] = "listed"
    return sent
