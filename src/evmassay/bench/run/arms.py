"""From the names on the command line to the arms of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.auditors import THEN_PROVED
from evmassay.auditors.commands import load_roster
from evmassay.bench.agents import Agent
from evmassay.bench.auditors import agent_for
from evmassay.bench.request import Request
from evmassay.bench.suite import AnySuite
from evmassay.errors import InputError


def arms_of(suite: AnySuite, request: Request, planned: Sequence[str] = ()) -> tuple[Agent, ...]:
    """Those asked for, then the null agents. Raises InputError if one is unknown, or can't run here."""
    known = {agent.name: agent for agent in suite.agents}
    roster = load_roster(request.agents_file)
    roster = replace(roster, groups={**{k: tuple(v) for k, v in suite.groups.items()}, **roster.groups})
    if _is_auditor(known.get("shell")):
        known = {name: agent_for(name, roster.agents) for name in roster.agents if name not in known} | known
    for group in (name.partition("@")[0] for name in request.groups):
        if group not in roster.groups:
            choice = (
                f"Choose from: {', '.join(roster.groups)}." if roster.groups else "Define it with --agents."
            )
            raise InputError(f"There is no group of agents {group!r}. {choice}")
    asked = [
        *(each for name in request.agents for each in ([name] if name in known else roster.expand([name]))),
        *roster.expand(request.groups),
    ]
    nulls = [agent.name for agent in known.values() if agent.kind == "null"]
    arms: dict[str, Agent] = {}
    for name in (*suite.entrants, *(asked or planned or suite.default_agents), *nulls):
        base, model = (name, None) if name in known or "@" not in name else name.split("@", 1)
        if base not in known and _is_auditor(known.get(base.removesuffix(THEN_PROVED))):
            known[base] = agent_for(base, roster.agents)
        if base not in known:
            raise InputError(
                f"The suite {suite.name} has no agent {base!r}. Choose from: {', '.join(known)}."
            )
        if reason := known[base].missing():
            raise InputError(f"The agent {base} can't run here: {reason}")
        arms |= {arm.name: arm for arm in _with_models(known[base], model, request.models)}
    return tuple(arms.values())


def _is_auditor(agent: Agent | None) -> bool:
    return agent is not None and agent.is_auditor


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
