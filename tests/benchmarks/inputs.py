"""What the benchmarks run on: prose from a folder of Markdown files, with messages of our own put in."""

import json
import re
from collections.abc import Callable
from pathlib import Path

FAULTY = """
```liacl
@MSG ESCL P1 20270112-0940
FROM:INF TO:PRI
---
ERR: E-PREM
DESC: Cannot change the name servers
NEED: Someone with the hardware key
---
@END
```

"""

TESTER = "---\nname: tester\n---\n<!-- liacl:format run -->\n- **Outcome:** GREEN | RED\n- **Runs:** <number>\n"

# Message number n of a log.
LOGS: dict[str, Callable[[int], str]] = {
    "log.liacl": lambda n: (
        f"@MSG TASK P2 20270112-0840\nFROM:PRI TO:INF\n---\nOP: MIG+TST\nOBJ: Move shard {n} in order\n---\n@END\n\n"
    ),
    "log.agentspeak": lambda n: (
        f"api -> lead: alphaT{n} +lock(part{n}.ts)\napi -> lead: deltaT{n} ~list->trie L12-30 >>T{n + 1} -lock\n"
    ),
    "log.talc": lambda n: f"T1|T:lint|S:c|F:ci|ID:b{n}|R:2[V:unused@main.rs|3 V:shadow]\n",
}


class Prose:
    def __init__(self, folder: Path) -> None:
        texts = (path.read_text(encoding="utf-8-sig") for path in sorted(folder.rglob("*.md")))
        # A file's own fences could hold messages, or stay open over ours.
        self.texts = [re.sub(r"(?ms)^ *(```+).*?(^ *\1$|\Z)", "", text) for text in texts if len(text) < 30_000]

    def prompt(self, size: int) -> str:
        """About `size` bytes, with one faulty message in every 3 KB."""
        paragraphs = "\n\n".join(self.texts).split("\n\n")
        parts, length, messages = ["x\n\n"], 0, 0
        while length < size:
            parts.append(paragraphs[len(parts) % len(paragraphs)] + "\n\n")
            length += len(parts[-1].encode())
            if length // 3000 > messages:
                parts[-1] += FAULTY
                messages += 1
        return "".join(parts)

    def tree(self, folder: Path, files: int) -> list[Path]:
        """Skill files in folders of their own, each different and each with one faulty message."""
        paths = [folder / f"group{n % 40}" / f"skill{n}" / "SKILL.md" for n in range(files)]
        for n, path in enumerate(paths):
            path.parent.mkdir(parents=True)
            path.write_text(f"{self.texts[n % len(self.texts)]}\nNumber {n}.\n{FAULTY}", encoding="utf-8")
        return paths

    def agent_files(self, folder: Path, files: int) -> None:
        """Skills, subagents, commands, rules and nested instructions. No two share a paragraph."""
        places = [".claude/skills/s{}/SKILL.md", ".claude/agents/a{}.md", ".claude/commands/c{}.md"]
        places += [".claude/rules/r{}.md", "part{}/CLAUDE.md"]
        for n in range(files):
            path = folder / places[n % len(places)].format(n)
            path.parent.mkdir(parents=True, exist_ok=True)
            body = self.texts[n % len(self.texts)].replace("\n\n", f" {n}\n\n")
            path.write_text(f"---\nname: n{n}\ndescription: Does job {n}\n---\n{body}", encoding="utf-8")

    def transcript(self, path: Path, size: int, reads_per_brief: int) -> None:
        """A session that reads some files, briefs the tester and gets its answer, over and over."""
        with path.open("w", encoding="utf-8") as file:
            n = 0
            while file.tell() < size:
                n += 1
                text = f"{self.texts[n % len(self.texts)]} {n}"
                if n % (reads_per_brief + 1):
                    file.write(tool_call(n, "Read", {"file_path": f"{n}.md"}, text))
                else:
                    brief = {"subagent_type": "tester", "prompt": text[-2000:]}
                    file.write(tool_call(n, "Agent", brief, f"Outcome: GREEN\nRuns: {n}\n\n{text[:1500]}"))


def tool_call(n: int, tool: str, arguments: dict[str, str], result: str) -> str:
    """Its two lines in a transcript, which holds the result twice."""
    use = {"type": "tool_use", "id": f"toolu_{n}", "name": tool, "input": arguments}
    usage = {"input_tokens": 9, "output_tokens": 90}
    content = [{"type": "text", "text": result}]
    answer = {"type": "tool_result", "tool_use_id": f"toolu_{n}", "content": content}
    records = [
        {"type": "assistant", "message": {"id": f"msg_{n}", "content": [use], "usage": usage}},
        {
            "type": "user",
            "message": {"content": [answer]},
            "toolUseResult": {"status": "completed", "content": content},
        },
    ]
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def pasted(text: str) -> str:
    """As if copied from a web page: filler is then looked for in a second parse, with plain spaces."""
    return text.replace(" the ", " the\N{NO-BREAK SPACE}")


def log(name: str, size: int) -> str:
    return "".join(map(LOGS[name], range(size // len(LOGS[name](10_000)))))
