"""The Solidity files of an export."""

from collections.abc import Iterable, Iterator
from string import Template

from evmassay.proof.export import literals
from evmassay.proof.export.rehearsal import DRAW
from evmassay.proof.export.statements import Statements, invocation
from evmassay.proof.export.text import Scope, comment, indented, paragraphs, quoted, template
from evmassay.proof.export.values import Values
from evmassay.proof.verdict import Proof
from evmassay.scenario.assumptions import ASSUMPTIONS
from evmassay.scenario.codes import ATTACKER, BASES, built_in_source
from evmassay.scenario.draw import ETHER_EACH
from evmassay.scenario.expressions import Broken, Num, View, Worked
from evmassay.scenario.model import Actor, Code, Origin, Preset, Scenario
from evmassay.scenario.rewrite import control_in_words, control_of, expressions
from evmassay.scenario.words import person, sentence

START = "Readings memory start = read();"

_HEX_DIGITS_A_LINE = 104
_CODE_OF_TEST = 0xC0DE


def solidity_files(proof: Proof, title: str) -> dict[str, str]:
    """The files of the `test` folder, by name."""
    return Writer(proof, title).files()


class Writer:
    """Writes the test that passes while the bug is there. A regression test overrides a few parts."""

    name, file = "ProofTest", "Proof.t.sol"
    test, passes = "test_attack_causes_the_harm", "Passes while the bug is there."
    on_own_code = False

    def __init__(self, proof: Proof, title: str) -> None:
        self.proof, self.scenario, self.title = proof, proof.scenario, title
        self.values = Values(proof)
        self.statements = Statements(proof, self.values, on_own_code=self.on_own_code)
        if self.on_own_code:
            # A fix may make a view depend on who asks.
            told = (*self.scenario.setup, *self.scenario.steps, *self.scenario.way_out)
            asked = (e for step in told for e in expressions(step) if isinstance(e, View) and e.caller)
            self.values.irregular.views.update(asked)
        scope = Scope()
        self.readings = [(scope.variable(gauge.label, "reading"), gauge) for gauge in proof.harm.gauges]
        self.has_amounts = any(gauge.unit in self.values.decimals for gauge in proof.harm.gauges)

    def files(self) -> dict[str, str]:
        scenario, values, statements = self.scenario, self.values, self.statements
        bodies = {
            "setup": paragraphs([*self._cast(), statements.lines(scenario.setup)]),
            "control": statements.lines(control_of(scenario).steps),
            "attack": self.attack(),
            "way_out": statements.lines(scenario.way_out, may_fail=True),
            **self._measuring(),
        }
        before, after = self.around_control()
        bases = {BASES[name] for name in statements.stand_ins & BASES.keys()}
        ours = sorted(statements.stand_ins | bases | ({ATTACKER} if values.operators else set()))
        files = {
            "Bytecode.sol": solidity_file(self.bytecode()),
            "Harness.sol": template("Harness.sol"),
            "Interfaces.sol": solidity_file(values.declarations.lines()),
            **{f"{name}.sol": built_in_source(name) for name in ours},
            **self.helpers(),
        }
        if scenario.state.accounts:
            files["State.sol"] = self.state()
        if any(isinstance(gauge.value, Broken) for _, gauge in self.readings):
            files["Properties.sol"] = self.about_origin("Properties.sol")
        imported = {name: [name.removesuffix(".sol")] for name in files}
        imported["Interfaces.sol"] = values.declarations.names
        test = Template(template("Proof.t.sol")).substitute(
            {name: _text(lines or ["// No steps."], 2) for name, lines in bodies.items()},
            imports=_text(
                f'import {{{", ".join(names)}}} from "./{file}";'
                for file, names in sorted(imported.items())
                if names
            ),
            heading=_text(self.heading()),
            name=self.name,
            base="Properties" if "Properties.sol" in files else "Harness",
            test=self.test,
            passes=self.passes,
            variables=_text(_variables(scenario, values, statements.left_to_forge), 1),
            control_is=f"The same story {control_in_words(scenario)}.",
            before_control="".join(f"\n{line}" for line in indented(before, 2)),
            still_works="".join(f"\n{line}" for line in indented(after, 2)),
            builders="".join(f"\n{_text(lines, 1)}\n" for _, lines in values.builders.values()),
        )
        return {self.file: test, **files}

    def heading(self) -> list[str]:
        return [*comment(self.title), "//", *comment(self.proof.harm.summary), *_assumed(self.scenario)]

    def helpers(self) -> dict[str, str]:
        """More files for the test to import."""
        return {}

    def attack(self) -> list[str]:
        return self.statements.lines(self.scenario.steps)

    def around_control(self) -> tuple[list[str], list[str]]:
        return [], [
            f'require({self.values.word(gauge.value, "bool")}, "the honest call fails");'
            for _, gauge in self.readings
            if isinstance(gauge.value, Worked) and gauge.control
        ]

    def assertions(self) -> list[str]:
        return [
            line
            for name, gauge in self.readings
            for line in invocation(
                "assertHigher" if gauge.attack > gauge.control else "assertLower",
                quoted(gauge.label),
                f"inAttack.{name}",
                f"inControl.{name}",
                self.values.word(Num(gauge.margin, gauge.unit)),
            )
        ]

    def bytecode(self) -> list[str]:
        functions = paragraphs(embedded(name, code) for name, code in self.statements.embedded.values())
        return [
            "/// The creation code that was audited, byte for byte.",
            "library Bytecode {",
            *indented(functions),
            "}",
        ]

    def state(self) -> str:
        return Template(template("State.sol")).substitute(accounts=_text(_presets(self.scenario), 2))

    def about_origin(self, name: str, **more: int) -> str:
        origin = self.scenario.state.origin
        assert origin
        addresses = {"test": origin.address, "kept": _CODE_OF_TEST, **more}
        return Template(template(name)).substitute(
            {key: literals.literal("address", address) for key, address in addresses.items()},
            contract=origin.contract,
            folded="".join(f"\n{line}" for line in indented(_folded(origin), 2)),
        )

    def new_attacker(self, operator: str) -> list[str]:
        """The last line is the expression that creates her contract."""
        return [f"by({operator});", f"new {ATTACKER}{{value: {literals.ether(ETHER_EACH)}}}()"]

    def _cast(self) -> list[list[str]]:
        scenario, values = self.scenario, self.values
        genesis = DRAW.genesis(scenario)
        groups = [
            ["State.load();"] * bool(scenario.state.accounts)
            + [f"vm.warp({literals.number(genesis.timestamp)});", f"vm.roll({genesis.number});"],
            [
                *comment(
                    "Everyone starts with plenty, in place of what could be borrowed. Only differences count."
                ),
                *(
                    f"{values.names[actor.name]} = {_actor(actor, genesis.balance)};"
                    for actor in scenario.actors
                    if not actor.operator
                ),
            ],
        ]
        for name, operator in values.operators.items():
            *before, creation = self.new_attacker(values.names[operator])
            groups.append(
                [
                    *comment(f"{sentence(person(operator))} deploys a contract that makes calls on request."),
                    *before,
                    f"{values.names[name]} = {creation};",
                    f'vm.label({values.address(name)}, "{name}");',
                ]
            )
        return groups

    def _measuring(self) -> dict[str, list[str]]:
        values = self.values
        start = [START] * self.has_amounts + ["uint256 deployed = vm.snapshotState();", ""]
        parts = {"start": start, "fields": [], "readings": [], "logs": [], "assertions": self.assertions()}
        for name, gauge in self.readings:
            label, ends = quoted(gauge.label), (f"inAttack.{name}", f"inControl.{name}")
            parts["fields"].append(f"uint256 {name};")
            parts["readings"] += invocation(f"readings.{name} = reading", values.word(gauge.value))
            if gauge.unit in values.decimals:
                decimals = str(values.decimals[gauge.unit])
                parts["logs"] += invocation("showAmount", label, decimals, f"start.{name}", *ends)
            else:
                parts["logs"] += invocation("showNumber", label, *ends)
        return parts


def _assumed(scenario: Scenario) -> list[str]:
    return [line for name in scenario.assumes for line in comment(f"This assumes {ASSUMPTIONS[name]}.")]


def _text(lines: Iterable[str], levels: int = 0) -> str:
    return "\n".join(indented(lines, levels))


def solidity_file(lines: list[str]) -> str:
    licence_and_pragma = template("Harness.sol").partition("\n\n")[0]
    return f"{licence_and_pragma}\n\n{_text(lines)}\n"


def _variables(scenario: Scenario, values: Values, unnamed: set[str]) -> list[str]:
    names, interface = values.names, values.declarations.interface
    return paragraphs(
        [
            [
                f"{ATTACKER if actor.operator else 'address'} {names[actor.name]};"
                for actor in scenario.actors
            ],
            [
                f"{interface(code)} {names[name]};"
                for name, code in values.contracts.items()
                if name not in unnamed
            ],
            [f"{abi_type} {name};" for name, abi_type in (*values.results.values(), *values.notes.values())],
        ]
    )


def _actor(actor: Actor, funds: int) -> str:
    if actor.address is None:
        return f'newActor("{actor.name}", {literals.ether(funds)})'
    if actor.key is not None:
        return f'keyedActor({literals.number(actor.key)}, "{actor.name}", {literals.ether(funds)})'
    return (
        f'knownActor({literals.literal("address", actor.address)}, "{actor.name}", {literals.ether(funds)})'
    )


def _presets(scenario: Scenario) -> Iterator[str]:
    origin = scenario.state.origin
    kept = [Preset(_CODE_OF_TEST, code=origin.code)] if origin and origin.code else []
    for account in (*scenario.state.accounts, *kept):
        slots = b"".join(word.to_bytes(32) for pair in account.storage for word in pair)
        address = literals.literal("address", account.address)
        yield "place("
        yield from indented([f"{address}, {account.balance}, {account.nonce},", *_hex(account.code, ",")])
        yield from indented(_hex(slots, ""))
        yield ");"


def _folded(origin: Origin) -> Iterator[str]:
    for patch in origin.folded:
        account = literals.literal("address", patch.address)
        if patch.code:
            yield f'cheats.etch({account}, hex"{patch.code.hex()}");'
        for slot, value in patch.storage:
            yield f"cheats.store({account}, bytes32(uint256({slot})), bytes32(uint256({value})));"


def _hex(data: bytes, ending: str) -> list[str]:
    digits = data.hex()
    lines = [
        f'hex"{digits[at : at + _HEX_DIGITS_A_LINE]}"'
        for at in range(0, len(digits) or 1, _HEX_DIGITS_A_LINE)
    ]
    return [*lines[:-1], lines[-1] + ending]


def embedded(name: str, code: Code) -> list[str]:
    compiler = f", compiled with solc {code.compiler}" if code.compiler else ""
    return [
        *comment(f"{code.contract}, in {code.source}{compiler}"),
        f"function {name}() internal pure returns (bytes memory) {{",
        "    return",
        *indented(_hex(code.creation, ";"), 2),
        "}",
    ]
