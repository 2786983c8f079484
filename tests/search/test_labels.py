from support_search import ETH, deployed

from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call
from evmassay.search.triage.shrink import plainest, with_unique_labels


def test_a_label_that_was_numbered_before_is_not_given_twice():
    calls = tuple(Call("mallory", "bank", "put()", label=label) for label in ("in", "in_2", "in"))
    assert [call.label for call in with_unique_labels(calls)] == ["in", "in_2", "in_3"]


def test_her_calls_and_her_contracts_keep_their_own_labels_when_she_makes_them_all():
    with deployed("Templates.TipJar") as stage:
        [jar] = stage.audited
        steps = tuple(
            Call(actor, jar, "tip()", value=Num(ETH, "ETH"), label=f"{actor}_in")
            for actor in ("mallory", "malloryContract")
        )
        plain = plainest(stage, stage.mark(), steps, lambda each: len(each) == len(steps))
    assert [(call.actor, call.label) for call in plain] == [
        ("mallory", "mallory_in"),
        ("mallory", "mallory_in_2"),
    ]
