"""The short story of a proof: its steps, and how the victim tries to leave."""

from itertools import groupby

from evmassay.chain.engine import engine
from evmassay.proof.amounts import Amounts
from evmassay.proof.verdict import Proof
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Ref
from evmassay.scenario.model import Call, Wait
from evmassay.scenario.player import Player
from evmassay.scenario.telling import Teller, how_often
from evmassay.scenario.words import duration, person

_DRAW = Draw("story")
_MOST_EXITS = 3


def story(proof: Proof) -> tuple[str, ...]:
    """It leads up to `proof.harm.summary`. It plays the attack, to say what looked-up values came to."""
    scenario, amounts = proof.scenario, Amounts(proof.scenario)
    with engine(scenario.hardfork) as chain:
        chain.start(_DRAW.genesis(scenario))
        player = Player(scenario, chain, _DRAW)
        player.create_attacker_contracts()
        player.play(scenario.setup)
        teller = Teller(scenario, {unit.name: unit.decimals for unit in proof.units}, player.maybe)
        sentences = []
        for step in scenario.steps:
            sentences.append(teller.step(amounts.relabelled(step)))
            player.do(step)
        told = [_repeated(text, len(list(same))) for text, same in groupby(sentences)]
        verb = "tries" if proof.harm.kind == "denial" else "tries to leave with"
        return (*told, *_leaving(proof.harm.victim, verb, player, teller, amounts))


def _repeated(sentence: str, times: int) -> str:
    return f"{sentence.removesuffix('.')}{how_often(times)}."


def _leaving(
    victim: str | None, verb: str, player: Player, teller: Teller, amounts: Amounts
) -> tuple[str, ...]:
    """Each function that the victim tries, as it was when it first worked or else was first tried."""
    tried: dict[tuple[str, str], tuple[str, bool]] = {}
    waited = waited_before = 0
    by_others = []
    for step in player.scenario.way_out:
        if isinstance(step, Call) and step.actor != victim and Ref(victim or "") in step.arguments:
            told = f"Then {person(step.actor)} tries {teller.call(amounts.call(step))}"
            by_others.append(f"{told}." if player.do(step).ok else f"{told}, which fails.")
            continue
        if not (isinstance(step, Call) and step.actor == victim):
            waited += step.seconds if isinstance(step, Wait) else 0
            player.do(step)
            continue
        waited_before = waited_before if tried else waited
        key, words = (step.target, step.function), teller.call(amounts.call(step))
        worked = player.do(step).ok
        if key not in tried or (worked and not tried[key][1]):
            tried[key] = words, worked
    if victim is None or not tried:
        return tuple(by_others[:1])
    calls = [words if worked else f"{words}, which fails" for words, worked in tried.values()]
    if len(calls) > _MOST_EXITS + 1:
        calls[_MOST_EXITS:] = [f"{len(calls) - _MOST_EXITS} other calls"]
    when = f"After {duration(waited_before)}," if waited_before else "Then"
    verb = verb.replace("with", "by") if calls[0].startswith("sending ") else verb
    return (
        *by_others[:1],
        f"{when} {person(victim)} {verb} {', then '.join(calls)}.",
    )
