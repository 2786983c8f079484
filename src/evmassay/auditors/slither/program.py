"""Finds Slither, and runs it where it can see nothing of the audited project but its Solidity."""

import functools
import json
import os
import re
import site
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from evmassay.auditors.slither.answer import DetectorResults, SlitherOutput
from evmassay.base.cache import scratch
from evmassay.base.process import TimedOut, run
from evmassay.errors import ToolError
from evmassay.solidity.build import remappings_for
from evmassay.solidity.project import Source
from evmassay.solidity.settings import CompilerSettings
from evmassay.solidity.syntax import header
from evmassay.toolchain import solc
from evmassay.toolchain.programs import environment, is_program, on_path

TESTED = "0.11.6"

_SECONDS = 900
_INSTALL = (
    f"Install it in an environment of its own, as with `pipx install slither-analyzer=={TESTED}`, "
    "and put it on PATH or set ASSAY_SLITHER to its path."
)
_OPTIONS = (
    *("--compile-force-framework", "solc-json", "--solc-disable-warnings"),
    *("--json-types", "detectors,list-detectors", "--fail-none", "--disable-color"),
    *("--exclude-informational", "--exclude-optimization"),
    "--disallow-partial",  # Or it passes over a function that it can't parse, and still reports success.
    "--show-ignored-findings",  # A comment in the audited code must not hide a result.
)


class NotAnalysed(Exception):
    """Slither runs, but did not get through these sources. The text says why."""


def available() -> bool:
    try:
        version()
    except ToolError:
        return False
    return True


def version() -> str:
    """Raises ToolError, with the cure, if there is no Slither that runs."""
    return _version(_program())


def analyse(sources: Sequence[Source], settings: CompilerSettings) -> DetectorResults:
    compiler = solc.executable(settings.version)
    with scratch("slither-") as home:
        request, answer, config = home / "request.json", home / "answer.json", home / "config.json"
        folder = home / "sources"
        try:
            _lay_out(sources, folder)
            request.write_text(json.dumps(_request(sources, settings)))
            config.write_text("{}")
            files: list[str | Path] = ["--solc", compiler, "--json", answer, "--config-file", config]
            argv = [_program(), request, *files, *_OPTIONS]
            done = run(argv, cwd=folder, env=_environment(home), timeout=_SECONDS)
            written = answer.read_bytes() if answer.exists() else b""
        except TimedOut as error:
            raise NotAnalysed(str(error)) from error
        except OSError as error:
            raise NotAnalysed(f"The sources could not be copied for Slither: {error.strerror}.") from error
    log = done.stderr.decode(errors="replace")
    try:
        parsed = SlitherOutput.model_validate_json(written)
    except ValidationError:
        cause = "its answer has an unknown form" if written else _last_line(log)
        raise NotAnalysed(f"Slither gave no result (exit status {done.returncode}): {cause}") from None
    if not parsed.success:
        raise NotAnalysed(f"Slither failed: {_last_line(parsed.error or log)}")
    _require_complete(log, sources)
    return parsed.results


def _require_complete(log: str, sources: Sequence[Source]) -> None:
    """It reports success even when it has analysed nothing. Only its last words give the count."""
    counts = re.findall(r" analyzed \((\d+) contracts with [1-9]\d* detectors\)", log)
    analysed = int(counts[-1]) if counts else 0
    expected = sum(len(header(source.text).kinds) for source in sources)
    if analysed < expected:
        raise NotAnalysed(f"Slither analysed {analysed} of the {expected} contracts that it was given.")


def _lay_out(sources: Sequence[Source], folder: Path) -> None:
    """The compiler takes the text from the request, but Slither counts lines in files."""
    for source in sources:
        (folder / source.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / source.name).write_bytes(source.text.encode())


def _request(sources: Sequence[Source], settings: CompilerSettings) -> dict[str, object]:
    return {
        "language": "Solidity",
        "sources": {source.name: {"content": source.text} for source in sources},
        "settings": {**settings.standard_json(), "remappings": remappings_for(sources, settings)},
    }


def _program() -> Path:
    named = os.environ.get("ASSAY_SLITHER")
    if not named:
        if found := on_path("slither"):
            return found[0]
        raise ToolError(f"Slither was not found. {_INSTALL}")
    places = [Path(named).expanduser().absolute()] if os.sep in named else on_path(named)
    if not places or not is_program(places[0]):
        raise ToolError(f"ASSAY_SLITHER is {named}, which is not a program. {_INSTALL}")
    return places[0]


@functools.cache
def _version(program: Path) -> str:
    with scratch("slither-") as home:
        done = run([program, "--version"], cwd=home, env=_environment(home), timeout=120)
    said = done.stdout.decode(errors="replace").strip()
    if done.returncode or not re.fullmatch(r"\d+\.\d+\.\d+\S*", said):
        cause = _last_line(done.stderr.decode(errors="replace") or said)
        raise ToolError(f"{program} does not answer --version as Slither does ({cause}). {_INSTALL}")
    return said


def _environment(home: Path) -> dict[str, str]:
    return {
        **environment(home),
        "PYTHONUSERBASE": site.getuserbase(),  # For one that `pip install --user` put in the real home.
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }


def _last_line(text: str) -> str:
    return (text.strip().splitlines() or ["it said nothing"])[-1].strip()[:300]
