"""Just enough of an editor to time a language server. It has no threads, so that it adds little time of its own."""

import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any
START = {"line": 0, "character": 0}


class Editor:
    def __init__(self, command: list[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self.server.stdin and self.server.stdout
        self.input, self.output = self.server.stdin, self.server.stdout
        self.documents: dict[Path, tuple[int, str]] = {}
        offer = self.request("initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": {}})
        sync = offer["capabilities"]["textDocumentSync"]
        self.is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == 2
        self.send({"method": "initialized", "params": {}})

    def close(self) -> None:
        self.server.kill()
        self.server.wait()

    def send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.input.flush()

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        while header := self.output.readline():
            while self.output.readline().strip():
                pass
            message = json.loads(self.output.read(int(header.split(b":")[1])))
            if "method" in message and "id" in message:
                self.send({"id": message["id"], "result": None})
            elif is_wanted(message):
                return message
        raise ConnectionError("the server has ended")

    def request(self, method: str, params: Json) -> Json:
        self.send({"id": method, "method": method, "params": params})
        return self.wait(lambda message: message.get("id") == method)["result"]

    def open(self, path: Path) -> None:
        """Returns once the file's diagnostics are there, and so does `type`."""
        text = path.read_text(encoding="utf-8")
        self.documents[path] = (1, text)
        document = {"uri": path.as_uri(), "languageId": "markdown", "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.await_diagnostics(path)

    def type(self, path: Path, new: str, over: int = 0) -> None:
        """Replaces the first `over` characters of the first line."""
        version, text = self.documents[path]
        text = new + text[over:]
        self.documents[path] = (version + 1, text)
        place = {"start": START, "end": {"line": 0, "character": over}}
        change = {"range": place, "text": new} if self.is_incremental else {"text": text}
        params = {"textDocument": {"uri": path.as_uri(), "version": version + 1}, "contentChanges": [change]}
        self.send({"method": "textDocument/didChange", "params": params})
        self.await_diagnostics(path)

    def await_diagnostics(self, path: Path) -> None:
        def is_current(message: Json) -> bool:
            params = message.get("params") or {}
            is_of_version = params.get("version") in (None, self.documents[path][0])
            return bool(params.get("uri") == path.as_uri() and is_of_version and params.get("diagnostics"))

        self.wait(is_current)

    def hints(self, path: Path) -> None:
        screen = {"start": START, "end": {"line": 80, "character": 0}}
        assert self.request("textDocument/inlayHint", {"textDocument": {"uri": path.as_uri()}, "range": screen})

    def megabytes(self, key: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.findall(rf"{key}:\s*(\d+)", status)[0]) / 1024
