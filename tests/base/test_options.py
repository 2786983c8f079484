import argparse
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest
from options_page import PAGE, page

from evmassay.base.options import Option, add_flags, add_options, check, given_in, options_of
from evmassay.errors import InputError


@dataclass(frozen=True)
class Toy:
    wait: Annotated[float, Option("--wait", "seconds", "effort", "how long", most=60, rivals="limit")] = 5.0
    tries: Annotated[int | None, Option("--tries", "count", "effort", "", least=1, rivals="limit")] = None
    share: Annotated[float, Option("--share", "number", "effort", "", most=1, strictly=True)] = 0.5
    seeds: Annotated[tuple, Option("--seed", "counts", "scope", "", nothing="none")] = ()
    places: Annotated[tuple, Option("--places", "counts", "scope", "", commas=True)] = ()
    files: Annotated[tuple, Option("--file", "paths", "scope", "", alias="--path", many=True)] = ()
    key: Annotated[str | None, Option("--key", "text", "models", "", role="secret")] = None


def parsed(line):
    parser = argparse.ArgumentParser()
    add_options(parser, options_of(Toy))
    return given_in(parser.parse_args(line.split()), options_of(Toy))


def test_the_manual_lists_the_options_as_they_are_declared():
    assert PAGE.read_text("utf-8") == page(), "Run: python tests/options_page.py"


def test_only_what_was_typed_is_given_and_it_has_its_type():
    assert parsed("") == {}
    assert parsed("--wait 2 --seed 3 --seed none --places 1,2 --places 0 --file a b --path c") == {
        "wait": 2.0,
        "seeds": (3, None),
        "places": (1, 2, 0),
        "files": (Path("a"), Path("b"), Path("c")),
    }


def test_a_commands_own_flags_always_have_a_value():
    parser = argparse.ArgumentParser()
    add_flags(
        parser,
        Option("--dry-run", "switch", "options", ""),
        Option("--word", "texts", "options", ""),
        Option("--seed", "count", "options", "", default=0),
        Option("--relabel", "path", "options", "", bare=True, default=False),
    )
    given = parser.parse_args(["--dry-run", "--word", "a", "--word", "b", "--seed", "3", "--relabel"])
    assert vars(given) == {"dry_run": True, "word": ["a", "b"], "seed": 3, "relabel": None}
    assert vars(parser.parse_args([])) == {"dry_run": False, "word": [], "seed": 0, "relabel": False}


def test_no_flag_is_declared_behind_the_manuals_back():
    sources = (file.read_text("utf-8") for file in (PAGE.parents[1] / "src").rglob("*.py"))
    flags = [flag for source in sources for flag in re.findall(r'add_argument\(\s*"(-[\w-]+)', source)]
    assert flags == ["--version"]


def test_rivals_exclude_each_other(capsys):
    with pytest.raises(SystemExit):
        parsed("--wait 2 --tries 2")
    assert "not allowed with" in capsys.readouterr().err


def test_the_help_takes_the_default_from_the_field():
    assert options_of(Toy)["wait"].meaning == "how long (default: 5)"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"wait": 0}, "--wait must be a number of seconds above 0 and at most 60, not 0."),
        ({"wait": float("nan")}, "--wait must be a number of seconds above 0 and at most 60, not nan."),
        ({"tries": 1.0}, "--tries must be a whole number, 1 or more, not 1.0."),
        ({"tries": True}, "--tries must be a whole number, 1 or more, not True."),
        ({"share": 1}, "--share must be a number above 0 and below 1, not 1."),
        ({"seeds": (1, None, -1)}, "--seed must be a whole number, 0 or more, not -1."),
        ({"places": (None,)}, "--places must be a whole number, 0 or more, not None."),
        ({"files": 3}, "--file must be a list of paths, not 3."),
    ],
)
def test_a_wrong_value_is_refused_with_what_would_be_right(values, message):
    with pytest.raises(InputError) as raised:
        check(Toy(**{"wait": 60, "tries": 10**400, "key": "", **values}))
    assert str(raised.value) == message
