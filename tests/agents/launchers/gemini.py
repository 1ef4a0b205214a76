"""Starts the Gemini CLI whose script GEMINI_CLI names."""

import json
import os
import shutil
from pathlib import Path

from agents.launchers.process import PROMPT, Finished, run_isolated
from agents.project import Site

SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}},
    "privacy": {"usageStatisticsEnabled": False},
}


def ask(site: Site, folder: Path, url: str) -> Finished:
    settings = site.home / ".gemini/settings.json"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(json.dumps(SETTINGS))
    node = shutil.which("node") or "node"
    # With no model named, the first request only asks which one to use.
    command = [node, os.environ["GEMINI_CLI"], "--model", "gemini-2.5-pro", "--prompt", PROMPT]
    variables = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "unused", "GEMINI_CLI_NO_RELAUNCH": "true"}
    return run_isolated(command, site, folder, variables)
