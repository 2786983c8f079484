"""Ask the services in turn for a contract, and follow proxies to their implementations."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import ValidationError

from evmassay.datasets.explorers.client import Client
from evmassay.datasets.explorers.services import Blockscout, Etherscan, Service, Sourcify
from evmassay.errors import InputError, ToolError
from evmassay.solidity.verified.model import Unverified, Verified, is_address

SERVICES: dict[str, Service] = {"sourcify": Sourcify(), "blockscout": Blockscout(), "etherscan": Etherscan()}
"""Each has `url(chain, has_key)` and `fetch(client, chain, address)`."""

CHAINS = {
    "ethereum": 1,
    "mainnet": 1,
    "eth": 1,
    "optimism": 10,
    "bsc": 56,
    "gnosis": 100,
    "polygon": 137,
    "base": 8453,
    "arbitrum": 42161,
    "avalanche": 43114,
    "sepolia": 11155111,
}
MAX_CONTRACTS = 64
"""A diamond has many facets, but a service must not lead us on for ever."""


@dataclass(frozen=True)
class LookupResult:
    address: str
    service: str | None = None
    contract: Verified | None = None
    implementations: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    """Why a service that might have it, or know its implementations, could not be asked."""

    @property
    def status(self) -> str:
        return "verified" if self.contract else "could not check" if self.failures else "unverified"


def chain_id(chain: str) -> int:
    if chain.isascii() and chain.isdigit() and len(chain) <= 20 and int(chain):
        return int(chain)
    if chain.lower() not in CHAINS:
        raise InputError(f"{chain!r} is not a chain. Give its id, or one of {', '.join(CHAINS)}.")
    return CHAINS[chain.lower()]


def clients(chain: int, service: str | None, url: str | None) -> list[Client]:
    if url and not (service and url.startswith(("http://", "https://"))):
        raise InputError("--url needs --service, and starts with https:// or http://.")
    chosen = []
    for name in [service] if service else SERVICES:
        key = "" if name == "sourcify" else os.environ.get(f"{name.upper()}_API_KEY", "").strip()
        if where := url or SERVICES[name].url(chain, bool(key)):
            chosen.append(Client(name, where, key))
    if not chosen:
        raise InputError(f"{service} needs a key for chain {chain}. Set {str(service).upper()}_API_KEY.")
    return chosen


def look_up(
    services: Sequence[Client], chain: int, address: str, *, follow: bool = True
) -> list[LookupResult]:
    """The contract, then all that it delegates to."""
    if not is_address(address):
        raise InputError(f"{address!r} is not an address. Give 0x and 40 hexadecimal digits.")
    found, wanted = list[LookupResult](), [address.lower()]
    for each in wanted:
        if len(found) < MAX_CONTRACTS:
            found.append(_one(services, chain, each, follow))
        else:
            found.append(
                LookupResult(each, failures=(f"only {MAX_CONTRACTS} contracts are fetched at a time.",))
            )
        wanted += [target for target in found[-1].implementations if follow and target not in wanted]
    return found


def _one(services: Sequence[Client], chain: int, address: str, follow: bool) -> LookupResult:
    """If a service has the source but can't tell whether it is a proxy's, the next is asked for that."""
    failures, targets = list[str](), tuple[str, ...]()
    first: LookupResult | None = None
    for client in services:
        try:
            answer = _ask(client, chain, address)
        except ToolError as error:
            failures.append(str(error))
            continue
        targets = answer.implementations or targets
        if isinstance(answer, Verified):
            first = first or LookupResult(address, client.service, answer)
            if not answer.knows_implementations and follow and not targets:
                failures.append(f"{client.service} could not tell whether it is a proxy. Try again later.")
                continue
        if first and (targets or isinstance(answer, Verified)):
            return replace(first, implementations=targets)
    return replace(first or LookupResult(address), implementations=targets, failures=tuple(failures))


def _ask(client: Client, chain: int, address: str) -> Verified | Unverified:
    try:
        answer = SERVICES[client.service].fetch(client, chain, address)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "its top"
        raise client.failure(f"its reply has an unknown shape at {place}.") from None
    except (ValueError, RecursionError):
        raise client.failure("the source in its reply is broken JSON.") from None
    if isinstance(answer, Verified) and not answer.sources:
        raise client.failure("its reply has no source files.")
    return answer
