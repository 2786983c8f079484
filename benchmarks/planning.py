"""Measures how far the planner gets in a project without its tests, and how long it takes.

    python benchmarks/planning.py PROJECT... [--contract NAME]...

Each audited contract is deployed by guesswork, and each of its systems is planned afresh. A function counts
if the set-up calls it or the planner keeps a call of it, which it does not if the call changes nothing. A
token's plumbing, such as `approve`, is named apart and is in neither count. A user gets in and out if, when
the plan is played, she pays in and is then paid, through any of the system's audited contracts. Times are of
the processor.
"""

import argparse
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

from recall import say

from evmassay.errors import InputError
from evmassay.plan.usage import Usage
from evmassay.scenario.model import Call, Steps, actor_of, door_of
from evmassay.scenario.rewrite import recast
from evmassay.scenario.stage import Stage, staged
from evmassay.search.groups import draw_for, entry_point, entry_points, guessed_group, instances
from evmassay.search.stories.plots import usage_of
from evmassay.search.stories.story import each_plot, told
from evmassay.solidity.load import load_project
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy.builder import Undeployable
from evmassay.system.model import System


@dataclass(frozen=True)
class Planned:
    seconds: float
    transactions: int
    services: set[str]
    """The contract's state-changing functions, without a token's plumbing."""
    working: set[str]
    visit: str
    """How a user gets in and out, or what she lacks."""


def visits(usage: Usage) -> Iterator[Steps]:
    """Steps that should end in a payout to someone who has paid in."""
    for deposit, way_out in product(usage.deposits.values(), usage.exits.values()):
        yield *deposit, *recast(way_out, actor_of(way_out[-1]) or "", actor_of(deposit[-1]) or "")
    yield from (steps for steps in usage.procedures if door_of(steps[-1]) in usage.exits)


def way_in(stage: Stage, usage: Usage, steps: Steps) -> Call | None:
    """If the steps work and the last pays its caller, the call by which that user paid in."""
    user, paid = actor_of(steps[-1]), None
    if user is None or user == stage.scenario.deployer:
        return None
    with stage.trial():
        for step in steps[:-1]:
            if not paid and isinstance(step, Call) and step.actor == user and door_of(step) in usage.deposits:
                paid = step if min(stage.flow((step,), user)) < 0 else None
            if not stage.do(step).ok:
                return None
        return paid if max(stage.flow(steps[-1:], user)) > 0 else None


def visit(stage: Stage, system: System, usage: Usage) -> str:
    """By the planner's procedures, or else in one of the search's simple stories."""
    for steps in visits(usage):
        if (first := way_in(stage, usage, steps)) and isinstance(last := steps[-1], Call):
            return f"yes, by {first.name} and {last.name}"
    origin, user = stage.mark(), stage.scenario.honest[0]
    for plot in islice(each_plot(stage, origin, system.numbers), 3):
        story = told(stage, origin, plot)
        ways = (
            [s for s in steps if isinstance(s, Call) and s.actor == user]
            for steps in (story.steps, story.way_out)
        )
        entering, leaving = ways
        if entering and leaving and max(stage.flow(story.way_out, user)) > 0:
            return f"yes, by {entering[-1].name} and {leaving[-1].name}"
    return f"no (ways in: {len(usage.deposits)}, ways out: {len(usage.exits)})"


def planned(system: System, target: Artifact, seed: int) -> Planned:
    names = instances(system, target.key)
    with staged(system.scenario, draw_for(seed, 0)) as stage, stage.chain.thrifty():
        doors = {(name, function.signature) for name, function in stage.services()}
        began, sent = time.process_time(), stage.chain.sent
        usage = usage_of(stage, system)
        seconds, transactions = time.process_time() - began, stage.chain.sent - sent
        made = {*usage.calls, *filter(None, map(door_of, system.scenario.setup))}
        services, working = (
            {entry_point(signature, target) for name, signature in each if name in names}
            for each in (doors, doors & made)
        )
        return Planned(seconds, transactions, services, working, visit(stage, system, usage))


def share(working: set[str], services: set[str]) -> str:
    count = f"{len(working)} of {len(services)}"
    return f"{count} ({len(working) / len(services):.0%})" if services else count


def say_names(title: str, names: Iterable[str]) -> None:
    if listed := ", ".join(sorted(names)):
        say(f"    {title}: {listed}")


def report(project: Project, target: Artifact, seed: int) -> None:
    began = time.process_time()
    try:
        systems = guessed_group(project, target, seed).systems
    except Undeployable as failure:
        say(f"{target.name}: not deployed after {time.process_time() - began:.1f} s. {failure}")
        return
    say(f"{target.name}: all systems deployed in {time.process_time() - began:.1f} s")
    services, working = set[str](), set[str]()
    for number, system in enumerate(systems, 1):
        each = planned(system, target, seed)
        services |= each.services
        working |= each.working
        say(
            f"    system {number}: planned in {each.seconds:.1f} s and {each.transactions:,} transactions; "
            f"{share(each.working, each.services)} succeed; in and out: {each.visit}"
        )
    say(f"    succeed in some system: {share(working, services)}")
    say_names("never succeed", services - working)
    say_names("plumbing, not counted", entry_points(systems, target.key).keys() - services)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", type=Path, nargs="+", metavar="PROJECT")
    parser.add_argument("--contract", action="append", default=[], metavar="NAME", help="only these")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    missing = set(options.contract)
    for path in options.projects:
        project = load_project([path])
        for failure in project.failures:
            say(f"{failure.source} does not compile. {failure.reason}")
        for artifact in project.artifacts:
            is_audited = artifact.kind == "contract" and project.sources[artifact.source].in_scope
            if is_audited and (not options.contract or artifact.name in options.contract):
                missing.discard(artifact.name)
                report(project, artifact, options.seed)
    if missing:
        raise InputError(f"No audited contract is named {' or '.join(sorted(missing))}.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    except InputError as error:
        sys.exit(str(error))
