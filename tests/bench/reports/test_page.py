"""The HTML page, in a real browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from support_verdicts import HOSTILE, QUICK, busy_run, pairs

from evmassay.bench.reports import render
from evmassay.bench.statistics import analyse
from evmassay.report.escape import terminal

pytestmark = pytest.mark.slow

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


@pytest.fixture
def browse(tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []

    def browse(verdicts):
        (tmp_path / "scores.html").write_text(render(analyse(verdicts, QUICK), "html"), "utf-8")
        probe = Path(shutil.copy(Path(__file__).with_name("probe.html"), tmp_path))
        command = [chromium, *FLAGS, *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
        result = subprocess.run([*command, probe.as_uri()], capture_output=True, text=True, timeout=300)
        found = re.search(r'<pre id="found">(.+?)</pre>', result.stdout)
        assert found, result.stderr
        return json.loads(unquote(found[1]))

    return browse


def test_the_page_shows_its_plots_with_no_request_and_fits_the_screen(browse):
    desktop, phone = browse(busy_run())
    assert {"Leaderboard", "Intervals", "Score against cost", "Case by agent"} <= set(desktop["headings"])
    assert len(desktop["pictures"]) == 3 and all(desktop["pictures"])
    assert (set(desktop["addresses"]), desktop["requests"]) == ({"data"}, 0)
    assert not desktop["tablesOverflow"] and not desktop["pageOverflows"] and not phone["pageOverflows"]


def test_the_leaderboard_is_ranked_and_the_grid_tells_each_outcome(browse):
    desktop, _ = browse(pairs(weak="01 ?0", strong="10 10"))
    assert [row[:2] for row in desktop["leaderboard"]] == [
        ["strong", "1.000"],
        ["weak", "-0.577"],
        ["always vulnerable (null)", "0.000"],
        ["always safe (null)", "0.000"],
    ]
    assert desktop["grid"] == [
        ["Case", "Truth", "strong", "weak"],
        ["p000-bug", "vulnerable", "found", "missed"],
        ["p000-fix", "safe", "passed", "false alarm"],
        ["p001-bug", "vulnerable", "found", "unchecked"],
        ["p001-fix", "safe", "passed", "passed"],
    ]
    assert len({desktop["colours"][words] for words in ("found", "missed", "unchecked")}) == 3


def test_names_stay_text(browse):
    label = '"></title>' + HOSTILE[1]
    desktop, phone = browse(busy_run(HOSTILE, size=4, label=label))
    assert desktop["title"] == f"{label}: scores"
    assert set(desktop["grid"][0][2:]) == set(map(terminal, HOSTILE))
    assert "script" not in desktop["tags"]
    assert len(desktop["pictures"]) == 3 and all(desktop["pictures"])
    assert not phone["pageOverflows"]
