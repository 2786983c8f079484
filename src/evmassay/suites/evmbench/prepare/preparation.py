"""A task's source with all that its Dockerfile installs. It is made once, and kept in the cache.

Packages' scripts run in a sandbox. The tasks pin Foundry releases that npm lacks, so the nearest of 1.4.4,
1.5.1 and 1.7.1 stands in. To use the exact one, run `foundryup --install v1.3.6` first.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from evmassay.base.cache import cache_dir, installing, scratch
from evmassay.base.progress import working
from evmassay.errors import InputError
from evmassay.sandbox import Kit, Spec, blocking_sandbox, node_kit, wheels
from evmassay.sandbox.spec import TOOLS
from evmassay.solidity.files import read_text
from evmassay.suites.evmbench.prepare import node
from evmassay.suites.evmbench.tasks.dockerfile import (
    AUDIT,
    Copy,
    Dockerfile,
    InstallScript,
    NodePackages,
    PythonPackages,
)
from evmassay.suites.evmbench.tasks.sources import OWN, TaskSource
from evmassay.suites.evmbench.tasks.task import Task

_FORMAT = 1
_RECORD = "prepared.json"
_PYTHON = "python"


@dataclass(frozen=True)
class Preparation:
    task: Task
    source: TaskSource
    dockerfile: Dockerfile

    @cached_property
    def folder(self) -> Path:
        """Named after all that it is made from."""
        steps = self.dockerfile.steps
        copied = [
            self.task.read(each.file) for each in steps if isinstance(each, Copy) and self.task.has(each.file)
        ]
        key = repr((_FORMAT, self.source.folder.name, steps, copied, sys.implementation.cache_tag)).encode()
        return (
            cache_dir() / "evmbench" / "prepared" / f"{self.task.id}-{hashlib.sha256(key).hexdigest()[:16]}"
        )

    @property
    def is_done(self) -> bool:
        return not self.dockerfile.steps or self.folder.exists()

    @property
    def tree(self) -> Path:
        return self.folder / OWN if self.folder.exists() else self.source.tree

    @property
    def kit(self) -> Kit:
        inside = f"{TOOLS}/python-packages"
        packages = self.folder / _PYTHON
        return Kit({inside: packages}, env={"PYTHONPATH": inside}) if packages.exists() else Kit()

    @property
    def departures(self) -> list[str]:
        """From the image that the Dockerfile would give."""
        record = self.folder / _RECORD
        met = json.loads(record.read_bytes())["departures"] if record.exists() else []
        return list(dict.fromkeys([*self.dockerfile.left_out, *met]))

    def make(self) -> None:
        """Raises InputError, with the cause, if packages can't be had."""
        if self.is_done:
            return
        with installing(self.folder) as draft:
            if draft:
                with working(f"Preparing {self.task.id}, once"):
                    shutil.copytree(self.source.tree, draft / OWN, symlinks=True)
                    record = {"format": _FORMAT, "departures": list(self._follow(draft))}
                    (draft / _RECORD).write_text(json.dumps(record), encoding="utf-8")

    def _follow(self, draft: Path) -> Iterator[str]:
        tree, requirements = draft / OWN, []
        for step in self.dockerfile.steps:
            match step:
                case PythonPackages():
                    requirements += [*step.requirements, *_listed(tree, step.files)]
                case Copy() if self.task.has(step.file):
                    place = _inside(tree, step.place)
                    place.parent.mkdir(parents=True, exist_ok=True)
                    place.write_bytes(self.task.read(step.file))
                    shutil.copymode(self.task.folder / step.file, place)
                case Copy():
                    yield f"{step.file} is no file of the task, and was not copied"
                case InstallScript():
                    with blocking_sandbox(_confined(tree)) as box:
                        if not (done := box.run(step.text, cwd=f"{AUDIT}/{step.folder}")).ok:
                            yield f"`{step.text[:80]}` fails in the sandbox: {done.cause}"
                case NodePackages() if not step.update:
                    yield from self._node_packages(tree, step)
        if requirements:
            wheels.install(requirements, draft / _PYTHON)

    def _node_packages(self, tree: Path, install: NodePackages) -> Iterator[str]:
        project = _inside(tree, install.folder)
        if (project / node.PACKAGES).exists():  # The user's own source came with them.
            return
        steps = (each for each in self.dockerfile.steps if isinstance(each, NodePackages))
        updates = [each for each in steps if each.update and each.folder == install.folder]
        with scratch("npm-") as work:
            yield from node.download([install, *updates], project, work)
            (work / node.PACKAGES).rename(project / node.PACKAGES)
        with blocking_sandbox(_confined(tree)) as box:
            yield from node.run_scripts(box, install.folder)


def _confined(tree: Path) -> Spec:
    """It can write to the draft of the source, and reach nothing else."""
    has_packages = any(tree.glob(f"**/{node.PACKAGES}"))
    return Spec(kit=node_kit(node.own_npm()) if has_packages else Kit(), writable={AUDIT: tree})


def _inside(tree: Path, path: str) -> Path:
    """The source, or a script that has run in it, may have left links."""
    place = (tree / path).resolve()
    if not place.is_relative_to(tree):
        raise InputError(f"its Dockerfile names {path}, which leads out of the source")
    return place


def _listed(tree: Path, files: tuple[str, ...]) -> Iterator[str]:
    for name in files:
        try:
            text = read_text(_inside(tree, name))
        except OSError as error:
            cause = error.strerror
            raise InputError(f"its Dockerfile installs from {name}, which can't be read: {cause}") from None
        lines = (
            line.partition("#")[0].partition("--hash")[0] for line in text.replace("\\\n", " ").splitlines()
        )
        yield from filter(None, map(str.strip, lines))
