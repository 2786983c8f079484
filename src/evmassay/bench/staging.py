"""The one way by which a case's source reaches an agent."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evmassay.bench.cases import Case
from evmassay.errors import InputError
from evmassay.toolchain.cache import scratch


@contextmanager
def staged(case: Case) -> Iterator[Path]:
    """As files, in a folder whose name is random."""
    with scratch("case-") as folder:
        if case.folder:
            _copy(case.folder.resolve(), folder)
        elif case.files:
            (folder / "foundry.toml").touch()  # Marks the project's top, so that nothing above it is read.
        for name, text in sorted(case.files.items()):
            path = (folder / name).resolve()
            if not path.is_relative_to(folder):
                raise InputError(f"The file {name} of a case lies outside the case's folder.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        yield folder


def _copy(source: Path, folder: Path) -> None:
    """Without its history, and without links that lead out of it."""

    def hidden(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if name == ".git" or _leads_out(Path(parent, name), source)]

    shutil.copytree(source, folder, symlinks=True, ignore=hidden, dirs_exist_ok=True)


def _leads_out(path: Path, top: Path) -> bool:
    return path.is_symlink() and (path.readlink().is_absolute() or not path.resolve().is_relative_to(top))
