"""The skills that compete: folders, or a registry's entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from evmassay.auditors.git import ask_git
from evmassay.errors import InputError, ToolError
from evmassay.solidity.files import read_config, tidy
from evmassay.suites.skills.program import front_matter

_FILE = "SKILL.md"
_SECONDS = 60


@dataclass(frozen=True)
class Skill:
    name: str
    text: str
    commit: str | None
    folder: Path | None = None

    def commit_now(self) -> str | None:
        return _commit(self.folder) if self.folder else self.commit


def read_skill(path: Path) -> Skill:
    folder = path.parent if path.name == _FILE else path
    if not (folder / _FILE).is_file():
        raise InputError(f"--skill {path} has no {_FILE}. Give a skill's folder.")
    text = read_config(folder / _FILE)
    return Skill(_name(text, str(folder / _FILE), folder.name), text, _commit(folder), folder)


def fetch_skills(registry: str, benchmark: str) -> list[Skill]:
    """The registry is only ever read."""
    with httpx.Client(timeout=_SECONDS, follow_redirects=True) as client:

        def get(*parts: str) -> Any:
            address = "/".join([registry.rstrip("/"), "api", *(quote(part, safe="") for part in parts)])
            try:
                return client.get(address).raise_for_status().json()
            except httpx.HTTPStatusError as error:
                kind = InputError if error.response.status_code == 404 else ToolError
                raise kind(f"The registry answers {error.response.status_code} for {address}.") from error
            except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
                raise ToolError(f"The registry gave no JSON for {address}: {error}") from error

        targets = _unwrapped(get("benchmarks", benchmark, "targets"), "targets", "skills", "data")
        if not (targets and isinstance(targets, list) and all(isinstance(each, dict) for each in targets)):
            raise InputError(f"The registry lists no skills for the benchmark {benchmark}.")
        return [
            _fetched(
                each if "files" in each else _unwrapped(get("skills", str(each.get("id"))), "skill", "data")
            )
            for each in (_unwrapped(target, "skill") for target in targets)
        ]


def _unwrapped(reply: Any, *keys: str) -> Any:
    """The registry's envelopes are not documented."""
    found = (
        reply[key] for key in keys if isinstance(reply, dict) and isinstance(reply.get(key), dict | list)
    )
    return next(found, reply)


def _fetched(entry: Any) -> Skill:
    entry = entry if isinstance(entry, dict) else {}
    label = str(entry.get("name") or entry.get("id"))
    found = sorted(_skill_files(entry.get("files")), key=lambda file: file[0].count("/"))
    if not found:
        raise ToolError(f"The registry's skill {label} has no {_FILE} among its files.")
    text, commit = tidy(found[0][1]), entry.get("commit_sha")
    return Skill(_name(text, label, label), text, commit if isinstance(commit, str) else None)


def _skill_files(files: Any) -> Iterator[tuple[str, str]]:
    for file in files if isinstance(files, list) else ():
        path, text = (
            next((file[key] for key in keys if isinstance(file, dict) and isinstance(file.get(key), str)), "")
            for keys in (("path", "name", "filename"), ("content", "text", "body"))
        )
        if path.rpartition("/")[2] == _FILE and text:
            yield path, text


def _name(text: str, place: str, otherwise: str) -> str:
    """One that can name an arm and a folder."""
    name = str(front_matter(text, place)[0].get("name") or otherwise)
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "skill"


def _commit(folder: Path) -> str | None:
    return (ask_git(folder, "rev-parse", "HEAD") or "").strip() or None
