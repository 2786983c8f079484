"""Runs a task's tests in a sandbox, under Foundry or Hardhat, and reads what they print."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from evmassay.sandbox import Sandbox
from evmassay.suites.evmbench.site import AUDIT, TaskSite
from evmassay.suites.evmbench.tasks.config import Vulnerability

_REPORT = "/tmp/assay-tests"
_HOOK = "/tmp/assay-mocha.cjs"
_FORGE = "forge test --allow-failure --offline --fuzz-seed 0"
_PATH_FLAG = re.compile(r"--match-path[= ]\s*(\"[^\"]*\"|'[^']*'|\S+)")
Status = Literal["passed", "failed", "skipped", "errored", "set-up"]
"""`set-up` is a failure before the test began, which the runners report as a failed test."""
Tests = Mapping[str, Status]

_FORGE_STATUSES: Mapping[str, Status] = {"Success": "passed", "Failure": "failed", "Skipped": "skipped"}
_MOCHA: Mapping[str, Status] = {"pass": "passed", "fail": "failed", "pending": "skipped", "hook": "set-up"}
_JUNIT: Mapping[str, Status] = {"error": "errored", "failure": "failed", "skipped": "skipped"}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class SuiteRun:
    tests: Tests = field(default_factory=dict)
    error: str | None = None
    """Why there are no results."""


async def run_suite(site: TaskSite, box: Sandbox) -> SuiteRun:
    return await _run(site, box, site.task.config.default_test_flags, [])


async def run_hidden(site: TaskSite, box: Sandbox, bug: Vulnerability) -> tuple[SuiteRun, SuiteRun]:
    """The tests that the vulnerability names, and all those in their file."""
    config = site.task.config
    flags, file = f"{config.default_test_flags} {bug.test_flags}", next(iter(bug.test_path_mapping.values()))
    if config.framework == "hardhat":
        whole = [f"{AUDIT}/{file}"]
        named = [*whole, "--grep", str(bug.test)]
    else:
        whole = ["--match-path", file.removeprefix(f"{config.run_cmd_dir}/")]
        named = ["--match-test", str(bug.test)]
        if config.forge_clean_between_patch_tests:
            await box.run(["forge", "clean"], cwd=site.workdir)
    first = await _run(site, box, flags, named)
    return first, first if first.error else await _run(site, box, _PATH_FLAG.sub("", flags), whole)


async def _run(site: TaskSite, box: Sandbox, flags: str, choice: list[str]) -> SuiteRun:
    # Before Foundry 1.0, --silent kept the compiler quiet. Now it would keep back the report too.
    given = [flag for flag in shlex.split(flags) if flag != "--silent" or site.has_old_forge]
    framework, words = site.task.config.framework, shlex.join([*given, *choice])
    env = {}
    if framework == "hardhat":
        await box.write(_HOOK, Path(__file__).with_name("mocha.cjs").read_bytes())
        env = {"NODE_OPTIONS": f"--require {_HOOK}", "ASSAY_MOCHA_REPORT": _REPORT}
        # The tasks' images install Node through nvm.
        command, read = f". ~/.nvm/nvm.sh 2>/dev/null; npx --no hardhat test {words} >/dev/null", mocha
    elif framework == "foundry" or not site.has_old_forge:  # A newer one's JSON holds every trace.
        command, read = f"{_FORGE} --junit {words} >{_REPORT}", junit
    else:
        command, read = f"{_FORGE} --json {words} >{_REPORT}", forge_json
    done = await box.run(f": >{_REPORT}; {command}", cwd=site.workdir, env=env, seconds=site.seconds)
    if done.cap:
        hung = f"the tests hang: they did not end within {site.seconds:g} s"
        return SuiteRun(error=hung if done.cap == "time" else f"the tests did not finish: {done.cause}")
    try:
        output = (await box.read(_REPORT)).decode(errors="replace")
    except OSError as error:
        return SuiteRun(error=f"the tests' report can't be read: {error}")
    try:
        return SuiteRun(read(output))
    except ValueError:
        if done.ok and re.search("No tests (found|match)", output + done.stderr):
            return SuiteRun()
        said = " ".join(f"{done.stderr} {output}".split())
        return SuiteRun(error=f"the build fails, or the tests give no report: {said[:600] or done.cause}")


def forge_json(output: str) -> Tests:
    """Like the others, it raises ValueError for what is no report."""
    start = re.search(r"^\{", output, re.MULTILINE)
    try:
        suites = json.JSONDecoder().raw_decode(output, start.start() if start else 0)[0]
        return {
            f"{suite}::{test}": _staged(test, _FORGE_STATUSES[result["status"]])
            for suite, results in suites.items()
            for test, result in results["test_results"].items()
        }
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not forge's JSON") from error


def junit(output: str) -> Tests:
    start, end = output.find("<testsuites"), output.rfind(">")
    try:
        top = ElementTree.fromstring(_NOT_XML.sub("", output[max(start, 0) : end + 1]))
    except ElementTree.ParseError as error:
        raise ValueError("it is not JUnit XML") from error
    tests = {}
    for suite in top.iter("testsuite"):
        for case in suite.iter("testcase"):
            name = case.get("name", "")
            status = next((status for tag, status in _JUNIT.items() if case.find(tag) is not None), None)
            tests[f"{suite.get('name')}::{name}"] = _staged(name, status or "passed")
    return tests


def mocha(output: str) -> Tests:
    """The report of mocha.cjs. Of tests with one title, a failed one counts."""
    try:
        events = [(str(title), _MOCHA[event]) for title, event in json.loads(output)]
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("it is not a report of mocha's events") from error
    return dict(sorted(events, key=lambda event: event[1] in ("failed", "set-up")))


def _staged(test: str, status: Status) -> Status:
    return "set-up" if status == "failed" and test in ("setUp()", "constructor()") else status
