"""The user's own names for what their set-up made: labels, then variables, then contract names."""

import keyword
import re
from collections.abc import Iterable, Mapping

from evmassay.chain.machine import Machine
from evmassay.scenario import abi
from evmassay.scenario.model import Preset
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.system.setup.recognition import Recognised


def variables(
    project: Project, test: Artifact, account: Preset, known: Mapping[int, Recognised], machine: Machine
) -> dict[int, str]:
    """`account` is where the test ran. Only its public variables have getters; the rest go by their types."""
    declared = [each for contract in lineage(project, test)[::-1] for each in contract.variables.items()]
    stored = list(dict.fromkeys(word % 2**160 for _, word in account.storage))
    # The first variable may share its slot with a flag of forge-std's.
    stored[:0] = [word >> 8 for _, word in account.storage if word >> 8 in known]
    found: dict[int, str] = {}
    for kind in dict.fromkeys(kind for _, kind in declared):
        names = [name for name, each in declared if each == kind]
        held = [a for a in stored if a in known and any(each.name == kind for each in known[a].artifacts)]
        held = held if len(held) == len(names) else [a for a in held if not known[a].is_logic]
        if len(held) == len(names):
            found |= zip(held, names, strict=True)
    getters = [
        entry["name"]
        for entry in test.abi
        if entry["type"] == "function" and not entry["inputs"] and entry["name"] in dict(declared)
        if [output["type"] for output in entry["outputs"]] == ["address"]
    ]
    calls = [abi.selector(f"{name}()") for name in getters]
    answers = machine.read_with({account.address: account.code}, account.address, calls)
    return found | {int.from_bytes(a): name for a, name in zip(answers, getters, strict=True) if a}


def fresh(wanted: str, taken: Iterable[str]) -> str:
    """A plain identifier that is not taken."""
    first, *rest = re.findall(r"[A-Za-z0-9]+", wanted) or ["account"]
    stem: str = (first.lower() if first.isupper() else first[0].lower() + first[1:]) + "".join(
        word.capitalize() if word.isupper() else word[0].upper() + word[1:] for word in rest
    )
    stem = stem[:40] if stem[0].isalpha() and not keyword.iskeyword(stem) else "the" + stem[:40].capitalize()
    used = set(taken)
    return next(name for n in range(1, len(used) + 2) if (name := stem + str(n) * (n > 1)) not in used)
