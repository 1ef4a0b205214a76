"""A model on loopback that plays a script for each agent."""

import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Block = dict[str, Any]
Scripts = dict[str, list[Block]]


def call(name: str, /, **arguments: object) -> Block:
    return {"type": "tool_use", "name": name, "input": arguments}


def say(text: str) -> Block:
    return {"type": "text", "text": text}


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
