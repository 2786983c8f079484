"""What a gambit puts before the prover."""

from dataclasses import dataclass, replace

from evmassay.proof.verdict import HarmKind
from evmassay.search.arena import Arena
from evmassay.search.blame import Blame
from evmassay.search.shrink import with_unique_labels
from evmassay.world.scenario import Scenario, Steps


@dataclass(frozen=True)
class Proposal:
    scenario: Scenario
    kind: HarmKind
    blame: Blame


def told(arena: Arena, steps: Steps, *assumes: str, way_out: Steps | None = None) -> Scenario:
    """These steps in the arena's world, with its story's way out unless another is given."""
    way_out = arena.story.way_out if way_out is None else way_out
    return replace(arena.stage.scenario, steps=with_unique_labels(steps), way_out=way_out, assumes=assumes)
