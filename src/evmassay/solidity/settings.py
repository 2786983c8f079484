"""The options of one compiler run."""

from dataclasses import dataclass
from typing import Any

from evmassay.toolchain.releases import numbers


@dataclass(frozen=True)
class Settings:
    version: str
    evm_version: str
    optimize: bool = False
    via_ir: bool = False

    def standard_json(self) -> dict[str, Any]:
        """Each release refuses the options that came after it."""
        options: dict[str, Any] = {"optimizer": {"enabled": self.optimize, "runs": 200}}
        if numbers(self.version) >= (0, 4, 21):
            options["evmVersion"] = self.evm_version
        if self.via_ir:
            options["viaIR"] = True
        return options
