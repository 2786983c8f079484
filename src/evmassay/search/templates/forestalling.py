"""The audited code calls an outside contract. The attacker makes that very call first."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.chain.trace import Frame, frames_of
from evmassay.scenario import abi
from evmassay.scenario.assets import is_open_to_all
from evmassay.scenario.expressions import Expr, Num, Ref
from evmassay.scenario.model import Call, Step, door_of
from evmassay.scenario.stage import Stage
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_CLASS = "forestalled-call"
_LARGEST_FLAG = 255


def diverted(executor: Executor) -> Iterator[Proposal]:
    """A user's way out then pays her less, as when a vault counts only rewards that it has claimed."""
    stage, story = executor.stage, executor.story
    executor.go_to_end()
    found: dict[Call, Step] = {}
    for step in story.way_out:
        found = dict.fromkeys(_outside_calls(stage, step), step) | found
    for hers, step in found.items():
        if isinstance(step, Call) and executor.signal_of(steps := (*story.steps, hers), "lock"):
            yield Proposal(told(executor, steps), "lock", Blame(_CLASS, step))


def blocked(executor: Executor) -> Iterator[Proposal]:
    """The call that would have made it then fails, as one does that creates a pair."""
    stage = executor.stage
    procedures = executor.mutators.copies.usage.procedures
    stories = [each.story.steps for each in (executor, *executor.others)]
    for *before, call in {door_of(steps[-1]): steps for steps in (*stories, *procedures) if steps}.values():
        executor.go_to_start()
        stage.play(before)
        with stage.trial():
            calls = _outside_calls(stage, call)
        for hers in [each for each in calls if stage.works((each,)) and not stage.works((each, call))]:
            assert isinstance(call, Call)
            scenario = told(executor, (*before, hers), way_out=(replace(call, label=None),))
            yield Proposal(scenario, "denial", Blame(_CLASS, call))


def _outside_calls(stage: Stage, step: Step) -> list[Call]:
    """Plays the step. Those that it leads the audited code to make, in her name."""
    names = {address: name for name, address in stage.addresses.items()}
    frames = frames_of(stage.do(step))
    inner = (f for f in frames if f.kind == "call" and f.ok and names.get(f.sender) in stage.audited)
    calls = (_as_hers(stage, frame, names) for frame in inner)
    return [call for call in calls if call and is_open_to_all(stage.scenario, call)]


def _as_hers(stage: Stage, frame: Frame, names: dict[int, str]) -> Call | None:
    """Only one that names accounts and flags: with an amount, it would be her own deposit or trade."""
    target = names.get(frame.to, "")
    if not stage.scenario.is_stand_in(target) or stage.asset(target) or frame.value:
        return None
    words = [int.from_bytes(frame.data[at : at + 32]) for at in range(4, len(frame.data), 32)]
    given: list[Expr] = [Ref(names[n]) if n in names else Num(n) for n in words]
    if any(isinstance(each, Num) and each.value > _LARGEST_FLAG for each in given):
        return None
    for function in stage.contracts[target].functions:
        is_plain = all(abi.is_word(each.type) for each in function.inputs) and not function.is_view
        if is_plain and function.name and abi.selector(function.signature) == frame.data[:4]:
            return Call(stage.scenario.attackers[0], target, function.signature, tuple(given))
    return None
