"""Running a suite's tests, and keeping a take of each run that passed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.solidity.project import Artifact, Project
from evmassay.system.recording.arguments import calls_of
from evmassay.system.recording.choice import Choice
from evmassay.system.setup import cheats, mocking
from evmassay.system.setup.actions import Action, actions_of, sent_in
from evmassay.system.setup.forge import Ran
from evmassay.system.setup.frames import Frame
from evmassay.system.setup.mocking import Question
from evmassay.system.setup.simulation import Simulation, Unrunnable, simulator
from evmassay.system.setup.supply import Finder

_MOST_ACTIONS = 400
_EXPECTS_FAILURE = re.compile("revert|fail|cannot", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Take:
    test: str
    """Such as `VaultTest.test_withdraw`. Empty for the set-up alone."""
    project: Project
    actions: tuple[Action, ...] = ()
    keys: Mapping[int, int] = field(default_factory=dict)
    labels: Mapping[int, str] = field(default_factory=dict)
    answers: Mapping[Question, bytes] = field(default_factory=dict)
    """What mocks answered, where that never changed."""
    called: frozenset[bytes] = frozenset()
    """The code of each contract that the test creates and calls, if only for a view."""


@dataclass
class Taken:
    """What came of one suite."""

    test: Artifact
    project: Project
    simulation: Simulation | Unrunnable
    takes: list[Take] = field(default_factory=list)
    passed: int = 0
    passed_over: dict[str, str] = field(default_factory=dict)
    """The cause for each test."""
    read: Mapping[str, str] = field(default_factory=dict)
    """The fingerprints of the files that were asked for."""
    called: frozenset[bytes] = frozenset()
    """The code of each contract of the set-up that it or any test calls."""


def tests_of(test: Artifact, choice: Choice) -> list[Function]:
    """A test that changes nothing tells no story. Those that expect a revert come last."""
    functions = (abi.function_from_abi(entry) for entry in test.abi if entry["type"] == "function")
    chosen = [
        f
        for f in functions
        if f.name.startswith("test") and not f.name.startswith("testFail") and not f.is_view
        if choice.takes(test, f.name)
    ]
    return sorted(chosen, key=lambda function: bool(_EXPECTS_FAILURE.search(function.name)))


def take_all(project: Project, test: Artifact, functions: Sequence[Function], find: Finder | None) -> Taken:
    names = {function: f"{test.name}.{function.name}" for function in functions}
    with simulator(project, test, find) as forge:
        try:
            simulation = forge.set_up()
            calls = [(function, data) for function in functions for data in calls_of(function)]
            runs = forge.tests(simulation, [data for _, data in calls])
            causes = {name: ["they take too large arguments"] for name in names.values()}
            takes: list[Take] = []
            called = _called(simulation.frames, simulation.frames)
            for (function, _), ran in zip(calls, runs, strict=True):
                cause = _cause(ran)
                called |= _called(simulation.frames, ran.frames)
                causes[names[function]].append(cause)
                takes += [] if cause else _take(names[function], ran, simulation, forge.project)
        except Unrunnable as error:
            lost = dict.fromkeys(names.values() or [test.name], error.cause)
            return Taken(test, project, error, passed_over=lost, read=forge.supply.read)
        lost = {
            name: Counter(each[1:] or each).most_common(1)[0][0] for name, each in causes.items() if all(each)
        }
        passed = len(causes) - len(lost)
        return Taken(test, forge.project, simulation, takes, passed, lost, forge.supply.read, called)


def _called(creating: Sequence[Frame], calling: Sequence[Frame]) -> frozenset[bytes]:
    addresses = {frame.address for frame in calling if not frame.creates}
    return frozenset(frame.output for frame in creating if frame.creates and frame.address in addresses)


def _cause(ran: Ran) -> str:
    """Why a run is passed over. Empty if it is not."""
    if off := cheats.what_is_off(ran.frames, ran.failure):
        return off
    if ran.failure and "ASSUME" in ran.failure.upper():
        return "they reject every argument that was tried"
    return "they fail" if ran.failure else ""


def _take(name: str, ran: Ran, after: Simulation, project: Project) -> Iterator[Take]:
    actions = actions_of(ran.frames, after.timestamp, after.number)[:_MOST_ACTIONS]
    if any(sent_in(actions)):
        keys, labels = cheats.keys(ran.frames), cheats.labels(ran.frames)
        answers, called = steady_answers(after, ran), _called(ran.frames, ran.frames)
        yield Take(name, project, tuple(actions), keys, labels, answers, called)


def steady_answers(after: Simulation, ran: Ran | None = None) -> dict[Question, bytes]:
    """An answer that changes, as a price that crashes does, is the test's doing and is not carried over."""
    frames = (*after.frames, *(ran.frames if ran else ()))
    given: dict[Question, set[bytes | None]] = {}
    for question, answer in mocking.observed(frames):
        given.setdefault(question, set()).add(answer)
    for question, answer in mocking.stated(cheats.mocks_in_force(after.frames)).items():
        given.setdefault(question, set()).add(answer)
    return {question: each for question, (each, *others) in given.items() if each is not None and not others}
