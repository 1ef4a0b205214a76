"""Starts real agents in generated projects, and demands that `liacl context` names exactly the files that they send.

Run it through `.ci/agents`, which installs the agents and cuts the network.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from agents.comparison import AGENTS, NoAnswer, Outcome, compare
from agents.generator.generate import generate
from agents.project import Project, Site


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=".ci/agents", description=__doc__)
    parser.add_argument("--agent", choices=AGENTS, action="append", help="may be repeated (default: all)")
    parser.add_argument("--projects", type=int, default=6, help="how many for each agent (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="that of the first project (default: %(default)s)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="copy each project and its request there")
    options = parser.parse_args()
    if options.projects < 1:
        parser.error("--projects must be at least 1")
    return options


def try_project(agent: str, project: Project, keep: Path | None) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder).resolve())
        project.write(site)
        try:
            return compare(agent, project, site)
        except NoAnswer as error:
            return Outcome({}, [str(error)])
        finally:
            if keep:
                shutil.copytree(site.folder, keep, symlinks=True)


def try_agent(agent: str, seeds: range, keep: Path | None) -> bool:
    began = time.monotonic()
    counts: Counter[str] = Counter()
    for seed in seeds:
        project = generate(seed)
        outcome = try_project(agent, project, keep / f"{agent}-{seed}" if keep else None)
        counts.update(outcome.sent.values())
        counts["files"] += len(project.nodes)
        if outcome.differences:
            counts["failed"] += 1
            print(project.describe())
            for difference in outcome.differences:
                print(f"MISMATCH seed {seed}: {difference}")
            print(f"To look at it: .ci/agents --agent {agent} --seed {seed} --projects 1 --keep FOLDER\n", flush=True)

    print(
        f"{agent}: {counts['failed']} of {len(seeds)} projects differ (seeds {seeds[0]} to {seeds[-1]}). "
        f"Of {counts['files']} files and links it sent {counts['start']} and listed {counts['listed']}. "
        f"{time.monotonic() - began:.0f} s",
        flush=True,
    )
    return counts["failed"] == 0


def main() -> None:
    options = parse_options()
    seeds = range(options.seed, options.seed + options.projects)
    passed = [try_agent(agent, seeds, options.keep) for agent in options.agent or AGENTS]
    sys.exit(0 if all(passed) else 1)


main()
