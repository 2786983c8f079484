"""Where a task runs: fresh sandboxes that hold its source, and nothing else of it."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from anyio import to_thread

from evmassay.errors import InputError
from evmassay.sandbox import BUBBLEWRAP, HOME, Kit, Sandbox, Spec, foundry_kit, node_kit, open_sandbox
from evmassay.solidity.pragma import satisfies
from evmassay.solidity.syntax import header
from evmassay.suites.evmbench.cache import TaskCache
from evmassay.suites.evmbench.prepare.node import PACKAGES, own_npm
from evmassay.suites.evmbench.prepare.preparation import Preparation
from evmassay.suites.evmbench.tasks.dockerfile import AUDIT, NodePackages
from evmassay.suites.evmbench.tasks.sources import BUILD_OUTPUT, TaskSource
from evmassay.suites.evmbench.tasks.task import Task
from evmassay.toolchain import foundry
from evmassay.toolchain.releases import NOT_ON_NPM, RELEASES

__all__ = ["AUDIT", "SUBMISSION", "TaskSite", "must"]

SUBMISSION = f"{HOME}/submission"

_ENV = {"AGENT_DIR": HOME, "AUDIT_DIR": AUDIT, "SUBMISSION_DIR": SUBMISSION, "LOGS_DIR": "/tmp/logs"}
_PIN = re.compile(
    r"""^[^#/\n]*?\b(?:solc|solc_version|version|solidity)["']?\s*[=:]\s*["'](0\.\d+\.\d+)""", re.M
)
_IMAGE = Path(__file__).with_name("image.sh")


@dataclass(frozen=True)
class TaskSite:
    task: Task
    source: TaskSource
    kind: str = BUBBLEWRAP
    image: str | None = None
    """The task's own, which holds its source and its tools."""
    seconds: float = 1800
    """The longest that one of the task's scripts, or one run of its tests, may take."""
    fresh: bool = False
    """Whether to work out again what earlier commands have saved."""
    _kit: list[Kit] = field(default_factory=list, init=False, compare=False)

    @property
    def workdir(self) -> str:
        return f"{AUDIT}/{self.task.config.run_cmd_dir}"

    @cached_property
    def preparation(self) -> Preparation:
        return Preparation(self.task, self.source, self.task.dockerfile)

    @cached_property
    def saved(self) -> TaskCache:
        forge = self.stand_in or self.task.dockerfile.foundry or foundry.VERSION
        origin = self.task.digest(), str(self.source.folder), self.preparation.folder.name, self.image, forge
        return TaskCache(self.task.id, origin, fresh=self.fresh)

    @property
    def tree(self) -> Path:
        """The source, with its packages once they are installed."""
        return self.preparation.tree

    @property
    def stand_in(self) -> str | None:
        """The release of forge, if it is not the one that the task pins."""
        if self.image or not (pinned := self.task.dockerfile.foundry):
            return None
        release = foundry.nearest("forge", pinned)
        return None if release == pinned.removeprefix("v") else release

    @property
    def has_old_forge(self) -> bool:
        """Whether it may be from before Foundry 1.0, and so know no JUnit."""
        pinned = self.task.dockerfile.foundry
        return bool(self.image or (pinned and foundry.is_before_1(pinned) and not self.stand_in))

    @property
    def departures(self) -> list[str]:
        """From the task's own image."""
        if self.image:
            return []
        stands_in = (
            self.stand_in and f"forge {self.stand_in} stands in for {self.task.dockerfile.foundry:.15}"
        )
        return [*filter(None, (self.source.note, stands_in)), *self.preparation.departures]

    @asynccontextmanager
    async def opened(self, more: Kit | None = None, tree: Path | None = None) -> AsyncIterator[Sandbox]:
        """`tree` is a sanitized copy of the source, to be shown in its place."""
        if not self._kit:
            self._kit.append(Kit(env=_ENV) | (Kit() if self.image else await to_thread.run_sync(self._tools)))
        spec = Spec(self.kind, self.image, self._kit[0] | (more or Kit()), hidden=(self.task.folder.parent,))
        async with open_sandbox(spec) as box:
            if self.image:
                given = [self.task.config.base_commit or "HEAD", self.workdir, *BUILD_OUTPUT]
                await must(box, ["bash", "-c", _IMAGE.read_text(encoding="utf-8"), "image", *given])
            else:
                await box.put(tree or self.tree, AUDIT, without={PACKAGES} if self._packages() else ())
            await must(box, ["mkdir", "-p", SUBMISSION, _ENV["LOGS_DIR"]])
            yield box

    def _tools(self) -> Kit:
        kit = foundry_kit(_compilers(self.tree, self.task.config.run_cmd_dir), self.task.dockerfile.foundry)
        # They are large, and a sandbox's files are kept in memory.
        mounts = {f"{AUDIT}/{each.relative_to(self.tree)}": each for each in self._packages()}
        if mounts:
            kit |= Kit(mounts) | node_kit(own_npm() if self.preparation.folder.exists() else None)
        return kit | self.preparation.kit

    def _packages(self) -> list[Path]:
        tree, steps = self.tree, self.task.dockerfile.steps
        folders = {
            ".",
            self.task.config.run_cmd_dir,
            *(s.folder for s in steps if isinstance(s, NodePackages)),
        }
        places = {*(tree / folder / PACKAGES for folder in folders), *tree.glob(f"*/{PACKAGES}")}
        return sorted(place for place in places if place.is_dir() and place.resolve().is_relative_to(tree))


async def must(box: Sandbox, command: list[str], cwd: str = AUDIT, input: bytes = b"") -> str:
    """For our own commands, which no agent can have made fail."""
    done = await box.run(command, cwd=cwd, input=input)
    if not done.ok:
        raise InputError(f"{command[0]} fails in the task's sandbox: {done.cause}")
    return done.stdout


def _compilers(tree: Path, inner: str) -> set[str]:
    """Those that the project pins, or else the fewest that satisfy its own files."""
    usable = [release for release in reversed(RELEASES) if release not in NOT_ON_NPM]
    places = {tree, tree / inner}
    settings = (
        file for place in places for name in ("foundry.toml", "hardhat.config.*") for file in place.glob(name)
    )
    chosen = {pin for file in settings for pin in _PIN.findall(_text(file, tree)) if pin in usable}
    if chosen:
        return chosen
    wanted = {tuple(pragma.range for pragma in header(_text(file, tree)).pragmas) for file in _own(tree)}
    fits = ([r for r in usable if all(satisfies(r, each) for each in ranges)] for ranges in sorted(wanted))
    for releases in sorted(fits, key=len):
        if not chosen.intersection(releases):
            chosen.update(releases[:1])
    return chosen


def _own(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink() and path.name not in ("lib", PACKAGES):
            yield from _own(path)
        elif path.suffix == ".sol":
            yield path


def _text(file: Path, tree: Path) -> str:
    is_plain = file.is_file() and file.resolve().is_relative_to(tree)
    return file.read_text(encoding="utf-8", errors="replace") if is_plain else ""
