"""The options of one benchmark run."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from evmassay.auditors.settings import MODEL_OPTIONS, ModelSettings, Texts
from evmassay.base.options import Option, check
from evmassay.datasets.sanitize.result import LEVELS, Level
from evmassay.errors import InputError
from evmassay.models.options import ModelOptions
from evmassay.models.sampling import name_of, sampling_of

DEFAULT_CALLS = 20_000
DEFAULT_TIMEOUT = 600.0
NO_JUDGE = "none"


@dataclass(frozen=True)
class Effort:
    """What an agent may spend on one case."""

    # fmt: off
    budget: Annotated[float | None, Option(
        "--budget", "seconds", "effort", "search time for each case", "SECONDS", rivals="budget",
    )] = None
    calls: Annotated[int, Option(
        "--calls", "count", "effort", "search transactions for each contract; such a run repeats exactly",
        "N", least=1, rivals="budget",
    )] = DEFAULT_CALLS
    timeout: Annotated[float | None, Option(
        "--timeout", "seconds", "effort",
        f"when to stop an agent on a case, beyond --budget (default: {DEFAULT_TIMEOUT:g}, or a public "
        "benchmark's own)", "SECONDS",
    )] = None
    max_cost_each: Annotated[float | None, Option(
        "--max-cost-each", "dollars", "effort", "the most that any agent may spend on a case", "DOLLARS",
        strictly=True,
    )] = None
    max_tokens_each: Annotated[int | None, Option(
        "--max-tokens-each", "count", "effort", "the same in tokens, in and out", "N", least=1,
    )] = None
    # fmt: on

    def __post_init__(self) -> None:
        check(self)

    @property
    def deadline(self) -> float:
        return (self.timeout or DEFAULT_TIMEOUT) + (self.budget or 0)


@dataclass(frozen=True, kw_only=True)
class Request(ModelSettings):
    """It has no `model`, since each arm has its own."""

    path: Path | None = None
    """None for the suite's built-in corpus."""
    effort: Effort = field(default_factory=Effort)
    fresh: bool = False
    """Whether a suite works out again what it has saved about its cases, as `validate` does."""
    long_replies: bool = False
    """Whether a reply may by default be as long as its model allows."""
    # fmt: off
    agents: Annotated[Texts, Option(
        "--agent", "texts", "what is run", "an agent of the suite, or an auditor", "NAME[@MODEL]",
    )] = ()
    groups: Annotated[Texts, Option(
        "--group", "texts", "what is run", "a named group of agents", "NAME",
    )] = ()
    models: Annotated[Texts, Option(
        "--model", "texts", "what is run", "for agents with no @MODEL", "MODEL",
    )] = ()
    only: Annotated[Texts, Option(
        "--only", "texts", "what is run", "a case's or pair's name or tag, or a pattern such as 'oracle*'",
        "NAME",
    )] = ()
    limit: Annotated[int | None, Option(
        "--limit", "count", "what is run", "a seeded sample of N whole pairs, audits or problems", "N",
        least=1,
    )] = None
    variants: Annotated[tuple[int | None, ...], Option(
        "--variant", "counts", "what is run",
        "a fresh copy of the corpus, or 'none' for the corpus as written", "SEED", nothing="none",
    )] = (None,)
    repeats: Annotated[int, Option(
        "--repeats", "count", "what is run", "tries at each case", "N", least=1,
    )] = 1
    seed: Annotated[int, Option(
        "--seed", "count", "what is run", "of the sample, the order of the cases and the search", "N",
    )] = 0
    sanitize: Annotated[Level | None, Option(
        "--sanitize", "text", "what is run", "what to remove from the source (default: the suite's)",
        choices=LEVELS,
    )] = None
    stop_on_failure: Annotated[bool, Option(
        "--stop-on-failure", "switch", "what is run", "start nothing more once an attempt has failed",
    )] = False
    preregistration: Annotated[Path | None, Option(
        "--preregister", "path", "what is run", "fix the decision rule beforehand", "FILE",
    )] = None
    retry_unchecked: Annotated[bool, Option(
        "--retry-unchecked", "switch", "what is run", "when resuming, try again what could not be checked",
    )] = False
    jobs: Annotated[int, Option(
        "--jobs", "count", "effort", "cases at once (default: the cores that are usable)", "N", least=1,
    )] = 1
    cluster: Annotated[str | None, Option(
        "--cluster", "text", "effort", "search on this Ray cluster (an extra)", "ADDRESS",
    )] = None
    judge: Annotated[str | None, Option(
        "--judge", "text", "judge and key", f"the model that grades, where a suite has one, or {NO_JUDGE}",
        "MODEL", alias="--judge-model",
    )] = None
    judge_base_url: Annotated[str | None, Option(
        "--judge-base-url", "text", "judge and key", "the judge's server (default: --base-url)", "URL",
    )] = field(default=None, repr=False)
    api_key: Annotated[str | None, Option(
        "--api-key", "text", "judge and key", "in place of the provider's variable; it is never recorded",
        "KEY", role="secret",
    )] = field(default=None, repr=False)
    # fmt: on

    def __post_init__(self) -> None:
        check(self)
        if self.retry_unchecked and self.preregistration:
            raise InputError("A pre-registered run gives no second tries. Leave out --retry-unchecked.")
        of_agents = (name.partition("@")[2] for name in self.agents)
        for model in (*self.models, self.judge or "", *of_agents, *self.named_models):
            sampling_of(model)

    @property
    def first_model(self) -> str | None:
        """Without its settings."""
        models = (*self.models, *(name.partition("@")[2] for name in (*self.agents, *self.groups)))
        return next(map(name_of, filter(None, models)), None)

    @property
    def model_options(self) -> ModelOptions:
        return replace(super().model_options, api_key=self.api_key, long_replies=self.long_replies)

    def settings_for(self, model: str | None) -> ModelSettings:
        """What an agent is told. It holds no key, and nothing of the cases."""
        return replace(ModelSettings(**{name: getattr(self, name) for name in MODEL_OPTIONS}), model=model)
