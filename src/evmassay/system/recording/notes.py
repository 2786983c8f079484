"""What a reader needs to know about a recording: what was used, and what could not be."""

from collections.abc import Iterator, Mapping, Sequence

from evmassay.chain.machine import CHAIN_ID
from evmassay.scenario.validate import MOST_BLOCKS
from evmassay.system.model import System
from evmassay.system.recording.selection import Variant
from evmassay.system.recording.takes import Taken
from evmassay.system.setup import cheats
from evmassay.system.setup.forge import TEST_KEY, place_of
from evmassay.system.setup.start import Start

_MOST_NAMED = 3


def on_tests(
    taken: Sequence[Taken], systems: Sequence[System], failures: Mapping[str, str], unrun: int
) -> Iterator[str]:
    passed, stories = sum(each.passed for each in taken), sum(len(system.stories) for system in systems)
    rest = f" {unrun:,} more were not run; --tests chooses." if unrun else ""
    yield f"Tests that passed: {passed:,}. Stories kept from them: {stories}.{rest}"
    causes: dict[str, list[str]] = {}
    for name, cause in (pair for each in taken for pair in each.passed_over.items()):
        causes.setdefault(cause, []).append(name)
    for cause, names in causes.items():
        yield f"Tests passed over because {cause}: {_some(names)}."
    if failures:
        yield f"Test files that don't compile: {_some(list(failures))}. {next(iter(failures.values()))}"
    if any(each.test.via_ir < _usually_through_ir(each) for each in taken):
        yield "The tests and what they deploy were compiled without via_ir, to save minutes."


def on_variants(variants: Sequence[Variant]) -> list[str]:
    return list(dict.fromkeys(note for variant in variants for note in _lost(variant)))


def on_the_set_up(system: System, start: Start, refused: Mapping[str, str]) -> Iterator[str]:
    scenario, origin = system.scenario, system.scenario.state.origin
    assert origin
    mocks = f" Stand-ins, which attackers can't mint or configure: {', '.join(sorted(scenario.mocks))}."
    yield f"{origin.contract} deploys {', '.join(system.artifacts)}.{mocks if scenario.mocks else ''}"
    if origin.properties:
        yield f"Properties checked: {', '.join(function.name for function in origin.properties)}."
    yield from (f"{name.partition('(')[0]} can't be used: {cause}." for name, cause in refused.items())
    for actor in scenario.actors:
        if actor.address is not None and actor.key is None:
            who = "the owner" if actor.role == "deployer" else actor.name
            yield (
                f"Nobody has the key of {who}, so a proof with a step of hers stops at standalone. "
                "Make her address with makeAddr or vm.addr."
            )
    if start.simulation.variables:
        yield f"The environment is off. A made-up key stands in for {', '.join(start.simulation.variables)}."


def on_nothing_deployed(start: Start) -> str:
    causes = "".join(f" {name} counts as a mock: {cause}." for name, cause in start.demoted.items())
    return (
        f"The set-up of {start.test.name} deploys none of the audited contracts; a subclass that overrides a "
        f"function counts as a mock.{causes} Name another test or script, or leave --setup out."
    )


def _lost(variant: Variant) -> Iterator[str]:
    """What the set-up had under forge, and the audit has not."""
    start, simulation = variant.start, variant.start.simulation
    known = start.register.contracts
    yield from variant.site.funds.notes if variant.site else ()
    yield from (
        f"In {start.test.name}, {name} counts as a mock: {cause}." for name, cause in start.demoted.items()
    )
    carried = {address for address, _ in variant.answers}
    lost = dict.fromkeys(
        f.word(0) for f in cheats.mocks_in_force(simulation.frames) if f.word(0) not in carried
    )
    if names := [known[address].name if address in known else f"0x{address:040x}" for address in lost]:
        yield f"vm.mockCall can't carry over for {', '.join(names)}, which gives its real answers."
    if simulation.number > MOST_BLOCKS:
        yield f"Block number {simulation.number:,} can't carry over: it must be {MOST_BLOCKS:,} or less."
    if simulation.chain != CHAIN_ID:
        yield f"Chain id {simulation.chain} can't carry over: every run has {CHAIN_ID}."
    if any(f.address == place_of(TEST_KEY) and f.caller in known and f.data for f in simulation.frames):
        yield "The contracts call back into the test, which can't carry over: its address is a plain account."


def _usually_through_ir(taken: Taken) -> bool:
    return taken.project.layout_of(taken.project.sources[taken.test.source].path).compiler.via_ir


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
