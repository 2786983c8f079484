"""Headless Chromium, on a page that writes what it found into <pre id="found">."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

from programs import program

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",  # So that the probe can read the page in its frames.
)


def probed(probe, folder):
    """The probe is copied into the folder, beside the page that it loads."""
    chromium = program("chromium", "chromium-browser")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [chromium, *FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    address = Path(shutil.copy(probe, folder)).as_uri()
    result = subprocess.run([*command, address], capture_output=True, text=True, timeout=300)
    found = re.search(r'<pre id="found">(.+?)</pre>', result.stdout)
    assert found, result.stderr
    return json.loads(unquote(found[1]))
