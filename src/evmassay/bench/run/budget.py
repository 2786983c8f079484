"""The models of one run, and what they spend."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from inspect_ai.model import ChatMessage, ModelOutput

from evmassay.bench.agents import Agent
from evmassay.bench.request import Request
from evmassay.bench.run.request_leaks import Requests
from evmassay.errors import AssayError, InputError
from evmassay.findings import Spend
from evmassay.models.access import Access, Models
from evmassay.models.budget import Account, Budget
from evmassay.models.errors import Unavailable
from evmassay.models.ledger import Ledger
from evmassay.models.sampling import Sampling


class Halted(AssayError):
    """The run may start no more work. What is left stays for a resume."""


class RecordedModels(Models):
    """Keeps an attempt's requests, to be checked for leaks."""

    @cached_property
    def requests(self) -> Requests:
        return Requests()

    def hear(self, request: list[ChatMessage], reply: ModelOutput | None) -> None:
        self.requests.hear(request, reply)


class RunBudget:
    """Agents and the judge may have different servers, but have one limit."""

    def __init__(self, request: Request) -> None:
        options = request.model_options
        self._request = request
        self._agents = Access(options)
        options = replace(options, sampling=Sampling())  # Runs that differ in these must have one judge.
        # A key is for one server.
        apart = request.judge_base_url not in (None, options.base_url)
        self._judge = Access(
            replace(options, base_url=request.judge_base_url, api_key=None) if apart else options
        )
        self.keep_in(None)

    def keep_in(self, file: Path | None) -> None:
        """Go on from what the file says was spent. The caller holds its folder's lock."""
        budget = Budget(Ledger(file, self._request.max_cost))
        for access in (self._agents, self._judge):
            access.ledger, access.budget = budget.ledger, budget

    def check(self, agents: Iterable[Agent], judge: str | None) -> None:
        """Raises, with nothing sent, unless every model and sandbox can be used."""
        capped = self._request.effort.max_cost_each is not None
        for agent in agents:
            settings = self._request.settings_for(agent.model)
            for stage in agent.planned(settings, self._request.effort):
                self._agents.open(stage.model or agent.model or "", capped=capped)
            agent.check(settings)
        try:
            if judge:
                self._judge.open(judge)
        except InputError as error:
            raise InputError(f"{error} It is the judge, which --judge changes.") from None

    def for_attempt(self, account: str, model: str, draw: str) -> RecordedModels:
        effort = self._request.effort
        return RecordedModels(
            self._agents, Account(account, effort.max_cost_each, effort.max_tokens_each), model, draw
        )

    def for_judge(self, account: str, model: str, draw: str) -> Models:
        return self._judge.models(account, model=model, draw=draw)

    async def aclose(self) -> None:
        for access in (self._agents, self._judge):
            await access.aclose()


@contextmanager
def blameless(models: Models | None) -> Iterator[None]:
    """Raises if the run's money or the provider failed the work inside, whatever that made of it."""
    try:
        yield
    except Exception:
        _raise_for(models)
        raise
    _raise_for(models)


def _raise_for(models: Models | None) -> None:
    if models and models.account.stopped:
        raise Halted(models.account.stopped)
    if models and models.account.outage:
        raise Unavailable(models.account.outage)


def spent(models: Models) -> dict[str, Spend]:
    """By stage. A saved reply counts as it did at first, so that a resume makes no arm look cheaper."""
    stages: dict[str, Spend] = {}
    for entry in models.account.entries.values():
        stage = f"{entry.stage} (judge)" if entry.judge else entry.stage
        stages[stage] = stages.get(stage, Spend()) + entry.spend(as_at_first=True)
    return stages
