"""Which source lines ran in calls that succeeded, by replaying them on a chain that counts blocks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from evmassay.chain.blocks import BlockCounter
from evmassay.chain.deadline import OutOfTime
from evmassay.chain.engine import engine
from evmassay.plan.filling import fillings
from evmassay.scenario.abi import Parameter
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Expr, Num, Ref, View
from evmassay.scenario.model import Steps
from evmassay.scenario.stage import Stage, staged
from evmassay.search.events import Line
from evmassay.solidity.bytecode import Block, blocks, metadata
from evmassay.solidity.graph import closure
from evmassay.solidity.project import Artifact, Project
from evmassay.system.model import System

_MOST_READINGS = 10
"""After how many runs every view is read."""


class Coverage:
    def __init__(self, project: Project, recorded: Iterable[Artifact] = ()) -> None:
        self._project = project
        self._blocks: dict[bytes, tuple[Block, ...]] = {}
        """By the metadata that ends the code: one contract may run as several harnesses."""
        own = (a for a in project.artifacts if a.kind == "contract" and project.sources[a.source].in_scope)
        for artifact in (*own, *recorded):
            if (tail := metadata(artifact.runtime)) and tail not in self._blocks:
                self._blocks[tail] = blocks(project, artifact)
        self._counter = BlockCounter(
            {tail: [block.pc for block in found if block.lines] for tail, found in self._blocks.items()}
        )

    def lines(self, artifact: Artifact) -> frozenset[Line]:
        """The lines with code in this contract, inherited ones included, but not those of a harness."""
        own = set(closure(self._project.sources, artifact.source))
        found = self._blocks.get(metadata(artifact.runtime), ())
        return frozenset(line for block in found for line in block.lines if line[0] in own)

    def replay(
        self, system: System, draw: Draw, runs: Mapping[Steps, Sequence[Steps]]
    ) -> dict[str, set[Line]]:
        """The lines that ran, by the key of their contract. `runs` are by the steps that they start with."""
        keys = {metadata(artifact.runtime): artifact.key for artifact in system.artifacts.values()}
        before = {tail: self._counter.counts(tail) for tail in keys}
        scenario = system.scenario
        with (
            suppress(OutOfTime),
            staged(scenario, draw) as plain,
            engine(scenario.hardfork, counting=True) as chain,
            plain.chain.thrifty(),
            chain.thrifty(),
        ):
            stage = Stage(scenario, chain, draw)
            stage.play(scenario.setup)
            origin, plain_origin = stage.mark(), plain.mark()
            for number, (start, rests) in enumerate(runs.items()):
                stage.back(origin)
                stage.play(start)
                mark = stage.mark()
                for at, rest in enumerate(rests):
                    stage.back(mark)
                    stage.play(rest)
                    if not number and at < _MOST_READINGS:
                        plain.back(plain_origin)
                        plain.play((*start, *rest))
                        for view in _views_that_answer(plain):
                            stage.maybe(view)
        covered: dict[str, set[Line]] = {key: set() for key in keys.values()}
        for tail, key in keys.items():
            ran = {pc for pc, count in self._counter.counts(tail).items() if count > before[tail].get(pc, 0)}
            covered[key].update(*(block.lines for block in self._blocks.get(tail, ()) if block.pc in ran))
        return covered


def _views_that_answer(stage: Stage) -> Iterator[View]:
    def choices(parameter: Parameter) -> list[Expr]:
        if parameter.type == "address":
            return [Ref(stage.scenario.honest[0])]
        return [] if parameter.type == "string" else [Num(0), Num(1), Num(10**18)]

    for name, code in stage.audited.items():
        for function in (f for f in code.functions if f.is_view):
            for arguments in islice(fillings(function.inputs, choices, 3), 3):
                view = View(name, function.signature, arguments)
                if (
                    stage.chain.read(stage.addresses[name], stage.calldata(view.function, arguments))
                    is not None
                ):
                    yield view
