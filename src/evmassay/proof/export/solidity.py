"""The Solidity files of an export."""

from collections.abc import Iterable, Iterator
from string import Template

from evmassay.proof.export import literals
from evmassay.proof.export.rehearsal import DRAW
from evmassay.proof.export.statements import Statements, invocation
from evmassay.proof.export.text import Scope, comment, indented, paragraphs, quoted, template
from evmassay.proof.export.values import Values
from evmassay.proof.verdict import Gauge, Proof
from evmassay.world.assumptions import ASSUMPTIONS
from evmassay.world.codes import ATTACKER, BASES, built_in_source
from evmassay.world.draw import ETHER_EACH
from evmassay.world.expressions import Num, Worked
from evmassay.world.rewrite import blames_a_fee, control_of
from evmassay.world.scenario import Actor, Code, Scenario
from evmassay.world.words import person, sentence

_HEX_DIGITS_A_LINE = 104


def control_in_words(scenario: Scenario) -> str:
    if scenario.attack:
        return "without the attacker's steps"
    return "with a token that takes no fee" if blames_a_fee(scenario) else "with every amount halved"


def solidity_files(proof: Proof, title: str) -> dict[str, str]:
    """The files of the `test` folder, by name."""
    scenario = proof.scenario
    values = Values(proof)
    statements = Statements(proof, values)
    bodies = {
        "setup": paragraphs([*_cast(scenario, values), statements.lines(scenario.setup)]),
        "attack": statements.lines(scenario.steps),
        "control": statements.lines(control_of(scenario).steps),
        "way_out": statements.lines(scenario.way_out, may_fail=True),
        **_measuring(proof.harm.gauges, values),
    }
    bases = {BASES[name] for name in statements.stand_ins & BASES.keys()}
    ours = sorted(statements.stand_ins | bases | ({ATTACKER} if values.operators else set()))
    files = {
        "Bytecode.sol": _file(_bytecode(statements.embedded.values())),
        "Harness.sol": template("Harness.sol"),
        "Interfaces.sol": _file(values.declarations.lines()),
        **{f"{name}.sol": built_in_source(name) for name in ours},
    }
    if scenario.state.accounts:
        files["State.sol"] = Template(template("State.sol")).substitute(accounts=_text(_presets(scenario), 2))
    imported = {name: [name.removesuffix(".sol")] for name in files} | {
        "Interfaces.sol": values.declarations.names
    }
    test = Template(template("Proof.t.sol")).substitute(
        {name: _text(lines or ["// No steps."], 2) for name, lines in bodies.items()},
        imports=_text(
            f'import {{{", ".join(names)}}} from "./{file}";'
            for file, names in sorted(imported.items())
            if names
        ),
        heading=_text([*comment(title), "//", *comment(proof.harm.summary), *_assumed(scenario)]),
        variables=_text(_variables(scenario, values), 1),
        control_is=f"The same story {control_in_words(scenario)}.",
        still_works="".join(
            f'\n        require({values.word(gauge.value, "bool")}, "the honest call fails");'
            for gauge in proof.harm.gauges
            if isinstance(gauge.value, Worked)
        ),
        builders="".join(f"\n{_text(lines, 1)}\n" for _, lines in values.builders.values()),
    )
    return {"Proof.t.sol": test, **files}


def _assumed(scenario: Scenario) -> list[str]:
    return [line for name in scenario.assumes for line in comment(f"This assumes {ASSUMPTIONS[name]}.")]


def _text(lines: Iterable[str], levels: int = 0) -> str:
    return "\n".join(indented(lines, levels))


def _file(lines: list[str]) -> str:
    licence_and_pragma = template("Harness.sol").partition("\n\n")[0]
    return f"{licence_and_pragma}\n\n{_text(lines)}\n"


def _variables(scenario: Scenario, values: Values) -> list[str]:
    names, interface = values.names, values.declarations.interface
    return paragraphs(
        [
            [
                f"{ATTACKER if actor.operator else 'address'} {names[actor.name]};"
                for actor in scenario.actors
            ],
            [f"{interface(code)} {names[name]};" for name, code in values.contracts.items()],
            [f"{abi_type} {name};" for name, abi_type in (*values.results.values(), *values.notes.values())],
        ]
    )


def _cast(scenario: Scenario, values: Values) -> list[list[str]]:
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
        groups.append(
            [
                *comment(f"{sentence(person(operator))} deploys a contract that makes calls on request."),
                f"by({values.names[operator]});",
                f"{values.names[name]} = new {ATTACKER}{{value: {literals.ether(ETHER_EACH)}}}();",
                f'vm.label({values.address(name)}, "{name}");',
            ]
        )
    return groups


def _actor(actor: Actor, funds: int) -> str:
    if actor.address is None:
        return f'newActor("{actor.name}", {literals.ether(funds)})'
    return (
        f'knownActor({literals.literal("address", actor.address)}, "{actor.name}", {literals.ether(funds)})'
    )


def _presets(scenario: Scenario) -> Iterator[str]:
    for account in scenario.state.accounts:
        slots = b"".join(word.to_bytes(32) for pair in account.storage for word in pair)
        address = literals.literal("address", account.address)
        yield "place("
        yield from indented([f"{address}, {account.balance}, {account.nonce},", *_hex(account.code, ",")])
        yield from indented(_hex(slots, ""))
        yield ");"


def _hex(data: bytes, ending: str) -> list[str]:
    digits = data.hex()
    lines = [
        f'hex"{digits[at : at + _HEX_DIGITS_A_LINE]}"'
        for at in range(0, len(digits) or 1, _HEX_DIGITS_A_LINE)
    ]
    return [*lines[:-1], lines[-1] + ending]


def _measuring(gauges: tuple[Gauge, ...], values: Values) -> dict[str, list[str]]:
    scope = Scope()
    has_amounts = any(gauge.unit in values.decimals for gauge in gauges)
    start = ["Readings memory start = read();"] * has_amounts + ["uint256 deployed = vm.snapshotState();", ""]
    parts: dict[str, list[str]] = {"start": start, "fields": [], "readings": [], "logs": [], "assertions": []}
    for gauge in gauges:
        name, label = scope.variable(gauge.label, "reading"), quoted(gauge.label)
        ends = f"inAttack.{name}", f"inControl.{name}"
        parts["fields"].append(f"uint256 {name};")
        parts["readings"] += invocation(f"readings.{name} = reading", values.word(gauge.value))
        if gauge.unit in values.decimals:
            parts["logs"] += invocation(
                "showAmount", label, str(values.decimals[gauge.unit]), f"start.{name}", *ends
            )
        else:
            parts["logs"] += invocation("showNumber", label, *ends)
        check = "assertHigher" if gauge.attack > gauge.control else "assertLower"
        parts["assertions"] += invocation(check, label, *ends, values.word(Num(gauge.margin, gauge.unit)))
    return parts


def _bytecode(embedded: Iterable[tuple[str, Code]]) -> list[str]:
    def function(name: str, code: Code) -> list[str]:
        compiler = f", compiled with solc {code.compiler}" if code.compiler else ""
        return [
            *comment(f"{code.contract}, in {code.source}{compiler}"),
            f"function {name}() internal pure returns (bytes memory) {{",
            "    return",
            *indented(_hex(code.creation, ";"), 2),
            "}",
        ]

    functions = paragraphs(function(name, code) for name, code in embedded)
    return [
        "/// The creation code that was audited, byte for byte.",
        "library Bytecode {",
        *indented(functions),
        "}",
    ]
