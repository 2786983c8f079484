"""Which source lines a search ran, measured by replaying its new paths on a chain that counts blocks."""

from collections.abc import Iterable
from itertools import islice

from evmassay.chain.blocks import BlockCounter
from evmassay.chain.engine import engine
from evmassay.plan.filling import fillings
from evmassay.scenario.abi import Parameter
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Expr, Num, Ref, View
from evmassay.scenario.model import Steps
from evmassay.scenario.stage import Stage
from evmassay.search.events import Line
from evmassay.solidity.bytecode import Block, blocks, metadata
from evmassay.solidity.project import Artifact, Project
from evmassay.system.model import System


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
        """The user's own lines with code in this contract; the inherited ones if there are none."""
        found = self._blocks.get(metadata(artifact.runtime), ())
        every = frozenset(line for block in found for line in block.lines)
        return frozenset(line for line in every if self._project.sources[line[0]].in_scope) or every

    def replay(self, system: System, draw: Draw, runs: Iterable[Steps]) -> dict[str, set[Line]]:
        """The lines that ran, by the key of their contract."""
        keys = {metadata(artifact.runtime): artifact.key for artifact in system.artifacts.values()}
        before = {tail: self._counter.counts(tail) for tail in keys}
        with engine(system.scenario.hardfork, counting=True) as chain, chain.thrifty():
            stage = Stage(system.scenario, chain, draw)
            stage.set_up()
            origin = stage.mark()
            for number, steps in enumerate(runs):
                stage.back(origin)
                stage.play(steps)
                if number < 8:
                    _read_every_view(stage)
        covered: dict[str, set[Line]] = {key: set() for key in keys.values()}
        for tail, key in keys.items():
            ran = {pc for pc, count in self._counter.counts(tail).items() if count > before[tail].get(pc, 0)}
            covered[key].update(*(block.lines for block in self._blocks.get(tail, ()) if block.pc in ran))
        return covered


def _read_every_view(stage: Stage) -> None:
    def choices(parameter: Parameter) -> list[Expr]:
        if parameter.type == "address":
            return [Ref(stage.scenario.honest[0])]
        return [] if parameter.type == "string" else [Num(0), Num(1), Num(10**18)]

    for name, code in stage.audited.items():
        for function in (f for f in code.functions if f.is_view):
            for arguments in islice(fillings(function.inputs, choices, 3), 3):
                stage.maybe(View(name, function.signature, arguments))
