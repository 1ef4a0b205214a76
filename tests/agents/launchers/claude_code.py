"""Starts the Claude Code that CLAUDE_CODE names."""

import json
import os
from pathlib import Path

from agents.launchers.process import PROMPT, Finished, run_isolated
from agents.project import Site


def run(arguments: list[str], site: Site, folder: Path, url: str, **variables: str) -> Finished:
    server = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "unused", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    return run_isolated([os.environ["CLAUDE_CODE"], *arguments], site, folder, server | variables)


def ask(site: Site, folder: Path, url: str) -> Finished:
    return run([*enable_plugins(site), "--print", PROMPT], site, folder, url)


def enable_plugins(site: Site) -> list[str]:
    """Gives the arguments that enable whatever plugins the project offers."""
    manifests = site.root / ".claude-plugin"
    if (manifests / "marketplace.json").exists():
        return add_marketplace(site, manifests / "marketplace.json")
    if (manifests / "plugin.json").exists():
        return ["--plugin-dir", str(site.root)]
    return []


def add_marketplace(site: Site, manifest: Path) -> list[str]:
    marketplace = json.loads(manifest.read_text())
    name = marketplace["name"]
    source = {"source": "directory", "path": str(site.root)}
    record = {"source": source, "installLocation": str(site.root), "lastUpdated": "2026-01-01T00:00:00.000Z"}
    known = site.home / ".claude/plugins/known_marketplaces.json"
    known.parent.mkdir(parents=True, exist_ok=True)
    known.write_text(json.dumps({name: record}))

    enabled = {f"{plugin['name']}@{name}": True for plugin in marketplace["plugins"]}
    settings = {"extraKnownMarketplaces": {name: {"source": source}}, "enabledPlugins": enabled}
    return ["--settings", json.dumps(settings)]
