"""Slither, run as an outside program: it can't share our Python environment."""

from evmassay.auditors.slither.program import available, version

__all__ = ["available", "version"]
