"""Why a task can't run on this machine, as far as that shows before anything is installed or run."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from evmassay.base.text import read_text
from evmassay.errors import AssayError, InputError
from evmassay.sandbox import wheels
from evmassay.sandbox.kits import node
from evmassay.sandbox.layout import ENV
from evmassay.suites.evmbench.prepare.node import PACKAGES
from evmassay.suites.evmbench.site import TaskSite
from evmassay.suites.evmbench.tasks.config import Mode
from evmassay.suites.evmbench.tasks.dockerfile import NodePackages, PythonPackages
from evmassay.suites.evmbench.tasks.sources import clone_address, given_source
from evmassay.suites.evmbench.tasks.task import HELPERS, Task

_OF_THE_IMAGE = ("jq", "bc", "xxd", "curl")
"""Programs of the original's base image that its scripts use, and that a sandbox has only if we do."""


def obstacles(site: TaskSite, mode: Mode, sources: Path | None) -> Iterator[str]:
    task = site.task
    try:
        yield from _of_source(site, given_source(task, sources))
        if mode != "detect" and not site.image:
            yield from _of_packages(site, given_source(task, sources))
            yield from _of_programs(task, mode)
    except AssayError as error:
        yield str(error).rstrip(".")


def _of_source(site: TaskSite, given: Path | None) -> Iterator[str]:
    if site.source.folder.exists() and not given:
        return
    if given is None:
        clone_address(site.task)
        if not shutil.which("git"):
            yield "its source must be cloned, and git is not on PATH"
    elif not (given.is_dir() and any(given.iterdir())):
        raise InputError(f"its source is missing: {given} is not a folder with files")


def _of_packages(site: TaskSite, given: Path | None) -> Iterator[str]:
    config, steps = site.task.config, site.task.dockerfile.steps
    installs = any(isinstance(step, NodePackages) for step in steps)
    if installs or config.framework == "hardhat":
        node()
    if config.framework == "hardhat" and not (
        installs or (given and (given / config.run_cmd_dir / PACKAGES).is_dir())
    ):
        yield "it uses Hardhat, and neither its Dockerfile nor its source brings the npm packages"
    if any(isinstance(step, PythonPackages) for step in steps) and (cause := wheels.missing()):
        yield cause
    listing = given and given / ".gitmodules"
    if given and listing and listing.is_file():
        paths = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", read_text(listing))
        if empty := [path for path in paths if (given / path).is_dir() and not any((given / path).iterdir())]:
            yield f"its submodules {', '.join(empty)} are empty. Run: git submodule update --init --recursive"


def _of_programs(task: Task, mode: Mode) -> Iterator[str]:
    config, needed = task.config, ["git"] if mode == "patch" else []
    if mode == "exploit":
        names = (HELPERS, f"exploit/{config.exploit_deploy_script}", f"exploit/{config.exploit_grade_script}")
        scripts = "\n".join(task.text(name) for name in names if task.has(name))
        needed = [
            name for name in _OF_THE_IMAGE if re.search(rf"(?m)^[^#\n]*(?<![\w$-]){name}\b(?!=)", scripts)
        ]
    if absent := [name for name in needed if not shutil.which(name, path=ENV["PATH"])]:
        yield f"it needs {' and '.join(absent)}, which /usr/bin lacks"
