"""Watching the processes that a test started."""

import subprocess
import time


def _table():
    listing = subprocess.check_output(["ps", "-Awwo", "pid=,ppid=,stat=,args="], text=True, errors="replace")
    rows = (row for line in listing.splitlines() if len(row := line.split(maxsplit=3)) == 4)
    return {int(pid): (int(parent), command) for pid, parent, state, command in rows if state[0] != "Z"}


def descendants(pid, named=""):
    table, found = _table(), {pid}
    while more := {child for child, (parent, _) in table.items() if parent in found} - found:
        found |= more
    return {child for child in found - {pid} if named in table[child][1]}


def survivors(pids, patience=20):
    """Those of `pids` that are still running once they have had ample time to end."""
    deadline = time.monotonic() + patience
    while (alive := set(pids) & _table().keys()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive
