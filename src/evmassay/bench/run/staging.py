"""The one way by which a case's source reaches an agent: sanitized, in a folder whose name is random.

The copy is in a folder with a random name. Dependencies and other languages pass through unchanged.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import anyio

from evmassay.base.async_pool import Worker
from evmassay.base.cache import scratch
from evmassay.base.text import decode
from evmassay.bench.answers import Leak
from evmassay.bench.cases import Case
from evmassay.datasets import leaks
from evmassay.datasets.sanitize import Level, Sanitized, sanitize
from evmassay.datasets.sanitize.folder import remove_file
from evmassay.errors import InputError
from evmassay.solidity.files import ROOT_MARKERS, is_solidity, read_text

_NOT_ITS_OWN = (".git", "lib", "node_modules", "dependencies")
"""Dependencies say nothing of the case, and are shown as they are."""
_LARGEST_DOCUMENT = 2**18


@dataclass(frozen=True)
class Shown:
    """A case as agents get it."""

    sanitized: Sanitized = field(default_factory=lambda: Sanitized("raw", {}))
    """Its `files` are only those that differ from the case's."""
    leak: Leak | None = None
    unsanitized: tuple[str, ...] = ()
    """The kinds of file that passed through unchanged, such as `.md`."""


class Sanitizer:
    """Each case is sanitized and checked for leaks once, however many agents and repeats there are."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._known: dict[str, Shown] = {}

    async def of(self, key: str, case: Case, worker: Worker) -> Shown:
        """Raises InputError if it can't be sanitized faithfully."""
        if key not in self._known:
            plain = replace(case, reference=None)
            self._known[key] = await (
                anyio.to_thread.run_sync(_show, plain, self.level)
                if self.level == "raw"
                else worker.call(_show, plain, self.level)
            )
        return self._known[key]


@contextmanager
def staged(case: Case, shown: Shown | None = None) -> Iterator[Path]:
    """Without `shown`, as written: for gold, the null agents and graders."""
    with scratch("case-") as folder:
        if case.folder:
            _copy(case.folder.resolve(), folder)
        elif case.files:
            (folder / "foundry.toml").touch()  # Marks the project's top, so that nothing above it is read.
        _write(case.files, folder)
        if shown:
            for moved in shown.sanitized.renaming.paths:
                remove_file(folder / moved, folder)
            _write(shown.sanitized.files, folder)
        yield folder


def own_files(case: Case) -> dict[str, str]:
    """Its text, without its dependencies."""
    files = {}
    for parent, children, names in os.walk(case.folder) if case.folder else ():
        top = Path(parent) == case.folder
        # Below the top, `lib` is as likely to hold the project's own libraries.
        children[:] = sorted(c for c in children if c not in _NOT_ITS_OWN or (c == "lib" and not top))
        for path in (Path(parent, name) for name in sorted(names) if name != ".git"):
            if (text := _text(path)) is not None and case.folder:
                files[path.relative_to(case.folder).as_posix()] = text
    return {**files, **case.files}


def leak_in(
    case: Case,
    done: Sanitized,
    files: Mapping[str, str],
    prompts: Mapping[str, str],
    outputs: Mapping[str, str] | None = None,
) -> Leak | None:
    """The worst one."""
    labels = [leaks.Label(type=word) for word in case.answers]
    if case.label and case.label.vulnerable:
        functions = tuple(done.disguise(function) for _, function in case.label.functions)
        labels.append(leaks.Label(type=case.label.bug_class or "", functions=functions))
    found = leaks.grade_leaks(files, prompts=prompts, outputs=outputs, labels=labels, name=case.name).leaks
    if not (case.files or case.folder):  # With no source, there is no project to recognise.
        found = tuple(leak for leak in found if leak.grade != "identity")
    return Leak.model_validate(found[0], from_attributes=True) if found else None


def _show(case: Case, level: Level) -> Shown:
    files = own_files(case)
    if level == "raw":
        done = sanitize(files, level)
    else:
        from evmassay.system.twins import same_behaviour

        with staged(case) as folder:
            done = sanitize(files, level, name=case.name, compare=same_behaviour, folder=folder)
    return Shown(
        replace(done, files={path: text for path, text in done.files.items() if files.get(path) != text}),
        leak_in(case, done, done.files, {"the task": done.disguise(case.prompt)}),
        () if level == "raw" else _kinds(done.passed_through),
    )


def _kinds(paths: Sequence[str]) -> tuple[str, ...]:
    files = (path for path in map(PurePosixPath, paths) if path.name not in ROOT_MARKERS)
    return tuple(sorted({path.suffix or path.name for path in files}))


def _text(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    if is_solidity(path):
        return read_text(path)
    if path.stat().st_size <= _LARGEST_DOCUMENT and "\0" not in (text := decode(path.read_bytes())):
        return text
    return None


def _write(files: Mapping[str, str], folder: Path) -> None:
    for name, text in sorted(files.items()):
        path = (folder / name).resolve()
        if not path.is_relative_to(folder):
            raise InputError(f"The file {name} of a case lies outside the case's folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # A copy may be read-only.
        path.write_bytes(text.encode(errors="replace"))


def _copy(source: Path, folder: Path) -> None:
    """Without its history, and without links that lead out of it."""

    def hidden(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if name == ".git" or _leads_out(Path(parent, name), source)]

    shutil.copytree(source, folder, symlinks=True, ignore=hidden, dirs_exist_ok=True)


def _leads_out(path: Path, top: Path) -> bool:
    return path.is_symlink() and (path.readlink().is_absolute() or not path.resolve().is_relative_to(top))
