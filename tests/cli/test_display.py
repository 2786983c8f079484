import io
from dataclasses import replace
from pathlib import Path

from samples import FINDING

from evmassay.auditors.updates import Found, Status
from evmassay.cli.display import progress_display

STATUS = Status(("Vault",), 0.4, 12.2, calls=90_000, calls_a_second=31_000.4, findings=1, checking=0)
FOUND = Found(replace(FINDING, title="[red]odd\x1b[2J", proof=Path("out/proof")))


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(stream, *updates):
    with progress_display(stream) as show:
        for update in updates:
            show(update)
    return stream.getvalue()


def test_a_log_gets_each_event_and_only_an_occasional_status():
    assert shown(io.StringIO(), "Installing forge", STATUS, STATUS, FOUND, STATUS).splitlines() == [
        "Installing forge",
        "Searching Vault: 12 s left, 31,000 calls/s, 1 finding",
        r"Found (high, live): [red]odd\x1b[2J",
        "  Proof: out/proof",
    ]


def test_a_terminal_gets_a_live_line_in_which_audited_text_is_no_markup(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    screen = shown(Terminal(), "Installing [bold]forge", replace(STATUS, seconds_left=None), FOUND)
    assert "Searching Vault: 40%, 31,000 calls/s, 1 finding" in screen
    assert "Installing [bold]forge" in screen
    assert r"[red]odd\x1b[2J" in screen
    assert screen.rindex("\x1b[?25h") > screen.rindex("\x1b[?25l")  # The cursor is back.
