"""A task's audited source, as a tree at its base commit with no history and no build output.

If that commit is lost, HEAD is used and the report says so.
"""

import hashlib
import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from evmassay.base.cache import cache_dir, installing
from evmassay.base.process import run
from evmassay.errors import InputError, ToolError
from evmassay.suites.evmbench.tasks.task import Task

OWN = "source"
"""Where an exported task keeps its source."""
BUILD_OUTPUT = ("out", "cache", "artifacts", "broadcast", "typechain-types")

_FORMAT = 1
_CLONE = re.compile(r"^\s*RUN\b.*?\bgit\s+clone\b.*?\s(https://\S+)", re.MULTILINE)
_GIT_SECONDS = 1800


@dataclass(frozen=True)
class TaskSource:
    """It exists once `fetch` has run."""

    folder: Path

    @property
    def tree(self) -> Path:
        return self.folder / OWN

    @property
    def note(self) -> str | None:
        """Why the tree is not the base commit's, if it is not."""
        saved = self.folder / "source.json"
        return json.loads(saved.read_bytes())["note"] if saved.exists() else None


def source_of(task: Task, sources: Path | None) -> TaskSource:
    """Named after what it is made from, so that an edit there makes a new one."""
    given = given_source(task, sources)
    origin = [str(given), _stamp(given)] if given else task.has("Dockerfile") and task.text("Dockerfile")
    key = json.dumps([_FORMAT, origin, task.config.base_commit, task.config.run_cmd_dir]).encode()
    return TaskSource(
        cache_dir() / "evmbench" / "sources" / f"{task.id}-{hashlib.sha256(key).hexdigest()[:16]}"
    )


def fetch(task: Task, sources: Path | None, source: TaskSource) -> None:
    """Raises InputError, with the cause, if the source can't be had."""
    with installing(source.folder) as draft:
        if draft is None:
            return
        origin = given_source(task, sources) or _cloned(task)
        if not (origin.is_dir() and any(origin.iterdir())):
            raise InputError(f"its source is missing: {origin} is not a folder with files.")
        tree, store = draft / OWN, _store(origin)
        tree.mkdir(parents=True)
        try:
            if store != origin:
                ignore = shutil.ignore_patterns(".git")
                shutil.copytree(origin, tree, symlinks=True, ignore=ignore, dirs_exist_ok=True)
        except OSError as error:
            raise InputError(f"its source can't be copied from {origin}: {str(error)[:300]}") from None
        for name in BUILD_OUTPUT:
            shutil.rmtree(tree / task.config.run_cmd_dir / name, ignore_errors=True)
        note = _reset(tree, store, task.config.base_commit or "HEAD")
        (draft / "source.json").write_text(json.dumps({"format": _FORMAT, "note": note}))


def clone_address(task: Task) -> str:
    found = _CLONE.search(task.text("Dockerfile").replace("\\\n", " ")) if task.has("Dockerfile") else None
    if not found:
        raise InputError("its source is missing: it has no Dockerfile that clones one. Give --sources.")
    return found[1]


def given_source(task: Task, sources: Path | None) -> Path | None:
    if sources:
        return sources / task.id
    return task.folder / OWN if (task.folder / OWN).is_dir() else None


def _stamp(folder: Path) -> str:
    digest = hashlib.sha256()
    for parent, children, files in os.walk(folder):
        children[:] = sorted(child for child in children if child != "objects" or "HEAD" not in files)
        for name in sorted(files):
            found = Path(parent, name).lstat()
            digest.update(os.fsencode(f"{parent}/{name}\0{found.st_size}\0{found.st_mtime_ns}\0"))
    return digest.hexdigest()


def _cloned(task: Task) -> Path:
    address = clone_address(task)
    target = cache_dir() / "evmbench" / "clones" / hashlib.sha256(address.encode()).hexdigest()[:16]
    with installing(target) as draft:
        if draft and (said := git("clone", "--quiet", "--recurse-submodules", "--", address, draft)):
            raise InputError(f"its source is missing: {address} can't be cloned ({said}). Give --sources.")
    return target


def _store(origin: Path) -> Path | None:
    if (origin / ".git").exists():
        return origin / ".git"
    return origin if (origin / "HEAD").is_file() and (origin / "objects").is_dir() else None


def _reset(tree: Path, store: Path | None, base: str) -> str | None:
    """What git does not track stays: installed packages, and the files of submodules."""
    if store is None:
        unknown = f"its source is no git repository, so it is taken as it is for the base commit {base}"
        return None if base == "HEAD" else unknown
    inside = ("-C", tree, f"--git-dir={store.absolute()}", f"--work-tree={tree}")
    index = str(tree.parent / "index")
    lacks = git(*inside, "cat-file", "-e", f"{base}^{{commit}}")
    for step in (("HEAD",), ("--reset", "-u", "--no-recurse-submodules", "HEAD" if lacks else base)):
        if said := git(*inside, "read-tree", *step, GIT_INDEX_FILE=index):
            raise InputError(f"its source can't be read from {store}: {said}")
    return f"its source lacks the base commit {base}, so its HEAD is used" if lacks else None


def git(*arguments: str | Path, **variables: str) -> str | None:
    """What git said, if it failed."""
    if not (program := shutil.which("git")):
        raise ToolError("git is not on PATH, and EVMbench's sources need it. Install it.")
    env = {**os.environ, "GIT_TERMINAL_PROMPT": "0", **variables}
    settings = ("-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "-c", "core.autocrlf=false")
    done = run([program, *settings, *arguments], env=env, timeout=_GIT_SECONDS)
    lines = done.stderr.decode(errors="replace").strip().splitlines() or [f"exit status {done.returncode}"]
    return lines[-1][:300] if done.returncode else None
