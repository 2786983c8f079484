"""Each module here is one detector, and the Solidity file of the same name is its example."""

import pkgutil
from importlib import import_module

from evmassay.auditors.patterns.detector import Detector

DETECTORS: tuple[Detector, ...] = tuple(
    import_module(f"{__name__}.{module.name}").DETECTOR for module in pkgutil.iter_modules(__path__)
)
