"""Audit Solidity contracts with no harness: `evmassay.audit("src").findings`."""

# Under `python -m` the working folder leads the import path, so only modules already loaded are named here.
import sys
from importlib import import_module
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from evmassay.audit import audit
    from evmassay.findings import Finding, Outcome
    from evmassay.version import __version__

__all__ = ["Finding", "Outcome", "__version__", "audit"]

_HOMES = {"Finding": "findings", "Outcome": "findings", "__version__": "version", "audit": "audit"}


class _Package(ModuleType):
    """Loads each public name on first use, which keeps `assay --help` quick."""

    def __getattr__(self, name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{self.__name__}.{_HOMES[name]}"), name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the module `evmassay.audit` would bind it here, over the function.
        if not (name in _HOMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *__all__})


sys.modules[__name__].__class__ = _Package
