"""Runs `check` and `lsp` of an installed liacl, away from the checkout and with an empty read-only home.

Usage: installed.py PROGRAM
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any

FAULTY = "T1|T:build|P:9\n"
PATIENCE_SECONDS = 60
NOBODY = 65534


def start(program: str, command: list[str], folder: Path) -> subprocess.Popen[bytes]:
    environment = {"HOME": str(folder / "home"), "USERPROFILE": str(folder / "home")}
    environment |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    # No folder is read-only for root.
    user = NOBODY if sys.platform != "win32" and os.geteuid() == 0 else None
    process = subprocess.Popen(
        [program, *command], cwd=folder, env=environment, user=user, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.daemon = True
    watchdog.start()
    return process


def try_check(program: str, folder: Path) -> None:
    process = start(program, ["check", "--format", "json"], folder)
    report = json.loads(process.communicate()[0])
    assert process.returncode == 1, process.returncode
    assert [finding["rule"] for finding in report["findings"]] == ["unknown-code"], report


def send(pipe: IO[bytes], message: dict[str, Any]) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes], key: str, value: object) -> Any:
    while header := pipe.readline():
        if header.lower().startswith(b"content-length:"):
            while pipe.readline().strip():
                pass
            message = json.loads(pipe.read(int(header.split(b":")[1])))
            if message.get(key) == value:
                return message
    raise AssertionError(f"the server ended without a message whose {key} is {value}")


def try_server(program: str, folder: Path) -> None:
    with start(program, ["lsp"], folder) as server:
        assert server.stdin and server.stdout
        send(server.stdin, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        receive(server.stdout, "id", 1)
        send(server.stdin, {"method": "initialized", "params": {}})
        document = {"uri": (folder / "run.talc").as_uri(), "languageId": "talc", "version": 1, "text": FAULTY}
        send(server.stdin, {"method": "textDocument/didOpen", "params": {"textDocument": document}})
        published = receive(server.stdout, "method", "textDocument/publishDiagnostics")["params"]
        assert [diagnostic["code"] for diagnostic in published["diagnostics"]] == ["unknown-code"], published
        send(server.stdin, {"id": 2, "method": "shutdown"})
        receive(server.stdout, "id", 2)
        send(server.stdin, {"method": "exit"})
        assert server.wait() == 0, server.returncode


def main(name: str) -> None:
    program = shutil.which(name) or sys.exit(f"{name} is not a program")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        folder.chmod(0o755)
        (folder / "run.talc").write_text(FAULTY)
        (folder / "run.talc").chmod(0o644)
        (folder / "home").mkdir(mode=0o555)
        try_check(os.path.abspath(program), folder)
        try_server(os.path.abspath(program), folder)
        assert not any((folder / "home").iterdir()), "something was written to the home folder"
    print(f"{program}: check and lsp work")


if __name__ == "__main__":
    main(sys.argv[1])
