"""Measures speed beside rumdl, growth with the input, and the server's memory. Linux only; needs GNU time."""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from editor import Editor
from inputs import LOGS, TESTER, Prose, log, pasted
from repositories import repository

REPOSITORY = Path(__file__).resolve().parents[2]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def run(command: list[str], folder: Path) -> bytes:
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    assert done.returncode in (0, 1), done
    return done.stderr


def in_turns(ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> list[tuple[float, ...]]:
    """Both sides' times. Taking turns gives them the same share of the machine's noise."""
    times = [(milliseconds(ours), milliseconds(theirs)) for _ in range(rounds + 1)]
    return list(zip(*times[1:], strict=True))


def report(work: str, ours: float, theirs: float) -> None:
    print(f"{work}: liacl {ours:.1f} ms, rumdl {theirs:.1f} ms, {theirs / ours:.1f}x")


def check(liacl: str, prose: Prose, folder: Path) -> None:
    def race(work: str, path: str, rounds: int) -> None:
        ours, theirs = [liacl, "check", path], ["rumdl", "check", "--no-cache", path]
        report(work, *map(statistics.median, in_turns(lambda: run(ours, folder), lambda: run(theirs, folder), rounds)))

    (folder / "CLAUDE.md").write_text(prose.prompt(20_000), encoding="utf-8")
    race("check one file of 20 KB", "CLAUDE.md", 31)
    (folder / "CLAUDE.md").write_text(pasted(prose.prompt(20_000)), encoding="utf-8")
    race("check one file of 20 KB with no-break spaces", "CLAUDE.md", 31)
    prose.tree(folder / "tree", 1000)
    race("check 1,000 files", "tree", 5)


def context(liacl: str, prose: Prose, folder: Path) -> None:
    prose.agent_files(folder, 1000)
    megabytes = sum(path.stat().st_size for path in folder.rglob("*.md")) / 1e6
    ours, theirs = [liacl, "context"], ["rumdl", "check", "--no-cache", "."]
    times = in_turns(lambda: run(ours, folder), lambda: run(theirs, folder), 7)
    report(f"context of 1,000 prompt files, {megabytes:.1f} MB", *map(statistics.median, times))


def typing(liacl: str, prose: Prose, folder: Path) -> None:
    path = folder / "CLAUDE.md"

    def keystrokes(command: list[str]) -> float:
        with closing(Editor(command, folder)) as editor:

            def keystroke() -> None:
                editor.type(path, "x")
                if command[0] == liacl:
                    editor.hints(path)

            print(f"  first diagnostics of {Path(command[0]).name}: {milliseconds(lambda: editor.open(path)):.1f} ms")
            times = []
            for _ in range(200):
                # Caches go cold between a person's keystrokes.
                time.sleep(0.05)
                times.append(milliseconds(keystroke))
            return statistics.quantiles(times, n=20)[-1]

    small = prose.prompt(20_000)
    texts = {"20 KB": small, "20 KB with no-break spaces": pasted(small), "200 KB": prose.prompt(200_000)}
    for name, text in texts.items():
        path.write_text(text, encoding="utf-8")
        work = f"keystroke at {name}, 95th percentile"
        report(work, keystrokes([liacl, "lsp"]), keystrokes(["rumdl", "server"]))


def growth(liacl: str, prose: Prose, folder: Path) -> None:
    def compare(work: str, arguments: list[str], small: str, large: str) -> None:
        commands = [["time", "--format", "%M", liacl, *arguments, path] for path in (small, large)]
        a, b = map(statistics.median, in_turns(lambda: run(commands[0], folder), lambda: run(commands[1], folder), 3))
        peaks = [int(run(command, folder).split()[-1]) / 1024 for command in commands]
        print(f"{work}: {a:.0f} and {b:.0f} ms ({b / a:.1f}x), {peaks[0]:.0f} and {peaks[1]:.0f} MB")

    prose.tree(folder / "small", 1000)
    prose.tree(folder / "large", 10_000)
    compare("check 1,000 and 10,000 files", ["check"], "small", "large")
    for name in LOGS:
        (folder / f"small.{name}").write_text(log(name, 1_000_000))
        (folder / f"large.{name}").write_text(log(name, 10_000_000))
        for arguments in [["check"], ["convert", "--to", "json"]]:
            compare(f"{arguments[0]} 1 and 10 MB of {name}", arguments, f"small.{name}", f"large.{name}")


def memory(liacl: str, prose: Prose, folder: Path) -> None:
    paths = prose.tree(folder, 1000)[:50]
    (folder / "TEAM_PROTOCOL.md").write_text("## Files\n\nRT = src/router.ts\n")
    with closing(Editor([liacl, "lsp"], folder)) as editor:
        for path in paths:
            editor.open(path)
            editor.type(path, "0" * 40 + "\n\n")
            editor.hints(path)
        editor.request("workspace/symbol", {"query": "RT"})
        print(f"50 files open among 1,000: {editor.megabytes():.1f} MB")
        for edit in range(1, 10_001):
            # Each edit makes a text that no cache has seen.
            editor.type(paths[edit % 50], f"{edit:040}", over=40)
            editor.hints(paths[edit % 50])
            if edit % 2500 == 0:
                print(f"after {edit:,} edits: {editor.megabytes():.1f} MB, peak {editor.megabytes('VmHWM'):.1f} MB")


def workspace(liacl: str, prose: Prose, folder: Path) -> None:
    paths = prose.tree(folder, 20_000)
    for path in paths[::100]:
        path.write_text(f"Read RT first.\n\n{path.read_text(encoding='utf-8')}", encoding="utf-8")
    protocol = folder / "TEAM_PROTOCOL.md"
    # The unused code gives a hint, for which the server has to know every file.
    protocol.write_text("x\n\n## Files\n\nRT = src/net/router.ts\nZQ = src/net/queue.ts\n")
    at_code = {"textDocument": {"uri": paths[0].as_uri()}, "position": {"line": 0, "character": 6}}
    searches = {
        "workspace/symbol": {"query": "RT"},
        "textDocument/references": {**at_code, "context": {"includeDeclaration": False}},
    }
    for method, params in searches.items():
        with closing(Editor([liacl, "lsp"], folder)) as editor:
            editor.open(paths[0])
            first, second = (milliseconds(partial(editor.request, method, params)) for _ in range(2))
            print(f"{method} in 20,000 files: {first:.0f} ms, then {second:.0f} ms ({first / second:.0f}x)")
            editor.open(protocol)
            keystroke = statistics.median(milliseconds(partial(editor.type, protocol, "x")) for _ in range(50))
            print(f"  keystroke in the protocol: {keystroke:.1f} ms; peak {editor.megabytes('VmHWM'):.0f} MB")


def history(liacl: str, prose: Prose, folder: Path) -> None:
    for name, stale in [("none", 0), ("20", 20), ("all", 200)]:
        project = repository(folder / name, prose, commits=3000, prompts=200, stale=stale)
        ours, theirs = [liacl, "check"], ["git", "log", "--raw"]
        a, b = map(statistics.median, in_turns(partial(run, ours, project), partial(run, theirs, project), 7))
        report = json.loads(
            subprocess.run([*ours, "--format", "json"], cwd=project, capture_output=True, check=False).stdout
        )
        found = sum(note["rule"] == "stale-reference" for note in report["notes"])
        assert (found, report["unchecked"]) == (stale, []), report
        print(f"check 200 prompts and 3,000 commits, {name} stale: {a:.0f} ms, git log {b:.0f} ms ({a / b:.1f}x)")


def with_tester(folder: Path) -> Path:
    (folder / ".claude/agents").mkdir(parents=True, exist_ok=True)
    (folder / ".claude/agents/tester.md").write_text(TESTER)
    return folder


def hook(liacl: str, prose: Prose, folder: Path) -> None:
    event = {
        "hook_event_name": "SubagentStop",
        "agent_type": "tester",
        "last_assistant_message": "Outcome: RED\nRuns: 1",
    }

    def answer(project: Path) -> None:
        subprocess.run([liacl, "hook"], cwd=project, input=json.dumps(event).encode(), check=True)

    prose.tree(folder / "elsewhere", 1000)
    prose.agent_files(folder / "for agents", 1000)
    alone = partial(answer, with_tester(folder / "alone"))
    for name in ["elsewhere", "for agents"]:
        among, least = map(statistics.median, in_turns(partial(answer, with_tester(folder / name)), alone, 51))
        print(f"hook among 1,000 files {name}: {among:.1f} ms, alone {least:.1f} ms ({among / least:.1f}x)")


def audit(liacl: str, prose: Prose, folder: Path) -> None:
    path = with_tester(folder) / "session.jsonl"
    ours, theirs = ["time", "--format", "%M", liacl, "audit", str(path)], ["sha256sum", str(path)]
    for reads, megabytes in [(20, 500), (0, 50)]:
        prose.transcript(path, megabytes * 1_000_000, reads)
        a, b = map(statistics.median, in_turns(lambda: run(ours, folder), lambda: run(theirs, folder), 3))
        peak = int(run(ours, folder).split()[-1]) / 1024
        print(
            f"audit, {reads} files read for each brief: {1000 * megabytes / a:.0f} MB/s, {peak:.0f} MB; sha256sum {1000 * megabytes / b:.0f} MB/s"
        )


def main() -> None:
    every = (check, context, typing, growth, memory, workspace, history, hook, audit)
    benchmarks = {benchmark.__name__: benchmark for benchmark in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=benchmarks, action="append")
    parser.add_argument("--liacl", type=Path, default=REPOSITORY / "target/release/liacl")
    parser.add_argument("--texts", type=Path, default=REPOSITORY / "docs", help="a folder of Markdown to use as prose")
    arguments = parser.parse_args()
    chosen = arguments.only or list(benchmarks)
    if {"check", "context", "typing"} & set(chosen) and not shutil.which("rumdl"):
        parser.error("rumdl is not on PATH; run `pip install rumdl`")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks[name](str(arguments.liacl.resolve()), Prose(arguments.texts), Path(folder).resolve())


if __name__ == "__main__":
    main()
