"""Attacks that are built on purpose, and so are found before chance has had much of a turn."""

import pytest
from support_search import deployed, first_found, names, search

from evmassay.plan.tracing.spelling import Spelling
from evmassay.plan.tracing.terms import BLOCK, applied, leaf
from evmassay.proof.ladder import climb
from evmassay.scenario.rewrite import walk


@pytest.mark.parametrize(
    ("name", "harm", "bug_class", "needs"),
    [
        ("Openings.Bundler", "theft", "accounting", "bundle"),
        ("Openings.Proxied", "theft", "access-control", "order"),
        ("Openings.Forgetful", "theft", "accounting", "put"),
        ("Openings.Hooked", "theft", "reentrancy", "setInterfaceImplementer"),
        ("Openings.Numbered", "theft", "accounting", "open"),
        ("Openings.Hired", "theft", "accounting", "refund"),
        ("Wrapping.Spreader", "forgery", "arithmetic", "spread"),
        ("Wrapping.InWholes", "forgery", "arithmetic", "spread"),
        ("Wrapping.WrongPayer", "forgery", "arithmetic", "transferFrom"),
        ("Wrapping.Unasked", "theft", "access-control", "transferFrom"),
    ],
)
def test_an_opening_proves_its_kind_of_bug(name, harm, bug_class, needs):
    [found, *_], _ = search(name, 30_000, first=True)
    assert (found.proof.harm.kind, found.cause.bug_class) == (harm, bug_class)
    assert needs in names(found.proof.scenario.attack)


def test_a_pledge_that_is_seized_for_nothing_is_a_theft():
    [found, *_], _ = search("Openings.Pawnshop", 30_000, first=True)
    assert found.proof.harm.kind == "theft"
    assert "seize" in names(found.proof.scenario.attack)


def test_a_sound_contract_behind_a_permit_gives_nothing():
    assert search("Openings.SoundBox", 8_000)[0] == []


def test_what_a_loop_computes_is_spelled_at_a_bounded_length():
    with deployed("Openings.Bundler") as stage:
        word = leaf("time", stage.chain.now() + 1, BLOCK)
        for _ in range(22):
            word = applied("add", word, word)
        spelled = Spelling(stage, {}).of(word)
        assert stage.word(spelled) == word
        assert len(list(walk(spelled))) <= 100


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Openings.Forgetful", "Openings.Hooked"])
def test_permits_and_token_hooks_hold_under_forge_and_on_a_node(name, tmp_path):
    climbed = climb(first_found(name).proof, tmp_path, title=name, sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)
