"""The options of one audit. `assay bench` takes those for models too.

None that names a model, an address or a file, or that raises spending, may come from a project's assay.toml.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from evmassay.auditors import AUDITORS
from evmassay.base.options import Option, check, options_of
from evmassay.errors import InputError
from evmassay.findings import SEVERITIES
from evmassay.models.options import DEFAULT_REQUEST_SECONDS, DEFAULT_RETRIES, ModelOptions
from evmassay.models.sampling import EFFORTS, HOTTEST, Sampling, sampling_of
from evmassay.report.formats import FORMATS
from evmassay.solidity.options import LoadOptions

ROLES = (
    "token-flow",
    "accounting",
    "access-control",
    "cross-contract",
    "exploitability",
    "oracle-price",
    "state-machine",
    "standards-compliance",
)
SANDBOXES = ("bubblewrap", "docker", "modal", "k8s")

DEFAULT_SECONDS_EACH = 20.0
DEFAULT_OUT = "assay-out"
DEFAULT_AUDITOR = "search"
THRESHOLDS = (*SEVERITIES, "never")
BUDGETS = ("budget", "budget_each", "calls")
"""At most one of these is set."""


Texts = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    # fmt: off
    model: Annotated[str | None, Option(
        "--model", "text", "models", "as Inspect names it, such as openai/gpt-5", "PROVIDER/MODEL",
    )] = None
    base_url: Annotated[str | None, Option(
        "--base-url", "text", "models", "the server of that model's provider", "URL",
    )] = field(default=None, repr=False)
    model_args: Annotated[Texts, Option(
        "--model-arg", "texts", "models", "an argument for that provider", "NAME=VALUE",
    )] = ()
    reasoning_effort: Annotated[str | None, Option(
        "--reasoning-effort", "text", "models", "for every model; for one, write MODEL,reasoning-effort=high",
        choices=EFFORTS,
    )] = None
    temperature: Annotated[float | None, Option(
        "--temperature", "number", "models", "for every model; for one, write MODEL,temperature=0", "T",
        most=HOTTEST,
    )] = None
    max_cost: Annotated[float | None, Option(
        "--max-cost", "dollars", "models", "the most that the whole run may cost, resumes included",
        "DOLLARS", in_file=True,
    )] = None
    prices: Annotated[Texts, Option(
        "--price", "texts", "models", "dollars a million tokens, where the price is unknown or not yours",
        "[MODEL=]IN,OUT",
    )] = ()
    allow_claims: Annotated[bool, Option(
        "--allow-claims", "switch", "models", "list apart what a model suspects and could not prove",
        in_file=True,
    )] = False
    max_steps: Annotated[int | None, Option(
        "--max-steps", "count", "models", "replies in one conversation of agent or reader", "N", least=1,
    )] = None
    votes: Annotated[int, Option(
        "--votes", "count", "models", "samples that vote takes", "K", least=1,
    )] = 3
    cheap_model: Annotated[str | None, Option(
        "--cheap-model", "text", "models", "the model that flags in a cascade; --model confirms", "MODEL",
    )] = None
    context_tokens: Annotated[int | None, Option(
        "--context-tokens", "count", "models", "the model's window; larger source is read in parts", "N",
        least=1024,
    )] = None
    reply_tokens: Annotated[int | None, Option(
        "--reply-tokens", "count", "models", "the longest reply, reasoning included", "N", least=1,
    )] = None
    request_timeout: Annotated[float, Option(
        "--request-timeout", "seconds", "models", "for one request",
        "SECONDS",
    )] = DEFAULT_REQUEST_SECONDS
    retries: Annotated[int, Option(
        "--retries", "count", "models", "of a request that fails", "N",
    )] = DEFAULT_RETRIES
    no_cache: Annotated[bool, Option(
        "--no-cache", "switch", "models", "ask again, and use no saved reply",
    )] = False
    sandbox: Annotated[str | None, Option(
        "--sandbox", "text", "models", "where an agent's shell runs (default: bubblewrap)", choices=SANDBOXES,
    )] = None
    sandbox_image: Annotated[str | None, Option(
        "--sandbox-image", "text", "models", "for docker, modal or k8s (default: node:22-bookworm)", "IMAGE",
    )] = None
    agents_file: Annotated[Path | None, Option(
        "--agents", "path", "models", "a YAML file of your own agents and variants", "FILE",
    )] = None

    roles: Annotated[Texts, Option(
        "--role", "texts", "forest", f"in place of the scout's choice, one of: {', '.join(ROLES)}", "ROLE",
        choices=ROLES,
    )] = ()
    max_tree_roles: Annotated[int, Option(
        "--max-tree-roles", "count", "forest", "trees, one for each role", "N", least=1,
    )] = 4
    branches_per_tree: Annotated[int, Option(
        "--branches-per-tree", "count", "forest", "isolated workers for each role", "N", least=1,
    )] = 2
    worker_concurrency: Annotated[int, Option(
        "--worker-concurrency", "count", "forest", "workers that run at once", "N", least=1,
    )] = 4
    scout_steps: Annotated[int, Option(
        "--scout-steps", "count", "forest", "the scout's replies", "N", least=1,
    )] = 16
    branch_steps: Annotated[int, Option(
        "--branch-steps", "count", "forest", "each branch's", "N", least=1,
    )] = 36
    tree_judge_steps: Annotated[int, Option(
        "--tree-judge-steps", "count", "forest", "each tree judge's", "N", least=1,
    )] = 24
    global_judge_steps: Annotated[int, Option(
        "--global-judge-steps", "count", "forest", "the global judge's", "N", least=1,
    )] = 36
    scout_model: Annotated[str | None, Option(
        "--scout-model", "text", "forest", "the scout's model (default: --model)", "MODEL",
    )] = None
    branch_model: Annotated[str | None, Option(
        "--branch-model", "text", "forest", "the branches'", "MODEL",
    )] = None
    tree_judge_model: Annotated[str | None, Option(
        "--tree-judge-model", "text", "forest", "the tree judges'", "MODEL",
    )] = None
    global_judge_model: Annotated[str | None, Option(
        "--global-judge-model", "text", "forest", "the global judge's", "MODEL",
    )] = None
    # fmt: on

    @property
    def named_models(self) -> Texts:
        stages = (self.scout_model, self.branch_model, self.tree_judge_model, self.global_judge_model)
        return tuple(model for model in (self.model, self.cheap_model, *stages) if model)

    @property
    def model_options(self) -> ModelOptions:
        return ModelOptions(
            model=self.model,
            base_url=self.base_url,
            model_args=self.model_args,
            prices=self.prices,
            context_tokens=self.context_tokens,
            reply_tokens=self.reply_tokens,
            request_timeout=self.request_timeout,
            retries=self.retries,
            cache=not self.no_cache,
            sampling=Sampling(self.reasoning_effort, self.temperature),
        )


MODEL_OPTIONS = options_of(ModelSettings)


@dataclass(frozen=True)
class Settings(ModelSettings):
    paths: tuple[Path, ...]

    # fmt: off
    budget: Annotated[float | None, Option(
        "--budget", "seconds", "effort", "search time for the whole run", "SECONDS", in_file=True,
        rivals="budget",
    )] = None
    budget_each: Annotated[float | None, Option(
        "--budget-each", "seconds", "effort",
        f"search time for each contract (default: {DEFAULT_SECONDS_EACH:g})", "SECONDS", in_file=True,
        rivals="budget",
    )] = None
    calls: Annotated[int | None, Option(
        "--calls", "count", "effort", "transactions for each contract; such a run repeats exactly", "N",
        least=1, in_file=True, rivals="budget",
    )] = None
    seed: Annotated[int, Option(
        "--seed", "count", "effort", "seed of the search", "N", in_file=True,
    )] = 0
    jobs: Annotated[int, Option(
        "--jobs", "count", "effort", "cores to use (default: all that are usable)", "N", least=1,
    )] = 1
    contracts: Annotated[Texts, Option(
        "--contract", "texts", "scope", "audit only this contract; File.sol:Name tells two apart", "NAME",
        in_file=True,
    )] = ()
    out: Annotated[Path, Option(
        "--out", "path", "output", "for proofs and reports", "DIR", in_file=True,
    )] = Path(DEFAULT_OUT)
    auditor: Annotated[str, Option(
        "--auditor", "text", "effort",
        "search (the default), agent and forest prove what they find; patterns, slither, oneshot, reader, "
        "cascade, vote and hybrid make claims, which NAME+agent then proves", "NAME",
    )] = DEFAULT_AUDITOR

    include: Annotated[Texts, Option(
        "--include", "texts", "scope", "also audit the tests, mocks or dependencies that match", "GLOB",
        in_file=True,
    )] = ()
    exclude: Annotated[Texts, Option(
        "--exclude", "texts", "scope", "leave out the files that match", "GLOB", in_file=True,
    )] = ()
    remappings: Annotated[Texts, Option(
        "--remap", "texts", "scope", "where imports lead, ahead of the project's own remappings",
        "PREFIX=PATH", in_file=True,
    )] = ()
    profile: Annotated[str | None, Option(
        "--profile", "text", "scope", "the Foundry or Hardhat 3 profile to compile with", "NAME",
        in_file=True,
    )] = None
    changed_since: Annotated[str | None, Option(
        "--changed-since", "text", "scope",
        "audit only what changed since this git commit or branch, and its dependants", "REF",
    )] = None

    setup: Annotated[str | None, Option(
        "--setup", "text", "effort", "deploy as this Foundry test's setUp() or this script's run() does",
        "FILE:CONTRACT",
    )] = None
    tests: Annotated[Texts, Option(
        "--tests", "texts", "effort", "learn only from the tests whose file, contract or function matches",
        "GLOB", in_file=True,
    )] = ()
    no_tests: Annotated[bool, Option(
        "--no-tests", "switch", "effort", "run none of the project's tests, and guess how it is used",
    )] = False
    fresh: Annotated[bool, Option(
        "--fresh", "switch", "effort", "ignore the saved corpus and replies, old proofs and earlier spending",
    )] = False
    cluster: Annotated[str | None, Option(
        "--cluster", "text", "effort",
        "search on this Ray cluster (an extra); --jobs then says how many workers to use", "ADDRESS",
    )] = None
    plan: Annotated[bool, Option(
        "--plan", "switch", "models", "print the requests, tokens and dollars that it may take, and stop",
    )] = False

    fail_on: Annotated[str, Option(
        "--fail-on", "text", "verdict", "the lowest severity that gives status 1",
        choices=THRESHOLDS, in_file=True,
    )] = "medium"
    allow_skipped: Annotated[bool, Option(
        "--allow-skipped", "switch", "verdict", "give status 0, not 2, for skipped or inconclusive contracts",
        in_file=True,
    )] = False
    baseline: Annotated[Path | None, Option(
        "--baseline", "path", "verdict", "findings listed in this file don't fail the audit", "FILE",
        in_file=True,
    )] = None
    update_baseline: Annotated[bool, Option(
        "--update-baseline", "switch", "verdict", "write this run's findings into the baseline",
    )] = False
    no_suppress: Annotated[bool, Option(
        "--no-suppress", "switch", "verdict", "pay no heed to assay-ignore comments",
    )] = False

    format: Annotated[str, Option(
        "--format", "text", "output", "of standard output", choices=FORMATS,
    )] = "text"
    verbose: Annotated[bool, Option(
        "--verbose", "switch", "output", "print every set-up, story and refused attack",
    )] = False

    config: Annotated[Path | None, Option(
        "--config", "path", "settings file", "read this file instead of the project's assay.toml", "FILE",
    )] = None
    no_config: Annotated[bool, Option(
        "--no-config", "switch", "settings file", "read no such file",
    )] = False
    configured: Texts = ()
    """The keys that `config` decided."""
    # fmt: on

    def __post_init__(self) -> None:
        if not self.paths:
            raise InputError("No path was given. Name a .sol file or a folder that holds some.")
        if sum(getattr(self, name) is not None for name in BUDGETS) > 1:
            raise InputError("Give only one of --budget, --budget-each and --calls.")
        check(self)
        for model in self.named_models:
            sampling_of(model)
        if self.tests and self.no_tests and "tests" not in self.configured:
            raise InputError("Give only one of --tests and --no-tests.")
        if self.update_baseline and not self.baseline:
            raise InputError("--update-baseline needs a file to write. Add: --baseline assay-baseline.json")

    @property
    def load_options(self) -> LoadOptions:
        return LoadOptions(self.include, self.exclude, self.remappings, self.profile)

    @property
    def deploys(self) -> bool:
        return self.auditor not in AUDITORS or AUDITORS[self.auditor].searches


OPTIONS = options_of(Settings)
