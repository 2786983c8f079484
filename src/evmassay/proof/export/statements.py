"""A scenario's steps as Solidity statements, each under a comment that says what happens."""

from evmassay.proof.amounts import Amounts
from evmassay.proof.export import literals
from evmassay.proof.export.declarations import word_returned
from evmassay.proof.export.text import WIDTH, Scope, comment, indented, paragraphs
from evmassay.proof.export.values import Block, Values
from evmassay.proof.verdict import Proof
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.codes import BUILT_IN, built_in
from evmassay.scenario.model import (
    Adopt,
    Call,
    Callback,
    Code,
    Deploy,
    Force,
    Note,
    Reject,
    Step,
    Steps,
    Wait,
    times_of,
)
from evmassay.scenario.properties import FAILED_ASSERT
from evmassay.scenario.rewrite import expressions, walk
from evmassay.scenario.telling import tell


class Statements:
    def __init__(self, proof: Proof, values: Values, *, on_own_code: bool = False) -> None:
        """`on_own_code` is for code that may have changed, and that forge links by itself."""
        self._on_own_code = on_own_code
        libraries = {link.library for code in proof.scenario.codes for link in code.links}
        self.left_to_forge = libraries if on_own_code else set()
        self.embedded: dict[str, tuple[str, Code]] = {}
        """Each code that is deployed from its bytecode, with the name of the function that returns it."""
        self.stand_ins: set[str] = set()
        self._bytecode_scope = Scope()
        self._scenario = proof.scenario
        self._amounts = Amounts(proof.scenario)
        self._values = values
        self._returned: set[str] = set()
        self._kept: set[str] = set()
        """Labels whose logs, or whether they worked, are asked for."""
        self._plan_results(proof)

    def _plan_results(self, proof: Proof) -> None:
        """A result gets a plain variable if it is one word, and is there whenever it is wanted."""
        scenario, values = self._scenario, self._values
        steps = (*scenario.setup, *scenario.steps)
        in_gauges = [expr for gauge in proof.harm.gauges for expr in walk(gauge.value)]
        uses = [
            (expr, scenario.is_attack(step))
            for step in (*steps, *scenario.way_out)
            for expr in expressions(step)
        ]
        for expr in (*in_gauges, *(expr for expr, _ in uses)):
            if isinstance(expr, x.Returned | x.Logged | x.Worked):
                (self._returned if isinstance(expr, x.Returned) else self._kept).add(expr.step)
        for call in steps:
            if not (
                isinstance(call, Call) and call.label in self._returned and (function := self._typed(call))
            ):
                continue
            is_plain = all(
                expr.word == 0 and expr not in in_gauges and (by_attacker or not scenario.is_attack(call))
                for expr, by_attacker in (*uses, *((expr, False) for expr in in_gauges))
                if isinstance(expr, x.Returned) and expr.step == call.label
            )
            is_plain = is_plain and not (self._on_own_code and call in scenario.steps)
            if is_plain and call.label and (returned := word_returned(function)):
                values.results[call.label] = (
                    values.scope.variable(f"{call.actor} {function.name} result"),
                    returned,
                )
                self._returned.remove(call.label)

    def _typed(self, call: Call) -> Function | None:
        """The function, if calling it in the ordinary way does just what the transaction does."""
        values = self._values
        function = values.function(call.target, call.function)
        if function is None or function.is_view or call.actor in values.operators:
            return None
        is_regular = (call.target, call.function) not in values.irregular.calls
        return function if is_regular and (function.payable or _is_zero(call.value)) else None

    def lines(self, steps: Steps, *, may_fail: bool = False) -> list[str]:
        kept = (step for step in steps if not (isinstance(step, Deploy) and step.name in self.left_to_forge))
        return paragraphs(self._told(self._amounts.relabelled(step), may_fail) for step in kept)

    def _told(self, step: Step, may_fail: bool) -> list[str]:
        block = Block(self._values.scope)
        times = times_of(step)
        turn = block.scope.variable("turn") if times > 1 else ""
        loop = f"for (uint256 {turn}; {turn} < {literals.number(times)}; {turn}++) " * bool(turn)
        lines = self._step(step, block, may_fail)
        if block.lines or loop:
            lines = [loop + "{", *indented((*block.lines, *lines)), "}"]
        return [*comment(tell(step, self._scenario, self._values.decimals, tries=may_fail)), *lines]

    def _step(self, step: Step, block: Block, may_fail: bool) -> list[str]:
        values = self._values
        match step:
            case Call(panics=True):
                data = values.calldata(step.target, step.function, step.arguments, block)
                sent = values.routed(step.actor, step.target, values.payment(step.value, block), data)
                return [*invocation("panic", *sent), f'keep("{FAILED_ASSERT}");']
            case Call():
                is_kept = step.label in self._returned or step.label in self._kept
                return self._call(step, block, may_fail) + [f'keep("{step.label}");'] * is_kept
            case Note():
                name, abi_type = values.notes[step.label]
                return [f"{name} = {values.value(Parameter(name, abi_type), step.value)};"]
            case Wait():
                return [f"wait({literals.seconds(step.seconds)}, {literals.number(step.blocks)});"]
            case Deploy():
                return self._deploy(step, block)
            case Adopt():
                return self._named(step.name, values.word(step.address, "address"))
            case Force():
                payment = values.payment(step.value, None)
                return invocation("force", values.address(step.actor), values.address(step.target), payment)
            case Callback():
                return self._callback(step, block)
            case Reject():
                return self._instruction(step.actor, "rejectCallbacks")

    def _call(self, call: Call, block: Block, may_fail: bool) -> list[str]:
        values = self._values
        needs_output = call.label in self._returned
        payment = values.payment(call.value, block)
        if not (may_fail or needs_output) and (function := self._typed(call)):
            result = f"{values.results[call.label][0]} = " if call.label in values.results else ""
            options = "" if _is_zero(call.value) else f"{{value: {payment}}}"
            callee = f"{result}{values.member(call.target, function)}{options}"
            arguments = values.arguments(function.inputs, call.arguments, block)
            return [f"by({values.address(call.actor)});", *invocation(callee, *arguments)]
        data = values.calldata(call.target, call.function, call.arguments, block)
        is_regular = (call.target, call.function) not in values.irregular.calls
        if call.actor in values.operators and is_regular and not (needs_output or may_fail):
            return self._instruction(call.actor, "act", values.address(call.target), payment, data)
        return invocation(
            "attempt" if may_fail else "transact", *values.routed(call.actor, call.target, payment, data)
        )

    def _instruction(self, contract: str, function: str, *arguments: str) -> list[str]:
        values = self._values
        operator = values.address(values.operators[contract])
        return [f"by({operator});", *invocation(f"{values.names[contract]}.{function}", *arguments)]

    def _callback(self, step: Callback, block: Block) -> list[str]:
        values = self._values
        name = block.scope.variable("reactions")
        block.lines.append(f"Attacker.Reaction[] memory {name} = new Attacker.Reaction[]({len(step.calls)});")
        for at, call in enumerate(step.calls):
            data = values.calldata(call.target, call.function, call.arguments, None)
            parts = values.address(call.target), values.payment(call.value, None), data
            block.lines += invocation(f"{name}[{at}] = Attacker.Reaction", *parts)
        return self._instruction(step.actor, "whenCalledBack", literals.number(step.times), name)

    def _deploy(self, step: Deploy, block: Block) -> list[str]:
        values = self._values
        code = values.contracts[step.name]
        creation = self._creation(code)
        if code.links and not self._on_own_code:
            linked = block.scope.variable("code")
            block.lines.append(f"bytes memory {linked} = {creation};")
            block.lines += (
                f"link({linked}, {offset}, {values.address(link.library)});"
                for link in code.links
                for offset in link.offsets
            )
            creation = linked
        if step.arguments:
            encoded = values.encoded(code.constructor.inputs, step.arguments, block)
            joined = block.scope.variable("creation")
            block.lines += invocation(f"bytes memory {joined} = bytes.concat", creation, encoded)
            creation = joined
        payment = values.payment(step.value, None)
        return self._named(step.name, f"deploy({values.address(step.actor)}, {payment}, {creation})")

    def _creation(self, code: Code) -> str:
        if code.stand_in and code.contract in BUILT_IN and code.creation == built_in(code.contract).creation:
            self.stand_ins.add(code.contract)
            return f"type({code.contract}).creationCode"
        if code.name not in self.embedded:
            self.embedded[code.name] = self._bytecode_scope.variable(code.name), code
        return f"Bytecode.{self.embedded[code.name][0]}()"

    def _named(self, name: str, address: str) -> list[str]:
        values = self._values
        interface = values.declarations.interface(values.contracts[name])
        return [
            *invocation(f"{values.names[name]} = {interface}", address),
            f'vm.label({values.address(name)}, "{name}");',
        ]


def invocation(callee: str, *arguments: str) -> list[str]:
    """A call as a statement, on one line if it fits, as `forge fmt` lays it out."""
    listed = ", ".join(arguments)
    if len(callee) + len(listed) + 7 <= WIDTH or not arguments:
        return [f"{callee}({listed});"]
    if len(listed) + 8 <= WIDTH:
        return [f"{callee}(", f"    {listed}", ");"]
    return [f"{callee}(", *(f"    {each}," for each in arguments[:-1]), f"    {arguments[-1]}", ");"]


def _is_zero(expr: x.Expr) -> bool:
    return isinstance(expr, x.Num) and expr.value == 0
