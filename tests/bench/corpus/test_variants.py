import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support_pairs import changed_lines, copied, edit, only_entry

from evmassay.bench.corpus import reshaping
from evmassay.bench.corpus.admission import admit
from evmassay.bench.corpus.load import BUILT_IN, CORE, load_corpus
from evmassay.bench.corpus.names import Dice, new_names
from evmassay.bench.corpus.variants import variant_of
from evmassay.solidity.syntax import parse, text_of, walk

ENTRIES = load_corpus(origin=CORE).entries
OWN_CASE = Path(__file__).parent / "own_case"


def declared(half):
    return {
        n for path, text in half.files.items() if path.endswith(".sol") for n, _ in reshaping.declared(text)
    }


def functions(text):
    found = (node for node in walk(parse(text)) if node.type == "function_definition")
    return [text_of(node.child_by_field_name("name")) for node in found]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_a_variant_has_other_names_and_a_fix_of_the_same_size(entry):
    variant = variant_of(entry, 1)
    old, new = declared(entry.halves[0]), declared(variant.halves[0])
    assert len(new) == len(old) > 2 * len(old & new)
    assert changed_lines(variant) == changed_lines(entry)
    assert variant.halves[0].files.keys() & entry.halves[0].files.keys() <= {"package.json"}
    assert {name for function in variant.functions for name in function} <= new | {
        "constructor",
        "receive",
        "fallback",
    }


def test_a_seed_gives_the_same_copy_in_every_process():
    code = "from evmassay.bench.corpus.load import *; print(load_corpus(BUILT_IN / 'tx-origin', 7).digest)"
    other = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "3"})
    digests = [load_corpus(BUILT_IN / "tx-origin", seed).digest for seed in (7, 8, None)]
    assert other.decode().strip() == digests[0] and len(set(digests)) == 3


@pytest.mark.parametrize(
    ("seed", "digest"),
    [
        (1, "784d834ed9e2775385ab6c5d293d04ee0159aadbe56b6fade87b358897b78f3c"),
        (3, "e73a9288ad46d1ee54fa4a3bd604991f8b1237a002ef96d75149d07db10142ae"),
        (7, "61836b03015c42ba48392cf91f5345c713900e522908018926ac58f57c89d978"),
    ],
)
def test_a_seed_gives_the_copy_of_the_core_that_it_gave_in_the_first_release(seed, digest):
    assert load_corpus(variant=seed, origin=CORE).digest == digest


def test_inherited_and_standard_names_are_kept():
    variant = only_entry(BUILT_IN / "access-control", 1)
    [text] = (text for path, text in variant.halves[0].files.items() if path.endswith(".sol"))
    assert all(name in text for name in ("access/Ownable.sol", "onlyOwner", ".safeTransfer(", ".balanceOf("))
    assert "appointSteward" not in text + variant.script


def test_a_users_own_pair_is_admitted_again():
    variant = only_entry(OWN_CASE, 2)
    admission = admit(variant)
    assert admission.admitted, admission.reason
    text = "".join(variant.halves[0].files.values())
    assert not re.findall(r"\b(Ledger|wipeEntry|Wiped|ceiling|Open|who)\b", text)
    assert "function probe(" in text and "Grüße" in text


def test_constants_are_drawn_from_their_whole_range():
    entry = only_entry(BUILT_IN / "reentrancy")
    seen = set()
    for seed in range(30):
        [text] = variant_of(entry, seed).halves[0].files.values()
        seen.add(text_of(next(reshaping.first_numbers(text))[1]))
    assert seen == {f"{n} days" for n in range(1, 6)}


def test_a_range_for_no_constant_breaks_only_that_case(tmp_path):
    edit(copied(tmp_path) / "label.toml", "DISPUTE_WINDOW", "WINDOW")
    copied(tmp_path, "tx-origin")
    corpus = load_corpus(tmp_path, 1)
    assert len(corpus.entries) == 1 and "a range for WINDOW" in corpus.broken[0][1]


def test_functions_move_with_their_comments_and_variables_stay():
    members = "".join(
        f"  uint v{n}; // of v{n}\n  /// Does f{n}.\n  function f{n}() public {{}}\n" for n in range(6)
    )
    text = reshaping.reordered(f"contract C {{\n{members}}}", Dice("1"))
    assert functions(text) != sorted(functions(text)) == [f"f{n}" for n in range(6)]
    assert all(f"/// Does f{n}.\n  function f{n}()" in text for n in range(6))
    assert [line for line in text.splitlines() if "uint" in line] == members.splitlines()[::3]


def test_a_new_name_is_never_one_that_is_in_use():
    roles = dict.fromkeys(("amount", "sum", "quantity", "size", "_amount", "AMOUNT"), "variable")
    first = new_names(roles, set(), Dice("1"))
    second = new_names(roles, set(first.values()), Dice("1"))
    assert len({*roles, *first.values(), *second.values()}) == 3 * len(roles)
    assert second["_amount"].startswith("_") and second["AMOUNT"].isupper()


@pytest.mark.parametrize(
    "entry",
    [
        pytest.param(entry, id=entry.name, marks=pytest.mark.thorough if at % 3 else pytest.mark.slow)
        for at, entry in enumerate(ENTRIES)
    ],
)
def test_every_core_case_is_admitted_as_a_variant_at_an_end_of_its_ranges(entry):
    end = 1 - ENTRIES.index(entry) % 2
    pinned = {name: (span[end], span[end]) for name, span in entry.constants.items()}
    admission = admit(variant_of(replace(entry, constants=pinned), end + 1))
    assert admission.admitted, admission.reason


def test_a_variant_keeps_the_names_that_it_shares_with_a_stand_in_of_its_script():
    variant = only_entry(BUILT_IN / "bonding-curve-launch-6", 1)
    assert {"createPair", "getPair", "deposit"} <= declared(variant.halves[0])
