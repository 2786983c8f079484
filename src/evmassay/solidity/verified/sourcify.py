"""Sourcify's API v2."""

from typing import Any

from evmassay.solidity.verified.model import Content, ExplorerReply, Unverified, Verified, addresses


class _Compilation(ExplorerReply):
    name: str = ""
    language: str = "Solidity"
    compilerVersion: str
    compilerSettings: dict[str, Any]


class _Implementation(ExplorerReply):
    address: str


class _Proxy(ExplorerReply):
    implementations: tuple[_Implementation, ...] = ()
    proxyResolutionError: object = None
    """Comes with status 200, in place of the other fields."""


class _Contract(ExplorerReply):
    match: str
    sources: dict[str, Content]
    compilation: _Compilation
    proxyResolution: _Proxy = _Proxy()


def read(reply: Any) -> Verified | Unverified:
    if reply is None or reply.get("match", "") is None:
        return Unverified()
    contract = _Contract.model_validate(reply)
    compilation = contract.compilation
    return Verified(
        compilation.name,
        compilation.language,
        compilation.compilerVersion,
        {name: source.content for name, source in contract.sources.items()},
        compilation.compilerSettings,
        contract.match,
        addresses(each.address for each in contract.proxyResolution.implementations),
        knows_implementations=contract.proxyResolution.proxyResolutionError is None,
    )
