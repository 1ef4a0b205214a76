"""Runs the real Claude Code with the plugin against a scripted model, and looks at what that model is told.

CLAUDE_CODE and LIACL_BIN name the two programs. Run it through `.ci/packaging claude-code`, which cuts the network.
"""

import json
import os
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from agents.launchers import claude_code
from agents.project import Site

Block = dict[str, Any]
Scripts = dict[str, list[Block]]

PLUGIN = Path(__file__).resolve().parents[2] / "editors" / "claude-code"
SEND_AGAIN = "Send the whole text again, with these corrections.\\nline 1: "
ANSWER_AGAIN = "Give the whole answer again, with these corrections.\\nline 1: "


def call(name: str, /, **arguments: object) -> Block:
    return {"type": "tool_use", "name": name, "input": arguments}


def say(text: str) -> Block:
    return {"type": "text", "text": text}


def dispatch(prompt: str) -> Block:
    return call("Agent", description="Build", prompt=prompt, subagent_type="general-purpose", run_in_background=False)


class Model(ThreadingHTTPServer):
    """Plays each script for the agent whose first message holds its name, and keeps what that agent is sent."""

    def __init__(self, scripts: Scripts) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.scripts = scripts
        self.heard = dict.fromkeys(scripts, "")

    def reply(self, request: Block) -> Block:
        opening = json.dumps(request["messages"][0])
        agent = next((name for name in self.scripts if name in opening), None)
        if agent is None or not request.get("tools"):
            return say("Done.")
        self.heard[agent] += json.dumps(request["messages"])
        return self.scripts[agent].pop(0) if self.scripts[agent] else say("Done.")


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.split("?")[0] != "/v1/messages":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events(self.server.reply(request), request["model"]):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def events(block: Block, model: str) -> list[Block]:
    unique, usage = os.urandom(8).hex(), {"input_tokens": 1, "output_tokens": 1}
    if block["type"] == "tool_use":
        start, stop = {**block, "id": f"toolu_{unique}", "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    else:
        start, stop = say(""), "end_turn"
        delta = {"type": "text_delta", "text": block["text"]}
    message = {"id": f"msg_{unique}", "type": "message", "role": "assistant", "model": model, "content": []}
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": start},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def converse(site: Site, scripts: Scripts) -> dict[str, str]:
    programs = site.folder / "bin"
    for path in [site.home, site.root, programs]:
        path.mkdir(parents=True)
    (programs / "liacl").symlink_to(Path(os.environ["LIACL_BIN"]).resolve())
    model = Model(scripts)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{model.server_port}"
    variables = {"PATH": f"{programs}:/usr/bin:/bin", "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}
    for arguments in [
        ["plugin", "validate", str(PLUGIN)],
        ["--plugin-dir", str(PLUGIN), "--permission-mode", "acceptEdits", "--print", "lead-task"],
    ]:
        finished = claude_code.run(arguments, site, site.root, url, **variables)
        print(finished.stdout + finished.stderr, end="")
        finished.check_returncode()
    return model.heard


def expectations(site: Site) -> dict[str, bool]:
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = expectations(Site(Path(folder).resolve()))
    for what, holds in results.items():
        print(f"{'ok' if holds else 'FAILED'}: {what}")
    assert all(results.values())


if __name__ == "__main__":
    main()
