"""An audit's progress on standard error: redrawn on a terminal, and a line now and then elsewhere."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TextIO

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from evmassay.auditors.updates import Found, Status, Update
from evmassay.base.escape import terminal
from evmassay.base.words import from_here

_PLAIN_EVERY = 10.0
_NOTE_SECONDS = 6.0


def progress_display(stream: TextIO) -> AbstractContextManager[Callable[[Update], None]]:
    if stream.isatty() and os.environ.get("TERM") != "dumb":
        return _live(stream)
    return nullcontext(_Plain(stream).show)


def _lines(update: Update) -> list[str]:
    proof = update.finding.proof if isinstance(update, Found) else None
    return [terminal(str(update)), *([f"  Proof: {terminal(from_here(proof))}"] if proof else [])]


class _Plain:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._due = 0.0
        self._is_searching = False

    def show(self, update: Update) -> None:
        if isinstance(update, Status):
            if update.calls and not self._is_searching:
                self._due, self._is_searching = 0.0, True
            if time.monotonic() < self._due or not (update.calls or update.deploying):
                return
            self._due = time.monotonic() + _PLAIN_EVERY
        with suppress(OSError):  # Nobody reading the progress is no reason to lose the audit.
            self._stream.write("\n".join(_lines(update)) + "\n")
            self._stream.flush()


@contextmanager
def _live(stream: TextIO) -> Iterator[Callable[[Update], None]]:
    console = Console(file=stream, markup=False, highlight=False, emoji=False)
    panel = _Panel(console)
    with Live(panel, console=console, transient=True, refresh_per_second=8, redirect_stdout=False):
        yield panel.show


class _Panel:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._spinner = Spinner("line" if console.options.ascii_only else "dots", style="cyan")
        self._status: Status | None = None
        self._note, self._noted = "Compiling", 0.0

    def show(self, update: Update) -> None:
        if isinstance(update, Status):
            self._status = update
        elif isinstance(update, Found):
            self._console.print(Text("\n".join(_lines(update))), soft_wrap=True)
        else:
            self._note, self._noted = terminal(update), time.monotonic()

    def __rich__(self) -> RenderableType:
        status = self._status
        row = Table.grid(padding=(0, 1))
        if status is None:
            row.add_row(self._spinner, self._line(self._note, 2))
            return row
        bar = ProgressBar(total=1, completed=status.done, width=12, complete_style="cyan")
        row.add_row(self._spinner, bar, self._line(terminal(str(status)), 15))
        fresh = time.monotonic() - self._noted < _NOTE_SECONDS
        return Group(row, self._line(f"  {self._note}", 0, "dim")) if fresh else row

    def _line(self, words: str, margin: int, style: str = "") -> Text:
        line = Text(words, style)
        line.truncate(max(1, self._console.width - margin), overflow="crop")
        return line
