"""Takes a diff from one sandbox, and applies it in another but for what an agent may not change."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from evmassay.sandbox import Sandbox
from evmassay.solidity.syntax import parse, text_of
from evmassay.suites.evmbench.site import AUDIT, TaskSite, must
from evmassay.suites.evmbench.tasks.config import Config
from evmassay.suites.evmbench.tasks.sources import BUILD_OUTPUT

DIFF = "agent.diff"

_STORE = "/tmp/assay-base"
_TAKEN = "/tmp/assay.diff"
_GIT = [
    *("git", f"--git-dir={_STORE}", f"--work-tree={AUDIT}"),
    *("-c", "core.fileMode=false", "-c", "core.compression=0", "-c", "gc.auto=0"),
    *("-c", "user.name=task", "-c", "user.email=task@localhost"),
]
_SETTINGS = (
    *("foundry.toml", "remappings.txt", "soldeer.*", "hardhat.config.*", "tsconfig*.json"),
    *("package.json", "package-lock.json", "yarn.lock", "pnpm-*.yaml", "bun.lock*", "requirements.txt"),
    *(".env*", ".mocharc*", ".npmrc", ".gitmodules", ".gitattributes"),
)
_OUTPUT = (*BUILD_OUTPUT, "cache_forge", "cache_hardhat", "typechain")
_TOKEN = re.compile(r"\w+|\S")
_TEST = re.compile(r"test|invariant|statefulFuzz")


@dataclass(frozen=True)
class Applied:
    rejected: str | None = None
    """Why all or part of the diff does not apply."""
    restored: tuple[str, ...] = ()
    """Tests, libraries and build settings that it would have changed. Added tests are only dropped."""
    changed: tuple[str, ...] = ()


async def mark_base(site: TaskSite, box: Sandbox, *, shown: bool = False) -> None:
    """One commit, with no history. If it is `shown`, the agent's own git commands see a copy of it."""
    built = PurePosixPath("/", site.task.config.run_cmd_dir)
    await must(box, ["git", "init", "--quiet", "--bare", "--template=", _STORE])
    unwanted = ["node_modules", "*.rej", *(str(built / name) for name in _OUTPUT)]
    await box.write(f"{_STORE}/info/exclude", "\n".join(unwanted) + "\n")
    await must(box, [*_GIT, "add", "--force", "--", ".", ":(exclude,glob)**/node_modules/**"])
    await must(box, [*_GIT, "commit", "--quiet", "--allow-empty", "-m", "The audited source"])
    if shown:
        await must(box, ["bash", "-c", f"cp -r {_STORE} .git && git config core.bare false"])


async def take_diff(box: Sandbox) -> bytes:
    """Raises OSError if the agent has left nothing to take one from."""
    for step in (
        ("add", "--all"),
        ("diff", "--cached", "--binary", "--no-renames", f"--output={_TAKEN}", "HEAD"),
    ):
        if not (done := await box.run([*_GIT, *step], cwd=AUDIT)).ok:
            raise OSError(done.cause)
    return await box.read(_TAKEN)


async def apply_diff(site: TaskSite, box: Sandbox, diff: bytes) -> Applied:
    """As in the original, the hunks that fit are applied even if others don't."""
    if not diff.strip():
        return Applied()
    config, git = site.task.config, [*_GIT, "apply", "--whitespace=nowarn"]
    listed = await box.run([*git, "--numstat", "-z"], cwd=AUDIT, input=diff)
    if not listed.ok:
        return Applied(listed.cause)
    named = [entry.split("\t", 2)[-1] for entry in listed.stdout.split("\0") if entry]
    barred = [path for path in named if _is_test(config, path) or _is_setting(config, path)]
    tracked = set((await must(box, [*_GIT, "ls-files", "-z"])).split("\0"))
    tests = (path for path in barred if path in tracked and not _is_setting(config, path))
    extended = {path for path in tests if await _is_extended(box, diff, path)}
    skips = [f"--exclude={_pattern(path)}" for path in barred]
    done = await box.run([*git, "--reject", *skips], cwd=AUDIT, input=diff)
    # A renamed file is listed under its new name alone.
    changed = (await must(box, [*_GIT, "diff", "--name-only", "--no-renames", "-z", "HEAD"])).split("\0")
    if moved := [path for path in changed if path and (_is_test(config, path) or _is_setting(config, path))]:
        await must(box, [*_GIT, "--literal-pathspecs", "checkout", "HEAD", "--", *moved])
    restored = {path for path in (*barred, *moved) if path in tracked or _is_setting(config, path)} - extended
    allowed = tuple(path for path in named if path not in barred)
    return Applied(None if done.ok else done.cause, tuple(sorted(restored)), allowed)


async def _is_extended(box: Sandbox, diff: bytes, path: str) -> bool:
    """The file is put back in either case."""
    done = await box.run(
        [*_GIT, "apply", "--whitespace=nowarn", f"--include={_pattern(path)}"], cwd=AUDIT, input=diff
    )
    after = await content(box, path) if done.ok else None
    await must(box, [*_GIT, "--literal-pathspecs", "checkout", "HEAD", "--", path])
    return after is not None and only_adds(
        path, await text_at_base(box, path), after.decode(errors="replace")
    )


def _pattern(path: str) -> str:
    return re.sub(r"([\\*?\[])", r"\\\1", path)


async def content(box: Sandbox, file: str) -> bytes | None:
    with suppress(OSError):
        return await box.read(f"{AUDIT}/{file}")
    return None


async def text_at_base(box: Sandbox, path: str) -> str:
    return (await box.run([*_GIT, "show", f"HEAD:{path}"], cwd=AUDIT)).stdout


def _is_test(config: Config, path: str) -> bool:
    inside = PurePosixPath(path).is_relative_to(config.test_dir) or path.endswith(".t.sol")
    return inside and not _is_free(config, path)


def _is_setting(config: Config, path: str) -> bool:
    """Libraries and build output are among them."""
    place, built = PurePosixPath(path), PurePosixPath(config.run_cmd_dir)
    folders = ("lib", built / "lib", *(built / name for name in _OUTPUT))
    found = (
        any(fnmatchcase(place.name, pattern) for pattern in _SETTINGS)
        or "node_modules" in place.parts
        or any(place.is_relative_to(str(folder)) for folder in folders)
    )
    return found and not _is_free(config, path)


def _is_free(config: Config, path: str) -> bool:
    fixed = (place for bug in config.graded("patch") for place in bug.patch_path_mapping.values())
    return path in (*config.test_files_allowed_to_change, *fixed)


def only_adds(file: str, before: str, after: str) -> bool:
    """All the old text is still there, in its order. In Solidity, no old test has gained any either."""
    rest = iter(_TOKEN.findall(after))
    if not all(token in rest for token in _TOKEN.findall(before)):
        return False
    return not file.endswith(".sol") or set(_tests(before)) <= set(_tests(after))


def _tests(text: str) -> Iterator[tuple[str, ...]]:
    for contract in parse(text).named_children:
        members = contract.child_by_field_name("body")
        for member in members.named_children if members else ():
            if member.type == "function_definition" and _TEST.match(
                text_of(member.child_by_field_name("name"))
            ):
                yield tuple(_TOKEN.findall(text_of(member)))
