"""The README of an export."""

from collections.abc import Collection
from string import Template

from evmassay.base.tables import in_markdown
from evmassay.proof.export.text import markdown, template
from evmassay.proof.story import story
from evmassay.proof.verdict import Gauge, Proof
from evmassay.scenario.assumptions import ASSUMPTIONS
from evmassay.scenario.expressions import ETHER
from evmassay.scenario.rewrite import control_in_words
from evmassay.scenario.words import amount

_FILES = {
    "test/Proof.t.sol": "the deployment, the attack, the control and the assertions: start here",
    "test/Interfaces.sol": "the functions that the test calls",
    "test/Bytecode.sol": "the audited contracts, exactly as they were compiled",
    "test/Attacker.sol": "the attacker's contract, which has no powers that any contract lacks",
    "test/StandInToken.sol": "a plain ERC-20, in place of an outside token",
    "test/StandInFeeToken.sol": "the same, taking a fee on transfers",
    "test/StandInQuietToken.sol": "the same, returning false instead of reverting",
    "test/StandInHookToken.sol": "the same, calling a holder who has asked to hear of her transfers",
    "test/StandInSixDecimals.sol": "the same, with six decimals",
    "test/StandInIssued.sol": "the same, issued and burnt by the audited contracts",
    "test/StandInNft.sol": "a plain ERC-721, in place of an outside collection",
    "test/StandInFeed.sol": "a price feed, in place of an outside one",
    "test/StandInOracle.sol": "answers each question for a price, in place of an outside oracle",
    "test/State.sol": "the accounts that exist before the story starts",
    "test/Properties.sol": "reads the project's own properties, from its compiled test",
    "test/Harness.sol": "helpers and cheatcodes, the same in every proof",
    "audited/": "the audited source, to read; forge does not compile it",
    "proof.json": "the same proof as data, for assay prove",
}


def readme(proof: Proof, title: str, paths: Collection[str]) -> str:
    assumed = "; ".join(ASSUMPTIONS[name] for name in proof.scenario.assumes)
    return Template(template("README.md")).substitute(
        title=markdown(title),
        story="\n".join(f"{number}. {markdown(text)}" for number, text in enumerate(story(proof), 1)),
        summary=markdown(proof.harm.summary),
        assumes=f"\nThis assumes {assumed}.\n" if assumed else "",
        control_is=control_in_words(proof.scenario),
        readings=in_markdown(
            ("Reading", "After the attack", "After the control"),
            [_row(gauge, proof) for gauge in proof.harm.gauges],
        ),
        files=in_markdown(
            ("File", "Holds"),
            [(name, holds) for name, holds in _FILES.items() if any(path.startswith(name) for path in paths)],
        ),
    )


def _row(gauge: Gauge, proof: Proof) -> tuple[str, str, str]:
    decimals = {**{unit.name: unit.decimals for unit in proof.units}, ETHER: 18}

    def cell(reading: int) -> str:
        if gauge.unit is None or gauge.unit not in decimals:
            return f"{reading:,}"
        if reading == gauge.start:
            return "unchanged"
        change = amount(abs(reading - gauge.start), gauge.unit, decimals[gauge.unit])
        return f"{'up' if reading > gauge.start else 'down'} {change}"

    return gauge.label, cell(gauge.attack), cell(gauge.control)
