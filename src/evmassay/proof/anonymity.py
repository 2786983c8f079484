"""Names may order the search, but never decide a verdict. So the prover hears a case without them."""

from dataclasses import replace
from functools import lru_cache

from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.model import Code, Scenario


def without_names(scenario: Scenario) -> Scenario:
    """A function's name stays, as a call needs it. Only those that a token standard fixes are ever read."""
    return replace(scenario, codes=tuple(map(_code, scenario.codes)))


@lru_cache(maxsize=256)
def _code(code: Code) -> Code:
    return replace(code, functions=tuple(map(_function, code.functions)))


def _function(function: Function) -> Function:
    return replace(function, inputs=tuple(map(_parameter, function.inputs)))


def _parameter(parameter: Parameter) -> Parameter:
    return replace(parameter, name="", components=tuple(map(_parameter, parameter.components)))
