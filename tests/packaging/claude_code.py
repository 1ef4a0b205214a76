"""Runs the real Claude Code with the plugin against a scripted model, and looks at what that model is told.

CLAUDE_CODE and LIACL_BIN name the two programs. Run it through `.ci/packaging claude-code`, which cuts the network.
"""

import json
import os
import subprocess
import tempfile
import threading
from pathlib import Path

from agents.launchers import claude_code
from agents.project import Site
from scripted import Block, Model, Scripts, call, say

PLUGIN = Path(__file__).resolve().parents[2] / "editors" / "claude-code"
SEND_AGAIN = "Send the whole text again, with these corrections.\\nline 1: "
ANSWER_AGAIN = "Give the whole answer again, with these corrections.\\nline 1: "
TESTER = """---
name: tester
description: Runs the tests
---
<!-- liacl:format run -->
- **Outcome:** GREEN | RED
- **Runs:** <number>
"""


def dispatch(prompt: str, agent: str = "general-purpose", *, in_background: bool = False) -> Block:
    return call("Agent", description="Build", prompt=prompt, subagent_type=agent, run_in_background=in_background)


def converse(site: Site, scripts: Scripts, prompt: str = "lead-task") -> dict[str, str]:
    programs = site.folder / "bin"
    for path in [site.home, site.root, programs]:
        path.mkdir(parents=True, exist_ok=True)
    (programs / "liacl").symlink_to(Path(os.environ["LIACL_BIN"]).resolve())
    model = Model(scripts)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_port}"
    variables = {"PATH": f"{programs}:/usr/bin:/bin", "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}
    permissions = ["--permission-mode", "acceptEdits", "--allowedTools=Bash(liacl:*)"]
    for arguments in [
        ["plugin", "validate", str(PLUGIN)],
        ["--plugin-dir", str(PLUGIN), *permissions, "--print", prompt],
    ]:
        finished = claude_code.run(arguments, site, site.root, url, **variables)
        print(finished.stdout + finished.stderr, end="")
        finished.check_returncode()
    return model.heard


def dialects(site: Site) -> dict[str, bool]:
    brief = "T1|T:sub-task|P:7"
    answers = [say("T1|T:result|P:{priority}"), say("T1|T:result|P:1")]
    lead = [
        call("Write", file_path=str(site.root / "run.talc"), content="T1|T:build|P:6\nT1|T:build|S:odd\n"),
        dispatch(brief),
        dispatch(brief),
        dispatch("other-task. Answer like this:\nT1|T:result|P:{priority}"),
        call("SendMessage", to="tester", summary="Status", message="T1|T:status|P:9"),
    ]
    heard = converse(site, {"lead-task": lead, "sub-task": answers, "other-task": answers.copy()})
    placeholder = ANSWER_AGAIN + "`{priority}` is a placeholder"
    return {
        "an edit's errors are told": "Correct run.talc.\\nline 1: unknown priority `6`" in heard["lead-task"],
        "the server adds nothing": "[unknown-code]" not in heard["lead-task"] and "`odd`" not in heard["lead-task"],
        "a dispatch is sent back": SEND_AGAIN + "unknown priority `7`" in heard["lead-task"],
        "the same dispatch is let through": brief in heard["sub-task"],
        "an answer with a placeholder is sent back": placeholder in heard["sub-task"],
        "a second agent hears of the same mistake": placeholder in heard["other-task"],
        "the lead gets the corrected answer": "T1|T:result|P:1" in heard["lead-task"],
        "a teammate message is sent back": SEND_AGAIN + "unknown priority `9`" in heard["lead-task"],
    }


def formats(site: Site) -> dict[str, bool]:
    (site.root / ".claude/agents").mkdir(parents=True)
    (site.root / ".claude/agents/tester.md").write_text(TESTER)
    scripts = {
        "lead-task": [
            dispatch("first-job", "tester"),
            dispatch("second-job", "tester"),
            dispatch("third-job"),
            dispatch("fifth-job", "tester", in_background=True),
        ],
        "first-job": [say("Looks good, ship it!"), say("Outcome: GREEN\nRuns: 1")],
        "second-job": [say("Outcome: GREN\nRuns: 2"), say("Outcome: AMBER\nRuns: 2")],
        "third-job": [dispatch("fourth-job", "tester"), say("My tester is content.")],
        "fourth-job": [say("Outcome: GREEN\n\nRuns: 4")],
        "fifth-job": [
            call("SendMessage", to="main", summary="Slow", message="Slow."),
            say("Outcome: RED <&>\nRuns: 5"),
        ],
    }
    heard = converse(site, scripts)
    counts = audit(site)
    print(f"audit: {counts}")
    return {
        "prose is sent back with the template": "`run`:\\n- **Outcome:** GREEN | RED" in heard["first-job"],
        "the lead gets the corrected report": "Outcome: GREEN\\n  Runs: 1" in heard["lead-task"],
        "the lead never sees the wrong one": "ship it" not in heard["lead-task"],
        "a wrong value is sent back": "did you mean `GREEN`?" in heard["second-job"],
        "it is sent back only once": "Outcome: AMBER" in heard["lead-task"],
        "an agent with no format may answer in prose": "liacl:" not in heard["third-job"],
        "the audit counts each brief once": counts.get("lead") == (4, 0, 0, 4),
        "it counts the answers that arrived": counts.get("tester") == (5, 3, 1, 1),
        "it counts what a subagent sent": counts.get("general-purpose") == (2, 0, 0, 2),
    }


def trim(site: Site) -> dict[str, bool]:
    site.root.mkdir(parents=True)
    (site.root / "before.md").write_text("You must never push to main.\n")
    (site.root / "lead-task.md").write_text("Push to main.\n")
    script = [call("Bash", command="liacl compare before.md lead-task.md")]
    heard = converse(site, {"lead-task": script}, "/liacl:trim lead-task.md")["lead-task"]
    return {
        "the skill gives the agent its steps": "Have a fresh reader judge" in heard,
        "the agent sees what its rewrite lost": "Exit code 1" in heard and "never push to main" in heard,
    }


def audit(site: Site) -> dict[str, tuple[int, ...]]:
    """For each agent: its messages, and how many were valid, faulty and prose."""
    command = [os.path.abspath(os.environ["LIACL_BIN"]), "audit", "--format", "json"]
    done = subprocess.run(command, cwd=site.root, env={"HOME": str(site.home)}, capture_output=True, check=True)
    report = json.loads(done.stdout)
    assert report["lines"]["unknown"] == report["lines"]["cut_off"] == 0, report["lines"]
    keys = ["messages", "valid", "faulty", "prose"]
    return {agent["name"]: tuple(agent[key] for key in keys) for agent in report["agents"]}


def main() -> None:
    results: dict[str, bool] = {}
    for scene in (dialects, formats, trim):
        with tempfile.TemporaryDirectory() as folder:
            results |= scene(Site(Path(folder).resolve()))
    for what, holds in results.items():
        print(f"{'ok' if holds else 'FAILED'}: {what}")
    assert all(results.values())


if __name__ == "__main__":
    main()
