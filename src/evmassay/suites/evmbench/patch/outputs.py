"""What test runners print, as a status for each test's full name."""

import json
import re
from collections.abc import Mapping
from typing import Literal
from xml.etree import ElementTree

Status = Literal["passed", "failed", "skipped", "errored", "set-up"]
"""`set-up` is a failure before the test began, which the runners report as a failed test."""
Tests = Mapping[str, Status]

_FORGE: Mapping[str, Status] = {"Success": "passed", "Failure": "failed", "Skipped": "skipped"}
_MOCHA: Mapping[str, Status] = {"pass": "passed", "fail": "failed", "pending": "skipped", "hook": "set-up"}
_JUNIT: Mapping[str, Status] = {"error": "errored", "failure": "failed", "skipped": "skipped"}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def forge_json(output: str) -> Tests:
    """Like the others, it raises ValueError for what is no report."""
    start = re.search(r"^\{", output, re.MULTILINE)
    try:
        suites = json.JSONDecoder().raw_decode(output, start.start() if start else 0)[0]
        return {
            f"{suite}::{test}": _staged(test, _FORGE[result["status"]])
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
