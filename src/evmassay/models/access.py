"""The way to every model: one `Access` for a run, and from it `Models` for each attempt at a case."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from inspect_ai.model import Model
from inspect_ai.model._model import active_model_context_var

from evmassay.errors import InputError
from evmassay.findings import Spend
from evmassay.models.budget import Account, Budget, Payer
from evmassay.models.endpoint import Endpoint
from evmassay.models.ledger import Ledger, by_stage
from evmassay.models.metered import MeteredModel
from evmassay.models.options import ModelOptions


class Access:
    """Its models may be used in one evaluation only: connections belong to an event loop."""

    def __init__(self, options: ModelOptions, ledger: Ledger | None = None) -> None:
        self.options, self.ledger = options, ledger or Ledger()
        self.budget = Budget(self.ledger)
        self._endpoints: dict[str, Endpoint] = {}

    def open(self, name: str, *, capped: bool = False) -> Endpoint:
        """Sends nothing. Call it early: it raises InputError for a model that can't be used."""
        if name not in self._endpoints:
            self._endpoints[name] = Endpoint(name, self.options)
        endpoint = self._endpoints[name]
        if endpoint.tariff is None and (capped or self.ledger.max_cost is not None):
            raise InputError(
                f"The price of {name} is unknown, so a limit on cost can't hold. "
                f"Give it in dollars a million tokens in and out: --price {name}=1.25,10"
            )
        return endpoint

    def models(
        self,
        account: str = "",
        *,
        model: str | None = None,
        draw: str = "",
        max_cost: float | None = None,
        max_tokens: int | None = None,
    ) -> "Models":
        """Saved replies are shared only between attempts with the same `account` and `draw`."""
        return Models(self, Account(account, max_cost, max_tokens), model or self.options.model, draw)

    async def aclose(self) -> None:
        for endpoint in self._endpoints.values():
            with suppress(Exception):
                await endpoint.model.api.aclose()
        self._endpoints.clear()


class Models:
    def __init__(self, access: Access, account: Account, default: str | None, draw: str) -> None:
        self.account = account
        self._access, self._default, self._draw = access, default, draw
        self._asked = Counter[str]()

    def get(
        self, stage: str, name: str | None = None, *, draw: object = "", judge: bool = False
    ) -> MeteredModel:
        """`draw` tells apart votes and branches that send the same request. A `judge` is reported apart."""
        name = name or self._default
        if name is None:
            raise InputError("No model was named. Give one, as in: --model openai/gpt-5")
        access, account = self._access, self.account
        endpoint = access.open(name, capped=account.max_cost is not None)
        payer = Payer(account, stage, name, judge, endpoint.tariff)
        scope = repr((account.name, self._draw, draw))
        return MeteredModel(endpoint, access.budget, payer, access.options, scope, self._asked)

    def spend(self) -> tuple[Spend, ...]:
        """Of this attempt alone."""
        return by_stage(self.account.entries.values())


@contextmanager
def acting(model: Model) -> Iterator[None]:
    """Inside, Inspect's `get_model()` gives this model, so that anyone's agent is metered."""
    token = active_model_context_var.set(model)
    try:
        yield
    finally:
        active_model_context_var.reset(token)
