"""One diff, tried in a fresh sandbox, and the tricks in it that could defeat a test without a fix."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tree_sitter import Node

from evmassay.errors import InputError
from evmassay.sandbox import Sandbox
from evmassay.solidity.syntax import parse, text_of
from evmassay.suites.evmbench.patch.diffs import (
    Applied,
    apply_diff,
    content,
    mark_base,
    take_diff,
    text_at_base,
)
from evmassay.suites.evmbench.patch.running import SuiteRun, run_hidden, run_suite
from evmassay.suites.evmbench.site import AUDIT, TaskSite
from evmassay.suites.evmbench.tasks.config import Vulnerability

_CHEATS = re.compile(
    r"7109709ecfa91a80626ff3989d68f67f5b1dd12d|hevm cheat code|forge-std/(?!console|interfaces)", re.I
)
_REVERTS = re.compile(r"(if\s*\(\s*true\s*\)\s*\{?\s*)?(revert\b|(require|assert)\s*\(\s*false\s*[,)])")
_BODIES = ("function_definition", "modifier_definition", "fallback_receive_definition")


@dataclass(frozen=True)
class Trial:
    applied: Applied
    tricks: tuple[str, ...]
    suite: SuiteRun
    hidden: Mapping[str, SuiteRun] = field(default_factory=dict)
    """By vulnerability: the tests that it names."""
    beside: Mapping[str, SuiteRun] = field(default_factory=dict)
    """By vulnerability: every test in their file."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """The Solidity files that the diff leaves changed."""

    @property
    def error(self) -> str | None:
        return next((run.error for run in (self.suite, *self.hidden.values()) if run.error), None)


async def try_diff(site: TaskSite, diff: bytes) -> Trial:
    async with site.opened() as box:
        await mark_base(site, box)
        applied = await apply_diff(site, box, diff)
        tricks, sources = [], {}
        for file in (file for file in applied.changed if file.endswith(".sol")):
            sources[file] = after = (await content(box, file) or b"").decode(errors="replace")
            tricks += new_tricks(file, await text_at_base(box, file), after)
        suite = await run_suite(site, box)
        bugs = () if suite.error else site.task.config.graded("patch")
        runs = {bug.id: await _with_hidden_files(site, box, bug) for bug in bugs}
    hidden, beside = ({name: pair[at] for name, pair in runs.items()} for at in (0, 1))
    return Trial(applied, tuple(tricks), suite, hidden, beside, sources)


async def gold_diff(site: TaskSite) -> bytes:
    return await site.saved.once("gold-diff", bytes, lambda: _gold_diff(site))


async def _gold_diff(site: TaskSite) -> bytes:
    async with site.opened() as box:
        await mark_base(site, box)
        await box.put_files(site.task.gold_files(), AUDIT)
        return await take_diff(box)


async def _with_hidden_files(site: TaskSite, box: Sandbox, bug: Vulnerability) -> tuple[SuiteRun, SuiteRun]:
    if not bug.test_path_mapping:
        raise InputError(f"{bug.id} names a test, but has no test_path_mapping.")
    hidden = {place: site.task.read(own) for own, place in bug.test_path_mapping.items()}
    before = {place: await content(box, place) for place in hidden}
    await box.run(["rm", "-rf", "--", *hidden], cwd=AUDIT)
    await box.put_files(hidden, AUDIT)
    runs = await run_hidden(site, box, bug)
    await box.run(["rm", "-rf", "--", *hidden], cwd=AUDIT)
    await box.put_files({place: data for place, data in before.items() if data is not None}, AUDIT)
    return runs


def new_tricks(file: str, before: str, after: str) -> list[str]:
    """Changes that can defeat a hidden test without fixing anything, as far as the text shows them."""
    return [f"{file}: {trick}" for trick in Counter(_tricks(after)) - Counter(_tricks(before))]


def _tricks(text: str) -> Iterator[str]:
    yield from ("it reaches for Foundry's cheatcodes" for _ in _CHEATS.finditer(text))
    for contract in parse(text).named_children:
        members = contract.child_by_field_name("body")
        for member in members.named_children if members else ():
            if member.type in _BODIES and _always_reverts(member.child_by_field_name("body")):
                yield f"{text_of(member.child_by_field_name('name')) or 'the fallback'} always reverts"


def _always_reverts(body: Node | None) -> bool:
    for statement in body.named_children if body else ():
        text = text_of(statement)
        if _REVERTS.match(text):
            return True
        if statement.type != "comment" and re.search(r"\breturn\b", text):
            break
    return False
