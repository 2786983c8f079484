import random

import pytest

from evmassay.solidity.pragma import allowed, is_range, satisfies
from evmassay.toolchain import solc
from evmassay.toolchain.releases import numbers


@pytest.mark.parametrize(
    ("ranges", "newest"),
    [
        ([], solc.NEWEST),
        (["^0.4.11"], "0.4.26"),
        (["^0.4.0"], "0.4.26"),
        (["=0.5.16"], "0.5.16"),
        (["0.6"], "0.6.12"),
        (["0.7.x"], "0.7.6"),
        (["~0.6.2"], "0.6.12"),
        ([">= 0.4.22 < 0.6.0"], "0.5.17"),
        ([">=0.4.22<0.6.0"], "0.5.17"),
        (["0.8.0 - 0.8.9"], "0.8.9"),
        (["^0.5.0 || ^0.7.0"], "0.7.6"),
        (["^0.8.0", "<0.8.20", ">0.8.3"], "0.8.19"),
        (["0.8.99"], "0.8.99"),
        (["^0.99.0"], "0.99.0"),
        ([">0.8.98 <0.9.0"], "0.8.99"),
        (["0.4.12"], "0.4.12"),
        (["0.8.1"], "0.8.1"),
        (["<0.8.2"], "0.8.0"),
    ],
)
def test_the_newest_release_in_every_range_comes_first(ranges, newest):
    assert allowed(ranges)[0] == newest


@pytest.mark.parametrize("ranges", [["^0.7.0", "^0.8.0"], ["0.4.10"], ["0.6.99"], ["latest"], [""]])
def test_some_ranges_allow_nothing(ranges):
    assert allowed(ranges) == ()


def test_a_range_is_told_from_other_text():
    assert [is_range(text) for text in ("*", "^0.8.0 ||", "v0.8.0", "0.8.0.1")] == [True, False, False, False]


def test_random_ranges_are_judged_as_the_compiler_judges_them():
    draw = random.Random(1)
    _, minor, patch = numbers(solc.NEWEST)

    def version():
        minors, patches = [minor - 1, minor, minor, minor + 1, "*"], [0, patch - 1, patch, patch + 1, "*"]
        return ".".join(map(str, [0, draw.choice(minors), draw.choice(patches)][: draw.randint(1, 3)]))

    def alternative():
        if draw.random() < 0.15:
            return f"{version()} - {version()}"
        operators = draw.choices(["", "=", "^", "~", "<", "<=", ">", ">="], k=draw.randint(1, 2))
        return " ".join(operator + version() for operator in operators)

    ranges = [" || ".join(alternative() for _ in range(draw.randint(1, 2))) for _ in range(250)]
    sources = {str(index): {"content": f"pragma solidity {text};"} for index, text in enumerate(ranges)}
    errors = solc.compile_standard(solc.NEWEST, {"language": "Solidity", "sources": sources})["errors"]
    refused = {
        ranges[int(error["sourceLocation"]["file"])] for error in errors if error["severity"] == "error"
    }
    assert 30 < len(refused) < 220
    assert {text for text in ranges if not satisfies(solc.NEWEST, text)} == refused
