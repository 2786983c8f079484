"""Blockscout's REST API v2, on a chain's own instance or, with a key, on the shared one."""

from typing import Any

from pydantic import AliasChoices, Field

from evmassay.solidity.verified.model import (
    ExplorerReply,
    Unverified,
    Verified,
    addresses,
    file_name,
    flat_settings,
)


class _Source(ExplorerReply):
    file_path: str
    source_code: str


class _Named(ExplorerReply):
    name: str = ""
    address: str = Field("", validation_alias=AliasChoices("address_hash", "address"))


class _Contract(ExplorerReply):
    name: str = ""
    source_code: str = ""
    file_path: str = ""
    additional_sources: tuple[_Source, ...] = ()
    language: str = "solidity"
    is_vyper_contract: bool = False
    compiler_version: str = ""
    compiler_settings: dict[str, Any] = Field(default_factory=dict)
    optimization_enabled: bool = False
    runs: int = Field(200, validation_alias=AliasChoices("optimization_runs", "optimizations_runs"))
    evm_version: str = ""
    external_libraries: tuple[_Named, ...] = ()
    implementations: tuple[_Named, ...] = ()
    minimal_proxy_address_hash: str = ""
    is_verified: bool = True
    is_fully_verified: bool = False


def read(reply: Any) -> Verified | Unverified:
    contract = _Contract.model_validate(reply)
    targets = addresses(
        [*(each.address for each in contract.implementations), contract.minimal_proxy_address_hash]
    )
    # An unverified clone is shown with the source of its implementation.
    if not contract.source_code or (targets and not contract.is_verified):
        return Unverified(targets)
    language = "Vyper" if contract.is_vyper_contract else contract.language.capitalize()
    main = (
        contract.file_path if contract.file_path not in ("", ".sol") else file_name(contract.name, language)
    )
    sources = {main: contract.source_code} | {
        each.file_path: each.source_code for each in contract.additional_sources
    }
    libraries = {each.name: each.address for each in contract.external_libraries}
    flat = flat_settings(
        contract.optimization_enabled, contract.runs, contract.evm_version, libraries, sources
    )
    match = "exact_match" if contract.is_fully_verified else "match" if contract.is_verified else "similar"
    settings = contract.compiler_settings or flat
    return Verified(contract.name, language, contract.compiler_version, sources, settings, match, targets)
