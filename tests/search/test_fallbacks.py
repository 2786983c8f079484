"""`fallback` is a way into a contract like any other, whatever data it wants."""

from contextlib import ExitStack
from dataclasses import replace

import pytest
from support_search import deployed, deployment, first_found, group, line_of, located, search

from evmassay.proof.ladder import climb
from evmassay.proof.store import load_proof, save_proof
from evmassay.proof.story import story
from evmassay.scenario.abi import selector
from evmassay.scenario.expressions import Blob, Num, Ref
from evmassay.scenario.model import Call
from evmassay.search.events import Task
from evmassay.search.review.unreached import unreached
from evmassay.search.searcher import Shard


@pytest.mark.parametrize(
    "name",
    ["Open", "BySelector", *(pytest.param(name, marks=pytest.mark.slow) for name in ("Decoding", "Packed"))],
)
def test_a_theft_through_fallback_climbs_the_whole_ladder(name, tmp_path):
    [found], _ = search(f"Fallbacks.{name}", 8_000)
    assert (found.proof.harm.kind, found.cause.function) == ("theft", "fallback")
    save_proof(tmp_path / "proof.json", found.proof, {})
    climbed = climb(load_proof(tmp_path).proof, tmp_path / "project", title="Theft", sources={})
    assert (climbed.evidence, climbed.refusal) == ("live", None)


def test_the_finding_names_fallback_and_not_the_receive_beside_it():
    found = first_found("Fallbacks.Open")
    assert found.cause.line == line_of("Fallbacks", "pays anyone")
    assert any(sentence.startswith("Mallory calls open.fallback(") for sentence in story(found.proof))


def test_ether_that_a_fallback_swallows_is_no_finding():
    assert search("Fallbacks.Swallowing", 8_000)[0] == []


def test_data_has_no_selector_of_its_own_and_only_its_first_part_may_be_short():
    with deployed("Fallbacks.Open") as stage:
        word = stage.addresses["alice"].to_bytes(32)
        assert stage.calldata("(address)", (Ref("alice"),)) == word
        assert stage.calldata("(bytes4,address)", (Num(7 << 224), Ref("alice"))) == b"\0\0\0\7" + word
        assert stage.calldata("(bytes)", (Blob(b"abc"),)) == b"abc"
        # A function may be named `fallback`, and older proofs call it.
        assert stage.calldata("fallback()", ()).hex() == "552079dc"


def test_nameless_data_cannot_call_a_function_that_has_a_name():
    call = Call("mallory", deployment("Fallbacks.Open").target, "(bytes)", (Blob(selector("take()")),))
    with deployed("Fallbacks.Open") as stage:
        assert not stage.do(call).ok
        assert not stage.do(replace(call, target="malloryContract", arguments=(Blob(b"\1"),))).ok
        assert stage.do(replace(call, arguments=(Blob(selector("other()")),))).ok


def test_a_fallback_that_never_succeeds_is_listed_once():
    project, target = located("Fallbacks.Refusing")
    with ExitStack() as chains:
        shard = Shard(project, Task(group("Fallbacks.Refusing"), 0, 0, calls=2_000), lambda: False, chains)
        list(shard.events())
        [listed] = unreached(shard.campaigns, target.key, (), project, lambda *_: None)
    assert (listed.function, listed.reason) == ("fallback()", '"no such function"')
