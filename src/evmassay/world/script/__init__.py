"""A line language for scenarios, close to Solidity's calls. docs/pairs.md describes it."""

from evmassay.world.script.compiler import Script, compile_script
from evmassay.world.script.honest import HonestUse, first_failure

__all__ = ["HonestUse", "Script", "compile_script", "first_failure"]
