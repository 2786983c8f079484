"""A built-in task's Foundry tests: honest use, which the agent sees, and the attack, which it does not."""

import re
import shutil
from dataclasses import replace
from importlib.resources import files
from string import Template

from evmassay.proof.export.regression import write_regression
from evmassay.proof.export.solidity import Writer
from evmassay.proof.export.statements import invocation
from evmassay.proof.export.text import comment, indented, paragraphs, quoted
from evmassay.proof.export.values import Block
from evmassay.proof.verdict import Gauge, Harm, Proof
from evmassay.scenario.expressions import Expr, Recalled, View
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import expressions
from evmassay.scenario.script import HonestUse
from evmassay.scenario.script.honest import Expectation, Written
from evmassay.solidity.project import Project

_OWN_IMPORT = re.compile(r'^import \{[^}]*\} from "\./[^"]*";\n', re.MULTILINE)
_HEAD = re.compile(r"^(// SPDX-License-Identifier:|pragma solidity ).*\n", re.MULTILINE)


def hidden_test(proof: Proof, project: Project) -> str:
    """One file, to be placed in the test folder itself."""
    test = write_regression(proof, "Hidden", project)
    parts = {file.name: file.read_text(encoding="utf-8") for file in sorted(test.parent.iterdir())}
    shutil.rmtree(test.parent.parent)
    return _joined(parts, test.name).replace('from "../../../', 'from "../')


def _joined(parts: dict[str, str], last: str) -> str:
    """A base contract must come before what inherits from it."""
    order = sorted(parts, key=lambda name: (name == last, bool(_OWN_IMPORT.search(parts[name]))))
    head = "".join(match[0] for match in _HEAD.finditer(parts[last]))
    return head + "".join(_HEAD.sub("", _OWN_IMPORT.sub("", parts[name])) for name in order)


def visible_tests(use: HonestUse) -> dict[str, str]:
    """The files of the test folder."""
    return _Story(use).files()


def _looked_up(call: Call) -> list[Expr]:
    return [e for e in expressions(call) if isinstance(e, Recalled | View)]


class _Story(Writer):
    name, file = "UsageTest", "Usage.t.sol"
    on_own_code = True

    def __init__(self, use: HonestUse) -> None:
        items = [written.item for written in use.story]
        setup = tuple(each.item for each in use.setup if not isinstance(each.item, Expectation))
        steps = tuple(item for item in items if not isinstance(item, Expectation))
        conditions = [item.condition for item in items if isinstance(item, Expectation)]
        # As gauges, what the expectations read is kept for them.
        read = [e for c in conditions for e in (_looked_up(c) if isinstance(c, Call) else (c,))]
        gauges = tuple(Gauge("", expr, 0, 0, 0) for expr in read)
        super().__init__(Proof(replace(use.cast, setup=setup, steps=steps), Harm("lock", "", gauges), ()), "")
        self._story = use.story

    def files(self) -> dict[str, str]:
        story = paragraphs([self._lines(written) for written in self._story])
        setup = paragraphs([*self._cast(), self.statements.lines(self.scenario.setup)])
        made = super().files()
        usual = made[self.file]
        made[self.file] = Template(files(__package__).joinpath("Story.t.sol").read_text("utf-8")).substitute(
            imports="".join(_OWN_IMPORT.findall(usual)).strip(),
            name=self.name,
            variables=usual.partition(" is Harness {\n")[2].partition("\n\n    ///")[0],
            setup="\n".join(indented(setup, 2)),
            story="\n".join(indented(story, 2)),
            builders="".join(
                "\n".join(["", *indented(each), ""]) for _, each in self.values.builders.values()
            ),
        )
        return made

    def _lines(self, written: Written) -> list[str]:
        item, values = written.item, self.values
        if not isinstance(item, Expectation):
            return self.statements.lines((item,))
        said, call = quoted(written.text), item.condition
        if not isinstance(call, Call):
            return invocation("require", values.word(call, "bool"), said)
        block = Block(values.scope)
        data = values.calldata(call.target, call.function, call.arguments, block)
        sent = values.routed(call.actor, call.target, values.payment(call.value, block), data)
        lines = [*block.lines, *invocation("attempt", *sent), 'keep("");', f'require(!worked(""), {said});']
        return [*comment(written.text), "{", *indented(lines), "}"]

    def bytecode(self) -> list[str]:
        used = self.statements.embedded.values()
        imports = sorted({f'import {{{code.contract}}} from "../{code.source}";' for _, code in used})
        functions = (
            [
                f"function {name}() internal pure returns (bytes memory) {{",
                f"    return type({code.contract}).creationCode;",
                "}",
            ]
            for name, code in used
        )
        return [*imports, "", "library Bytecode {", *indented(paragraphs(functions)), "}"]
