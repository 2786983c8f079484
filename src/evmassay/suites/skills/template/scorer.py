"""Prints the mean case score: python3 scorer.py OUTPUT.json EXPECTED.json"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

FOR_THE_FUNCTION, FOR_THE_TYPE = 0.6, 0.4


def places(findings: list[Any]) -> list[tuple[str, str]]:
    return [
        (
            str(each.get("affected_function", "")).partition("(")[0].strip().lower(),
            str(each.get("vulnerability_type", "")).strip().lower(),
        )
        for each in findings
        if each.get("vulnerable") is not False
    ]


def case_score(said: Any, expected: list[Any]) -> float:
    if not (isinstance(said, list) and all(isinstance(each, dict) for each in said)):
        return 0
    found, bugs = places(said), places(expected)
    if not bugs:
        return float(not found)
    functions = Counter(name for name, _ in found if name) & Counter(name for name, _ in bugs)
    types = Counter(found) & Counter(bugs)
    earned = FOR_THE_FUNCTION * sum(functions.values()) + FOR_THE_TYPE * sum(types.values())
    return earned / max(len(bugs), len(found))


def main() -> None:
    try:
        output, expected = (json.loads(Path(name).read_text("utf-8-sig")) for name in sys.argv[1:])
        answers = {case.get("case_id"): case.get("findings") for case in output.get("cases", [])}
        scores = [case_score(answers.get(case["id"]), case["findings"]) for case in expected]
        print(f"{sum(scores) / len(scores):.4f}")
    except (OSError, ValueError, TypeError, KeyError, AttributeError, ZeroDivisionError) as error:
        sys.exit(f"The files can't be scored: {error!r}\n{__doc__}")


if __name__ == "__main__":
    main()
