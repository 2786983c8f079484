"""The interfaces and structs of an export: only those that its test turns out to use."""

import re
from dataclasses import dataclass, field

from evmassay.proof.export.text import Scope, comment, indented, is_usable, paragraphs
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.model import Adopt, Code, Deploy, Scenario

MOST_ARGUMENTS = 7
"""Beyond this a call may not fit the stack without via-IR, so its arguments go in a struct."""

_WORD = re.compile(r"address|bool|u?int\d+|bytes\d+")


def contracts_of(scenario: Scenario) -> dict[str, Code]:
    """The code of every named contract, those deployed after the set-up too."""
    codes = {code.name: code for code in scenario.codes}
    steps = (*scenario.setup, *scenario.steps)
    return {step.name: codes[step.code] for step in steps if isinstance(step, Deploy | Adopt)}


def word_returned(function: Function) -> str | None:
    """Only a lone word is declared as a function's result. Anything else is read word by word."""
    outputs = function.outputs
    return outputs[0].type if len(outputs) == 1 and _WORD.fullmatch(outputs[0].type) else None


def element_of(array: Parameter) -> Parameter | None:
    shape = abi.array_of(array.type)
    return Parameter(array.name, shape[0], array.components, array.declared) if shape else None


def is_dynamic(abi_type: str) -> bool:
    return bool(re.search(r"\[\]|string|bytes(?!\d)", abi_type))


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Parameter, ...]


@dataclass
class _Interface:
    name: str
    about: str
    functions: dict[str, Function] = field(default_factory=dict)


class Declarations:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._structs: dict[Parameter, Struct] = {}
        self._interfaces: dict[str, list[_Interface]] = {}

    @property
    def names(self) -> list[str]:
        interfaces = (each.name for family in self._interfaces.values() for each in family)
        return sorted((*interfaces, *(struct.name for struct in self._structs.values())))

    def interface(self, code: Code) -> str:
        if code.name not in self._interfaces:
            about = f"{code.contract}, in {code.source}"
            self._interfaces[code.name] = [_Interface(self._scope.type(f"I{code.contract}"), about)]
        return self._interfaces[code.name][0].name

    def can_declare(self, function: Function) -> bool:
        takes_function = re.search(r"[(,]function\b", function.signature)
        return is_usable(function.name) and len(function.inputs) <= MOST_ARGUMENTS and not takes_function

    def declare(self, code: Code, function: Function) -> str:
        """The interface that has this function. Each overload gets its own, so no call is ambiguous."""
        first = self.interface(code)
        family = self._interfaces[code.name]
        for parameter in function.inputs:
            self.type_of(parameter)
        for interface in family:
            if interface.functions.setdefault(function.name, function) == function:
                return interface.name
        about = f"More of {code.contract}: overloads of the functions in {first}"
        family.append(_Interface(self._scope.type(f"{first}Overload"), about, {function.name: function}))
        return family[-1].name

    def type_of(self, parameter: Parameter) -> str:
        if element := element_of(parameter):
            return self.type_of(element) + parameter.type[len(element.type) :]
        if parameter.type.endswith(")"):
            return self.struct(parameter).name
        # A function is encoded as its address and selector.
        return "bytes24" if parameter.type == "function" else parameter.type

    def variable_type(self, parameter: Parameter) -> str:
        return self.type_of(parameter) + ("" if abi.is_word(parameter.type) else " memory")

    def struct(self, parameter: Parameter) -> Struct:
        name = parameter.declared.removeprefix("struct ").partition("[")[0].rpartition(".")[2]
        key = Parameter(name, parameter.type, parameter.components)
        if key not in self._structs:
            types = abi.members(parameter.type)
            named = parameter.components
            if tuple(each.type for each in named) != types:
                named = tuple(Parameter("", each) for each in types)
            scope = Scope()
            fields = tuple(
                Parameter(scope.variable(each.name, f"field{at}"), each.type, each.components, each.declared)
                for at, each in enumerate(named)
            )
            for each in fields:
                self.type_of(each)
            self._structs[key] = Struct(self._scope.type(name or parameter.name or "Tuple"), fields)
        return self._structs[key]

    def lines(self) -> list[str]:
        structs = [
            [f"struct {each.name} {{", *(f"    {self.type_of(f)} {f.name};" for f in each.fields), "}"]
            for each in self._structs.values()
        ]
        interfaces = [self._interface_lines(each) for family in self._interfaces.values() for each in family]
        return paragraphs(structs + interfaces)

    def _interface_lines(self, interface: _Interface) -> list[str]:
        functions = indented(self._header(interface.functions[name]) for name in sorted(interface.functions))
        opening = f"interface {interface.name} {{"
        return [*comment(interface.about), *([opening, *functions, "}"] if functions else [opening + "}"])]

    def _header(self, function: Function) -> str:
        scope = Scope(
            name for family in self._interfaces.values() for each in family for name in each.functions
        )
        inputs = ", ".join(
            self.variable_type(each) + (f" {scope.variable(each.name)}" if each.name else "")
            for each in function.inputs
        )
        mutability = " view" if function.is_view else " payable" if function.payable else ""
        returned = word_returned(function)
        returns = f" returns ({returned})" if returned else ""
        return f"function {function.name}({inputs}) external{mutability}{returns};"
