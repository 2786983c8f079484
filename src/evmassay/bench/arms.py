"""From the names on the command line to the arms of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.bench.agents import Agent
from evmassay.bench.request import Request
from evmassay.bench.suite import AnySuite
from evmassay.errors import InputError


def arms_of(suite: AnySuite, request: Request, planned: Sequence[str] = ()) -> tuple[Agent, ...]:
    """Those asked for, then the null agents. Raises InputError if one is unknown, or can't run here."""
    known = {agent.name: agent for agent in suite.agents}
    asked = [*request.agents, *(name for group in request.groups for name in _group(suite, group))]
    nulls = [agent.name for agent in known.values() if agent.kind == "null"]
    arms: dict[str, Agent] = {}
    for name in (*(asked or planned or suite.default_agents), *nulls):
        base, model = (name, None) if name in known or "@" not in name else name.split("@", 1)
        if base not in known:
            raise InputError(
                f"The suite {suite.name} has no agent {base!r}. Choose from: {', '.join(known)}."
            )
        if reason := known[base].missing():
            raise InputError(f"The agent {base} can't run here: {reason}")
        arms |= {arm.name: arm for arm in _with_models(known[base], model, request.models)}
    return tuple(arms.values())


def _group(suite: AnySuite, name: str) -> Sequence[str]:
    groups = suite.groups
    if name not in groups:
        choice = f"Choose from: {', '.join(groups)}." if groups else "Define it in an --agents file."
        raise InputError(f"There is no group of agents {name!r}. {choice}")
    return groups[name]


def _with_models(agent: Agent, own: str | None, models: Sequence[str]) -> Iterator[Agent]:
    """An arm is named as it was typed, unless several models make several arms of it."""
    if own is not None and not agent.needs_model:
        raise InputError(f"The agent {agent.name} uses no model. Leave out @{own}.")
    if not own and agent.needs_model and (own == "" or not (models or agent.model)):
        raise InputError(
            f"The agent {agent.name} needs a model. Give --agent {agent.name}@MODEL, or --model."
        )
    if own:
        yield replace(agent, name=f"{agent.name}@{own}", model=own)
    elif not agent.needs_model or agent.model:
        yield agent
    else:
        for model in models:
            yield replace(agent, name=f"{agent.name}@{model}" if len(models) > 1 else agent.name, model=model)
