"""Which source lines a search ran, measured by replaying its new paths on a chain that counts blocks."""

from collections.abc import Iterable
from itertools import islice

from evmassay.chain.blocks import BlockCounter
from evmassay.chain.engine import engine
from evmassay.plan.filling import fillings
from evmassay.scenario.abi import Parameter
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Expr, Num, Ref, View
from evmassay.scenario.model import Scenario, Steps
from evmassay.scenario.stage import Stage
from evmassay.search.events import Line
from evmassay.solidity.bytecode import Block, blocks, metadata
from evmassay.solidity.project import Artifact, Project


class Coverage:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._blocks: dict[str, tuple[Block, ...]] = {
            a.key: blocks(project, a)
            for a in project.artifacts
            if a.kind == "contract" and project.sources[a.source].in_scope
        }
        by_key = {artifact.key: artifact for artifact in project.artifacts}
        self._counter = BlockCounter(
            {
                metadata(by_key[key].runtime): [block.pc for block in found if block.lines]
                for key, found in self._blocks.items()
                if metadata(by_key[key].runtime)
            }
        )

    def lines(self, artifact: Artifact) -> frozenset[Line]:
        """The user's own lines with code in this contract; the inherited ones if there are none."""
        every = frozenset(line for block in self._blocks[artifact.key] for line in block.lines)
        return frozenset(line for line in every if self._project.sources[line[0]].in_scope) or every

    def replay(
        self, artifact: Artifact, scenario: Scenario, draw: Draw, runs: Iterable[Steps]
    ) -> frozenset[Line]:
        tail = metadata(artifact.runtime)
        before = self._counter.counts(tail)
        with engine(scenario.hardfork, counting=True) as chain, chain.thrifty():
            stage = Stage(scenario, chain, draw)
            stage.set_up()
            origin = stage.mark()
            for number, steps in enumerate(runs):
                stage.back(origin)
                stage.play(steps)
                if number < 8:
                    _read_every_view(stage)
        ran = {pc for pc, count in self._counter.counts(tail).items() if count > before.get(pc, 0)}
        covered = (line for block in self._blocks[artifact.key] if block.pc in ran for line in block.lines)
        return self.lines(artifact).intersection(covered)


def _read_every_view(stage: Stage) -> None:
    def choices(parameter: Parameter) -> list[Expr]:
        if parameter.type == "address":
            return [Ref(stage.scenario.honest[0])]
        return [] if parameter.type == "string" else [Num(0), Num(1), Num(10**18)]

    for name, code in stage.audited.items():
        for function in (f for f in code.functions if f.is_view):
            for arguments in islice(fillings(function.inputs, choices, 3), 3):
                stage.maybe(View(name, function.signature, arguments))
