"""A scenario's expressions as Solidity expressions that have the same values."""

from collections.abc import Sequence

from evmassay.proof.export import literals
from evmassay.proof.export.declarations import (
    MOST_ARGUMENTS,
    Declarations,
    contracts_of,
    element_of,
    is_dynamic,
    word_returned,
)
from evmassay.proof.export.rehearsal import rehearse
from evmassay.proof.export.text import Scope, indented, names_in_templates, quoted
from evmassay.proof.verdict import Proof
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.codes import BUILT_IN
from evmassay.scenario.expressions import ETHER, Expr
from evmassay.scenario.model import Note
from evmassay.scenario.rewrite import walk

_ARITHMETIC = {"add": "plus", "sub": "minus", "mul": "times", "div": "divided", "min": "min"}
_NEEDS_NO_CHAIN = x.Num | x.Ref | x.Text | x.Blob | x.Items | x.Encode | x.Hash | x.Math | x.Noted


class Block:
    """Statements that come before a step, and the local variables that they declare."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope.inner()
        self.lines: list[str] = []


class Values:
    def __init__(self, proof: Proof) -> None:
        scenario = proof.scenario
        self.irregular = rehearse(proof)
        self.contracts = contracts_of(scenario)
        self.operators = {actor.name: actor.operator for actor in scenario.actors if actor.operator}
        self.scope = Scope(names_in_templates())
        # Inside an interface, a function hides a type of the same name.
        functions = (function.name for code in scenario.codes for function in code.functions)
        self.declarations = Declarations(
            Scope({*names_in_templates(), *BUILT_IN, "Bytecode", "State", *functions})
        )
        self.names = {
            name: self.scope.variable(name) for name in (*(a.name for a in scenario.actors), *self.contracts)
        }
        self.results: dict[str, tuple[str, str]] = {}
        """For a label, the variable that holds what its call returned, and the type."""
        self.notes = {
            step.label: (
                self.scope.variable(step.label),
                "bytes" if x.is_signature(step.value) else "bytes32",
            )
            for step in (*scenario.setup, *scenario.steps)
            if isinstance(step, Note)
        }
        """The same for each note."""
        self.builders: dict[tuple[Parameter, Expr], tuple[str, list[str]]] = {}
        """The name and the lines of each function that builds an array or a struct."""
        self.decimals = {**{unit.name: unit.decimals for unit in proof.units}, ETHER: 18}

    def address(self, name: str) -> str:
        is_typed = name in self.contracts or name in self.operators
        return f"address({self.names[name]})" if is_typed else self.names[name]

    def function(self, target: str | None, signature: str) -> Function | None:
        """The function, if the target's interface can declare it."""
        function = self.contracts[target].by_signature.get(signature) if target in self.contracts else None
        return function if function and self.declarations.can_declare(function) else None

    def member(self, target: str, function: Function) -> str:
        code = self.contracts[target]
        interface = self.declarations.declare(code, function)
        is_own = interface == self.declarations.interface(code)
        return f"{self.names[target] if is_own else f'{interface}({self.address(target)})'}.{function.name}"

    def calldata(
        self, target: str | None, signature: str, arguments: Sequence[Expr], block: Block | None
    ) -> str:
        if not signature:
            return '""'
        if abi.is_for_fallback(signature):
            return self._for_fallback(signature, arguments, block)
        if target and (function := self.function(target, signature)):
            listed = ", ".join(self.arguments(function.inputs, arguments, block))
            return f"abi.encodeCall({self.member(target, function)}, ({listed}))"
        known = self.contracts[target].by_signature.get(signature) if target in self.contracts else None
        parameters = known.inputs if known else _unnamed(abi.input_types(signature))
        if len(parameters) > MOST_ARGUMENTS:
            encoded = self.encoded(parameters, arguments, block)
            return f"bytes.concat(bytes4(keccak256({quoted(signature)})), {encoded})"
        listed = ", ".join([quoted(signature), *self.arguments(parameters, arguments, block)])
        return f"abi.encodeWithSignature({listed})"

    def _for_fallback(self, signature: str, arguments: Sequence[Expr], block: Block | None) -> str:
        parameters, bare = _unnamed(abi.input_types(signature)), abi.unpadded(signature)
        parts = self.arguments(parameters[:bare], arguments[:bare], block)
        if parameters[bare:]:
            parts.append(self.encoded(parameters[bare:], arguments[bare:], block))
        return f"bytes.concat({', '.join(parts)})" if bare else parts[0]

    def encoded(self, parameters: Sequence[Parameter], arguments: Sequence[Expr], block: Block | None) -> str:
        if len(parameters) <= MOST_ARGUMENTS:
            return f"abi.encode({', '.join(self.arguments(parameters, arguments, block))})"
        whole = Parameter("arguments", f"({','.join(p.type for p in parameters)})", tuple(parameters))
        code = f"abi.encode({self.argument(whole, x.Items(tuple(arguments)), block)})"
        return f"withoutOffset({code})" if is_dynamic(whole.type) else code

    def arguments(
        self, parameters: Sequence[Parameter], exprs: Sequence[Expr], block: Block | None
    ) -> list[str]:
        return [
            self.argument(parameter, expr, block) for parameter, expr in zip(parameters, exprs, strict=True)
        ]

    def argument(self, parameter: Parameter, expr: Expr, block: Block | None) -> str:
        """Given a block, whatever reads the chain is read there: later it would use up the step's prank."""
        is_built = isinstance(expr, x.Items) and bool(expr.items)
        if block is None or not (is_built or self._reads_chain(expr)):
            return self.value(parameter, expr)
        name = block.scope.variable(parameter.name, "argument")
        declaration = f"{self.declarations.variable_type(parameter)} {name}"
        lines = self._assignments(name, parameter, expr)
        if lines[0].startswith(f"{name} = "):
            block.lines += [declaration + lines[0].removeprefix(name), *lines[1:]]
        else:
            block.lines += [f"{declaration};", *lines]
        return name

    def payment(self, expr: Expr, block: Block | None) -> str:
        priced = x.Num(expr.value, ETHER) if isinstance(expr, x.Num) else expr
        return self.argument(Parameter("payment", "uint256"), priced, block)

    def _reads_chain(self, expr: Expr) -> bool:
        return not all(
            isinstance(each, _NEEDS_NO_CHAIN) or (isinstance(each, x.Returned) and each.step in self.results)
            for each in walk(expr)
        )

    def _assignments(self, place: str, parameter: Parameter, expr: Expr) -> list[str]:
        """Part by part, which needs no room on the stack however large the whole is."""
        if not (isinstance(expr, x.Items) and expr.items):
            return [f"{place} = {self.value(parameter, expr)};"]
        lines = []
        if element := element_of(parameter):
            parts = [(f"{place}[{at}]", element) for at in range(len(expr.items))]
            if parameter.type.endswith("[]"):
                lines.append(f"{place} = new {self.declarations.type_of(parameter)}({len(parts)});")
        else:
            parts = [(f"{place}.{each.name}", each) for each in self.declarations.struct(parameter).fields]
        for (inner, part), item in zip(parts, expr.items, strict=True):
            lines += self._assignments(inner, part, item)
        return lines

    def _built(self, parameter: Parameter, expr: x.Items) -> str:
        if not expr.items:
            return f"new {self.declarations.type_of(parameter)}(0)"
        if (parameter, expr) not in self.builders:
            body = self._assignments("built", parameter, expr)
            name = self.scope.variable(f"build {parameter.name or 'argument'}")
            mutability = "" if self._reads_chain(expr) else " view" if _has_state(expr) else " pure"
            returns = f"returns ({self.declarations.variable_type(parameter)} built)"
            self.builders[parameter, expr] = (
                name,
                [f"function {name}() private{mutability} {returns} {{", *indented(body), "}"],
            )
        return f"{self.builders[parameter, expr][0]}()"

    def value(self, parameter: Parameter, expr: Expr) -> str:
        match expr:
            case x.Items():
                return self._built(parameter, expr)
            case x.Text():
                return quoted(expr.value)
            case x.Blob():
                return f'hex"{expr.value.hex()}"' if expr.value else '""'
            case x.Encode():
                return self.calldata(None, expr.function, expr.arguments, None)
            case x.Sign() if expr.part == "bytes":
                return f"signature({self.address(expr.signer)}, {self.word(expr.digest, 'bytes32')})"
            case x.Noted() if parameter.type == "bytes":
                return self.notes[expr.step][0]
        return self.word(expr, parameter.type)

    def word(self, expr: Expr, abi_type: str = "uint256") -> str:
        if isinstance(expr, x.Num):
            decimals = self.decimals.get(expr.unit or "", 0)
            return literals.literal(abi_type, expr.value, decimals, " ether" if expr.unit == ETHER else "")
        return literals.converted(*self._looked_up(expr), abi_type)

    def _looked_up(self, expr: Expr) -> tuple[str, str]:
        """The code, and the type that it has."""
        match expr:
            case x.Ref():
                return self.address(expr.name), "address"
            case x.View():
                return self._view(expr)
            case x.Returned():
                return self.results.get(expr.step) or (
                    f"returned({quoted(expr.step)}, {expr.word})",
                    "uint256",
                )
            case x.Logged():
                return f"logged({quoted(expr.step)}, 0x{expr.topic.hex()}, {expr.word})", "uint256"
            case x.Balance():
                return f"{self.address(expr.of)}.balance", "uint256"
            case x.Now():
                return "clock()", "uint256"
            case x.Math(op="gt"):
                return f"({self.word(expr.left)} > {self.word(expr.right)})", "bool"
            case x.Math():
                return f"{_ARITHMETIC[expr.op]}({self.word(expr.left)}, {self.word(expr.right)})", "uint256"
            case x.Hash():
                return f"keccak256({self._hashed(expr)})", "bytes32"
            case x.Sign():
                digest = self.word(expr.digest, "bytes32")
                code = f"signature{expr.part.upper()}({self.address(expr.signer)}, {digest})"
                return code, "uint8" if expr.part == "v" else "bytes32"
            case x.Noted(part="whole"):
                return self.notes[expr.step]
            case x.Noted():
                code = f"part{expr.part.upper()}({self.notes[expr.step][0]})"
                return code, "uint8" if expr.part == "v" else "bytes32"
            case x.Worked():
                return f"worked({quoted(expr.step)})", "bool"
            case x.Succeeds():
                data = self.calldata(expr.target, expr.function, expr.arguments, None)
                sender, target, _, data = self.routed(expr.actor, expr.target, "0", data)
                return f"succeeds({sender}, {target}, {data})", "bool"
            case x.Broken():
                return f"broken({quoted(expr.function)})", "bool"
            case x.CodeSize():
                return f"codeSize({self.address(expr.of)})", "uint256"
            case x.Stored():
                return f"stored({self.address(expr.of)}, {literals.number(expr.slot)})", "uint256"
        raise TypeError(f"{expr.kind} is not a word")

    def routed(self, actor: str, target: str, value: str, data: str) -> tuple[str, str, str, str]:
        """Sender, recipient, value and data. A call by an attacker's contract goes through its operator."""
        if actor not in self.operators:
            return self.address(actor), self.address(target), value, data
        wrapped = f"abi.encodeCall({self.names[actor]}.act, ({self.address(target)}, {value}, {data}))"
        return self.address(self.operators[actor]), self.address(actor), "0", wrapped

    def _view(self, view: x.View) -> tuple[str, str]:
        function = self.function(view.target, view.function)
        returned = word_returned(function) if function and function.is_view else None
        if function and returned and view.word == 0 and view not in self.irregular.views:
            listed = ", ".join(self.arguments(function.inputs, view.arguments, None))
            return f"{self.member(view.target, function)}({listed})", returned
        caller = self.address(view.caller) if view.caller else "address(0)"
        data = self.calldata(view.target, view.function, view.arguments, None)
        return f"ask({caller}, {self.address(view.target)}, {data}, {view.word})", "uint256"

    def _hashed(self, expr: x.Hash) -> str:
        parameters = _unnamed(expr.types)
        if not expr.packed:
            return self.encoded(parameters, expr.arguments, None)
        # A packed number takes the width of its type, which a literal does not have.
        parts = [
            f"{abi_type}({code})" if isinstance(argument, x.Num) and "int" in abi_type else code
            for abi_type, argument, code in zip(
                expr.types, expr.arguments, self.arguments(parameters, expr.arguments, None), strict=True
            )
        ]
        while len(parts) > MOST_ARGUMENTS:
            parts[:MOST_ARGUMENTS] = [f"abi.encodePacked({', '.join(parts[:MOST_ARGUMENTS])})"]
        return f"abi.encodePacked({', '.join(parts)})"


def _unnamed(types: Sequence[str]) -> tuple[Parameter, ...]:
    return tuple(Parameter("", abi_type) for abi_type in types)


def _has_state(expr: Expr) -> bool:
    return any(isinstance(each, x.Ref | x.Returned | x.Noted) for each in walk(expr))
