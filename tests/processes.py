"""Watching the processes that a test started."""

import subprocess
import time


def _table():
    listing = subprocess.run(["ps", "-Ao", "pid=,ppid=,stat="], capture_output=True, text=True, check=True)
    rows = map(str.split, listing.stdout.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants(pid):
    table, found = _table(), {pid}
    while more := {child for child, parent in table.items() if parent in found} - found:
        found |= more
    return found - {pid}


def survivors(pids, patience=20):
    """Those of `pids` that are still running once they have had ample time to end."""
    deadline = time.monotonic() + patience
    while (alive := set(pids) & _table().keys()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive
