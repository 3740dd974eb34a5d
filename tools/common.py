"""What the scripts in this folder share."""

import json
import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


def build() -> str:
    """The path of $MERELS, or else of a fresh release build."""
    if program := os.environ.get("MERELS"):
        return program
    command = ["cargo", "build", "--release", "--message-format=json-render-diagnostics"]
    lines = subprocess.check_output(command, cwd=PROJECT, text=True).splitlines()
    return str(next(filter(None, (json.loads(line).get("executable") for line in lines))))
